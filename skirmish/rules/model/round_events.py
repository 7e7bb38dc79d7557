"""The events that only a battle in rounds has."""

from skirmish.rules.model.events import ArmEvent, Event, UnitEvent
from skirmish.rules.model.scene import Volley
from skirmish.rules.model.state import State


class RoundBegan(Event):
    """A new round began. Rounds count from 1."""

    number: int

    def apply(self, state: State) -> None:
        state.time = self.number


class InitiativeRolled(UnitEvent):
    """A unit rolled for initiative. `roll_off` breaks a tie."""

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


class TurnBegan(UnitEvent):
    """It is the unit's decision, and any watch of its own ends."""

    def apply(self, state: State) -> None:
        state.actor = self.unit
        if state.units[self.unit].watching:
            state.change(self.unit, watching=False)


class TurnEnded(UnitEvent):
    """The unit has acted this round."""

    def apply(self, state: State) -> None:
        pinned = max(0, state.units[self.unit].pinned - 1)
        state.change(self.unit, acted=True, walked=0, pinned=pinned)
        state.actor = state.volley = None


class DrewLate(UnitEvent):
    """A quick draw cost the unit initiative, so it waits for whoever now ranks higher."""

    change: int

    def apply(self, state: State) -> None:
        initiative = state.units[self.unit].initiative + self.change
        state.change(self.unit, initiative=initiative, drew_late=True)
        state.actor = None


class VolleyPaused(UnitEvent):
    """The player must direct the attacks that are left."""

    volley: Volley

    def apply(self, state: State) -> None:
        state.volley = self.volley


class LoadBegun(ArmEvent):
    """The first of a muzzle loader's two turns."""

    def apply(self, state: State) -> None:
        state.change_arm(self.unit, self.slot, half_loaded=True)


class LoadFumbled(ArmEvent):
    """The load must start again."""

    def apply(self, state: State) -> None:
        state.change_arm(self.unit, self.slot, half_loaded=False)
