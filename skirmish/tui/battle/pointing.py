"""The base of the modes that choose a square for an action: a grenade, suppression or an ambush."""

from skirmish.board.sight import sees
from skirmish.board.squares import Mask, Square, feet
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Throw
from skirmish.rules.model.view import View
from skirmish.tui.battle.map_picture import draw_line_of_fire
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.timeline import PlannedAction
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.text import Span
from skirmish.tui.map.picture import Picture, area


def suspects(view: View) -> list[Square]:
    """Where enemies are seen, were last seen and were heard, the nearest of each first."""
    seen = [enemy.at for enemy in view.enemies]
    marked = [marker.unit.at for marker in view.markers.values()]
    heard = [noise.at for noise in view.noises]
    squares = []
    for group in seen, marked, heard:
        squares += sorted(group, key=lambda at: feet(view.me.at, at))
    return squares


class Pointing(Mode):
    cursor: Square
    verb: str

    def __init__(self, view: View, cursor: Square | None) -> None:
        """Start on the first square where the action is allowed: the cursor's, or an enemy's."""
        super().__init__(view, cursor or view.me.at)
        for square in (self.cursor, *suspects(view)):
            if square != view.me.at and not refusal(view, self.at(square)):
                self.cursor = square
                break

    def at(self, square: Square) -> Throw | Suppress | Watch:
        """The action for the cursor on a square."""
        raise NotImplementedError

    def reach(self) -> Mask:
        """The squares that the action would affect."""
        raise NotImplementedError

    def question(self) -> str:
        raise NotImplementedError

    @property
    def refused(self) -> Refusal | None:
        return refusal(self.view, self.at(self.cursor))

    def handle_command(self, command: Command) -> Answer | None:
        if command in (Do.CONFIRM, Do.FIRE):
            return self.at(self.cursor)
        if command in (Do.NEXT, Do.PREVIOUS):
            squares = list(dict.fromkeys(suspects(self.view))) or [self.cursor]
            if command is Do.PREVIOUS:
                squares.reverse()
            self.cursor = cycled(squares, self.cursor, 1)
            return self
        return super().handle_command(command)

    def paint(self, picture: Picture) -> None:
        super().paint(picture)
        at = self.at(self.cursor).at or self.cursor
        if not self.refused:
            picture.tints.append(area(self.reach()))
        if self.refused or sees(self.view.board, self.view.me.at, at):
            draw_line_of_fire(picture, self.view.me.at, at)

    def plan(self) -> PlannedAction | None:
        if self.refused:
            return None
        return self.plan_for(self.at(self.cursor), f"you {self.verb.lower()}")

    def prompt(self) -> Span:
        return Span(self.refused.value, "bad") if self.refused else Span(self.question())

    def offers(self) -> Offers:
        return [(Do.CONFIRM, self.verb), (Do.NEXT, "Enemy")]


def with_markers(view: View) -> View:
    """The view as it would be if every enemy were still where it was last seen."""
    return view.with_units(*(marker.unit for marker in view.markers.values()))
