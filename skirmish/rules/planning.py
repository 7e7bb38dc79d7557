"""Planning on the clock: where a unit's orders would leave it, and which changes are allowed."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar, TypeVarTuple

from skirmish.board.paths import Route, route
from skirmish.board.squares import Square
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.morale import badly_hurt
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import barred, enemies_in_sight, way_to
from skirmish.rules.model.actions import Action, GiveUp, Move
from skirmish.rules.model.plans import (
    MOST_QUEUED,
    CallOff,
    FireAtWill,
    FireOnContact,
    Go,
    Plan,
    PlanChange,
    Queue,
)
from skirmish.rules.model.units import IDLING, Unit
from skirmish.rules.model.view import View
from skirmish.rules.percentile.action_times import WATCH_LASTS
from skirmish.rules.percentile.forecast import Forecast, Walks
from skirmish.rules.percentile.together import waits_for_others
from skirmish.rules.ruleset import RULESETS

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def planning_refusal(view: View, decision: PlanChange | Go) -> Refusal | None:
    rules = RULESETS[view.rules]
    if not view.clocked:
        return Refusal.NOT_IN_THESE_RULES
    if isinstance(decision, Go):
        return None
    unit = view.units.get(decision.unit)
    if unit is None or unit not in view.friends:
        return Refusal.NOT_YOURS
    if unit.fleeing or unit.unaware:
        return Refusal.FLEEING if unit.fleeing else Refusal.UNAWARE
    if isinstance(decision, CallOff):
        busy = view.agenda(unit) or _between_repeats(view, unit)
        return None if busy else Refusal.NOTHING_TO_CALL_OFF
    if not isinstance(decision, Queue):
        return None
    if len(_firm_plan(view, unit).actions) >= MOST_QUEUED:
        return Refusal.PLAN_FULL
    if isinstance(decision.action, GiveUp):
        return Refusal.NOT_IN_THESE_RULES
    if Leave() in firm_agenda(view, unit):
        return Refusal.LEAVING
    later = after_plans(view, unit.id)
    refused = rules.refusal(later, later.me, decision.action)
    slot = getattr(decision.action, "slot", None)
    if slot is not None and slot >= len(unit.arms):  # A weapon has no slot until it is taken.
        return Refusal.NO_WEAPON
    if isinstance(decision.action, Move) and not (refused or firm_agenda(view, unit)):
        return rules.refusal(view, unit, decision.action)  # It sets off before the others are done.
    return refused


def _between_repeats(view: View, unit: Unit) -> bool:
    """Whether a standing order will go on when the unit is next free."""
    order = view.orders.get(unit.id)
    asked = unit.id == view.actor and not view.stretch
    standing = order is not None and order.keep and not isinstance(order.action, Move)
    return standing and not (asked or view.plan(unit).call_off)


def firm_agenda(view: View, unit: Unit) -> tuple[Action, ...]:
    """The orders that a new one would follow. An interrupted plan is not among them."""
    return replace(view, plans={unit.id: _firm_plan(view, unit)}).agenda(unit)


def bound_for(view: View, square: Square, but: Unit) -> list[Unit]:
    """The side's other units that have orders to walk to a square."""
    others = (unit for unit in view.fighting(view.side) if unit.id != but.id)
    return [unit for unit in others if Move(square) in view.agenda(unit)]


def changed(view: View, change: PlanChange) -> Plan:
    unit = view.units[change.unit]
    plan = view.plan(unit)
    match change:
        case Queue(action=action):
            if isinstance(action, Move):
                action = _measured(after_plans(view, unit.id), action)
            plan = _before_a_new_order(view, unit)
            return plan._replace(actions=(*plan.actions, action))
        case CallOff():
            return Plan(at_will=plan.at_will, call_off=True, alarms=plan.alarms)
        case FireAtWill(on=on):
            return plan._replace(at_will=on)
        case FireOnContact(on=on):
            return plan._replace(on_contact=on)


def _measured(view: View, move: Move) -> Move:
    way = way_to(view, view.me, move.to)
    return replace(move, planned_steps=len(way.squares) if isinstance(way, Route) else 0)


def with_change(view: View, change: PlanChange) -> View:
    """The view as it will be once a change of plan is played."""
    return replace(view, plans=view.plans | {change.unit: changed(view, change)})


def overruled(plan: Plan, action: Action) -> Plan:
    """An order given directly replaces the plan, unless it is the plan's own next order."""
    rest = plan.actions[1:] if plan.actions[:1] == (action,) else ()
    return Plan(rest, plan.at_will, alarms=plan.alarms)


