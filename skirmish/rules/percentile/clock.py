"""The clock: it runs from one thing that is due to the next, until a unit must be asked.

Between two people it stops only every few seconds, for both to plan. That time is a stretch.
"""

from itertools import groupby

from skirmish.rules.abilities.warned import follow_through, spoil_warnings
from skirmish.rules.check.gear_checks import strike_profile
from skirmish.rules.check.noticing import PATROL_STEPS
from skirmish.rules.model.actions import Strike
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.clock_events import Asked, Finished, Ticked
from skirmish.rules.model.events import Planned
from skirmish.rules.model.plans import Plan
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Side, Unit
from skirmish.rules.percentile.alerts import raise_alerts
from skirmish.rules.percentile.command import (
    ask_next_side,
    carry_on,
    skip_if_refused,
    stop_for_both,
    stop_on_contact,
    stretch_ends,
    stretch_is_over,
)
from skirmish.rules.percentile.orders import flee
from skirmish.rules.percentile.squad_stops import stop_for_news
from skirmish.rules.percentile.task_effects import take_effect
from skirmish.rules.percentile.together import release
from skirmish.rules.percentile.watchers import fire_before_walker_hides, spring_watches
from skirmish.rules.resolve import timekeeping
from skirmish.rules.resolve.conditions import end_expired_conditions
from skirmish.rules.resolve.explosions import explode
from skirmish.rules.resolve.morale import rally
from skirmish.rules.resolve.patrols import patrollers, step_patrols
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.ruleset import Upcoming

ROUND = 40
"""The ticks that stand for a round, where a rule counts in rounds."""
PATROL_TICKS = ROUND // PATROL_STEPS


def time_limit(field: Battlefield) -> int:
    return field.ticks


def order_of_play(scene: Scene) -> list[Upcoming]:
    acting = (unit for unit in scene.everyone() if not unit.takes_no_turns)
    units = sorted(acting, key=lambda unit: (unit.id != scene.actor, unit.due))
    return [Upcoming(unit, max(unit.due, scene.time)) for unit in units]


def advance(ref: Referee, commanders: tuple[Side, ...] = ()) -> None:
    state = ref.state
    if state.time == 0 and state.stopped is None and not timekeeping.decided(ref):
        _start(ref)
    while not state.outcome:
        if state.unasked:
            ask_next_side(ref)
            return
        if commanders and (alarmed := [it for it, plan in state.plans.items() if plan.alarms]):
            ref.emit(Asked(alarmed[0]))
            return
        spring_watches(ref)  # For the order that a player has just given, or the last tick.
        if free := _set_free_units_going(ref):
            if free.side in commanders and state.plan(free).actions:
                skip_if_refused(ref, free)  # Or going on would only bring a second question.
            ref.emit(Asked(free.id))
            return
        if not (state.outcome or release(ref)):
            spring_watches(ref)  # For the orders that units have just taken from their plans.
            _tick(ref, commanders)


def _start(ref: Referee) -> None:
    for unit in ref.state.everyone():
        ref.emit(Finished(unit.id, free=ref.roll(10)))  # Initiative: the tick when it first acts.
    if ref.state.stretch:
        for unit in ref.state.everyone():  # Nobody can be asked between stops.
            ref.emit(Planned(unit.id, Plan(at_will=True)))
        stop_for_both(ref)


def _set_free_units_going(ref: Referee) -> Unit | None:
    """Start each free unit on its plan or its flight, until one must be asked. Returns that one.

    Choosing later is an advantage, so higher Dex goes later, and the sides take turns in ties.
    """
    time = ref.state.time
    free = [
        unit for unit in ref.units.values() if unit.due <= time and not unit.task and unit.standing
    ]
    last = "blue" if time % 2 else "red"
    free.sort(key=lambda unit: (unit.sheet.dexterity, unit.side == last))
    for each in free:
        if ref.units[each.id].takes_no_turns or not ref.units[each.id].standing:
            continue
        rally(ref, ref.units[each.id])
        if (unit := ref.units[each.id]).fleeing:
            flee(ref, unit)
            if timekeeping.decided(ref):
                return None
        # In stretches, a unit with nothing to do does nothing until the next stop.
        elif not carry_on(ref, unit) and not ref.state.stretch:
            return unit
    return None


def _tick(ref: Referee, commanders: tuple[Side, ...]) -> None:
    state = ref.state
    first_record = len(ref.records)
    was_in_contact = bool(state.stretch) and state.in_contact()
    ref.emit(Ticked(_next_time(ref)))
    timekeeping.clear_old_smoke(ref)
    for unit in state.everyone():
        end_expired_conditions(ref, unit)
    for charge in state.charges:
        if charge.due <= state.time and charge in state.charges:
            explode(ref, charge)
    for unit_id in _due(ref):
        fire_before_walker_hides(ref, ref.units[unit_id])
        unit = ref.units[unit_id]
        if unit.task and unit.due <= state.time:  # An earlier effect may have delayed it.
            take_effect(ref, unit)
    _keep_warnings(ref)
    if state.time % PATROL_TICKS == 0:
        step_patrols(ref)
    if timekeeping.decided(ref):
        return
    if state.time % ROUND == 0:
        timekeeping.end_round(ref)
    timekeeping.end_at_time_limit(ref)
    timekeeping.reveal_after_quiet(ref)
    if not state.outcome:
        records = ref.records[first_record:]
        stop_on_contact(ref)
        raise_alerts(ref, records, but=commanders)
        for side in commanders:
            stop_for_news(ref, records, side)
        if state.stretch and stretch_is_over(state, records, was_in_contact):
            stop_for_both(ref)


def _keep_warnings(ref: Referee) -> None:
    """A unit stays busy after it gives a warning, and does as it warned as it comes free."""
    if warners := [unit.id for unit in ref.units.values() if unit.warning]:
        spoil_warnings(ref)
    for unit_id in warners:
        if ref.units[unit_id].due <= ref.state.time:
            follow_through(ref, ref.units[unit_id])
            spoil_warnings(ref)


def _next_time(ref: Referee) -> int:
    state = ref.state
    time = ref.state.time
    ticks = [unit.due for unit in ref.units.values() if unit.standing]
    ticks += [held.until for unit in ref.units.values() for held in unit.conditions]
    ticks += [charge.due for charge in state.charges]
    ticks += [cloud.until for cloud in state.clouds]
    ticks += [time - time % ROUND + ROUND, state.field.ticks, timekeeping.quiet_ends(ref)]
    ticks.append(stretch_ends(state))
    if patrollers(state):
        ticks.append(time - time % PATROL_TICKS + PATROL_TICKS)
    ticks += [cue.terms.ticks for cue in state.cues.values()]
    ticks += [objective.terms.ticks for objective in state.objectives]
    return min([tick for tick in ticks if tick > time])


def _due(ref: Referee) -> list[int]:
    """The units whose tasks take effect now: by reach, then dexterity, then a roll-off."""
    state = ref.state
    due = [unit for unit in ref.units.values() if unit.task and unit.due <= state.time]
    if len(due) < 2:
        return [unit.id for unit in due]

    def precedence(unit: Unit) -> tuple[int, int]:
        action = state.orders[unit.id].action
        profile = strike_profile(unit, action.profile) if isinstance(action, Strike) else None
        return -profile.reach if profile else 0, -unit.sheet.dexterity

    ties = groupby(sorted(due, key=precedence), key=precedence)
    return [unit_id for _, tied in ties for unit_id in ref.roll_off([unit.id for unit in tied])]
