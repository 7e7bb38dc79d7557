"""A battle together with who plays it."""

import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from skirmish.match.match import Match
from skirmish.rules.setup import Setup
from skirmish.rules.units import SIDES, Side

HUMAN = "human"


class Autosave(NamedTuple):
    path: Path
    digest: int
    """Of what this game last read or wrote there. Anything else is another game's work."""


@dataclass
class Game:
    match: Match
    players: dict[Side, str]
    """HUMAN, or the name of an AI level."""
    autosave: Autosave | None = None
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


def fresh_seed() -> int:
    """Short enough to read out and type in again."""
    return secrets.randbelow(10**9)
