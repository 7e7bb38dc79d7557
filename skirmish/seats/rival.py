"""One of two friends, who keep their names and their wins when they swap sides."""

from dataclasses import dataclass

from skirmish.rules.model.units import Side
from skirmish.wording import player_title


@dataclass(eq=False)
class Rival:
    side: Side
    """The side that they play in the present battle, or the next."""
    given_name: str = ""
    wins: int = 0

    @property
    def name(self) -> str:
        return self.given_name or self.side.title()

    @property
    def title(self) -> str:
        return player_title(self.side, self.name)
