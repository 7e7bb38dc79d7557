"""The events that only a battle in rounds has."""

from dataclasses import dataclass

from skirmish.rules.model.events import ArmEvent, Event, UnitEvent
from skirmish.rules.model.scene import Volley
from skirmish.rules.model.state import State


@dataclass(frozen=True)
class RoundBegan(Event):
    number: int

    def apply(self, state: State) -> None:
        state.time = self.number


@dataclass(frozen=True)
class InitiativeRolled(UnitEvent):
    face: int
    bonus: int
    roll_off: int

    def apply(self, state: State) -> None:
        state.change(
            self.unit,
            initiative=self.face + self.bonus,
            roll_off=self.roll_off,
            acted=False,
            drew_late=False,
        )


@dataclass(frozen=True)
class TurnBegan(UnitEvent):
    def apply(self, state: State) -> None:
        state.actor = self.unit
        if state.units[self.unit].watching:
            state.change(self.unit, watching=False)


@dataclass(frozen=True)
class TurnEnded(UnitEvent):
    def apply(self, state: State) -> None:
        pinned = max(0, state.units[self.unit].pinned - 1)
        state.change(self.unit, acted=True, walked=0, pinned=pinned)
        state.actor = state.volley = None


@dataclass(frozen=True)
class DrewLate(UnitEvent):
    """Its turn waits for whoever now ranks higher."""

    change: int

    def apply(self, state: State) -> None:
        initiative = state.units[self.unit].initiative + self.change
        state.change(self.unit, initiative=initiative, drew_late=True)
        state.actor = None


@dataclass(frozen=True)
class VolleyPaused(UnitEvent):
    volley: Volley

    def apply(self, state: State) -> None:
        state.volley = self.volley


@dataclass(frozen=True)
class LoadBegun(ArmEvent):
    def apply(self, state: State) -> None:
        state.change_arm(self.unit, self.slot, half_loaded=True)


@dataclass(frozen=True)
class LoadFumbled(ArmEvent):
    def apply(self, state: State) -> None:
        state.change_arm(self.unit, self.slot, half_loaded=False)
