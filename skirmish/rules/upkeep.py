"""What the passing of time brings in both rulesets: points, the end, thinning smoke, markers."""

from skirmish.rules.events import Ended, Revealed, Scored, SmokeChanged
from skirmish.rules.objectives import OBJECTIVES
from skirmish.rules.referee import Referee
from skirmish.rules.scene import Outcome
from skirmish.rules.spotting import look

QUIET_ROUNDS = 5


def decided(ref: Referee) -> bool:
    """End the battle if a side has lost it. True if it is over."""
    state = ref.state
    if not state.outcome and (outcome := OBJECTIVES[state.field.objective].sudden(state)):
        ref.emit(Ended(outcome))
    return state.outcome is not None


def end_round(ref: Referee) -> None:
    state, objective = ref.state, OBJECTIVES[ref.state.field.objective]
    if side := objective.scorer(state):
        ref.emit(Scored(side, state.points[side] + 1))
    if outcome := objective.after_round(state):
        ref.emit(Ended(outcome))


def call_time(ref: Referee) -> None:
    state = ref.state
    if not state.outcome and state.time >= ref.ruleset.time_limit(state.field):
        ref.emit(Ended(Outcome(OBJECTIVES[state.field.objective].at_limit(state), "limit")))


def thin_smoke(ref: Referee) -> None:
    state = ref.state
    clouds = tuple(cloud for cloud in state.clouds if cloud.until > state.time)
    if clouds != state.clouds:
        ref.emit(SmokeChanged(clouds, rose=False))
        look(ref)


def quiet_ends(ref: Referee) -> int:
    return ref.state.contact + QUIET_ROUNDS * ref.ruleset.ROUND


def break_quiet(ref: Referee) -> None:
    state = ref.state
    if state.outcome or state.time < quiet_ends(ref):
        return
    # Sight is mutual, so one side's view settles it.
    if not any(unit.id in state.known["blue"] for unit in state.standing("red")):
        ref.emit(Revealed())
