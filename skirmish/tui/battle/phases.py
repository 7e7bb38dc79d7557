"""What the battle screen is doing. It is in just one of these phases at a time."""

from asyncio import Event
from dataclasses import dataclass, field

from textual.message import Message

from skirmish.rules.model.actions import Action
from skirmish.rules.model.units import Side


def now() -> float:
    """By the clock that keys are stamped with."""
    return Message().time


@dataclass
class Phase:
    began: float = field(default_factory=now, kw_only=True)
    """Keys that were typed before this were not meant for it."""
    done: Event = field(default_factory=Event, kw_only=True)
    """Set when the player has had enough of it."""


@dataclass
class Showing(Phase):
    """The battle goes on by itself. Once this is `done`, it does so with no animation."""

    began: float = field(default=0.0, kw_only=True)


@dataclass
class Paused(Phase):
    """The screen stays as it is until the player has taken it in."""

    why: str
    way_on: str
    """What the key bar calls going on."""


@dataclass
class Curtained(Phase):
    """Nothing is shown until a side's player is at the keyboard."""

    side: Side


@dataclass
class Deciding(Phase):
    acts_after: float = 0.0
    """Until then a key may still have been meant to skip an animation, so it plays nothing."""
    wants_tip: bool = False
    """Whether asking for a tip is the last thing that the player did."""
    tip: Action | None = None
    """What the tip on show would do, if it is confirmed."""
