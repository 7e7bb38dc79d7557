"""What the passing of time brings in both rulesets: points, the end, smoke and markers."""

from skirmish.rules.check.morale import is_caught
from skirmish.rules.check.objectives import scorers
from skirmish.rules.check.victory import defeat, outcome_of, winner_at_limit
from skirmish.rules.model.events import Ended, Revealed, Scored
from skirmish.rules.model.fate_events import MetFate
from skirmish.rules.model.ground_events import SmokeChanged
from skirmish.rules.model.scene import Outcome
from skirmish.rules.model.units import SIDES
from skirmish.rules.resolve.casualties import bleed
from skirmish.rules.resolve.mission import follow_mission
from skirmish.rules.resolve.morale import confront, routs
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import conceal, look

QUIET_ROUNDS = 5


def decided(ref: Referee, round_over: bool = False) -> bool:
    """Let the mission answer what has happened, and end the battle if it is won. True if over."""
    if not ref.state.outcome:
        follow_mission(ref, round_over)
        if outcome := outcome_of(ref.state):
            end_battle(ref, outcome)
    return ref.state.outcome is not None


def end_battle(ref: Referee, outcome: Outcome) -> None:
    """Settle what becomes of those who bleed, and of a side that quits the field."""
    before = ref.state.imagine()
    quits = outcome.how in ("rout", "withdrawal", "concession")
    for unit in list(ref.units.values()):
        beaten = unit.side != outcome.winner and bool(quits or outcome.winner)
        lost = beaten and unit.side in SIDES
        if unit.fate == "bleeding":
            conceal(ref, unit)
            ref.emit(MetFate(unit.id, "dead" if lost else "wounded"))
        elif unit.fleeing and unit.side not in SIDES:
            ref.emit(MetFate(unit.id, "escaped"))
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
    state = ref.state
    confront(ref, *state.everyone())
    if decided(ref):
        return
    for side in scorers(state):
        ref.emit(Scored(side, state.points[side] + 1))
    bleed(ref)
    if not decided(ref, round_over=True) and (routed := {it for it in SIDES if routs(ref, it)}):
        end_battle(ref, defeat(routed, "rout"))


def end_at_time_limit(ref: Referee) -> None:
    state = ref.state
    if not state.outcome and state.time >= ref.ruleset.time_limit(state.field):
        end_battle(ref, Outcome(winner_at_limit(state), "limit"))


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
    if overdue and not (state.outcome or state.in_contact()):
        ref.emit(Revealed())
        decided(ref)