def _remembered(ask: Callable[[View, *Ts], T]) -> Callable[[View, *Ts], T]:
    """Keep the latest answers, since each of two screens asks about one view again and again."""
    latest: deque[tuple[View, tuple[*Ts], T]] = deque(maxlen=2)

    def answer(view: View, /, *more: *Ts) -> T:
        for asked, about, answered in latest.copy():  # The AI may be adding one in its thread.
            if asked is view and about == more:
                return answered
        answered = ask(view, *more)
        latest.append((view, more, answered))
        return answered

    return answer


@_remembered
def after_plans(view: View, unit_id: int) -> View:
    """The view from which a unit's next order is chosen: the squad has done all it was told.

    The unit's `due` is when it will be free, and the board is as it will be then.
    """
    plans = view.plans | {unit_id: _before_a_new_order(view, view.units[unit_id])}
    forecast = Forecast(view, plans)
    units = forecast.state.units
    for friend in view.friends:
        if friend.task_square:  # It stays in mid-throw, so that its grenade counts as a danger.
            units[friend.id] = friend
    me, board = forecast.when_free[unit_id]
    units[unit_id] = _as_if_now(view, me)
    mission = replace(view, loot=forecast.state.loot, objectives=forecast.state.objectives)
    return replace(mission, board=board, units=units, actor=unit_id, orders={}, plans={})


class PlannedOrder(NamedTuple):
    action: Action
    origin: Square
    """Where the unit will be as it begins."""
    way: Route | None
    """For a walk, the way that it will take."""
    ticks: tuple[int, ...] = ()
    """When each square of the way will be reached, if that is known."""


def planned_orders(view: View, unit: Unit) -> list[PlannedOrder]:
    """What one of the side's units is doing and will do, if the side goes on with its plans."""
    orders = []
    at = unit.at
    for action in view.agenda(unit):
        if isinstance(action, Move):
            orders.append(_planned_walk(view, unit, at, action))
            at = action.to
        else:
            orders.append(PlannedOrder(action, at, None))
    return orders


def _planned_walk(view: View, unit: Unit, origin: Square, move: Move) -> PlannedOrder:
    """While the side gives orders on the clock, the forecast knows. Otherwise the map will do."""
    key = unit.id, origin, move.to
    if view.clocked and view.deciding and (walk := _outlook(view).walks.get(key)):
        return PlannedOrder(move, origin, *walk)
    way = route(view.board, origin, view.board.grid.bit(move.to), barred(view, unit))
    return PlannedOrder(move, origin, way)


def holds_up(action: Action) -> int:
    """The most ticks for which an order, once it has taken effect, keeps the next one waiting."""
    return WATCH_LASTS if isinstance(action, Watch) else 0


def waits_until(view: View, unit: Unit) -> int | None:
    """If the unit is waiting for the others, the tick at which they will all go on."""
    if view.clocked and waits_for_others(view, unit):
        return _outlook(view).when_released
    return None


class _Outlook(NamedTuple):
    walks: Walks
    when_released: int | None


@_remembered
def _outlook(view: View) -> _Outlook:
    forecast = Forecast(view, view.plans)
    return _Outlook(forecast.walks(), forecast.when_released)


def _firm_plan(view: View, unit: Unit) -> Plan:
    """A plan that was interrupted is not counted on, since a new order would replace it."""
    plan = view.plan(unit)
    if not plan.paused:
        return plan
    # With an enemy in sight, firing on contact would keep it from obeying an order to run.
    on_contact = plan.on_contact and not enemies_in_sight(view, unit)
    call_off = plan.call_off or unit.task == "walk" or badly_hurt(unit)
    return plan._replace(actions=(), paused=False, call_off=call_off, on_contact=on_contact)


def _before_a_new_order(view: View, unit: Unit) -> Plan:
    """A wait or a watch only fills the time, so it gives way to the first new order."""
    plan = _firm_plan(view, unit)
    if unit.task in IDLING and not plan.actions:
        return plan._replace(call_off=True)
    return plan


def _as_if_now(view: View, unit: Unit) -> Unit:
    """The unit with its past moved back, so that odds asked for now are those of when it's free."""
    wait = unit.due - view.time
    if unit.moved_at is not None:
        unit = unit._replace(moved_at=unit.moved_at - wait)
    conditions = tuple(held._replace(until=held.until - wait) for held in unit.conditions)
    unit = unit._replace(conditions=conditions)
    return unit._replace(standing=True, fate="")  # One who is to leave is still shown.
