"""A battle together with who plays it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from skirmish.match.match import Match
from skirmish.match.series import Series
from skirmish.rules.model.plans import Decision
from skirmish.rules.model.setup import Reseed, Setup
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.ruleset import RULESETS
from skirmish.seeds import secret_seed

HUMAN = "human"
STRETCH = 30
"""The ticks that two players plan at a time."""


class FileVersion(NamedTuple):
    """A file as this game last read or wrote it."""

    path: str
    text: str


@dataclass
class Game:
    match: Match
    players: dict[Side, str]
    """HUMAN, or the name of an AI level."""
    autosave: FileVersion | None = None
    """None until the battle has an autosave of its own."""
    drafts: dict[Side, list[Decision]] = field(default_factory=lambda: {it: [] for it in SIDES})
    """What each player at a screen of their own has decided, and the rules have yet to ask for."""
    in_run: bool = False
    """Whether its result will count in a campaign."""
    series: Series | None = None

    @property
    def names(self) -> dict[Side, str]:
        """What to call each side's player."""
        return self.series.names if self.series else {side: side.title() for side in SIDES}

    @property
    def wins(self) -> dict[Side, int]:
        """Each player's wins in their match, counting this battle if it is over."""
        wins = dict(self.series.wins) if self.series else dict.fromkeys(SIDES, 0)
        if self.match.outcome and self.match.outcome.winner:
            wins[self.match.outcome.winner] += 1
        return wins

    @property
    def score(self) -> dict[str, int]:
        """The same, by name."""
        return {self.names[side]: wins for side, wins in self.wins.items()}

    @property
    def humans(self) -> list[Side]:
        return [side for side in SIDES if self.players[side] == HUMAN]

    @property
    def awaits_two(self) -> bool:
        """Whether it is an unfinished battle between two people."""
        return self.is_between_two and not self.match.outcome

    @property
    def is_between_two(self) -> bool:
        """Whether both players are people. They can go on from it, even once it is over."""
        return len(self.humans) == len(SIDES)

    @property
    def secret(self) -> bool:
        """Whether two players at one keyboard must be kept from each other's view or plans."""
        return self.awaits_two and self.match.setup.has_secrets


class NewBattle(NamedTuple):
    """A battle that has not begun, so that its players may still arrange their squads."""

    setup: Setup
    players: dict[Side, str]
    series: Series | None = None


def new_game(setup: Setup, players: dict[Side, str], series: Series | None = None) -> Game:
    shared = RULESETS[setup.rules].CLOCKED and set(players.values()) == {HUMAN}
    match = Match(replace(setup, stretch=STRETCH if shared else 0))
    return Game(match, dict(players), series=series)


def with_new_dice(setup: Setup) -> Setup:
    return replace(setup, seed=secret_seed(), reseeds=())


def hide_the_dice(game: Game) -> None:
    """Draw a secret for the rolls to come. Any seed may have been typed, or shown on a result."""
    setup = game.match.setup
    steps = game.match.steps
    reseeds = *setup.reseeds, Reseed(steps[-1].rolls, secret_seed())
    game.match = Match(replace(setup, reseeds=reseeds), steps)
