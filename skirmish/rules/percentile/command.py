"""Giving orders on the clock: how units follow their plans, and when the clock stops to ask.

Two people play in stretches. Both plan at the same tick, and no order begins until both have
finished. A stretch ends early only for what both sides see or hear, so it gives no unit away.
"""

from collections.abc import Sequence

from skirmish.board.paths import Route
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import way_to
from skirmish.rules.model.actions import Action, Move, Wait
from skirmish.rules.model.clock_events import CALLED_OFF, Answered, Asked, Skipped, Stopped
from skirmish.rules.model.events import Landed, Planned, Record
from skirmish.rules.model.plans import TOGETHER, Plan
from skirmish.rules.model.state import State
from skirmish.rules.model.units import IDLING, OTHER, SIDES, Side, Task, Unit
from skirmish.rules.model.view import View
from skirmish.rules.model.warning_events import Warned
from skirmish.rules.percentile import orders, standing_orders
from skirmish.rules.percentile.harm_reports import casualties
from skirmish.rules.percentile.legality import refusal
from skirmish.rules.percentile.walks import rest_of_walk
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.walking import halt

LONGEST_UNASKED = 40
"""A side whose units fire at will is asked again after this many ticks, to keep it in command."""
LONGEST_DETOUR = 4
"""A planned walk that has become longer by more squares than this needs a new order."""
SHORTEST_STRETCH = 10
"""Coming into sight stops the clock no sooner than this many ticks after the last stop."""


def resolve(ref: Referee, unit: Unit, action: Action) -> None:
    """Give an order to the unit that was asked, and let the clock run."""
    plan = ref.state.plan(unit)
    if ref.state.stretch or plan.alarms:  # The unit may be busy, and others have yet to plan.
        plan = plan._replace(actions=(action, *plan.actions), call_off=True)
        ref.emit(Planned(unit.id, plan))
        go(ref, unit)
    else:
        orders.give(ref, unit, action)
        _call_offs(ref, unit.side)


def go(ref: Referee, unit: Unit) -> None:
    """The side has given its orders. The unit that was asked follows its plan, or else waits."""
    state = ref.state
    ref.emit(Answered(unit.id))
    if not all(map(state.fighting, state.unasked)):  # It withdrew while this side was planning.
        ref.emit(Stopped(()))
    whole_squad = state.stretch or state.plan(unit).alarms
    for each in state.standing(unit.side) if whole_squad else [unit]:
        if (plan := state.plan(each)).paused or plan.alarms:
            ref.emit(Planned(each.id, plan._replace(paused=False, alarms=())))
    if not state.stretch:
        _call_offs(ref, unit.side)
        if not (whole_squad or carry_on(ref, ref.units[unit.id]) or state.plan(unit).paused):
            orders.give(ref, ref.units[unit.id], Wait(keep=state.plan(unit).at_will))
        _wait_for_targets(ref, unit.side)
    elif not state.unasked:
        for side in SIDES:
            _call_offs(ref, side)


def _wait_for_targets(ref: Referee, side: Side) -> None:
    """One word to go on serves for all who fire at will and have nothing to shoot at."""
    state = ref.state
    for unit in state.fighting(side):
        plan = state.plan(unit)
        if not plan.at_will or plan.actions or plan.paused:
            continue
        busy = unit.task or unit.reeling > state.time or standing_orders.in_force(state, unit)
        if not (busy or standing_orders.at_will(state, unit)):
            ref.emit(Planned(unit.id, plan._replace(actions=(Wait(keep=True),))))


def _call_offs(ref: Referee, side: Side) -> None:
    for unit_id, plan in list(ref.state.plans.items()):
        if plan.call_off and (unit := ref.units[unit_id]).side == side:
            ref.emit(Planned(unit_id, plan._replace(call_off=False)))
            orders.call_off(ref, unit, "" if unit.task in IDLING else CALLED_OFF)


def carry_on(ref: Referee, unit: Unit) -> bool:
    """Give a free unit its next action. False if it has none, or its player must be asked."""
    state = ref.state
    if state.stretch and unit.id not in state.plans:  # It is back in the fight, and can't be asked.
        ref.emit(Planned(unit.id, Plan(at_will=True)))
    if state.plan(unit).paused and not state.stretch:
        return False
    if _keep_order(ref, unit):
        return True
    if action := standing_orders.on_contact(state, unit):
        orders.give(ref, unit, action)
        return True
    if _follow_plan(ref, unit):
        return True
    plan = state.plan(unit)
    overdue = plan.paused or state.time >= state.asked_at[unit.side] + LONGEST_UNASKED
    if not plan.at_will or (overdue and not state.stretch):
        return False
    action = standing_orders.at_will(state, unit)
    if action:
        orders.give(ref, unit, action)
    return action is not None


