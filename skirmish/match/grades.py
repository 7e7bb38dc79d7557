"""How well a side did: a letter for its victory, its losses and its optional objectives."""

from typing import Literal, NamedTuple

from skirmish.rules.model.view import View

Letter = Literal["A", "B", "C", "lost"]
LETTERS: tuple[Letter, ...] = "A", "B", "C", "lost"


class Grade(NamedTuple):
    won: bool
    lost: int
    units: int
    options_met: int
    options: int

    @property
    def light_losses(self) -> bool:
        return 3 * self.lost <= self.units

    @property
    def letter(self) -> Letter:
        if not self.won:
            return "lost"
        all_options = self.options_met == self.options
        if self.light_losses and all_options:
            return "A"
        return "B" if self.light_losses or all_options else "C"


def grade(view: View) -> Grade:
    """For the side of a finished battle's view."""
    units = [unit for unit in view.units.values() if unit.side == view.side]
    options = [each for each in view.objectives if each.side == view.side and each.optional]
    won = view.outcome is not None and view.outcome.winner == view.side
    lost = sum(unit.lost and unit.fate != "withdrew" for unit in units)
    return Grade(won, lost, len(units), sum(each.achieved for each in options), len(options))
