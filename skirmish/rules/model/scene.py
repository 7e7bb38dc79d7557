"""A battle at one moment, as far as someone knows it. The rules' questions are asked of a scene."""

import dataclasses
from copy import copy
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from skirmish.board.board import Board
from skirmish.board.paths import rings
from skirmish.board.squares import Mask, Square
from skirmish.rules.model.actions import Action
from skirmish.rules.model.battlefield import Area, Battlefield
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.mission import Loot, Objective, Terms, Who
from skirmish.rules.model.plans import NO_PLAN, Plan
from skirmish.rules.model.units import Side, Unit

RulesId = Literal["d20", "percentile"]
Ending = Literal[
    "elimination", "points", "breakthrough", "leader", "escape", "limit", "concession", "rout",
    "withdrawal", "objectives", "failure",
]  # fmt: skip

UNTOLD = -1
"""Replaces the id of the enemy that caused a charge or a wound, when fog hides who it was."""


class Outcome(NamedTuple):
    winner: Side | None
    how: Ending


class Charge(NamedTuple):
    """A grenade or shell where it landed."""

    weapon: Weapon
    at: Square
    due: int
    by: int


class Cloud(NamedTuple):
    at: Square
    until: int
    feet: int
    """How far the smoke reaches."""


class Volley(NamedTuple):
    """A d20 action's attacks that are still to be made."""

    mode: str
    slots: tuple[int, ...]
    """The weapon of each attack."""
    hurried: bool
    suppressed: tuple[int, ...] = ()
    """Each unit that full auto has fired on, once for every attack."""


class Order(NamedTuple):
    """What a unit on the clock was told to do. Only its own side knows it."""

    action: Action
    given: int
    keep: bool = False
    """Whether it is a standing order, which goes on until something changes."""
    path: tuple[Square, ...] = ()
    in_sight: tuple[int, ...] = ()
    """The enemies that the unit saw as it began to watch, or was given a standing order."""
    passing: int = 0
    """The squares of the path that a walker has spent its time on, but that friends stand in."""
    sprung: bool = False
    """Whether it is a watcher's shot."""


@dataclass(slots=True)
class Scene:
    """What the true state and a side's view have in common."""

    rules: RulesId
    fog: bool
    stretch: int
    """The ticks that both sides plan at a time. With 0, each unit is asked when it is free."""
    field: Battlefield
    board: Board
    units: dict[int, Unit]
    time: int
    """The round, or the tick."""
    actor: int | None
    """The unit whose decision it is."""
    volley: Volley | None
    orders: dict[int, Order]
    plans: dict[int, Plan]
    charges: tuple[Charge, ...]
    clouds: tuple[Cloud, ...]
    points: dict[Side, int]
    outcome: Outcome | None
    objectives: tuple[Objective, ...]
    switches: tuple[Terms, ...]
    """The squares that someone has yet to use, for a cue that waits on that."""
    postings: dict[int, Area | None]
    """What the mission has told each unit to guard; None is an order to attack."""
    as_written: bool = dataclasses.field(default=False, kw_only=True)
    """Whether the house rules that override either text are turned off."""
    follows: dict[int, int] = dataclasses.field(default_factory=dict, kw_only=True)
    """In rounds, the friend that each of some units will act straight after."""
    wavering: frozenset[Side] = dataclasses.field(default=frozenset(), kw_only=True)
    """The sides that were wavering as the last round ended, and so may rout as this one does."""
    loot: tuple[Loot, ...] = dataclasses.field(default=(), kw_only=True)
    alarm: int = dataclasses.field(default=0, kw_only=True)
    """How high the map's alarm has risen."""

    @property
    def clocked(self) -> bool:
        """Whether the battle runs on a clock, rather than in rounds."""
        return self.rules == "percentile"

    def standing(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.standing and unit.side == side]

    def fighting(self, side: Side) -> list[Unit]:
        return [unit for unit in self.standing(side) if not unit.fleeing]

    def members(self, who: Who) -> list[Unit]:
        return [unit for unit in self.units.values() if who.includes(unit)]

    def headcount(self, who: Who) -> int:
        """How many units `who` ever stands for, as far as this scene knows."""
        return len(who.units or self.members(who))

    def objective(self, number: int) -> Objective:
        """A view leaves out the enemy's secret objectives, so an id is no place in the list."""
        return {each.id: each for each in self.objectives}[number]

    def required(self, side: Side) -> list[Objective]:
        """The side's objectives that are not optional, however they stand."""
        return [each for each in self.objectives if each.side == side and not each.optional]

    def open_objectives(self, side: Side) -> list[Objective]:
        """Those that the side can work at now."""
        ours = (each for each in self.objectives if each.side == side and each.status == "open")
        return [each for each in ours if self.has_begun(each)]

    def alarm_has_reached(self, level: int = 0) -> bool:
        """Whether the alarm stands at a level or, with 0, is full."""
        alarm = self.field.alarm
        return alarm is not None and self.alarm >= min(level or alarm.full, alarm.full)

    def has_begun(self, objective: Objective) -> bool:
        met = (each.id for each in self.objectives if each.status == "met")
        return objective.after is None or objective.after in met

    def everyone(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.standing]

    def unit_at(self, square: Square) -> Unit | None:
        for unit in self.units.values():
            if unit.at == square and unit.standing:
                return unit
        return None

    def occupied(self) -> Mask:
        return self.board.grid.mask(unit.at for unit in self.units.values() if unit.standing)

    def nearest_free(self, square: Square) -> Square | None:
        """The free square that is the shortest walk from this one."""
        board = self.board
        free = board.passable & ~self.occupied()
        for _, ring in rings(board, board.grid.bit(square)):
            if ring & free:
                return next(board.grid.squares(ring & free))
        return None

    def plan(self, unit: Unit) -> Plan:
        return self.plans.get(unit.id, NO_PLAN)

    def agenda(self, unit: Unit) -> tuple[Action, ...]:
        """What a unit is doing and will do, as far as this scene has its orders."""
        order = self.orders.get(unit.id)
        plan = self.plan(unit)
        if order and unit.task and not plan.call_off:
            return order.action, *plan.actions
        return plan.actions

    def first_to_plan(self, side: Side) -> Unit:
        """The unit that a side is asked about when the clock stops: one with no orders, if any."""
        return min(self.fighting(side), key=lambda unit: (unit.unaware, bool(self.agenda(unit))))

    def with_units(self, *units: Unit) -> Self:
        """A copy of this scene, with these units changed or added."""
        scene = copy(self)
        scene.units = self.units | {unit.id: unit for unit in units}
        return scene
