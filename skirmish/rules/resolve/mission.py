"""Running a mission: settling its objectives, and firing its cues."""

from collections.abc import Set
from dataclasses import replace

from skirmish.board.sight import sees
from skirmish.board.squares import Square, feet
from skirmish.rules.check import objectives
from skirmish.rules.check.morale import badly_hurt
from skirmish.rules.model.events import Event, Joined
from skirmish.rules.model.fate_events import MetFate, Panicked
from skirmish.rules.model.mission import Cue, Objective, Status, Terms, Trigger, Who
from skirmish.rules.model.mission_events import ChangedSide, Cued, Posted, Said, Settled, Used
from skirmish.rules.model.state import State
from skirmish.rules.model.units import SIDES, Side, Unit
from skirmish.rules.resolve.alarm import wake
from skirmish.rules.resolve.burdens import release_burdens
from skirmish.rules.resolve.ground import change_terrain
from skirmish.rules.resolve.guards import follow_scents, rouse_guards, trodden
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look
from skirmish.rules.resolve.work import count_round_of_work


def follow_mission(ref: Referee, round_over: bool, quitters: Set[Side] = frozenset()) -> None:
    """Bring the mission up to date. One cue may set off another, but each fires only once.

    `quitters` are giving up the field, which is not getting out as a mission asks.
    """
    state = ref.state
    if state.objectives:
        count_round_of_work(ref)
        release_burdens(ref)
    follow_scents(ref)
    news = ref.news()
    while True:
        before = len(ref.records)
        rouse_guards(ref, news)
        waiting = [each for each in state.objectives if _waits_for_arrivals(state, each)]
        for objective in state.objectives:
            if objective not in waiting:
                _follow_objective(ref, objective, news, round_over, quitters)
        for number, cue in state.cues.items():
            if _is_triggered(ref, cue, news, round_over, quitters):
                ref.emit(Cued(number))
                _carry_out(ref, cue)
                release_burdens(ref)
        if before == len(ref.records):
            for objective in waiting:
                _follow_objective(ref, objective, news, round_over, quitters)
        if before == len(ref.records):
            return
        news += ref.news()


def _waits_for_arrivals(state: State, objective: Objective) -> bool:
    """A whole side is not defeated until the cues have had their chance to bring more of it on."""
    who = objective.terms.who
    if objective.goal != "defeat" or who.units:
        return False
    return any(each.side == who.side for each in state.reserves.values())


def _follow_objective(
    ref: Referee, objective: Objective, news: list[Event], round_over: bool, quitters: Set[Side]
) -> None:
    if objective.status != "open":
        return
    state = ref.state
    terms = objective.terms
    begun = ref.state.has_begun(objective)
    if objective.goal == "rescue" and begun and not terms.led:
        _free_captives(ref, objective)
    status: Status
    if objective.goal == "survive":
        status = "met" if begun and _has_passed(ref, terms, round_over) else "open"
    elif objective.goal == "use" and begun and _is_done(ref, objective, news):
        status = "met"
    else:
        status = objectives.status_of(state, objective, round_over)
    if not (status == "met" and objective.goal == "get-out" and objective.side in quitters):
        _settle(ref, objective.id, status)


def _is_done(ref: Referee, use: Objective, news: list[Event]) -> bool:
    if use.terms.work:
        return use.done >= use.terms.work * ref.ruleset.ROUND
    return _was_used(ref.state, use.terms, news)


def _settle(ref: Referee, objective: int | None, status: Status) -> None:
    if objective is None or status == "open":
        return
    if ref.state.objectives[objective].status == "open":
        ref.emit(Settled(objective, status))


def _free_captives(ref: Referee, objective: Objective) -> None:
    state = ref.state
    for captive in state.members(objective.terms.who):
        if objectives.can_be_freed(captive):
            near = (it for it in state.fighting(objective.side) if feet(it.at, captive.at) <= 5)
            if any(sees(state.board, unit.at, captive.at) for unit in near):
                _change_side(ref, captive, objective.side)


