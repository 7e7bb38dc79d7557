"""A battle together with who plays it."""

from dataclasses import dataclass
from typing import NamedTuple

from skirmish.match.match import Match
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES, Side

HUMAN = "human"


class FileVersion(NamedTuple):
    """A file as this game last read or wrote it. A different stamp means someone else wrote it."""

    path: str
    stamp: tuple[int, ...] | None


@dataclass
class Game:
    match: Match
    players: dict[Side, str]
    """HUMAN, or the name of an AI level."""
    autosave: FileVersion | None = None
    """None until the battle has an autosave of its own."""

    @property
    def humans(self) -> list[Side]:
        return [side for side in SIDES if self.players[side] == HUMAN]

    @property
    def secret(self) -> bool:
        """Whether two players at one keyboard must, for now, be kept from each other's view."""
        return len(self.humans) == 2 and self.match.setup.fog and not self.match.outcome


def new_game(setup: Setup, players: dict[Side, str]) -> Game:
    return Game(Match(setup), dict(players))
