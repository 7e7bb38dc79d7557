"""A d20 turn: a walk, then one action."""

from collections.abc import Sequence

from skirmish.board.paths import Route
from skirmish.board.squares import Square
from skirmish.rules.check import gear_checks
from skirmish.rules.d20 import combat
from skirmish.rules.d20.abilities import has_run, late_draw
from skirmish.rules.d20.fire_modes import reloading
from skirmish.rules.d20.injuries import D20
from skirmish.rules.d20.legality import refusal, way_for
from skirmish.rules.model.actions import (
    Action,
    Aim,
    Attack,
    Concede,
    Draw,
    Fire,
    Move,
    Reload,
    Strike,
    Throw,
    Wait,
    Watch,
)
from skirmish.rules.model.events import Aimed, JamCleared, Reloaded, Sighted, WatchSet
from skirmish.rules.model.round_events import DrewLate, LoadBegun, LoadFumbled, TurnEnded
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Arm, Unit
from skirmish.rules.resolve import spotting
from skirmish.rules.resolve.gear_actions import handle
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.walking import cost_of_step, halt


def resolve(ref: Referee, unit: Unit, action: Action) -> None:
    if _carry_out(ref, unit, action):
        _end_turn(ref, ref.units[unit.id], action)


def go(ref: Referee, unit: Unit) -> None:
    resolve(ref, unit, Wait())


def _carry_out(ref: Referee, unit: Unit, action: Action) -> bool:
    """Carry out the action. True if it ends the turn."""
    match action:
        case Move():
            return _move(ref, unit, action)
        case Fire() | Strike() | Throw():
            return _attack(ref, unit, action)
        case Reload(slot):
            _reload(ref, unit, unit.arms[slot])
        case Aim(target):
            ref.emit(Aimed(unit.id, target, unit.aim_on(target) + 1))
        case Watch():
            ref.emit(WatchSet(unit.id))
        case Wait() | Concede():
            if ref.state.volley:
                combat.end_volley(ref, ref.state.volley)
        case Draw(slot, quick=True):
            handle(ref, unit, action)
            ref.emit(DrewLate(unit.id, late_draw(unit, slot)))
            return False
        case _:
            handle(ref, unit, action)
    return True


def _move(ref: Referee, unit: Unit, move: Move) -> bool:
    state, unit_id = ref.state, unit.id
    way = way_for(state.view(unit.side), unit, move)
    assert isinstance(way, Route)
    news = False
    for number, square in enumerate(way.squares):
        cost, first_record = _cost_of_passing(state, unit, way.squares[number:]), len(ref.records)
        if cost is None:
            halt(ref, unit, move, "blocked")
            return False
        crowded = state.unit_at(square) is not None
        spotting.step(ref, unit_id, square, cost)
        combat.spring_watches(ref, unit_id)
        unit = ref.units[unit_id]
        if not unit.standing:
            return True
        news |= any(
            isinstance(event, Sighted) and event.news and unit.side in witnesses
            for event, witnesses in ref.records[first_record:]
        )
        if news and square != move.to and not crowded:
            halt(ref, unit, move, "sighting")
            return False
    # A run is the turn's action, and only a reload can go with it.
    return has_run(unit) and all(gear_checks.reload_refusal(unit, slot) for slot in unit.hands)


def _cost_of_passing(state: State, unit: Unit, squares: Sequence[Square]) -> int | None:
    """The cost of the first step. A friend's square is entered only if the way on is clear."""
    at, costs = unit.at, []
    for square in squares:
        costs.append(cost_of_step(state, unit, at, square))
        if not state.unit_at(at := square):
            break
    return None if None in costs else costs[0]


def _attack(ref: Referee, unit: Unit, attack: Attack) -> bool:
    if ref.state.volley is None:
        events = len(ref.records)
        combat.spring_watches(ref, unit.id)
        unit = ref.units[unit.id]
        if not unit.standing:
            return True
        if len(ref.records) > events and refusal(ref.state, unit, attack):
            return False  # A watcher's shell felled the target, so the attacker chooses again.
    match attack:
        case Fire():
            return combat.fire(ref, unit, attack)
        case Strike():
            combat.strike(ref, unit, attack)
        case Throw():
            combat.throw(ref, unit, attack)
    return True


def _reload(ref: Referee, unit: Unit, arm: Arm) -> None:
    most, actions = reloading(arm)
    if has_run(unit) and not _keeps_load(ref, unit, arm):
        return
    if actions > 1 and not arm.half_loaded:
        ref.emit(LoadBegun(unit.id, arm.slot))
    elif arm.jammed:
        ref.emit(JamCleared(unit.id, arm.slot))
    else:
        ref.emit(Reloaded(unit.id, arm.slot, min(most, arm.room)))


def _keeps_load(ref: Referee, unit: Unit, arm: Arm) -> bool:
    kept = ref.check(unit.id, "reload", D20, unit.sheet.dexterity)
    if not kept:
        ref.emit(LoadFumbled(unit.id, arm.slot))
    return kept


def _end_turn(ref: Referee, unit: Unit, action: Action) -> None:
    """Anything more than a walk between a muzzle loader's two turns puts the load at risk."""
    only_walked = isinstance(action, Wait) and not (
        has_run(unit) or ref.state.volley or unit.drew_late
    )
    if unit.standing and not only_walked:
        for arm in unit.arms:
            if arm.half_loaded and not (isinstance(action, Reload) and action.slot == arm.slot):
                _keeps_load(ref, unit, arm)
    ref.emit(TurnEnded(unit.id))
