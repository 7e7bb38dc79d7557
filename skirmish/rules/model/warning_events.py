"""The events by which a unit gives warning, a guard walks its round, and the alarm rises."""

from typing import Literal

from skirmish.board.squares import Compass, Square
from skirmish.rules.model.events import Event, UnitEvent
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Forewarning, Unit, WarnedOf


class Warned(UnitEvent):
    """A unit showed what it will do next."""

    of: WarnedOf
    at: Square
    target: int

    def apply(self, state: State) -> None:
        unit = state.units[self.unit]
        warning = Forewarning(self.of, self.at, self.target, state.time, unit.at, unit.hp)
        state.put(unit._replace(warning=warning))


class WarningEnded(UnitEvent):
    """The unit is about to do as it warned, or else it no longer can."""

    of: WarnedOf
    kept: bool

    def after(self, unit: Unit) -> Unit:
        return unit._replace(warning=None)


class Faced(UnitEvent):
    """A guard on its round turned, or reached a corner."""

    facing: Compass
    patrol: tuple[Square, ...]

    def after(self, unit: Unit) -> Unit:
        return unit._replace(facing=self.facing, patrol=self.patrol)


AlarmCause = Literal["shout", "noise", "bell"]


class AlarmRose(Event):
    """Both sides always know how high the alarm stands."""

    level: int
    cause: AlarmCause

    def apply(self, state: State) -> None:
        state.alarm = self.level
        if self.cause == "noise":
            state.noise_raised_alarm = state.time
