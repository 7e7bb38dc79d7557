"""Which objective a side should see to next, where that is done, and by what action."""

from functools import lru_cache

from skirmish.board.board import Board
from skirmish.board.regions import ground_from
from skirmish.board.sight import sees
from skirmish.board.squares import Mask
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.use import Use, usable
from skirmish.rules.check.exits import escapes
from skirmish.rules.check.objectives import can_be_freed, intact
from skirmish.rules.choices import refusal
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.units import Side, Unit
from skirmish.rules.model.view import View


def required(view: View, side: Side) -> list[Objective]:
    return [each for each in view.open_objectives(side) if not each.optional]


def must_spare(view: View, enemy: Unit) -> bool:
    """Whether the side's mission needs this enemy alive, as it may a spy or a future friend."""
    ours = (it for it in view.objectives if it.side == view.side and it.status == "open")
    return any(
        enemy.id in each.terms.who.units and each.goal != "defeat" and not each.optional
        for each in ours
    )


def next_objective(view: View, side: Side) -> Objective | None:
    """The first objective that a side must go and do something about. Getting out comes last."""
    objectives = (
        it for it in required(view, side) if it.goal not in ("protect", "survive", "story")
    )
    objective = min(objectives, key=lambda objective: objective.goal == "get-out", default=None)
    return (
        _lever(view, objective) if objective and view.switches and side == view.side else objective
    )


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
        captives = (it.at for it in view.members(objective.terms.who) if can_be_freed(it))
        return _next_to(board, grid.mask(captives))
    if objective.goal == "destroy":
        return _next_to(board, intact(view, area))
    squares = view.field.squares_of(area)
    return _next_to(board, squares) if objective.goal == "use" else squares & board.walkable


@lru_cache(maxsize=32)
def _next_to(board: Board, things: Mask) -> Mask:
    grid = board.grid
    near = grid.squares(grid.around(things) & grid.everywhere & board.passable)
    return grid.mask(
        at
        for at in near
        if any(sees(board, at, thing) for thing in grid.squares(things & grid.within(at, 5)))
    )


def work_at_hand(view: View) -> Use | Leave | None:
    """What the deciding unit can do for its side's objectives without moving."""
    if not view.objectives:
        return None
    me = view.me
    objective = next_objective(view, view.side)
    if objective and objective.goal == "get-out" and escapes(view, me):
        return Leave()
    wanted = 0
    for each in [*view.open_objectives(view.side), *filter(None, [objective])]:
        if each.goal in ("use", "destroy"):
            wanted |= view.field.squares_of(each.terms.area)
    uses = (Use(at) for at in usable(view, me) if view.board.grid.has(wanted, at)) if wanted else ()
    return next((use for use in uses if not refusal(view, use)), None)
