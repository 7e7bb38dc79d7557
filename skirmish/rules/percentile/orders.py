"""Giving an order on the clock, carrying on with a standing one, and calling one off."""

from dataclasses import replace

from skirmish.board.paths import Route
from skirmish.rules.check.targeting import enemies_in_sight, way_to
from skirmish.rules.model.actions import Action, Fire, GiveUp, Move, Throw
from skirmish.rules.model.clock_events import Alerted, Began, Dropped, Finished, Ordered
from skirmish.rules.model.scene import Order, Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.percentile.action_times import timing
from skirmish.rules.percentile.fire_modes import arm_for
from skirmish.rules.percentile.walks import begin_step, stride
from skirmish.rules.resolve.morale import flight
from skirmish.rules.resolve.referee import Referee


def give(ref: Referee, unit: Unit, action: Action) -> None:
    time = ref.state.time
    if isinstance(action, Move):
        way = way_to(ref.state.known_to(unit), unit, action.to)
        assert isinstance(way, Route)
        ref.emit(Ordered(unit.id, Order(action, time, keep=True, path=way.squares)))
        begin_step(ref, unit)
    else:
        if isinstance(action, Fire):  # Fix the slot, so no other gun fires if this one breaks.
            action = replace(action, slot=arm_for(unit, action).slot)
        keep = action.repeats
        seen = tuple(each.id for each in enemies_in_sight(ref.state, unit)) if keep else ()
        ref.emit(Ordered(unit.id, Order(action, time, keep, in_sight=seen)))
        _begin(ref, unit, action)


def flee(ref: Referee, unit: Unit) -> None:
    """Begin a fleeing unit's next step. It takes them one by one, so that it can be rallied."""
    if free := [at for at in flight(ref, unit) if not ref.state.unit_at(at)]:
        give(ref, unit, Move(free[0]))


def repeat(ref: Referee, unit: Unit, order: Order, action: Action) -> None:
    """Begin the next action of a standing order."""
    if action != order.action:
        ref.emit(Ordered(unit.id, order._replace(action=action)))
    _begin(ref, unit, action)


def call_off(ref: Referee, unit: Unit, why: str = "") -> None:
    """End a unit's order. Time spent is lost, and shock, lag and cycling still run their course."""
    if (order := ref.state.orders.get(unit.id)) and order.keep:
        ref.emit(Alerted(unit.id))
    if why and unit.task:
        ref.emit(Dropped(unit.id, unit.task, why))
    if unit.task:
        ref.emit(Finished(unit.id, max(ref.state.time, unit.reeling)))


def can_resume(scene: Scene) -> bool:
    """Whether saved tasks can go on: each needs its order, and each walk needs a path."""
    for unit in scene.units.values():
        order = scene.orders.get(unit.id)
        if unit.task and unit.id == scene.actor and not (scene.stretch or scene.plan(unit).alarms):
            return False
        if unit.task or unit.watching:
            if order is None or not unit.standing:
                return False
            walks = unit.task == "walk" or isinstance(order.action, Move)
            if walks and not 0 <= order.passing < len(stride(unit, order)):
                return False
    return scene.volley is None and all(charge.due > scene.time for charge in scene.charges)


def _begin(ref: Referee, unit: Unit, action: Action) -> None:
    assert not isinstance(action, Move | GiveUp)
    due = ref.state.time + timing(ref.state, unit, action).lands
    at = action.at if isinstance(action, Throw) else None
    ref.emit(Began(unit.id, action.kind, due, action.enemy, at))
