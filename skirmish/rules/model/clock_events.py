"""The events that only a battle on the clock has."""

from skirmish.board.squares import Square
from skirmish.rules.model.events import Event, Private, UnitEvent
from skirmish.rules.model.scene import Order
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Side, Streak, Task, Unit

CALLED_OFF = "It is called off."
"""Why a task was dropped, when its own side chose to drop it."""


class Ticked(Event):
    """The clock moved on. Nobody witnesses this, since its stops would give away unseen units."""

    time: int

    def seen_by(self, state: State, side: Side) -> bool:
        return False

    def apply(self, state: State) -> None:
        state.time = self.time


class Stopped(Event):
    """The clock stopped for each side in turn to plan the next stretch."""

    sides: tuple[Side, ...]

    def apply(self, state: State) -> None:
        state.stopped = state.time
        state.unasked = self.sides


class Asked(Private):
    """It is the unit's decision."""

    def apply(self, state: State) -> None:
        state.actor, state.last_asked = self.unit, state.units[self.unit].side
        state.asked_at[state.last_asked], state.unasked = state.time, state.unasked[1:]


class Answered(Private):
    """The side that was asked about the unit has given its orders."""

    def apply(self, state: State) -> None:
        state.actor = None


class Ordered(Private):
    """The unit has a new order."""

    order: Order

    def apply(self, state: State) -> None:
        state.orders[self.unit] = self.order
        state.actor = None


class Alerted(Private):
    """The unit's standing order ends, so its player is asked again once it is free."""

    def apply(self, state: State) -> None:
        state.orders[self.unit] = state.orders[self.unit]._replace(keep=False)


class Began(UnitEvent):
    """A task is under way, and takes effect at the tick `due`."""

    task: Task
    due: int
    target: int | None = None
    at: Square | None = None

    def apply(self, state: State) -> None:
        unit = state.units[self.unit]._replace(began=state.time, due=self.due)
        state.put(unit._replace(task=self.task, task_at=self.target, task_square=self.at))


class Finished(UnitEvent):
    """The task is over, and the unit can be given another at the tick `free`."""

    free: int
    streak: Streak | None = None

    def after(self, unit: Unit) -> Unit:
        return unit.without_task()._replace(due=self.free, streak=self.streak)


class Dropped(UnitEvent):
    """A task was called off, or could no longer be done."""

    task: Task
    why: str


class Skipped(Private):
    """The next order of a plan could not be begun."""

    task: Task
    why: str


class Delayed(UnitEvent):
    """Shock, a pin or a parry puts off what the unit is doing."""

    ticks: int

    def apply(self, state: State) -> None:
        unit = state.units[self.unit]
        due = max(unit.due, state.time) + self.ticks
        reeling = max(unit.reeling, state.time) + self.ticks
        state.put(unit._replace(due=due, reeling=reeling))
