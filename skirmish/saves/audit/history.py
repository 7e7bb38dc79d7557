"""A save's steps, played back: each event must be able to follow from those before it."""

import re
from collections.abc import Iterable, Iterator

from skirmish.board.squares import touch
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR
from skirmish.match.match import Step
from skirmish.rules import events
from skirmish.rules.d20.events import RoundBegan
from skirmish.rules.events import Event, Record
from skirmish.rules.percentile.events import Ticked
from skirmish.rules.setup import Setup
from skirmish.rules.state import State
from skirmish.rules.units import OTHER
from skirmish.saves.audit.position import check_position
from skirmish.saves.audit.values import check_fields
from skirmish.saves.damage import require

MOST_ROLLS = 10**12


def check_history(setup: Setup, steps: Iterable[Step]) -> Iterator[Step]:
    """Each step once it has been checked, so that the first bad one stops the reading."""
    state, rolls = State.at_start(setup), 0
    for number, step in enumerate(steps, 1):
        place, before = f"step {number}", state.units.copy()
        actor = None if state.actor is None else state.units[state.actor]
        require(not state.outcome, place, "the battle is already over")
        require(step.side == (actor and actor.side), place, "it is not that side's decision")
        require((step.action is None) == (number == 1), place, "only the opening has no action")
        require(rolls <= step.rolls <= MOST_ROLLS, place, "its count of rolls is out of range")
        check_fields(step.action, state, actor, f"{place}, action")
        for count, record in enumerate(step.records, 1):
            _apply(record, state, f"{place}, event {count} ({type(record.event).__name__})")
        check_position(state, before, place)
        rolls = step.rolls
        yield step


def _apply(record: Record, state: State, place: str) -> None:
    event = record.event
    shared, own = events.__name__, f"skirmish.rules.{state.rules}.events"
    require(type(event).__module__ in (shared, own), place, "it belongs to the other ruleset")
    require(not state.outcome, place, "the battle is already over")
    check_fields(event, state, state.units.get(getattr(event, "unit", -1)), place)
    require(_can_happen(event, state), place, "it can't follow from what came before")
    require(_can_be_seen(record, state), place, "a side saw it that could not have")
    try:
        event.apply(state)
    except LookupError:
        require(False, place, "what it changes is not there")


def _can_happen(event: Event, state: State) -> bool:
    if isinstance(event, events.UnitEvent):
        return _can_befall(event, state)
    match event:
        case RoundBegan(number):
            return number == state.time + 1
        case Ticked(time):
            return time > state.time
        case events.Scored(side, points):
            return points == state.points[side] + 1
        case events.DoorMoved(at, opened):
            return state.board.glyph(at) == (CLOSED_DOOR if opened else OPEN_DOOR)
        case events.Wrecked(squares):
            return all(state.board.terrain(at).toughness for at in squares)
        case events.Intelligence():
            return state.fog
        case events.Ended(outcome):
            winner = outcome.winner
            return outcome.how != "elimination" or not (winner and state.standing(OTHER[winner]))
    return True


def _can_befall(event: events.UnitEvent, state: State) -> bool:
    unit = state.units[event.unit]
    match event:
        case events.Stepped(to=to):
            free = state.board.terrain(to).enter != "no" and not state.unit_at(to)
            return unit.standing and touch(unit.at, to) and free
        case events.Fired(slot=slot, rounds=rounds):
            return rounds <= unit.arms[slot].loaded
        case events.Reloaded(slot=slot, rounds=rounds):
            return rounds <= unit.arms[slot].room
        case events.Rolled(chance=chance, face=face, hits=hits):
            faces = (face, *chance.faces)
            return chance.die in (20, 100) and max(faces) <= chance.die and hits < len(faces) > 1
        case events.Wounded(dice=dice):
            return bool(re.fullmatch(r"[0-9dx+-]+", dice))
        case events.Fell():
            return unit.standing
    return True


def _can_be_seen(record: Record, state: State) -> bool:
    """The log looks up each unit that it names in the witness's view."""
    event, witnesses = record
    if isinstance(event, events.Intelligence):
        return state.units[event.unit].side not in witnesses
    if not isinstance(event, events.UnitEvent):
        return True
    target = event.chance.target if isinstance(event, events.Rolled) else None
    return all({event.unit, target} - {None} <= state.known[side] for side in witnesses)
