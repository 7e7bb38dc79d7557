"""What the battle screen is doing. It is in just one of these phases at a time."""

from asyncio import Event
from dataclasses import dataclass, field

from textual.message import Message

from skirmish.rules.model.actions import Action
from skirmish.rules.model.units import Side
from skirmish.tui.battle.order_entry import OrderEntry


def now() -> float:
    """The time on the clock that Textual stamps key events with."""
    return Message().time


@dataclass
class Phase:
    began: float = field(default_factory=now, kw_only=True)
    """Keys typed before this time are ignored."""
    done: Event = field(default_factory=Event, kw_only=True)
    """Set when the player ends or skips the phase."""


@dataclass
class PlayingEvents(Phase):
    """Events are being played back. Once `done` is set, the rest have no animation."""

    began: float = field(default=0.0, kw_only=True)


@dataclass
class Paused(Phase):
    """The screen waits until the player chooses to go on."""

    why: str
    continue_label: str
    """The key bar's label for the key that goes on."""


@dataclass
class Waiting(Phase):
    """A player at another screen is deciding. Meanwhile this one may look around."""


@dataclass
class BehindCurtain(Phase):
    """Nothing is shown until a side's player is at the keyboard."""

    side: Side


class CallingBoth(Phase):
    """Nothing is shown until both players are there to watch a stretch."""


@dataclass
class Deciding(Phase):
    """The player at this screen is choosing what a unit will do."""

    entry: OrderEntry
    acts_after: float = 0.0
    """No action is played before this time, as the key may have been meant to skip an animation."""
    quiet: bool = False
    """Whether no enemy is known to be near, so that a squad move is on offer."""
    wants_tip: bool = False
    """Whether asking for a tip is the last thing that the player did."""
    tip: Action | None = None
    """What the tip on show would do, if it is confirmed."""
