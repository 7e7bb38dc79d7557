"""The events that only a battle in rounds has."""

from typing import ClassVar

from skirmish.rules.model.events import Event, Private, UnitEvent, WeaponEvent
from skirmish.rules.model.scene import Volley
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Unit


class RoundBegan(Event):
    """A new round began. Rounds count from 1."""

    number: int

    def apply(self, state: State) -> None:
        state.time = self.number
        state.follows.clear()


class InitiativeRolled(UnitEvent):
    """A unit rolled for initiative. `roll_off` breaks a tie."""

    face: int
    bonus: int
    roll_off: int

    def after(self, unit: Unit) -> Unit:
        initiative = self.face + self.bonus
        return unit._replace(
            initiative=initiative, roll_off=self.roll_off, acted=False, drew_late=False, walked=0
        )


class TurnBegan(UnitEvent):
    """It is the unit's decision, and any watch of its own ends."""

    def apply(self, state: State) -> None:
        state.actor = self.unit
        state.follows.pop(self.unit, None)
        if state.units[self.unit].watching:
            state.put(state.units[self.unit]._replace(watching=False))


class TurnEnded(UnitEvent):
    """The unit has acted this round, and its conditions are a turn nearer to their end."""

    def apply(self, state: State) -> None:
        unit = state.units[self.unit]
        conditions = tuple(
            held._replace(turns=held.turns - 1) if held.turns else held
            for held in unit.conditions
            if held.turns != 1
        )
        state.put(unit._replace(acted=True, walked=0, conditions=conditions))
        state.actor = state.volley = None


class DrewLate(UnitEvent):
    """A quick draw cost the unit initiative, so it waits for whoever now ranks higher."""

    change: int

    def apply(self, state: State) -> None:
        unit = state.units[self.unit]
        state.put(unit._replace(initiative=unit.initiative + self.change, drew_late=True))
        state.actor = None


class Follows(Private):
    """The unit's turn comes straight after that of its friend `target`."""

    told: ClassVar[str] = "{unit} will act straight after {target}."
    target: int

    def apply(self, state: State) -> None:
        state.follows[self.unit] = self.target
        if state.actor == self.unit:
            state.actor = None


class VolleyPaused(UnitEvent):
    """The player must direct the attacks that are left."""

    volley: Volley

    def apply(self, state: State) -> None:
        state.volley = self.volley


class LoadBegun(WeaponEvent):
    """The first of a muzzle loader's two turns."""

    told: ClassVar[str] = "{unit} half loads the {weapon}: one more turn will finish it."

    def after(self, unit: Unit) -> Unit:
        return unit.with_arm(unit.arms[self.slot]._replace(half_loaded=True))


class LoadFumbled(WeaponEvent):
    """The load must start again."""

    told: ClassVar[str] = "{unit} must start that load again."

    def after(self, unit: Unit) -> Unit:
        return unit.with_arm(unit.arms[self.slot]._replace(half_loaded=False))
