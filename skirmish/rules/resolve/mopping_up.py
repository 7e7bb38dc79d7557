"""What a side does once no enemy is left standing, which needs no turns played to tell."""

from collections.abc import Iterator
from math import ceil

from skirmish.board.paths import route
from skirmish.board.squares import Mask
from skirmish.rules.check.jobs import wanted_alive, work_squares
from skirmish.rules.check.victory import by_objectives
from skirmish.rules.model.fate_events import MetFate
from skirmish.rules.model.job_events import MoppedUp
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.mission_events import Settled
from skirmish.rules.model.state import State
from skirmish.rules.model.units import OTHER, SIDES, Side, Unit
from skirmish.rules.resolve.mission import follow_mission
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import conceal


def mop_up(ref: Referee) -> None:
    state = ref.state
    for side in SIDES:
        if state.standing(OTHER[side]) or not state.fighting(side):
            continue
        outcome = by_objectives(state)
        if not (outcome and outcome.winner == OTHER[side]):  # It may have left as the winner.
            _take_the_wounded(ref, side)
            if side in state.field.must_finish:
                _finish_the_job(ref, side)


def _take_the_wounded(ref: Referee, side: Side) -> None:
    for unit in wanted_alive(ref.state, side):
        if unit.lies_wounded:
            conceal(ref, unit)
            ref.emit(MetFate(unit.id, "captured"))
            follow_mission(ref, round_over=False)


def _finish_the_job(ref: Referee, side: Side) -> None:
    """Spare the side a walk over an empty field, if nothing could come of it but success."""
    state = ref.state
    left = [each for each in state.required(side) if not each.achieved]
    if not left or _may_yet_turn(state) or not _is_sure(ref, side, left):
        return
    ref.emit(MoppedUp(side))
    for each in left:
        ref.emit(Settled(each.id, "met"))
    follow_mission(ref, round_over=False)


def _may_yet_turn(state: State) -> bool:
    # Nobody is left to raise an alarm.
    cues = [cue for cue in state.cues.values() if cue.when != "alarm"]
    arrivals = {unit for cue in cues if cue.arrive for unit in cue.arrive.units}
    if not arrivals.isdisjoint(state.reserves):
        return True
    return any(cue.change_side or cue.fail is not None for cue in cues)


def _is_sure(ref: Referee, side: Side, left: list[Objective]) -> bool:
    """Whether the slowest unit could walk to each place in turn, and do the work, in time."""
    state = ref.state
    grid = state.board.grid
    rules = ref.ruleset
    units = state.fighting(side)
    walk = max(1, min(rules.pace(_fresh(unit)).walk for unit in units))
    at = units[0].at
    rounds = 0
    for each in left:
        if each.status == "failed" or not _can_be_presumed(state, each):
            return False
        for place in _places(state, each):
            near = grid.around(place) & grid.everywhere
            way = route(state.board, at, near)
            if way is None and not grid.has(near, at):
                return False
            if way and way.squares:
                at = way.squares[-1]
                rounds += ceil(way.cost / walk)
        rounds += each.terms.number if each.goal == "hold" else each.terms.work + 1
    return state.time + rounds * rules.ROUND <= rules.time_limit(state.field)


def _fresh(unit: Unit) -> Unit:
    return unit._replace(walked=0, conditions=())


def _can_be_presumed(state: State, objective: Objective) -> bool:
    """Not if it turns on an event, or on someone who is down or has yet to come."""
    who = objective.terms.who
    able = [unit for unit in state.members(who) if unit.standing or unit.fate == "escaped"]
    return objective.goal not in ("story", "defeat") and len(able) >= len(who.units)


def _places(state: State, objective: Objective) -> Iterator[Mask]:
    """Where someone must go for an objective, in order."""
    terms = objective.terms
    bit = state.board.grid.bit
    named = [unit for unit in state.members(terms.who) if unit.standing and terms.who.units]
    yield from (bit(unit.at) for unit in named)
    yield from (bit(state.loot[n].at) for n in terms.loot if state.loot[n].place != "out")
    if objective.goal not in ("rescue", "survive"):
        yield work_squares(state, objective)
