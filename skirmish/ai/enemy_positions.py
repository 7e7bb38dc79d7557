"""Where an enemy may be, and where it may go next."""

from functools import lru_cache
from itertools import islice

from skirmish.ai.lines_of_fire import LinesOfFire, lines_from
from skirmish.ai.time_in_beats import beats_in, beats_per_walk
from skirmish.board.board import Board
from skirmish.board.paths import rings, route
from skirmish.board.squares import DIRECTIONS, Mask, Square, feet
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.model.view import View

MOST_POSITIONS = 10
_BLOCK = 3
_SEARCH_HALF_STEPS = 26
"""How far from an enemy's last known square the AI looks for its hiding place."""
_SQUARES_PER_WALK = 5


def known_enemies(view: View) -> list[Unit]:
    """Those still fighting that are in sight, and the others as they were last seen."""
    known = *view.enemies, *(marker.unit for marker in view.markers.values())
    return [enemy for enemy in known if not enemy.fleeing]


def hiding_place(board: Board, last_seen: Square, watched: Mask) -> Square | None:
    """The square nearest to where an enemy was seen that is not now seen to be empty."""
    for cost, ring in rings(board, board.grid.bit(last_seen)):
        if cost > _SEARCH_HALF_STEPS:
            break
        if unseen := ring & ~watched & board.walkable:
            return next(board.grid.squares(unseen))
    return None


def likely_approach(view: View, watched: Mask) -> Square | None:
    """How far an enemy could have come unseen, by the shortest way from its start."""
    field = view.field
    way = _shortest_way(field.board, field.starts[OTHER[view.side]], field.starts[view.side])
    walks = beats_in(view, view.time) / beats_per_walk(view) - 0.5
    reached = None
    for at in way[: 1 + max(0, int(walks * _SQUARES_PER_WALK))]:
        if view.board.grid.has(watched, at):
            break
        reached = at
    return reached


@lru_cache(maxsize=16)
def _shortest_way(board: Board, start: Mask, goal: Mask) -> tuple[Square, ...]:
    first = next(board.grid.squares(start))
    way = route(board, first, goal)
    return (first, *way.squares) if way else (first,)


def positions_within(view: View, origin: Square, half_steps: int) -> list[LinesOfFire]:
    """Lines of fire from a sample of the squares that an enemy can reach, the nearest first.

    The sample is fixed, and the doors are taken as open, so the lines serve for a whole battle.
    """
    board, sample = _sample_squares(view.field.board)
    here = view.me.at
    positions = _in_reach(view.board, origin, half_steps, sample)
    return [
        lines_from(board, at)
        for at in sorted(positions, key=lambda at: feet(at, here))[:MOST_POSITIONS]
    ]


@lru_cache(maxsize=256)
def _in_reach(board: Board, origin: Square, half_steps: int, sample: Mask) -> list[Square]:
    reached = 0
    for cost, ring in rings(board, board.grid.bit(origin)):
        if cost > half_steps:
            break
        reached |= ring
    return list(board.grid.squares(reached & sample))


@lru_cache(maxsize=16)
def _sample_squares(board: Board) -> tuple[Board, Mask]:
    """The board with its doors open, and a sample: each door and one square of each block."""
    grid = board.grid
    doors = board.drawn_with(CLOSED_DOOR + OPEN_DOOR)
    sample = doors
    for y in range(1, grid.height + 1, _BLOCK):
        for x in range(1, grid.width + 1, _BLOCK):
            block = ((x + dx, y + dy) for dx, dy in ((0, 0), *DIRECTIONS))
            free = (at for at in block if grid.holds(at) and board.terrain(at).enter != "no")
            sample |= grid.mask(islice(free, 1))
    return board.redrawn(grid.squares(doors), OPEN_DOOR), sample
