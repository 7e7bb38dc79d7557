"""Stopping the clock once for a whole squad, whose commander may then change any plan.

A stop interrupts nothing by itself, so going on loses no time. A bot gives one unit one order at
a time, and could not answer a stop: its units are interrupted one by one, in `alerts.py`.
"""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.board.squares import feet
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.clock_events import Ordered
from skirmish.rules.model.events import Broke, Event, Landed, Planned, Record, Sighted, Wounded
from skirmish.rules.model.fate_events import Fell, MetFate, Pinned
from skirmish.rules.model.ground_events import Heard
from skirmish.rules.model.plans import StopReason
from skirmish.rules.model.state import State
from skirmish.rules.model.units import OTHER, Side, Unit
from skirmish.rules.model.warning_events import Warned
from skirmish.rules.percentile import alerts, standing_orders
from skirmish.rules.percentile.harm_reports import casualties
from skirmish.rules.resolve.referee import Referee

A_MOMENT = 15
"""For this many ticks after a commander was asked, more of the same news stops nothing."""
GROUP_FEET = 40
"""An enemy this near to one that is in sight already is of the same group."""
CLOSE_FEET = 30
"""An enemy that appears this near to one of the squad is always news."""


def stop_for_news(ref: Referee, records: Sequence[Record], side: Side) -> None:
    """Pause each plan that the last tick's events touch, and note why the clock must stop."""
    state = ref.state
    events = [event for event, witnesses in records if side in witnesses]
    squad = [unit.id for unit in state.units.values() if unit.side == side]
    reasons = [it for it in casualties(state, events) if it.unit in squad]
    harmed = [it.unit for it in reasons]
    touched = [unit for unit in state.fighting(side) if unit.id in harmed]
    for event in events:
        if not isinstance(event, alerts.ALERTS):
            continue
        if _is_more_of_the_same(state, side, event, events):
            if isinstance(event, Sighted):
                _take_note(ref, side)
        elif units := [it for it in state.fighting(side) if _answer(ref, it, event)]:
            touched += units
            if (reason := _reason(event)).unit not in harmed:
                reasons.append(reason)
        elif _always_stops(state, side, event):
            reasons.append(_reason(event))
    if reasons and state.fighting(side):
        _stop(ref, side, touched, tuple(dict.fromkeys(reasons)))


def _always_stops(state: State, side: Side, event: Event) -> bool:
    """Whether it must be answered in time, even by a soldier who is busy and has no more orders."""
    if not isinstance(event, Warned):
        return False
    return any(alerts.concerns(state, unit, None, event) for unit in state.fighting(side))


def _stop(ref: Referee, side: Side, touched: list[Unit], reasons: tuple[StopReason, ...]) -> None:
    state = ref.state
    for unit in touched:
        if not (plan := state.plan(unit)).paused:
            ref.emit(Planned(unit.id, plan._replace(paused=True)))
    asked = touched[0] if touched else state.first_to_plan(side)
    ref.emit(Planned(asked.id, state.plan(asked)._replace(alarms=reasons)))
    _take_note(ref, side)


def _answer(ref: Referee, unit: Unit, event: Event) -> bool:
    """End what can't go on. True if the unit has orders left, and the event bears on them."""
    state = ref.state
    plan = state.plan(unit)
    order = state.orders.get(unit.id)
    if order and unit.task == "walk":
        alerts.halt_if_pinned(ref, unit, order, event)
        return alerts.stops_a_walk(state, unit, order, event)
    if order and alerts.end_if_pointless(ref, unit, order, event):
        return alerts.upsets_rest_of_plan(plan, event)
    standing = standing_orders.in_force(state, unit)
    if not alerts.concerns(state, unit, order if standing else None, event):
        return False
    if standing and plan.at_will and not isinstance(event, Landed | Warned):
        seen_before = isinstance(event, Sighted) and not event.news
        routine = seen_before or isinstance(event, Fell | MetFate)
        return not (routine or standing_orders.at_will(state, unit))
    if standing:
        return True
    if isinstance(event, Wounded):  # A light wound is no reason to stop firing at will.
        return bool(plan.actions)
    return plan.has_orders and alerts.upsets_plan(state, unit, event)


def _is_more_of_the_same(state: State, side: Side, event: Event, events: list[Event]) -> bool:
    """A noise, or one more of a group of enemies, just after the commander was asked."""
    if state.time > state.asked_at[side] + A_MOMENT:
        return False
    if not isinstance(event, Sighted):
        return isinstance(event, Heard)
    at = state.units[event.unit].at
    if any(feet(at, unit.at) <= CLOSE_FEET for unit in state.standing(side)):
        return False
    new = {it.unit for it in events if isinstance(it, Sighted)}
    old = [it for it in state.standing(OTHER[side]) if it.id in state.known[side] - new]
    return any(feet(at, enemy.at) <= GROUP_FEET for enemy in old)


def _take_note(ref: Referee, side: Side) -> None:
    """The commander knows of the enemies in sight, so they end no standing order later on."""
    state = ref.state
    seen = tuple(it.id for it in state.standing(OTHER[side]) if it.id in state.known[side])
    for unit in state.fighting(side):
        if seen and standing_orders.in_force(state, unit):
            order = state.orders[unit.id]
            action = order.action
            if isinstance(action, Wait):
                action = replace(action, ignores_walkers=True)
            if (noted := order._replace(action=action, in_sight=seen)) != order:
                ref.emit(Ordered(unit.id, noted))


def _reason(event: Event) -> StopReason:
    match event:
        case Sighted(unit_id):
            return StopReason("sighted", unit_id)
        case Wounded(unit_id):
            return StopReason("hit", unit_id)
        case Pinned(unit_id):
            return StopReason("pinned", unit_id)
        case Broke(unit_id):
            return StopReason("disarmed", unit_id)
        case Fell(unit_id):
            return StopReason("down", unit_id)
        case MetFate(unit_id):
            return StopReason("gone", unit_id)
        case Landed():
            return StopReason("grenade")
        case Warned(unit_id):
            return StopReason("warned", unit_id)
        case Heard():
            return StopReason("noise")
    return StopReason("news")
