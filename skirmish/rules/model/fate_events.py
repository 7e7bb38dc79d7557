"""The events by which a unit loses its nerve or leaves the fight, and may come back to it."""

from dataclasses import replace
from typing import ClassVar, Literal, Self

from skirmish.board.squares import Square
from skirmish.rules.model.conditions import PINNED
from skirmish.rules.model.events import Event, Suffered, UnitEvent
from skirmish.rules.model.scene import UNTOLD
from skirmish.rules.model.state import State
from skirmish.rules.model.units import OTHER, SIDES, Side, Unit


class Pinned(UnitEvent):
    """A unit was pinned: until `turns` of its turns have ended, or until a tick."""

    turns: int = 0
    until: int = 0

    def after(self, unit: Unit) -> Unit:
        unit = unit.with_condition(PINNED.name, self.turns, self.until)
        return unit._replace(watching=False).without_aim()


class Panicked(UnitEvent):
    """A unit began to flee."""

    def apply(self, state: State) -> None:
        state.drop_orders(self.unit)
        unit = state.units[self.unit]
        state.put(unit._replace(fleeing=True, due=unit.reeling))


class Rallied(UnitEvent):
    """A unit is no longer pinned or fleeing."""

    why: Literal["time", "sergeant", "defiance", "trapped"]

    def apply(self, state: State) -> None:
        if state.units[self.unit].fleeing:
            state.drop_orders(self.unit)
        state.put(state.units[self.unit].without_condition(PINNED.name)._replace(fleeing=False))


class Fell(Suffered):
    """A unit went down."""

    fate: Literal["bleeding", "wounded", "dead"] = "wounded"
    dies_at: int = 0

    def apply(self, state: State) -> None:
        state.stand_down(self.unit, self.fate)
        state.put(state.units[self.unit]._replace(dies_at=self.dies_at))
        side = state.units[self.unit].side
        if side in SIDES and self.unit in state.known[OTHER[side]]:
            state.contact = state.time


class MetFate(UnitEvent):
    """A unit gave up, left the map or bled to death, or the end of the battle settled its fate."""

    fate: Literal["wounded", "dead", "captured", "fled", "withdrew", "escaped"]

    def apply(self, state: State) -> None:
        state.stand_down(self.unit, fate=self.fate)


class Aided(Suffered):
    """A fallen unit was given first aid. If that leaves it any `hp`, it gets up."""

    hp: int = 0

    def after(self, unit: Unit) -> Unit:
        if not self.hp:
            return unit._replace(fate="wounded", tended=True)
        unit = unit._replace(standing=True, fate="", tended=False, revived=True)
        unit = unit._replace(hp=self.hp, shock=0, overkill=0)
        return unit._replace(acted=True, due=0, reeling=0, streak=None)


class Took(UnitEvent):
    """A unit took the weapon in the slot `arm` of the unit `target`."""

    target: int
    arm: int

    def as_told(self, state: State, side: Side) -> Self:
        return self if self.target in state.known[side] else replace(self, target=UNTOLD)

    def apply(self, state: State) -> None:
        owner = state.units[self.target]
        arm = owner.arms[self.arm]
        state.put(state.units[self.unit].with_taken(arm))
        owner = owner.with_arm(arm._replace(taken=True, broken=True, loaded=0, spare=0))
        state.put(owner._replace(hands=tuple(slot for slot in owner.hands if slot != self.arm)))


class Wavered(Event):
    """A side began to waver as a round ended, or ceased to. Only that side knows."""

    side: Side
    wavering: bool

    def seen_by(self, state: State, side: Side) -> bool:
        return side == self.side

    def apply(self, state: State) -> None:
        state.wavering -= {self.side}
        if self.wavering:
            state.wavering |= {self.side}


class Dragged(UnitEvent):
    """A fallen unit was moved by the friend who carries it."""

    to: Square

    def after(self, unit: Unit) -> Unit:
        return unit._replace(at=self.to)


class CarriedOff(UnitEvent):
    """A fallen unit left the map with the friend who carries it, and so bleeds no more."""

    told: ClassVar[str] = "{unit} is carried out."

    def after(self, unit: Unit) -> Unit:
        fate = "wounded" if unit.fate == "bleeding" else unit.fate
        return unit._replace(carried_off=True, fate=fate)
