"""Which objective a side should see to next, where that is done, and by what action."""

from collections.abc import Iterator
from functools import lru_cache

from skirmish.board.board import Board
from skirmish.board.regions import ground_from
from skirmish.board.sight import sees
from skirmish.board.squares import Mask, Square, feet
from skirmish.rules.abilities import Lead, Seize, TakeLoot, Work
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.use import Use, usable
from skirmish.rules.check.exits import escapes
from skirmish.rules.check.jobs import can_be_seized, rescuers_of, wanted_alive
from skirmish.rules.check.objectives import can_be_freed, intact
from skirmish.rules.choices import refusal
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.units import Side, Unit
from skirmish.rules.model.view import View

_SEIZING_FEET = 30
"""With a friend this near, an enemy who is wanted alive is seized rather than shot again."""


def open_required(view: View, side: Side) -> list[Objective]:
    return [each for each in view.open_objectives(side) if not each.optional]


def must_spare(view: View, enemy: Unit) -> bool:
    """Whether the side's mission needs this enemy alive, as it may a spy or a future friend."""
    if view.objectives and enemy in wanted_alive(view, view.side) and can_be_seized(enemy):
        return any(feet(it.at, enemy.at) <= _SEIZING_FEET for it in view.fighting(view.side))
    ours = (it for it in view.objectives if it.side == view.side and it.status == "open")
    return any(
        enemy.id in each.terms.who.units and each.goal != "defeat" and not each.optional
        for each in ours
    )


def next_objective(view: View, side: Side) -> Objective | None:
    """The first objective that a side must go and do something about. Getting out comes last."""
    objectives = (
        it for it in open_required(view, side) if it.goal not in ("protect", "survive", "story")
    )
    objective = min(objectives, key=lambda objective: _lateness(view, objective), default=None)
    return (
        _lever(view, objective) if objective and view.switches and side == view.side else objective
    )


def _lateness(view: View, objective: Objective) -> int:
    if objective.goal != "get-out":
        return 0
    return 1 if _still_to_bring(view, objective) else 2


def _still_to_bring(view: View, get_out: Objective) -> list[Square]:
    """Where the loot or the captives are that have yet to be brought out."""
    terms = get_out.terms
    squares = [view.loot[each].at for each in terms.loot if view.loot[each].place != "out"]
    named = (view.units[each] for each in terms.who.units if each in view.units)
    return squares + [
        it.at for it in named if it.standing and it.side == "neutral" and rescuers_of(view, it)
    ]


def held_by(view: View, side: Side) -> Iterator[Square]:
    """Where the loot and the captives are that a side has in hand."""
    yield from (it.at for it in view.loot if it.place == "carried" and it.keeper == side)
    yield from (it.at for it in view.standing("neutral") if it.led and it.keeper == side)


def way_out_for(view: View, unit: Unit) -> Objective | None:
    """The objective that wants what a unit carries or leads."""
    ours = (it for it in view.open_objectives(unit.side) if it.goal == "get-out")
    for each in ours:
        if unit.loot in each.terms.loot or set(unit.leading) & set(each.terms.who.units):
            return each
    return None


def _lever(view: View, objective: Objective) -> Objective:
    """If there is no way to the objective, a square that can be used may open one."""
    ground = ground_from(view.board, [each.at for each in view.friends])
    if objective.goal == "defeat" or squares_for(view, objective) & ground:
        return objective
    levers = (objective._replace(goal="use", terms=terms) for terms in view.switches)
    return next((each for each in levers if squares_for(view, each) & ground), objective)


def squares_for(view: View, objective: Objective) -> Mask:
    """Where a unit must stand to work toward an objective."""
    board = view.board
    grid = view.board.grid
    area = objective.terms.area
    if objective.goal == "rescue":
        captives = (
            it.at
            for it in view.members(objective.terms.who)
            if can_be_freed(it) and not (it.led and it.keeper == objective.side)
        )
        return next_to(board, grid.mask(captives))
    if objective.goal == "get-out":
        to_fetch = set(_still_to_bring(view, objective)).difference(held_by(view, objective.side))
        if to_fetch:
            return next_to(board, grid.mask(to_fetch))
    if objective.goal == "destroy":
        return next_to(board, intact(view, area))
    squares = view.field.squares_of(area)
    return next_to(board, squares) if objective.goal == "use" else squares & board.walkable


@lru_cache(maxsize=32)
def next_to(board: Board, things: Mask) -> Mask:
    grid = board.grid
    near = grid.squares(grid.around(things) & grid.everywhere & board.passable)
    return grid.mask(
        at
        for at in near
        if any(sees(board, at, thing) for thing in grid.squares(things & grid.within(at, 5)))
    )


def work_at_hand(view: View) -> Ability | None:
    """What the deciding unit can do for its side's objectives without moving."""
    if not view.objectives:
        return None
    me = view.me
    objective = next_objective(view, view.side)
    if job := next((each for each in _jobs_at_hand(view) if not refusal(view, each)), None):
        return job
    if objective and escapes(view, me) and _time_to_leave(view, objective):
        return None if refusal(view, Leave()) else Leave()
    wanted = 0
    for each in [*view.open_objectives(view.side), *filter(None, [objective])]:
        if each.goal in ("use", "destroy"):
            wanted |= view.field.squares_of(each.terms.area)
    uses = (Use(at) for at in usable(view, me) if view.board.grid.has(wanted, at)) if wanted else ()
    return next((use for use in uses if not refusal(view, use)), None)


def _jobs_at_hand(view: View) -> Iterator[Ability]:
    me = view.me
    yield from Seize.offers(view, me)
    yield from TakeLoot.offers(view, me)
    yield from (each for each in Lead.offers(view, me) if not view.units[each.target].led)
    yield from Work.offers(view, me)


def _time_to_leave(view: View, objective: Objective) -> bool:
    """Until the loot and the captives are out, only those who bring them leave."""
    if way_out_for(view, view.me):
        return objective.goal == "get-out" or len(view.fighting(view.side)) > 1
    return objective.goal == "get-out" and not _still_to_bring(view, objective)
