"""All that the battle screen is given of a battle. Nothing here leads to what a side can't know."""

from enum import Enum, auto
from pathlib import Path
from typing import Protocol

from skirmish.narration.log import Log
from skirmish.rules.model.actions import Action
from skirmish.rules.model.events import Event
from skirmish.rules.model.units import Side
from skirmish.rules.model.view import View
from skirmish.saves.errors import SaveError


class Turn(Enum):
    MINE = auto()
    OPPONENTS = auto()
    """The other side decides elsewhere, as the AI does."""
    HAND_OVER = auto()
    """The other side decides at this keyboard."""
    OVER = auto()


class Seat(Protocol):
    side: Side
    log: Log

    @property
    def turn(self) -> Turn: ...

    @property
    def hides_view(self) -> bool:
        """Whether another player, who must not see this side's view, shares the keyboard."""

    @property
    def actions(self) -> list[Action]:
        """What this side has played so far."""

    def next_event(self) -> Event | None:
        """The next thing that the side witnessed, which goes into the log. None once caught up."""

    def view(self) -> View:
        """As of the last event taken."""

    def play(self, action: Action) -> None:
        """Raises Refused if it is not allowed, or not this side's turn."""

    def undo(self) -> None:
        """Raises Refused."""

    async def wait(self) -> None:
        """On the opponent's turn, until it has made a decision."""

    def hand_over(self) -> "Seat":
        """Give up this seat for the other player's. Raises Refused unless it is their turn."""


class Saver(Protocol):
    """Keeps the battle on disk, without showing it."""

    def save_as(self, name: str, overwrite: bool) -> Path:
        """Raises FileExistsError or SaveError."""

    def flush(self) -> Path | SaveError:
        """Wait until the autosave is on disk, or known not to be. Play may go on."""

    def close(self) -> object: ...
