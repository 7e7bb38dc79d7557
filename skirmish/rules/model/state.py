"""The true state of a battle, and the one filter that makes a side's view of it."""

from dataclasses import dataclass, replace
from typing import TypeVar

from skirmish.board.board import Board
from skirmish.board.squares import Square
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.conditions import PINNED
from skirmish.rules.model.mission import Cue, Terms, Who
from skirmish.rules.model.scene import UNTOLD, Charge, Cloud, RulesId, Scene
from skirmish.rules.model.units import OTHER, SIDES, Fate, Placement, Sheet, Side, Unit
from skirmish.rules.model.view import Marker, Noise, View

T = TypeVar("T")


@dataclass(slots=True)
class State(Scene):
    """Changed only by applying events."""

    as_entered: dict[int, Unit]
    """Each unit as it was when it entered the battle."""
    reserves: dict[int, Placement]
    """The units that have yet to enter."""
    cues: dict[int, Cue]
    """Those of the mission's that have yet to fire, by their place in it."""
    briefings: dict[Side, str]
    rosters: dict[Side, dict[int, Sheet]]
    """The enemies that each side knows to be in the battle."""
    known: dict[Side, set[int]]
    """The units in each side's view."""
    markers: dict[Side, dict[int, Marker]]
    bodies: dict[Side, dict[int, Unit]]
    """Fallen enemies as each side last saw them, where they have since changed out of its sight."""
    ground: dict[Side, Board]
    """The board as each side last saw it."""
    clouds_seen: dict[Side, tuple[Cloud, ...]]
    noises: dict[Side, tuple[Noise, ...]]
    noticed: dict[Side, tuple[Charge, ...]]
    """The charges that each side threw or saw land."""
    asked_at: dict[Side, int]
    """When each side last gave orders, on the clock."""
    contact: int = 0
    """When the sides last saw each other or were given markers."""
    stopped: int | None = None
    """When the clock last stopped for both sides to plan."""
    unasked: tuple[Side, ...] = ()
    """The sides that have yet to plan at this stop."""
    last_asked: Side = "blue"
    turned: frozenset[int] = frozenset()
    """The units that have changed sides."""
    noise_raised_alarm: int | None = None
    """When gunfire or a blast last did so."""

    @classmethod
    def empty(cls, rules: RulesId, fog: bool, field: Battlefield, stretch: int = 0) -> "State":
        return cls(
            rules=rules,
            fog=fog,
            stretch=stretch,
            field=field,
            board=field.board,
            units={},
            time=0,
            actor=None,
            volley=None,
            orders={},
            plans={},
            charges=(),
            clouds=(),
            points=dict.fromkeys(SIDES, 0),
            outcome=None,
            objectives=(),
            switches=(),
            postings={},
            cues={},
            briefings=dict.fromkeys(SIDES, ""),
            as_entered={},
            reserves={},
            rosters={side: {} for side in SIDES},
            known={side: set() for side in SIDES},
            markers={side: {} for side in SIDES},
            bodies={side: {} for side in SIDES},
            ground=dict.fromkeys(SIDES, field.board),
            clouds_seen=dict.fromkeys(SIDES, ()),
            noises=dict.fromkeys(SIDES, ()),
            noticed=dict.fromkeys(SIDES, ()),
            asked_at=dict.fromkeys(SIDES, 0),
        )

    def add(self, unit: Unit, announced: bool) -> None:
        """In fog, the enemy hears of a unit that is not announced only when it is sighted."""
        unit = unit._replace(as_written=self.as_written)
        public = (each for each in self.objectives if not (each.optional or each.secret))
        if any(unit.id in each.terms.who.units for each in public):
            unit = unit._replace(vital=True)
        self.units[unit.id] = self.as_entered[unit.id] = unit
        for side in self.told_of(unit.side):
            self.known[side].add(unit.id)
        if announced or not self.fog:
            self.announce(unit)

    def headcount(self, who: Who) -> int:
        to_come = sum(who.includes(each.unit()) for each in self.reserves.values())
        return len(self.members(who)) + to_come

    def told_of(self, side: Side) -> tuple[Side, ...]:
        """The sides that know of a side's units without seeing them. Bystanders are no secret."""
        return (side,) if self.fog and side in SIDES else SIDES

    def await_cues(self, cues: dict[int, Cue]) -> None:
        self.cues = cues
        self.switches = tuple(cue.terms for cue in cues.values() if cue.when == "used")

    def announce(self, unit: Unit) -> None:
        if unit.side in SIDES:
            self.rosters[OTHER[unit.side]][unit.id] = unit.sheet

    def put(self, unit: Unit) -> None:
        self.units[unit.id] = unit

    def stand_down(self, unit: int, fate: Fate) -> None:
        """Take a unit out of the fight."""
        self.drop_orders(unit)
        self.put(self.units[unit]._replace(standing=False, fleeing=False, fate=fate))

    def drop_orders(self, unit: int) -> None:
        self.orders.pop(unit, None)
        self.plans.pop(unit, None)
        idle = self.units[unit].without_task().without_condition(PINNED.name)
        self.put(idle._replace(carrying=None))

    def in_sight(self, side: Side, square: Square) -> bool:
        if not self.fog:
            return True
        for unit in self.units.values():
            if unit.side == side and unit.standing and unit.sees(self.board, square):
                return True
        return False

    def sides_that_see(self, *squares: Square) -> tuple[Side, ...]:
        return tuple(side for side in SIDES if all(self.in_sight(side, at) for at in squares))

    def in_contact(self) -> bool:
        """Whether each side sees the other."""
        return all(
            any(unit.id in self.known[side] for unit in self.standing(OTHER[side]))
            for side in SIDES
        )

    def blamed(self, by: int, side: Side) -> int:
        """The id that a side is given for the attacker `by`. In fog, an enemy's is withheld."""
        return UNTOLD if self.fog and self.units[by].side != side else by

    def view(self, side: Side, from_above: bool = False) -> View:
        """What a side knows. From above there is no fog, which is for finished battles."""
        known = self.known[side]
        bodies = self.bodies[side]
        units = {
            unit_id: bodies.get(unit_id, unit)
            for unit_id, unit in self.units.items()
            if unit_id in known or unit_id in bodies
        }
        for unit in units.values():
            # A carrier and its load are sighted one after the other.
            if unit.carrying is not None and unit.carrying not in units:
                units[unit.id] = unit._replace(carrying=None)
        sees_actor = self.actor in known
        view = View(
            rules=self.rules,
            fog=self.fog,
            stretch=self.stretch,
            field=self.field,
            board=self.ground[side],
            units=units,
            time=self.time,
            actor=self.actor if sees_actor else None,
            volley=self.volley if sees_actor else None,
            orders=self._own(self.orders, side),
            plans=self._own(self.plans, side),
            charges=self._charges_known(side),
            clouds=self.clouds_seen[side],
            points=self.points.copy(),
            outcome=self.outcome,
            objectives=tuple([it for it in self.objectives if it.side == side or not it.secret]),
            switches=self._switches_for(side),
            postings=self._own(self.postings, side),
            as_written=self.as_written,
            follows=self._own(self.follows, side),
            wavering=self.wavering & {side},
            loot=self.loot,
            alarm=self.alarm,
            side=side,
            markers=self.markers[side].copy(),
            roster=self.rosters[side].copy(),
            noises=tuple([noise for noise in self.noises[side] if noise.until > self.time]),
            briefing=self.briefings[side],
        )
        return self._without_fog(view) if from_above else view

    def _without_fog(self, view: View) -> View:
        return replace(
            view,
            fog=False,
            board=self.board,
            units=self.units.copy(),
            actor=self.actor,
            volley=self.volley,
            charges=self.charges,
            clouds=self.clouds,
            objectives=self.objectives,
            markers={},
            noises=(),
        )

    def _own(self, by_unit: dict[int, T], side: Side) -> dict[int, T]:
        """The entries that are about the side's own units."""
        return {unit_id: it for unit_id, it in by_unit.items() if self.units[unit_id].side == side}

    def known_to(self, unit: Unit) -> Scene:
        """What a unit finds its way by. A bystander has no side, and nothing is kept from it."""
        return self.view(unit.side) if unit.side in SIDES else self

    def _switches_for(self, side: Side) -> tuple[Terms, ...]:
        if not self.switches:
            return ()
        ours = self.standing(side)
        return tuple(each for each in self.switches if any(map(each.who.includes, ours)))

    def _charges_known(self, side: Side) -> tuple[Charge, ...]:
        return tuple(
            charge._replace(by=self.blamed(charge.by, side))
            for charge in self.charges
            if charge in self.noticed[side] or self.in_sight(side, charge.at)
        )
