"""What the passing of time brings in both rulesets: points, the end, reserves, smoke, markers."""

from dataclasses import replace

from skirmish.board.paths import rings
from skirmish.rules.check.morale import is_caught
from skirmish.rules.check.objectives import OBJECTIVES, defeat
from skirmish.rules.model.events import Ended, Joined, Revealed, Scored
from skirmish.rules.model.fate_events import MetFate
from skirmish.rules.model.ground_events import SmokeChanged
from skirmish.rules.model.scene import Outcome
from skirmish.rules.model.units import OTHER, SIDES
from skirmish.rules.resolve.casualties import bleed
from skirmish.rules.resolve.morale import confront, routs
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import conceal, look

QUIET_ROUNDS = 5


def decided(ref: Referee) -> bool:
    """End the battle if a side has lost it. True if it is over."""
    state = ref.state
    if not state.outcome and (outcome := OBJECTIVES[state.field.objective].sudden(state)):
        end_battle(ref, outcome)
    return state.outcome is not None


def end_battle(ref: Referee, outcome: Outcome) -> None:
    """Settle what becomes of those who bleed, and of a side that quits the field."""
    before = ref.state.imagine()
    quits = outcome.how in ("rout", "withdrawal", "concession")
    for unit in list(ref.units.values()):
        lost = outcome.winner == OTHER[unit.side] or (quits and not outcome.winner)
        if unit.fate == "bleeding":
            conceal(ref, unit)
            ref.emit(MetFate(unit.id, "dead" if lost else "wounded"))
        elif unit.fleeing or (unit.standing and lost and quits):
            orderly = outcome.how != "rout" and not unit.fleeing
            caught = outcome.how == "concession" or is_caught(before, unit)
            ref.emit(
                MetFate(
                    unit.id, "captured" if lost and caught else "withdrew" if orderly else "fled"
                )
            )
    ref.emit(Ended(outcome))


def end_round(ref: Referee) -> None:
    state, objective = ref.state, OBJECTIVES[ref.state.field.objective]
    confront(ref, *state.everyone())
    if decided(ref):
        return
    if side := objective.scorer(state):
        ref.emit(Scored(side, state.points[side] + 1))
    bleed(ref)
    if outcome := objective.after_round(state):
        end_battle(ref, outcome)
    elif routed := [side for side in SIDES if routs(ref, side)]:
        end_battle(ref, defeat(routed, "rout"))
    else:
        _bring_on_reserves(ref)


def _bring_on_reserves(ref: Referee) -> None:
    """A unit whose square is taken comes on at the nearest free one, or else waits a round."""
    state = ref.state
    for due in list(state.reserves.values()):
        if due.after_round * ref.ruleset.ROUND <= state.time:
            board, free = state.board, state.board.passable & ~state.occupied()
            nearest = (ring & free for _, ring in rings(board, board.grid.bit(due.at)))
            if squares := next(filter(None, nearest), 0):
                ref.emit(Joined(replace(due, at=next(board.grid.squares(squares)))))
                look(ref)


def end_at_time_limit(ref: Referee) -> None:
    state = ref.state
    if not state.outcome and state.time >= ref.ruleset.time_limit(state.field):
        end_battle(ref, Outcome(OBJECTIVES[state.field.objective].at_limit(state), "limit"))


def clear_old_smoke(ref: Referee) -> None:
    state = ref.state
    clouds = tuple(cloud for cloud in state.clouds if cloud.until > state.time)
    if clouds != state.clouds:
        seers = tuple(side for side in SIDES if not set(state.clouds_seen[side]) <= set(clouds))
        ref.emit(SmokeChanged(clouds, rose=False, noticed_by=seers))
        look(ref)


def quiet_ends(ref: Referee) -> int:
    return ref.state.contact + QUIET_ROUNDS * ref.ruleset.ROUND


def reveal_after_quiet(ref: Referee) -> None:
    state = ref.state
    if not state.outcome and state.time >= quiet_ends(ref) and not state.in_contact():
        ref.emit(Revealed())
