"""Adding start squares and marked squares to an imported grid."""

from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

from skirmish.board.board import Board, board_of
from skirmish.board.paths import rings, route, step_cost, walk_feet
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import BLUE_START, MARKED, OPEN, RED_START
from skirmish.content.importing.areas import DOORS, LEAST_FLOOR, FloorArea, areas
from skirmish.content.importing.floor_plan import Frame
from skirmish.content.importing.parts import Patch, located
from skirmish.content.problems import BadFile, Problem

START_SQUARES = 6
MARKED_SQUARES = 4
SHORTEST_APPROACH, LONGEST_APPROACH = 48, 60
"""Half-steps from a start to the marked squares, where the map is long enough to choose."""
_BATTLE_RADIUS = LONGEST_APPROACH + 20


class ImportedGrid(NamedTuple):
    rows: tuple[str, ...]
    picture: Frame
    """Starts and marks go inside this, and not on its edge."""
    notes: list[str]


def add_starts_and_marks(ground: ImportedGrid, path: Path) -> tuple[tuple[str, ...], list[str]]:
    """The finished rows, and all the notes."""
    board = board_of(ground.rows)
    main, *others = areas(ground.rows, ground.picture) or [FloorArea([], 0)]
    shown = list(main.within(ground.picture.inside).squares())
    if sum(board.glyph(at) == OPEN for at in shown) < LEAST_FLOOR:
        cause = f"has no room for a battle, which needs {LEAST_FLOOR} squares of connected floor."
        raise BadFile(path, Problem("", cause))
    apart = located("Kept, though the sides can't walk there", list(map(Patch.of, others)))
    board = _place_sides(board, _battle_area(board, shown), sum(map(board.grid.bit, shown)))
    walk = route(board, _first(board, BLUE_START), board.drawn_with(RED_START))
    assert walk
    added = (
        f"Added start squares {walk_feet(walk.cost)}' apart on foot, and squares to hold between."
    )
    return board.rows, [*ground.notes, *apart, added]


def _battle_area(board: Board, area: list[Square]) -> Mask:
    """The part of a large map that one battle needs, centered on its doors."""
    sights = [at for at in area if board.glyph(at) in DOORS] or area
    mean = sum(complex(*at) for at in sights) / len(sights)
    center = min(area, key=lambda at: abs(complex(*at) - mean))
    reached = rings(board, board.grid.bit(center))
    return sum(ring for _, ring in takewhile(lambda each: each[0] <= _BATTLE_RADIUS, reached))


def _place_sides(board: Board, area: Mask, shown: Mask) -> Board:
    """The sides start along the longest walk, equally far from a roomy place near its middle."""
    grid = board.grid
    one_end = _farthest(board, next(grid.squares(area)), area, shown)
    walk = route(board, one_end, grid.bit(_farthest(board, one_end, area, shown)), ~area)
    assert walk
    costs = {one_end: 0}
    here = one_end
    cost = 0
    for square in walk.squares:
        cost += step_cost(board, here, square) or 0
        costs[here := square] = cost

    def along(cost: float) -> Square:
        return min(costs, key=lambda square: abs(costs[square] - cost))

    def appeal(square: Square) -> tuple[int, float]:
        return (grid.within(square, 10) & area & shown).bit_count(), -abs(costs[square] - cost / 2)

    central = [at for at in costs if min(costs[at], cost - costs[at]) >= SHORTEST_APPROACH]
    middle = costs[max(central or [along(cost / 2)], key=appeal)]
    approach = min(LONGEST_APPROACH, middle, cost - middle)
    share = max(1, (area & shown & board.drawn_with(OPEN)).bit_count() // 6)
    for glyph, center, most in (
        (BLUE_START, along(middle - approach), START_SQUARES),
        (RED_START, along(middle + approach), START_SQUARES),
        (MARKED, along(middle), MARKED_SQUARES),
    ):
        free = board.drawn_with(OPEN) & shown
        nearest = (
            at for _, ring in rings(board, grid.bit(center)) for at in grid.squares(ring & free)
        )
        board = board.redrawn(list(islice(nearest, min(most, share))), glyph)
    return board


def _farthest(board: Board, start: Square, area: Mask, shown: Mask) -> Square:
    reached = (ring & shown for _, ring in rings(board, board.grid.bit(start), ~area))
    *_, last = filter(None, reached)
    return next(board.grid.squares(last))


def _first(board: Board, glyph: str) -> Square:
    return next(board.grid.squares(board.drawn_with(glyph)))
