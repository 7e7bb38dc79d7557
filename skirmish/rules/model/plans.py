"""Plans: the orders that a unit has yet to begin, and the decisions that change them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from skirmish.rules.model.actions import Action, Wait

MOST_QUEUED = 12
TOGETHER = Wait(together=True)

StopKind = Literal[
    "down", "captured", "fleeing", "hurt", "shocked", "grenade", "sighted", "hit", "pinned",
    "disarmed", "gone", "noise", "news", "warned",
]  # fmt: skip


class StopReason(NamedTuple):
    """One reason why the clock has stopped for a whole squad."""

    what: StopKind
    unit: int | None = None


class Plan(NamedTuple):
    """What a unit does next without being asked. Only its own side knows it."""

    actions: tuple[Action, ...] = ()
    at_will: bool = False
    """Whether it picks its own shots when it has no other order."""
    paused: bool = False
    """Something has happened that its player should judge before the plan goes on."""
    call_off: bool = False
    """Whether it drops what it is doing as soon as the clock runs again."""
    on_contact: bool = False
    """Whether it fires rather than walks, for as long as it has a shot."""
    alarms: tuple[StopReason, ...] = ()
    """Why the clock has stopped for the squad. The unit that is asked holds these. Saves know
    them by this name, which has nothing to do with a map's alarm."""

    @property
    def has_orders(self) -> bool:
        return bool(self.actions or self.at_will or self.on_contact)


NO_PLAN = Plan()


@dataclass(frozen=True)
class Queue:
    """Add an order to the end of a unit's plan."""

    unit: int
    action: Action
    kind: Literal["queue"] = field(default="queue", repr=False)


@dataclass(frozen=True)
class CallOff:
    """Drop a unit's plan, and whatever it is doing that has yet to take effect."""

    unit: int
    kind: Literal["call-off"] = field(default="call-off", repr=False)


@dataclass(frozen=True)
class FireAtWill:
    """Let a unit pick its own shots, or have it hold its fire until it is told."""

    unit: int
    on: bool = True
    kind: Literal["at-will"] = field(default="at-will", repr=False)


@dataclass(frozen=True)
class FireOnContact:
    """Have a unit stop walking to fire whenever it has a shot, and walk on when it has none."""

    unit: int
    on: bool = True
    kind: Literal["on-contact"] = field(default="on-contact", repr=False)


@dataclass(frozen=True)
class Go:
    """Let the clock run, so that the side's units follow their plans."""

    kind: Literal["go"] = field(default="go", repr=False)


PlanChange = Queue | CallOff | FireAtWill | FireOnContact
"""These take no time, and the same side decides again."""
Decision = Action | PlanChange | Go
