"""Rounds, initiative and turns. A turn is a walk and then one action."""

from collections.abc import Sequence

from skirmish.board.paths import Route
from skirmish.board.squares import Square
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.reload import Reload, reload_refusal
from skirmish.rules.abilities.warned import follow_through, spoil_warnings
from skirmish.rules.check.noticing import PATROL_STEPS
from skirmish.rules.d20 import combat
from skirmish.rules.d20.figures import bonus, has_run, pace, rank
from skirmish.rules.d20.injuries import D20
from skirmish.rules.d20.legality import refusal, way_for
from skirmish.rules.model.actions import (
    Action,
    Fire,
    Move,
    Strike,
    Throw,
    Wait,
)
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.conditions import PINNED
from skirmish.rules.model.events import Sighted
from skirmish.rules.model.round_events import (
    InitiativeRolled,
    LoadFumbled,
    RoundBegan,
    TurnBegan,
    TurnEnded,
)
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.state import State
from skirmish.rules.model.units import CarriedWeapon, Side, Unit
from skirmish.rules.resolve import spotting, timekeeping
from skirmish.rules.resolve.conditions import remove_condition
from skirmish.rules.resolve.morale import confront, flight, rally
from skirmish.rules.resolve.patrols import patrollers, step_patrols
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.walking import cost_of_step, halt
from skirmish.rules.ruleset import Upcoming

# Every unit rolls its tie-breaker in advance, since a late draw can make a tie. A die this large
# almost never ties, and unlike a shuffle it tells nothing of units that are out of sight.
_ROLL_OFF = 1_000_000


def time_limit(field: Battlefield) -> int:
    return field.rounds


def order_of_play(scene: Scene) -> list[Upcoming]:
    return [Upcoming(unit, unit.initiative) for unit in _waiting(scene)]


def advance(ref: Referee, commanders: tuple[Side, ...] = ()) -> None:
    state = ref.state
    while not _decided(ref):
        if state.actor is not None:
            if state.units[state.actor].fighting:
                return
            _pass_the_turn(ref, state.actor)  # The mission has put it to flight in mid-turn.
        if state.time and (waiting := _waiting(state)):
            begin_turn(ref, waiting[0])
            continue
        if state.time:
            _walk_patrols(ref)
        if state.time and not state.outcome:
            timekeeping.end_round(ref)
            timekeeping.end_at_time_limit(ref)
            timekeeping.reveal_after_quiet(ref)
        if not state.outcome:
            _begin_round(ref)


def _decided(ref: Referee) -> bool:
    """A dropped bomb may decide the battle, and the mission's answer may make another fall."""
    spoil_warnings(ref)
    while not timekeeping.decided(ref):
        if not spoil_warnings(ref):
            return False
    return True


def _walk_patrols(ref: Referee) -> None:
    """Guards walk as the round ends, a step at a time, so that each stops when it is startled."""
    for _ in range(PATROL_STEPS):
        if patrollers(ref.state) and not ref.state.outcome:
            step_patrols(ref)
            _decided(ref)


def _waiting(scene: Scene) -> list[Unit]:
    """Those who have yet to end a turn this round, in the order in which they act."""
    waiting = {it.id: it for it in scene.everyone() if not (it.acted or it.takes_no_turns)}
    order = [it.id for it in sorted(waiting.values(), key=rank) if it.id not in scene.follows]
    # The latest first, since a unit's friend may since have chosen to wait for a third.
    for follower, friend in reversed(scene.follows.items()):
        if follower in waiting:
            order.insert(order.index(friend) + 1 if friend in order else 0, follower)
    order.sort(key=lambda unit_id: unit_id != scene.actor)
    return [waiting[unit_id] for unit_id in order]


