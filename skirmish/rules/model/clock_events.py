"""The events that only a battle on the clock has."""

from dataclasses import dataclass

from skirmish.rules.model.events import Event, UnitEvent
from skirmish.rules.model.scene import Order
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Side, Streak, Task


@dataclass(frozen=True)
class Ticked(Event):
    """Nobody witnesses it: the ticks at which the clock stops would betray unseen units."""

    time: int

    def seen_by(self, state: State, side: Side) -> bool:
        return False

    def apply(self, state: State) -> None:
        state.time = self.time


@dataclass(frozen=True)
class Private(UnitEvent, family=True):
    """Seen only by the unit's own side."""

    def seen_by(self, state: State, side: Side) -> bool:
        return state.units[self.unit].side == side


@dataclass(frozen=True)
class Asked(Private):
    def apply(self, state: State) -> None:
        state.actor = self.unit


@dataclass(frozen=True)
class Ordered(Private):
    order: Order

    def apply(self, state: State) -> None:
        state.orders[self.unit] = self.order
        state.actor = None


@dataclass(frozen=True)
class Alerted(Private):
    """Its standing order lapses, so it is asked again once it is free."""

    def apply(self, state: State) -> None:
        state.orders[self.unit] = state.orders[self.unit]._replace(keep=False)


@dataclass(frozen=True)
class Began(UnitEvent):
    task: Task
    due: int
    target: int | None = None

    def apply(self, state: State) -> None:
        state.change(self.unit, task=self.task, due=self.due, task_at=self.target)


@dataclass(frozen=True)
class Finished(UnitEvent):
    free: int
    streak: Streak | None = None

    def apply(self, state: State) -> None:
        state.change(
            self.unit, task="", task_at=None, watching=False, due=self.free, streak=self.streak
        )


@dataclass(frozen=True)
class Dropped(UnitEvent):
    """A task came due and could no longer be done."""

    task: Task
    why: str


@dataclass(frozen=True)
class Delayed(UnitEvent):
    ticks: int

    def apply(self, state: State) -> None:
        unit = state.units[self.unit]
        due, reeling = (max(tick, state.time) + self.ticks for tick in (unit.due, unit.reeling))
        state.change(self.unit, due=due, reeling=reeling)
