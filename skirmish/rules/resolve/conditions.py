"""Giving a unit a condition, and ending the conditions whose time is up."""

from skirmish.rules.model.conditions import PINNED, Condition
from skirmish.rules.model.events import Gained, Lost
from skirmish.rules.model.fate_events import Rallied
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.referee import Referee


def add_condition(ref: Referee, unit: Unit, condition: Condition) -> None:
    """Its `rounds` count from now on the clock, and otherwise from the unit's next turn."""
    state = ref.state
    rounds = condition.rounds
    if not rounds:
        ref.emit(Gained(unit.id, condition.name))
    elif state.clocked:
        ref.emit(Gained(unit.id, condition.name, rounds, state.time + rounds * ref.ruleset.ROUND))
    elif state.actor == unit.id and not condition.counts_this_turn:
        ref.emit(Gained(unit.id, condition.name, rounds + 1))
    else:
        ref.emit(Gained(unit.id, condition.name, rounds))


def remove_condition(ref: Referee, unit: Unit, condition: Condition) -> None:
    ref.emit(Lost(unit.id, condition.name))


def end_expired_conditions(ref: Referee, unit: Unit) -> None:
    """On the clock. In rounds, the end of a turn does this."""
    for held in unit.conditions:
        if held.runs_out and held.until <= ref.state.time:
            if held.condition is PINNED:
                ref.emit(Rallied(unit.id, "time"))
            else:
                remove_condition(ref, unit, held.condition)