def _begin_round(ref: Referee) -> None:
    ref.emit(RoundBegan(ref.state.time + 1))
    timekeeping.clear_old_smoke(ref)
    for unit in ref.state.everyone():
        if not unit.takes_no_turns:
            dexterity = bonus(unit.sheet.dexterity)
            ref.emit(InitiativeRolled(unit.id, ref.roll(6), dexterity, ref.roll(_ROLL_OFF)))


def begin_turn(ref: Referee, unit: Unit) -> None:
    """Make it the unit's decision. One that is fleeing takes its turn by itself."""
    ref.emit(TurnBegan(unit.id))
    follow_through(ref, unit)
    rally(ref, ref.units[unit.id])
    if ref.units[unit.id].fleeing:
        _flee(ref, ref.units[unit.id])
        _pass_the_turn(ref, unit.id)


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
    if isinstance(action, Move):
        return _move(ref, unit, action)
    if action.is_attack and ref.state.volley is None:
        events = len(ref.records)
        was_pinned = unit.pinned
        combat.spring_watches(ref, unit.id, moving=False)
        unit = ref.units[unit.id]
        if not unit.fighting:
            return True
        if unit.pinned and not was_pinned:
            return False  # Its odds are no longer those that were shown, so it chooses again.
        if len(ref.records) > events and refusal(ref.state.view(unit.side), unit, action):
            return False  # A watcher's shell felled the target, so the attacker chooses again.
    return _act(ref, unit, action)


def _act(ref: Referee, unit: Unit, action: Action) -> bool:
    match action:
        case Fire():
            return combat.fire(ref, unit, action)
        case Strike():
            combat.strike(ref, unit, action)
        case Throw():
            combat.throw(ref, unit, action)
        case Reload(slot) if has_run(unit):
            if _keeps_load(ref, unit, unit.arms[slot]):
                action.carry_out(ref, unit)
        case Ability():
            action.carry_out(ref, unit)
            return action.cost(unit).ends_turn
        case Wait() if ref.state.volley:
            combat.end_volley(ref, ref.state.volley)
    return True


def _move(ref: Referee, unit: Unit, move: Move) -> bool:
    state = ref.state
    way = way_for(state.view(unit.side), unit, move)
    assert isinstance(way, Route)
    news = False
    was_pinned = unit.pinned
    walk, run, _ = pace(unit)
    most = unit.walked + (walk if way.cost <= walk else run)
    for number, square in enumerate(way.squares):
        costs = _costs_of_passing(state, unit, way.squares[number:])
        first_record = len(ref.records)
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
        if (news or unit.pinned > was_pinned) and square != move.to and not crowded:
            halt(ref, unit, move, "sighting" if news else "pinned")
            return False
    # A run is the turn's action, and only a reload can go with it.
    return has_run(unit) and all(reload_refusal(unit, slot) for slot in unit.hands)


def _step(ref: Referee, unit: Unit, to: Square, cost: int) -> Unit:
    spotting.step(ref, unit.id, to, cost)
    combat.spring_watches(ref, unit.id, moving=True)
    confront(ref, ref.units[unit.id])
    return ref.units[unit.id]


def _costs_of_passing(state: State, unit: Unit, squares: Sequence[Square]) -> list[int]:
    """The cost of each step as far as a free square. There are none if the way is barred."""
    at = unit.at
    costs = []
    for square in squares:
        if (cost := cost_of_step(state, unit, at, square)) is None:
            return []
        costs.append(cost)
        if not state.unit_at(at := square):
            break
    return costs


def _keeps_load(ref: Referee, unit: Unit, arm: CarriedWeapon) -> bool:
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
    _pass_the_turn(ref, unit.id)


def _pass_the_turn(ref: Referee, unit_id: int) -> None:
    unit = ref.units[unit_id]
    for held in unit.conditions:
        # A pin's end is not told. Like any condition, it runs out as `TurnEnded` is applied.
        if held.turns == 1 and held.condition is not PINNED:
            remove_condition(ref, unit, held.condition)
    ref.emit(TurnEnded(unit_id))