def _is_triggered(
    ref: Referee, cue: Cue, news: list[Event], round_over: bool, quitters: Set[Side]
) -> bool:
    state = ref.state
    terms = cue.terms
    match cue.when:
        case "time":
            return _has_passed(ref, terms, round_over)
        case "down":
            return objectives.are_down(state, terms)
        case "hurt" | "dead":
            units = state.members(terms.who)
            return sum(_is_so(cue.when, it) for it in units) >= objectives.enough(state, terms)
        case "out":
            return _have_left(state, terms, news, quitters)
        case "in" | "seen":
            holds = _is_in if cue.when == "in" else _is_seen
            standing = [unit for unit in state.members(terms.who) if unit.standing]
            found = [unit for unit in standing if holds(state, terms, unit, news)]
            return len(found) >= objectives.enough(state, terms)
        case "used":
            return _was_used(state, terms, news)
        case "alarm":
            return state.alarm_has_reached(terms.number)
        case "destroyed":
            return objectives.is_destroyed(state, terms)
        case "met":
            return any(it.id == cue.objective and it.status == "met" for it in state.objectives)


def _is_so(when: Trigger, unit: Unit) -> bool:
    return unit.fate == "dead" if when == "dead" else unit.standing and badly_hurt(unit)


def _has_passed(ref: Referee, terms: Terms, round_over: bool) -> bool:
    time = ref.state.time
    if ref.state.clocked:
        return time >= terms.ticks
    rounds_over = time if round_over else max(0, time - 1)
    return rounds_over >= terms.round


def _have_left(state: State, terms: Terms, news: list[Event], quitters: Set[Side]) -> bool:
    """Whether enough have left by the area, the last of them just now and not by giving up."""
    out = objectives.out_by(state, terms)
    just_left = {event.unit for event in news if isinstance(event, MetFate)}
    if not any(unit.id in just_left and unit.side not in quitters for unit in out):
        return False
    return len(out) >= objectives.enough(state, terms)


def _is_in(state: State, terms: Terms, unit: Unit, news: list[Event]) -> bool:
    return bool(state.field.squares_of(terms.area) & state.board.grid.mask(trodden(unit, news)))


def _is_seen(state: State, _: Terms, unit: Unit, news: list[Event]) -> bool:
    eyes = [each for each in state.everyone() if each.side in SIDES and each.side != unit.side]
    return any(each.sees(state.board, at) for at in trodden(unit, news) for each in eyes)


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

    if cue.say and all(_anyone_up(state, cue, who) for who in _actors(cue)):
        ref.emit(Said(cue.say, noticed_by=(cue.tell,) if cue.tell else SIDES))
    if cue.change_terrain:
        area, glyph = cue.change_terrain
        change_terrain(ref, state.field.squares_of(area), glyph)
    if cue.arrive:
        _bring_on(ref, cue.arrive)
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


def _actors(cue: Cue) -> list[Who]:
    """Whom a cue's line tells of: those who flee or change sides, or else one woken or ordered."""
    actors = []
    if cue.flee:
        actors.append(cue.flee)
    if cue.change_side:
        actors.append(cue.change_side.who)
    if actors:
        return actors
    if cue.wake:
        actors.append(cue.wake)
    if cue.order:
        actors.append(cue.order.who)
    return [who for who in actors if len(who.units) == 1]


def _anyone_up(state: State, cue: Cue, who: Who) -> bool:
    """Whether any of `who` is standing, or will be once the cue has brought its arrivals on."""
    units = list(state.units.values())
    if cue.arrive:
        units += [due.unit() for due in state.reserves.values() if due.id in cue.arrive.units]
    return any(unit.standing and who.includes(unit) for unit in units)


def _bring_on(ref: Referee, who: Who) -> None:
    for unit_id in who.units:
        due = ref.state.reserves.get(unit_id)
        if due and (at := _way_in(ref.state, due.at)):
            ref.emit(Joined(replace(due, at=at)))


def _way_in(state: State, square: Square) -> Square | None:
    """The nearest free square: by walking or, if the square is walled in, in a straight line."""
    free = state.board.grid.squares(state.board.passable & ~state.occupied())
    return state.nearest_free(square) or min(free, key=lambda at: feet(at, square), default=None)


def _change_side(ref: Referee, unit: Unit, side: Side) -> None:
    if unit.side != side:
        ref.emit(ChangedSide(unit.id, side))
        look(ref)
