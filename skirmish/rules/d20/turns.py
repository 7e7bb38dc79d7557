"""A d20 turn: a walk, then one action."""

from collections.abc import Sequence

from skirmish.board.paths import Route
from skirmish.board.squares import Square
from skirmish.rules.check import gear_checks
from skirmish.rules.d20 import combat
from skirmish.rules.d20.abilities import has_run, late_draw, pace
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
    OpenDoor,
    Reload,
    Strike,
    Suppress,
    Throw,
    Wait,
    Watch,
    Withdraw,
)
from skirmish.rules.model.events import Aimed, JamCleared, Reloaded, Sighted, WatchSet
from skirmish.rules.model.round_events import DrewLate, LoadBegun, LoadFumbled, TurnBegan, TurnEnded
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Arm, Unit
from skirmish.rules.resolve import spotting
from skirmish.rules.resolve.handling import handle
from skirmish.rules.resolve.morale import confront, flight, rally
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.suppressing import suppress
from skirmish.rules.resolve.walking import cost_of_step, halt


def begin_turn(ref: Referee, unit: Unit) -> None:
    """Make it the unit's decision. One that is fleeing takes its turn by itself."""
    ref.emit(TurnBegan(unit.id))
    rally(ref, unit)
    if ref.units[unit.id].fleeing:
        _flee(ref, unit)
        ref.emit(TurnEnded(unit.id))


def _flee(ref: Referee, unit: Unit) -> None:
    while unit.standing and (way := flight(ref, unit)):
        costs = _costs_of_passing(ref.state, unit, way)
        if not costs or sum(costs) > pace(unit).run:
            return
        for square, cost in zip(way, costs, strict=False):
            unit = _step(ref, unit, square, cost) if unit.standing else unit


def resolve(ref: Referee, unit: Unit, action: Action) -> None:
    if _carry_out(ref, unit, action) or not ref.units[unit.id].fighting:
        _end_turn(ref, ref.units[unit.id], action)


def go(ref: Referee, unit: Unit) -> None:
    resolve(ref, unit, Wait())


def _carry_out(ref: Referee, unit: Unit, action: Action) -> bool:
    """Carry out the action. True if it ends the turn."""
    match action:
        case Move():
            return _move(ref, unit, action)
        case Fire() | Strike() | Throw() | Suppress():
            return _attack(ref, unit, action)
        case Reload(slot):
            _reload(ref, unit, unit.arms[slot])
        case Aim(target):
            ref.emit(Aimed(unit.id, target, unit.aim_on(target) + 1))
        case Watch(at):
            ref.emit(WatchSet(unit.id, at))
        case Wait() | Concede() | Withdraw():
            if ref.state.volley:
                combat.end_volley(ref, ref.state.volley)
        case Draw(slot, quick=True):
            handle(ref, unit, action)
            ref.emit(DrewLate(unit.id, late_draw(unit, slot)))
            return False
        case _:
            handle(ref, unit, action)
            return not isinstance(action, OpenDoor)
    return True


def _move(ref: Referee, unit: Unit, move: Move) -> bool:
    state = ref.state
    way = way_for(state.view(unit.side), unit, move)
    assert isinstance(way, Route)
    news, (walk, run, _) = False, pace(unit)
    most = unit.walked + (walk if way.cost <= walk else run)
    for number, square in enumerate(way.squares):
        costs, first_record = _costs_of_passing(state, unit, way.squares[number:]), len(ref.records)
        # Ground that is slower than the side knew must not turn a walk into a run.
        if not costs or unit.walked + sum(costs) > most:
            halt(ref, unit, move, "blocked")
            return False
        crowded = state.unit_at(square) is not None
        unit = _step(ref, unit, square, costs[0])
        if not (unit.fighting or (unit.standing and crowded)):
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


def _step(ref: Referee, unit: Unit, to: Square, cost: int) -> Unit:
    spotting.step(ref, unit.id, to, cost)
    combat.spring_watches(ref, unit.id, moving=True)
    confront(ref, ref.units[unit.id])
    return ref.units[unit.id]


def _costs_of_passing(state: State, unit: Unit, squares: Sequence[Square]) -> list[int]:
    """The cost of each step as far as a free square. There are none if the way is barred."""
    at, costs = unit.at, []
    for square in squares:
        if (cost := cost_of_step(state, unit, at, square)) is None:
            return []
        costs.append(cost)
        if not state.unit_at(at := square):
            break
    return costs


def _attack(ref: Referee, unit: Unit, attack: Attack | Suppress) -> bool:
    if ref.state.volley is None:
        events = len(ref.records)
        combat.spring_watches(ref, unit.id, moving=False)
        unit = ref.units[unit.id]
        if not unit.fighting:
            return True
        if len(ref.records) > events and refusal(ref.state.view(unit.side), unit, attack):
            return False  # A watcher's shell felled the target, so the attacker chooses again.
    match attack:
        case Fire():
            return combat.fire(ref, unit, attack)
        case Strike():
            combat.strike(ref, unit, attack)
        case Throw():
            combat.throw(ref, unit, attack)
        case Suppress(at):
            suppress(ref, unit, at)
    return True


def _reload(ref: Referee, unit: Unit, arm: Arm) -> None:
    most, actions = reloading(unit, arm)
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
