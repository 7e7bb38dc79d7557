"""What the passing of time brings in both rulesets: points, the end, smoke and markers."""

from skirmish.rules.check.objectives import scorers
from skirmish.rules.model.events import Revealed, Scored
from skirmish.rules.model.ground_events import SmokeChanged
from skirmish.rules.model.state import State
from skirmish.rules.model.units import SIDES
from skirmish.rules.resolve.casualties import bleed
from skirmish.rules.resolve.ending import judge, quit_field
from skirmish.rules.resolve.mission import follow_mission
from skirmish.rules.resolve.morale import confront, routs
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look

QUIET_ROUNDS = 5


def decided(ref: Referee, round_over: bool = False) -> bool:
    """Let the mission answer what has happened, and end the battle if it is won. True if over."""
    if not ref.state.outcome:
        follow_mission(ref, round_over)
        judge(ref, round_over)
    return ref.state.outcome is not None


def end_round(ref: Referee) -> None:
    state = ref.state
    confront(ref, *state.everyone())
    if decided(ref):
        return
    for side in scorers(state):
        ref.emit(Scored(side, state.points[side] + 1))
    bleed(ref)
    if not decided(ref, round_over=True) and (routed := {it for it in SIDES if routs(ref, it)}):
        quit_field(ref, routed, "rout", round_over=True)


def end_at_time_limit(ref: Referee) -> None:
    state = ref.state
    if not state.outcome and state.time >= ref.ruleset.time_limit(state.field):
        judge(ref, round_over=state.time % ref.ruleset.ROUND == 0, time_up=True)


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
    overdue = state.field.quiet_markers and state.time >= quiet_ends(ref)
    if not overdue or state.outcome or state.in_contact() or _is_guarded(state):
        return
    if all(map(state.standing, SIDES)):
        ref.emit(Revealed())
        decided(ref)


def _is_guarded(state: State) -> bool:
    """While guards suspect nothing the quiet is somebody's plan, and nothing should end it."""
    if state.field.alarm and not state.alarm_has_reached():
        return any(unit.unaware for unit in state.everyone())
    return any(unit.on_guard for unit in state.everyone())
