"""The summary at the top of a save, so that saves can be listed without replaying them."""

from dataclasses import dataclass

from skirmish.match.game import Game
from skirmish.rules.model.scene import Outcome, RulesId
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.ruleset import RULESETS


@dataclass(frozen=True)
class Summary:
    map_name: str
    rules: RulesId
    players: dict[Side, str]
    time: int
    """The round, or the tick."""
    outcome: Outcome | None

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def sides(self) -> str:
        """Such as: human v veteran."""
        return " v ".join(self.players[side] for side in SIDES)

    @property
    def progress(self) -> str:
        """Such as: round 3; 12.5 s; blue won."""
        if self.outcome:
            return f"{self.outcome.winner} won" if self.outcome.winner else "drawn"
        return f"{self.time / 10:.1f} s" if RULESETS[self.rules].CLOCKED else f"round {self.time}"


def summarize(game: Game) -> Summary:
    match = game.match
    setup = game.match.setup
    return Summary(setup.field.name, setup.rules, dict(game.players), match.time, match.outcome)
