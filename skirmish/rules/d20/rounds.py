"""Rounds and initiative: who acts next."""

from skirmish.rules.d20.figures import bonus, rank
from skirmish.rules.d20.turns import begin_turn
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.round_events import InitiativeRolled, RoundBegan, TurnEnded
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve import timekeeping
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.ruleset import Upcoming

# Every unit rolls its tie-breaker in advance, since a late draw can make a tie. A die this large
# almost never ties, and unlike a shuffle it tells nothing of units that are out of sight.
_ROLL_OFF = 1_000_000


def time_limit(field: Battlefield) -> int:
    return field.rounds


def order_of_play(scene: Scene) -> list[Upcoming]:
    return [Upcoming(unit, unit.initiative) for unit in sorted(_waiting(scene), key=rank)]


def advance(ref: Referee) -> None:
    state = ref.state
    while not timekeeping.decided(ref):
        if state.actor is not None:
            if state.units[state.actor].fighting:
                return
            ref.emit(TurnEnded(state.actor))  # The mission has put it to flight in mid-turn.
        if state.time and (waiting := _waiting(state)):
            begin_turn(ref, min(waiting, key=rank))
            continue
        if state.time:
            timekeeping.end_round(ref)
            timekeeping.end_at_time_limit(ref)
            timekeeping.reveal_after_quiet(ref)
        if not state.outcome:
            _begin_round(ref)


def _waiting(scene: Scene) -> list[Unit]:
    return [
        unit for unit in scene.units.values() if unit.standing and not (unit.acted or unit.idle)
    ]


def _begin_round(ref: Referee) -> None:
    ref.emit(RoundBegan(ref.state.time + 1))
    timekeeping.clear_old_smoke(ref)
    for unit in ref.state.everyone():
        if not unit.idle:
            dexterity = bonus(unit.sheet.dexterity)
            ref.emit(InitiativeRolled(unit.id, ref.roll(6), dexterity, ref.roll(_ROLL_OFF)))
