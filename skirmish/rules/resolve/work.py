"""Timed work: counting what has been done, and finishing it."""

from skirmish.board.terrain import RUBBLE
from skirmish.rules.check.jobs import work_for, work_square, work_squares
from skirmish.rules.model.events import Gained
from skirmish.rules.model.job_events import AT_WORK, Worked
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.mission_events import Settled, Used
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.conditions import remove_condition
from skirmish.rules.resolve.ground import change_terrain
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look


def count_round_of_work(ref: Referee) -> None:
    """In rounds, work counts when the worker's next turn comes with nothing having stopped it."""
    state = ref.state
    if state.clocked or state.actor is None:
        return
    unit = ref.units[state.actor]
    held = unit.held_condition(AT_WORK)
    if held and held.since < state.time and (job := work_for(state, unit)):
        ref.emit(Gained(unit.id, held.name, held.turns))  # So that this round counts only once.
        add_work(ref, unit, job, 1)


def add_work(ref: Referee, unit: Unit, job: Objective, time: int) -> None:
    state = ref.state
    ref.emit(Worked(job.id, job.done + time))
    if job.done + time < job.terms.work * ref.ruleset.ROUND:
        return
    ref.emit(Used(unit.id, work_square(state, unit, job) or unit.at))
    remove_condition(ref, unit, AT_WORK)
    if job.goal == "destroy":
        change_terrain(ref, work_squares(state, job), RUBBLE)
        look(ref)
    ref.emit(Settled(job.id, "met"))  # Here, so that a plan foresees what the work unlocks.
