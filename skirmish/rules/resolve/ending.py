"""Ending a battle. Those who run leave the field, the mission answers that, and then it is judged.

So the objectives see every fate, and a side that the mission brings help to fights on.
"""

from collections.abc import Set

from skirmish.rules.check.morale import is_caught
from skirmish.rules.check.victory import defeat, outcome_of, winner_at_limit
from skirmish.rules.model.events import Ended
from skirmish.rules.model.fate_events import MetFate
from skirmish.rules.model.mission_events import Settled
from skirmish.rules.model.scene import Ending, Outcome
from skirmish.rules.model.state import State
from skirmish.rules.model.units import OTHER, SIDES, Side, Unit
from skirmish.rules.resolve.leaving import meet_fate
from skirmish.rules.resolve.mission import follow_mission
from skirmish.rules.resolve.mopping_up import mop_up
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import conceal, look


def judge(
    ref: Referee,
    round_over: bool = False,
    time_up: bool = False,
    quitters: Set[Side] = frozenset(),
    expected: Outcome | None = None,
) -> None:
    """End the battle if it is over. `expected` is how to tell it, if the winner stays the same."""
    state = ref.state
    if state.objectives:
        mop_up(ref)
    while outcome := outcome_of(state, quitters) or _at_limit(state, time_up):
        if expected is None or expected.winner != outcome.winner:
            expected = outcome
        runners = _runners(state)
        if not runners:
            _end(ref, expected)
            return
        # A beaten side's go first. If that brings it help, the other side's may yet be rallied.
        _send_off(ref, [it for it in runners if not state.fighting(it.side)] or runners, expected)
        follow_mission(ref, round_over, quitters)
        mop_up(ref)
    if expected:
        look(ref)


def quit_field(ref: Referee, sides: Set[Side], how: Ending, round_over: bool = False) -> None:
    """These sides rout or withdraw."""
    outcome = defeat(sides, how)
    _send_off(ref, [unit for unit in ref.state.everyone() if unit.side in sides], outcome)
    follow_mission(ref, round_over, sides)
    judge(ref, round_over, quitters=sides, expected=outcome)


def concede(ref: Referee, side: Side) -> None:
    """The side loses whatever the mission makes of it, and any who come to its help give up too."""
    outcome = Outcome(OTHER[side], "concession")
    while leavers := ref.state.standing(side) or _runners(ref.state):
        _send_off(ref, leavers, outcome)
        follow_mission(ref, False, {side})
    _end(ref, outcome)


def _at_limit(state: State, time_up: bool) -> Outcome | None:
    return Outcome(winner_at_limit(state), "limit") if time_up else None


def _runners(state: State) -> list[Unit]:
    return [unit for unit in state.everyone() if unit.fleeing and unit.side in SIDES]


def _has_lost(unit: Unit, outcome: Outcome) -> bool:
    """In a draw, only sides that quit the field have lost it."""
    if outcome.winner:
        return unit.side == OTHER[outcome.winner]
    return unit.side in SIDES and outcome.how in ("rout", "withdrawal")


def _send_off(ref: Referee, units: list[Unit], outcome: Outcome) -> None:
    before = ref.state.with_units()
    for unit in units:
        caught = outcome.how == "concession" or is_caught(before, unit)
        if caught and _has_lost(unit, outcome):
            meet_fate(ref, unit, "captured")
        elif unit.fleeing or outcome.how == "rout":
            meet_fate(ref, unit, "fled")
        else:
            meet_fate(ref, unit, "withdrew")


def _end(ref: Referee, outcome: Outcome) -> None:
    """Settle what the result decides, or no longer bears on it."""
    state = ref.state
    for unit in list(ref.units.values()):
        if unit.fate == "bleeding":
            conceal(ref, unit)
            ref.emit(MetFate(unit.id, "dead" if _has_lost(unit, outcome) else "wounded"))
        elif unit.fleeing:  # Only bystanders still run.
            ref.emit(MetFate(unit.id, "escaped"))
    for each in state.objectives:
        # An open `protect` counts toward the grade, which one that never began must not.
        if each.optional and each.achieved and each.status == "open" and not state.has_begun(each):
            ref.emit(Settled(each.id, "failed"))
    ref.emit(Ended(outcome))
