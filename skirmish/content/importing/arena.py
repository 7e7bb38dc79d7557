"""From bare ground to a place to fight in: start squares, and something to fight for."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

from skirmish.board.board import Board, board_of
from skirmish.board.paths import rings, route, step_cost, walk_feet
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import BLUE_START, MARKED, OPEN, RED_START, WALL
from skirmish.content.importing.areas import Area, areas
from skirmish.content.problems import BadFile, Problem

START_SQUARES, MARKED_SQUARES = 6, 4
LONGEST_APPROACH = 60
"""Half-steps from a start to the marked squares: five turns' walk."""
LEAST_FLOOR = 12


class Ground(NamedTuple):
    rows: tuple[str, ...]
    notes: list[str]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def make_arena(ground: Ground, path: Path) -> Ground:
    board, notes = board_of(ground.rows), list(ground.notes)
    main, *others = areas(ground.rows) or [Area([], 0)]
    if main.size - main.doors < LEAST_FLOOR:
        cause = f"has no room for a battle, which needs {LEAST_FLOOR} squares of connected floor."
        raise BadFile(path, Problem("", cause))
    if solid := [at for area in others if not area.doors for at in area.squares()]:
        board = board.redrawn(solid, WALL)
        notes.append(f"Filled in as solid: {counted(len(solid), 'square')} with no way in.")
    if apart := sum(1 for area in others if area.doors):
        notes.append(f"Kept, though the file gives no way there: {counted(apart, 'other part')}.")
    board = _place_sides(board, board.grid.mask(main.squares()))
    walk = route(board, _first(board, BLUE_START), board.drawn_with(RED_START))
    assert walk
    notes.append(
        f"Added start squares {walk_feet(walk.cost)}' apart on foot, and squares to hold between."
    )
    return Ground(board.rows, notes)


def _place_sides(board: Board, area: Mask) -> Board:
    """The sides start along the longest walk, equally far from a roomy place near its middle."""
    grid = board.grid
    one_end = _farthest(board, next(grid.squares(area)))
    walk = route(board, one_end, grid.bit(_farthest(board, one_end)))
    assert walk
    costs, here, cost = {one_end: 0}, one_end, 0
    for square in walk.squares:
        cost += step_cost(board, here, square) or 0
        costs[here := square] = cost

    def along(cost: float) -> Square:
        return min(costs, key=lambda square: abs(costs[square] - cost))

    def appeal(square: Square) -> tuple[int, float]:
        return (grid.within(square, 10) & area).bit_count(), -abs(costs[square] - cost / 2)

    central = [square for square in costs if cost / 3 <= costs[square] <= 2 * cost / 3]
    middle = costs[max(central or [along(cost / 2)], key=appeal)]
    approach = min(LONGEST_APPROACH, middle, cost - middle)
    share = (area & board.drawn_with(OPEN)).bit_count() // 6
    for glyph, center, most in (
        (BLUE_START, along(middle - approach), START_SQUARES),
        (RED_START, along(middle + approach), START_SQUARES),
        (MARKED, along(middle), MARKED_SQUARES),
    ):
        free = board.drawn_with(OPEN)
        nearest = (
            at for _, ring in rings(board, grid.bit(center)) for at in grid.squares(ring & free)
        )
        board = board.redrawn(list(islice(nearest, min(most, share))), glyph)
    return board


def _farthest(board: Board, start: Square) -> Square:
    *_, (_, last) = rings(board, board.grid.bit(start))
    return next(board.grid.squares(last))


def _first(board: Board, glyph: str) -> Square:
    return next(board.grid.squares(board.drawn_with(glyph)))
