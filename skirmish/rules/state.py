"""The true state of a battle, and the one filter that makes a side's view of it."""

from dataclasses import dataclass
from typing import Any

from skirmish.board.sight import sees
from skirmish.board.squares import Square
from skirmish.rules.scene import UNTOLD, Charge, Scene
from skirmish.rules.setup import Setup
from skirmish.rules.units import OTHER, SIDES, Sheet, Side, Unit
from skirmish.rules.view import Marker, View


@dataclass(slots=True)
class State(Scene):
    """Changed only by applying events."""

    setup: Setup
    rosters: dict[Side, dict[int, Sheet]]
    known: dict[Side, set[int]]
    """The units in each side's view."""
    markers: dict[Side, dict[int, Marker]]
    noticed: dict[Side, tuple[Charge, ...]]
    """The charges that each side threw or saw land."""
    contact: int = 0
    """When the sides last saw each other or were given markers."""

    @classmethod
    def at_start(cls, setup: Setup) -> "State":
        units = {unit.id: unit for unit in setup.units}
        return cls(
            rules=setup.rules,
            fog=setup.fog,
            field=setup.field,
            board=setup.field.board,
            units=units,
            time=0,
            actor=None,
            volley=None,
            orders={},
            charges=(),
            clouds=(),
            points=dict.fromkeys(SIDES, 0),
            outcome=None,
            setup=setup,
            rosters={
                side: {unit.id: unit.sheet for unit in setup.units if unit.side == side}
                for side in SIDES
            },
            known={
                side: {unit.id for unit in setup.units if unit.side == side or not setup.fog}
                for side in SIDES
            },
            markers={side: {} for side in SIDES},
            noticed=dict.fromkeys(SIDES, ()),
        )

    def change(self, unit: int, **changes: Any) -> None:
        self.units[unit] = self.units[unit]._replace(**changes)

    def change_arm(self, unit: int, slot: int, **changes: Any) -> None:
        holder = self.units[unit]
        self.units[unit] = holder.with_arm(holder.arms[slot]._replace(**changes))

    def in_sight(self, side: Side, square: Square) -> bool:
        if not self.fog:
            return True
        for unit in self.units.values():
            if unit.side == side and unit.standing and sees(self.board, unit.at, square):
                return True
        return False

    def blamed(self, by: int, side: Side) -> int:
        """Who a side is told did something. A grenade must not name a thrower who was unseen."""
        return UNTOLD if self.fog and self.units[by].side != side else by

    def view(self, side: Side, from_above: bool = False) -> View:
        """What a side knows. From above there is no fog, which is for finished battles."""
        known = self.units.keys() if from_above else self.known[side]
        units: dict[int, Unit] = {n: unit for n, unit in self.units.items() if n in known}
        return View(
            self.rules,
            self.fog and not from_above,
            self.field,
            self.board,
            units,
            self.time,
            self.actor if self.actor in known else None,
            self.volley if self.actor in known else None,
            {n: order for n, order in self.orders.items() if self.units[n].side == side},
            self.charges if from_above or not self.charges else self._charges_known(side),
            self.clouds,
            self.points.copy(),
            self.outcome,
            side,
            {} if from_above else self.markers[side].copy(),
            self.rosters[OTHER[side]].copy(),
        )

    def _charges_known(self, side: Side) -> tuple[Charge, ...]:
        return tuple(
            charge._replace(by=self.blamed(charge.by, side))
            for charge in self.charges
            if charge in self.noticed[side] or self.in_sight(side, charge.at)
        )
