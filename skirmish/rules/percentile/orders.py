"""Giving an order on the clock, and carrying on with a standing one."""

from dataclasses import replace

from skirmish.board.paths import Route, step_cost
from skirmish.board.squares import Square
from skirmish.rules.check.targeting import enemies_in_sight, way_to
from skirmish.rules.model.actions import Action, Aim, Concede, Fire, Move, Repeatable, Strike, Throw
from skirmish.rules.model.clock_events import Alerted, Began, Ordered
from skirmish.rules.model.events import Halted
from skirmish.rules.model.scene import Order, Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.percentile.abilities import step_ticks
from skirmish.rules.percentile.action_times import timing
from skirmish.rules.percentile.fire_modes import arm_for
from skirmish.rules.percentile.standing_orders import next_action
from skirmish.rules.resolve.referee import Referee


def resolve(ref: Referee, unit: Unit, action: Action) -> None:
    time = ref.state.time
    if isinstance(action, Move):
        way = way_to(ref.state.view(unit.side), unit, action.to)
        assert isinstance(way, Route)
        ref.emit(Ordered(unit.id, Order(action, time, keep=True, path=way.squares)))
        walk_on(ref, unit)
    else:
        if isinstance(action, Fire):  # Fix the slot, so no other gun fires if this one breaks.
            action = replace(action, slot=arm_for(unit, action).slot)
        keep = isinstance(action, Repeatable) and action.keep
        seen = tuple(each.id for each in enemies_in_sight(ref.state, unit)) if keep else ()
        ref.emit(Ordered(unit.id, Order(action, time, keep, in_sight=seen)))
        _begin(ref, unit, action)


def carry_on(ref: Referee, unit: Unit) -> bool:
    """Begin the next action of a free unit's standing order. False if it must be asked instead."""
    state = ref.state
    order = state.orders.get(unit.id)
    if order is None or not order.keep:
        return False
    action = next_action(state, unit, order)
    if action is None:
        return False
    if action != order.action:
        ref.emit(Ordered(unit.id, order._replace(action=action)))
    _begin(ref, unit, action)
    return True


def can_resume(scene: Scene) -> bool:
    """Whether saved tasks can go on: each needs its order, and each walk needs a path."""
    for unit in scene.units.values():
        order = scene.orders.get(unit.id)
        if unit.task or unit.watching:
            if order is None or unit.id == scene.actor or not unit.standing:
                return False
            if isinstance(order.action, Move) and order.path[-1:] in ((), (unit.at,)):
                return False
    return scene.volley is None and all(charge.due > scene.time for charge in scene.charges)


def next_square(unit: Unit, order: Order) -> Square:
    return order.path[order.path.index(unit.at) + 1 if unit.at in order.path else 0]


def walk_on(ref: Referee, unit: Unit) -> bool:
    """Begin the next step of the unit's path, unless it is barred."""
    cost = next_step_cost(ref, unit)
    if cost is not None:
        ref.emit(Began(unit.id, "walk", ref.state.time + step_ticks(unit, cost)))
    return cost is not None


def next_step_cost(ref: Referee, unit: Unit) -> int | None:
    """The cost of the path's next step. If that is barred, the walk is called off."""
    square = next_square(unit, ref.state.orders[unit.id])
    cost = step_cost(ref.state.board, unit.at, square)
    if cost is None or ref.state.unit_at(square):
        ref.emit(Halted(unit.id, "blocked"))
        ref.emit(Alerted(unit.id))
        return None
    return cost


def _begin(ref: Referee, unit: Unit, action: Action) -> None:
    assert not isinstance(action, Move | Concede)
    due = ref.state.time + timing(ref.state, unit, action).lands
    target = action.target if isinstance(action, Fire | Strike | Aim) else None
    at = action.at if isinstance(action, Throw) else None
    ref.emit(Began(unit.id, action.kind, due, target, at))
