"""The battle screen's only access to a battle. It exposes nothing that a side can't know."""

from enum import Enum, auto
from pathlib import Path
from typing import Protocol

from skirmish.narration.log import Log
from skirmish.rules.model.actions import Action
from skirmish.rules.model.events import Event
from skirmish.rules.model.plans import Decision
from skirmish.rules.model.units import Side
from skirmish.rules.model.view import View
from skirmish.saves.errors import SaveError


class Turn(Enum):
    MINE = auto()
    OPPONENTS = auto()
    """The AI decides for the other side."""
    ELSEWHERE = auto()
    """The other side decides at another screen."""
    HAND_OVER = auto()
    """The other side decides at this keyboard."""
    OVER = auto()


class Witness(Protocol):
    """Follows a battle through one side's eyes."""

    log: Log

    def next_event(self) -> Event | None:
        """The next thing that the side witnessed, which goes into the log. None once caught up."""

    def view(self) -> View:
        """The side's view as of the last event that `next_event` returned."""


class Onlooker(Witness, Protocol):
    """Follows what both sides know, which is no plan, secret objective or private line."""

    @property
    def is_behind(self) -> bool:
        """Whether the clock has run further than it has followed."""

    def last_stretch(self) -> Witness:
        """The latest stretch, to follow again."""


class Seat(Witness, Protocol):
    side: Side

    @property
    def turn(self) -> Turn: ...

    @property
    def names(self) -> dict[Side, str]:
        """What to call each side's player."""

    @property
    def against_a_person(self) -> bool: ...

    @property
    def plans_last(self) -> bool:
        """In stretches, on this side's turn: whether the clock runs once it has planned."""

    @property
    def hides_view(self) -> bool:
        """Whether another player, who must not see this side's view, shares the keyboard."""

    @property
    def actions(self) -> list[Action]:
        """What this side has played or queued so far."""

    def since_last_order(self) -> Witness:
        """What the seat has been shown since the player last gave an order, to follow again."""

    def onlooker(self) -> Onlooker:
        """For a battle without fog. It begins before any stretch that nobody has planned after."""

    def play(self, action: Decision, by_hand: bool = True) -> None:
        """Raises Refused if it is not allowed, or not this side's turn.

        The news dates from the last order that was given `by_hand`, rather than as a routine.
        """

    def undo(self) -> None:
        """Take back the last move. Raises Refused if that is not allowed."""

    async def wait(self) -> None:
        """Wait for the other side to decide something. Call this only on its turn."""

    def hand_over(self) -> "Seat":
        """Give up this seat for the other player's. Raises Refused unless it is their turn."""


class Saver(Protocol):
    """Saves the battle for the screen, without giving the screen access to it."""

    resumed_by: str
    """The command that resumes the battle."""

    def save_as(self, name: str, overwrite: bool) -> Path:
        """Raises FileExistsError or SaveError."""

    def flush(self) -> Path | SaveError:
        """Wait until the autosave is written or has failed. The battle can go on afterward."""

    def close(self) -> object: ...