def stop_on_contact(ref: Referee) -> None:
    """Stop each walker that is to fire on contact and has a shot. It keeps the rest of its walk."""
    state = ref.state
    for unit_id in [it for it, plan in state.plans.items() if plan.on_contact]:
        unit = ref.units[unit_id]
        if unit.task == "walk" and standing_orders.on_contact(state, unit):
            halt(ref, unit, rest_of_walk(unit, state.orders[unit_id]), "sighting", ask=False)
            orders.call_off(ref, unit)


def _keep_order(ref: Referee, unit: Unit) -> bool:
    if not standing_orders.in_force(ref.state, unit):
        return False
    order = ref.state.orders[unit.id]
    if action := standing_orders.next_action(ref.state, unit, order):
        orders.repeat(ref, unit, order, action)
    elif ref.state.stretch:  # It would stand idle, and might take the order up again much later.
        orders.call_off(ref, unit)
    return action is not None


def _follow_plan(ref: Referee, unit: Unit) -> bool:
    state = ref.state
    while (plan := state.plan(unit)).actions and not plan.paused:
        action = plan.actions[0]
        if action == TOGETHER:
            if (order := state.orders.get(unit.id)) and order.keep:
                orders.call_off(ref, unit)  # Or it would take the order up again afterward.
            return True
        if not skip_if_refused(ref, unit):
            ref.emit(Planned(unit.id, plan._replace(actions=plan.actions[1:])))
            orders.give(ref, unit, action)
            return bool(ref.units[unit.id].task)  # A walk may be barred from its first step.
    return False


def skip_if_refused(ref: Referee, unit: Unit) -> bool:
    """Pass over the next order of a free unit's plan if it can't be begun. True if it did."""
    state = ref.state
    plan = state.plan(unit)
    action = plan.actions[0]
    # The side's view is asked, or a refusal would tell of an unseen enemy.
    if refused := _refusal_of_plan(state.view(unit.side), unit, action):
        rest = plan._replace(actions=plan.actions[1:])
        ref.emit(Skipped(unit.id, _task(action), refused.value))
        ref.emit(Planned(unit.id, _after_skip(rest, action, bool(state.stretch))))
    return refused is not None


def _refusal_of_plan(view: View, unit: Unit, action: Action) -> Refusal | None:
    refused = refusal(view, unit, action)
    if not refused and isinstance(action, Move) and action.planned_steps:
        way = way_to(view, unit, action.to)
        assert isinstance(way, Route)
        if len(way.squares) > action.planned_steps + LONGEST_DETOUR:
            return Refusal.LONG_WAY_ROUND
    return refused


def _after_skip(rest: Plan, action: Action, in_stretches: bool) -> Plan:
    """The rest of a plan was made for the square that a walk would have led to, so it waits."""
    waits = isinstance(action, Move) or not (rest.at_will or in_stretches)
    return rest._replace(paused=rest.paused or waits)


def _task(action: Action) -> Task:
    return "walk" if isinstance(action, Move) else action.kind


def stretch_ends(state: State) -> int:
    return 0 if state.stopped is None else state.stopped + state.stretch


def stretch_is_over(state: State, records: Sequence[Record], was_in_contact: bool) -> bool:
    """Whether the stretch ends with the tick that these records tell of."""
    if state.time >= stretch_ends(state) or any(isinstance(it.event, Landed) for it in records):
        return True
    public = [event for event, seen in records if seen == SIDES]
    if casualties(state, public) or any(isinstance(event, Warned) for event in public):
        return True
    news = state.in_contact() and not was_in_contact
    return news and state.time >= (state.stopped or 0) + SHORTEST_STRETCH


def stop_for_both(ref: Referee) -> None:
    """The side that has the keyboard plans first, so that it changes hands once a stop."""
    first = ref.state.last_asked
    ref.emit(Stopped(tuple(side for side in (first, OTHER[first]) if ref.state.fighting(side))))


def ask_next_side(ref: Referee) -> None:
    ref.emit(Asked(ref.state.first_to_plan(ref.state.unasked[0]).id))
