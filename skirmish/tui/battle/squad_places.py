"""The ground of a squad move: where to head for, each unit's place there, and its next bound."""

from collections.abc import Iterable

from skirmish.board.board import Board
from skirmish.board.cover import cover
from skirmish.board.paths import half_steps_in, reach, rings, route
from skirmish.board.regions import ground_from
from skirmish.board.squares import Mask, Square, feet, touch
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle.cover_squares import threats

_SPREAD_FEET = 20
"""How far from the chosen square a unit may stand, to have cover."""
_LEAST_GAIN = 4
"""Cover is worth a short bound, but not one that gains fewer half-steps than this."""


def squad(view: View) -> list[Unit]:
    """The units that can be given orders."""
    return [unit for unit in view.fighting(view.side) if not unit.unaware]


def likely_goals(view: View) -> list[Square]:
    """Where the squad may want to go, the likeliest first: its objective, and then the enemy."""
    grid = view.board.grid
    known = [*view.enemies, *(marker.unit for marker in view.markers.values())]
    areas = [
        _objective_squares(view),
        grid.mask(enemy.at for enemy in known),
        grid.mask(noise.at for noise in view.noises),
        view.field.starts[OTHER[view.side]],
        grid.bit((grid.width // 2, grid.height // 2)),
    ]
    goals = []
    for area in areas:
        way = route(view.board, view.me.at, area) if area else None
        if way and way.squares and not _is_there(view, way.squares[-1]):
            goals.append(way.squares[-1])
    return list(dict.fromkeys(goals))


def _is_there(view: View, goal: Square) -> bool:
    return all(feet(unit.at, goal) <= _SPREAD_FEET for unit in squad(view))


def _objective_squares(view: View) -> Mask:
    from skirmish.ai.objectives import next_objective, squares_for

    objective = next_objective(view, view.side)
    if objective is None or objective.goal == "defeat":
        return 0
    return squares_for(view, objective)


def _takes_one_unit(view: View) -> bool:
    """Whether one unit on the objective will do, so that the rest may take cover round it."""
    from skirmish.ai.objectives import next_objective

    objective = next_objective(view, view.side)
    return objective is not None and objective.goal not in ("reach", "get-out")


def places_at(view: View, goal: Square) -> dict[int, Square]:
    """A square near the goal for each unit that can get there, by the unit's id."""
    board = view.board
    center = _nearest_ground(view, goal)
    if center is None:
        return {}
    ground = ground_from(board, [center])
    units = [unit for unit in squad(view) if board.grid.has(ground, unit.at) and _walk(view, unit)]
    free = _best_squares(view, center, units)
    places = {unit.id: unit.at for unit in units if unit.at in free}
    free = [at for at in free if at not in places.values()]
    for unit in sorted(units, key=lambda unit: -feet(unit.at, center)):
        if free and unit.id not in places:
            places[unit.id] = nearest(free, unit.at)
            free.remove(places[unit.id])
    return places


def nearest(squares: Iterable[Square], to: Square) -> Square:
    return min(squares, key=lambda at: feet(at, to))


def _nearest_ground(view: View, goal: Square) -> Square | None:
    """The player may point at a wall or a pond, and mean the ground beside it."""
    grid = view.board.grid
    near = grid.within(goal, 10) & ground_from(view.board, [unit.at for unit in squad(view)])
    return nearest(grid.squares(near), goal) if near else None


def _best_squares(view: View, center: Square, units: list[Unit]) -> list[Square]:
    """One for each unit: on the objective if that was meant, in cover, apart, and close by."""
    board = view.board
    taken = [unit.at for unit in view.everyone() if unit not in units]
    spread = max(_SPREAD_FEET, 5 * len(units) // 2)
    costs = reach(board, center, half_steps_in(spread))
    if len(costs) < 2 * len(units):  # A passage, where the squad must stand in file.
        costs = reach(board, center, half_steps_in(10 * len(units)))
    free = [at for at in costs if at not in taken and not _is_door(board, at)]
    objective = _objective_squares(view)
    if not board.grid.has(objective, center):
        objective = 0
    one_is_enough = _takes_one_unit(view)
    covered = covered_among(view, free)
    chosen: list[Square] = []

    def rank(at: Square) -> tuple[bool, bool, bool, int]:
        crowded = any(touch(at, other) for other in chosen)
        return not board.grid.has(objective, at), at not in covered, crowded, costs[at]

    while free and len(chosen) < len(units):
        chosen.append(min(free, key=rank))
        free.remove(chosen[-1])
        if one_is_enough:
            objective = 0
    return chosen


def covered_among(view: View, squares: Iterable[Square]) -> set[Square]:
    """The squares that have cover from the nearest place where an enemy is likely to be."""
    likely = threats(view)
    return {at for at in squares if likely and cover(view.board, at, nearest(likely, at))}


def _is_door(board: Board, square: Square) -> bool:
    return board.glyph(square) in (CLOSED_DOOR, OPEN_DOOR)


def _walk(view: View, unit: Unit) -> int:
    """The half-steps of a bound. It is never a run, so a d20 unit keeps its action."""
    if unit.id != view.actor:
        unit = unit._replace(walked=0)
    return RULESETS[view.rules].pace(unit).walk


def next_bound(view: View, unit: Unit, place: Square, taken: set[Square]) -> Square | None:
    """Where one walk toward its place should leave a unit. None if it can get no nearer."""
    board = view.board
    free = [at for at in reach(board, unit.at, _walk(view, unit)) if at not in taken]
    left = _nearer_squares(board, unit.at, place, board.grid.mask(free))
    here = left.pop(unit.at, 0)
    if place in left:
        return place
    covered = covered_among(view, left)

    def rank(at: Square) -> tuple[bool, bool, int]:
        worth_it = at in covered and here - left[at] >= _LEAST_GAIN
        return _is_door(board, at), not worth_it, left[at]

    return min(left, key=rank, default=None)


def _nearer_squares(board: Board, start: Square, place: Square, among: Mask) -> dict[Square, int]:
    """The half-steps to a place from the start, and from those squares that are nearer to it."""
    left: dict[Square, int] = {}
    for cost, ring in rings(board, board.grid.bit(place)):
        if board.grid.has(ring, start):
            return left | {start: cost}
        left.update(dict.fromkeys(board.grid.squares(ring & among), cost))
    return {}


def half_steps_between(board: Board, start: Square, place: Square) -> int:
    """The length of the walk, or 0 if there is no way."""
    return _nearer_squares(board, start, place, 0).get(start, 0)
