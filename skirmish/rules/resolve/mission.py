"""Running a mission: settling its objectives, and firing its cues."""

from dataclasses import replace

from skirmish.board.sight import sees
from skirmish.board.squares import touch
from skirmish.rules.check import objectives
from skirmish.rules.model.events import Event, Joined
from skirmish.rules.model.fate_events import Panicked
from skirmish.rules.model.mission import Cue, Objective, Status, Terms, Who
from skirmish.rules.model.mission_events import ChangedSide, Cued, Posted, Said, Settled, Used
from skirmish.rules.model.state import State
from skirmish.rules.model.units import SIDES, Side, Unit
from skirmish.rules.resolve.ground import change_terrain
from skirmish.rules.resolve.guards import alarm_guards, trodden, wake
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look


def follow_mission(ref: Referee, round_over: bool) -> None:
    """Bring the mission up to date. One cue may set off another, but each fires only once."""
    state, news, before = ref.state, ref.news(), -1
    while before != len(ref.records):
        before = len(ref.records)
        alarm_guards(ref, news)
        for objective in state.objectives:
            if state.objectives[objective.id].status == "open":
                _follow_objective(ref, objective, news, round_over)
        for number, cue in state.cues.items():
            if _is_triggered(ref, cue, news, round_over):
                ref.emit(Cued(number))
                _carry_out(ref, cue)
        news += ref.news()


def _follow_objective(
    ref: Referee, objective: Objective, news: list[Event], round_over: bool
) -> None:
    terms, begun = objective.terms, ref.state.has_begun(objective)
    if objective.goal == "rescue" and begun:
        _free_captives(ref, objective)
    if objective.goal == "survive":
        status: Status = "met" if begun and _has_passed(ref, terms, round_over) else "open"
    elif objective.goal == "use":
        status = "met" if begun and _was_used(ref.state, terms, news) else "open"
    else:
        status = objectives.status_of(ref.state, objective, round_over)
    _settle(ref, objective.id, status)


def _settle(ref: Referee, objective: int | None, status: Status) -> None:
    if objective is not None and ref.state.objectives[objective].status == "open" != status:
        ref.emit(Settled(objective, status))


def _free_captives(ref: Referee, objective: Objective) -> None:
    state = ref.state
    for captive in state.members(objective.terms.who):
        if captive.standing and captive.side not in SIDES:
            near = (it for it in state.fighting(objective.side) if touch(it.at, captive.at))
            if any(sees(state.board, unit.at, captive.at) for unit in near):
                _change_side(ref, captive, objective.side)


def _is_triggered(ref: Referee, cue: Cue, news: list[Event], round_over: bool) -> bool:
    state, terms = ref.state, cue.terms
    match cue.when:
        case "time":
            return _has_passed(ref, terms, round_over)
        case "down":
            return objectives.are_down(state, terms)
        case "out":
            return len(objectives.out_by(state, terms)) >= objectives.enough(state, terms)
        case "in" | "seen":
            holds = _is_in if cue.when == "in" else _is_seen
            units = (unit for unit in state.members(terms.who) if unit.standing)
            return sum(holds(state, terms, unit, news) for unit in units) >= objectives.enough(
                state, terms
            )
        case "used":
            return _was_used(state, terms, news)
        case "destroyed":
            return objectives.is_destroyed(state, terms)
        case "met":
            return any(it.id == cue.objective and it.status == "met" for it in state.objectives)


def _has_passed(ref: Referee, terms: Terms, round_over: bool) -> bool:
    time = ref.state.time
    if ref.ruleset.CLOCKED:
        return time >= terms.ticks
    return (time if round_over else max(0, time - 1)) >= terms.round


def _is_in(state: State, terms: Terms, unit: Unit, news: list[Event]) -> bool:
    return bool(state.field.squares_of(terms.area) & state.board.grid.mask(trodden(unit, news)))


def _is_seen(state: State, _: Terms, unit: Unit, news: list[Event]) -> bool:
    eyes = [each for each in state.everyone() if each.side in SIDES and each.side != unit.side]
    return any(sees(state.board, each.at, at) for at in trodden(unit, news) for each in eyes)


def _was_used(state: State, terms: Terms, news: list[Event]) -> bool:
    return any(
        isinstance(event, Used)
        and terms.who.includes(state.units[event.unit])
        and state.board.grid.has(state.field.squares_of(terms.area), event.at)
        for event in news
    )


def _carry_out(ref: Referee, cue: Cue) -> None:
    state = ref.state

    def standing(who: Who | None) -> list[Unit]:
        return [unit for unit in state.members(who) if unit.standing] if who else []

    if cue.say:
        ref.emit(Said(cue.say, noticed_by=(cue.tell,) if cue.tell else SIDES))
    if cue.change_terrain:
        area, glyph = cue.change_terrain
        change_terrain(ref, state.field.squares_of(area), glyph)
    for unit_id in cue.arrive.units if cue.arrive else ():
        _bring_on(ref, unit_id)
    if change := cue.change_side:
        for unit in standing(change.who):
            _change_side(ref, unit, change.side)
    for unit in standing(cue.wake):
        wake(ref, unit)
    for unit in standing(cue.flee):
        wake(ref, unit)
        if not unit.fleeing:
            ref.emit(Panicked(unit.id))
    if order := cue.order:
        for unit in standing(order.who):
            ref.emit(Posted(unit.id, order.area))
    _settle(ref, cue.meet, "met")
    _settle(ref, cue.fail, "failed")
    look(ref)


def _bring_on(ref: Referee, unit_id: int) -> None:
    """A unit whose square is taken comes on at the nearest free one."""
    if (due := ref.state.reserves.get(unit_id)) and (at := ref.state.nearest_free(due.at)):
        ref.emit(Joined(replace(due, at=at)))


def _change_side(ref: Referee, unit: Unit, side: Side) -> None:
    if unit.side != side:
        ref.emit(ChangedSide(unit.id, side))
        look(ref)
