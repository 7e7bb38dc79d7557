"""Adding start squares and marked squares to an imported grid."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from skirmish.board.board import Board, board_of
from skirmish.board.paths import rings, route, step_cost, walk_feet
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import BLUE_START, MARKED, OPEN, RED_START
from skirmish.content.importing.areas import DOORS, LEAST_FLOOR, FloorArea, areas, within_cost
from skirmish.content.importing.floor_plan import Frame
from skirmish.content.importing.unreachable_floor import Patch, patches_note
from skirmish.content.problems import BadFile, Problem

START_SQUARES = 6
MARKED_SQUARES = 4
SHORTEST_APPROACH = 48
LONGEST_APPROACH = 60
"""The half-steps from a start to the marked squares, where the map is long enough to choose."""
_BATTLE_RADIUS = LONGEST_APPROACH + 20
_ROOM_RADIUS = 10
"""A place is as roomy as the floor within this distance of it."""
_FLOOR_FOR_EACH = 6
"""On a small map, each start and the marks take at most one square in this many."""


@dataclass(frozen=True)
class ImportedGrid:
    rows: tuple[str, ...]
    picture: Frame
    """Starts and marks go inside this, and not on its edge."""
    notes: list[str]
    keys: dict[str, object] = field(default_factory=dict)
    """Any other keys for the map's file."""
    comments: list[str] = field(default_factory=list)
    """Lines for the top of the file, below the notes."""
    entrance: Square | None = None
    """Where blue should start, if the export says."""


def add_starts_and_marks(ground: ImportedGrid, path: Path) -> tuple[tuple[str, ...], list[str]]:
    """The finished rows, and all the notes."""
    board = board_of(ground.rows)
    main, *others = areas(ground.rows, ground.picture) or [FloorArea([], 0)]
    shown = list(main.within(ground.picture.inside).squares())
    if sum(board.glyph(at) == OPEN for at in shown) < LEAST_FLOOR:
        cause = f"has no room for a battle, which needs {LEAST_FLOOR} squares of connected floor."
        raise BadFile(path, Problem("", cause))
    apart = patches_note("Kept, though the sides can't walk there", list(map(Patch.of, others)))
    in_picture = board.grid.mask(shown)
    if ground.entrance and ground.entrance in shown:
        area = in_picture
        costs = _walk_from(board, ground.entrance, area, in_picture)
        farthest = min(LONGEST_APPROACH, max(costs.values()) / 2)
        stretch = farthest / 2, farthest
    else:
        area = _battle_area(board, shown)
        one_end = _farthest(board, next(board.grid.squares(area)), area, in_picture)
        costs = _walk_from(board, one_end, area, in_picture)
        stretch = SHORTEST_APPROACH, max(costs.values()) - SHORTEST_APPROACH
    middle = _roomy_middle(board, costs, stretch, area & in_picture)
    board = _place_sides(board, costs, middle, area, in_picture)
    walk = route(board, _first(board, BLUE_START), board.drawn_with(RED_START))
    assert walk
    added = (
        f"Added start squares {walk_feet(walk.cost)}' apart on foot, and squares to hold between."
    )
    return board.rows, [*ground.notes, *apart, added]


def _battle_area(board: Board, area: list[Square]) -> Mask:
    """The part of a large map that one battle needs, centered on its doors."""
    doors = [at for at in area if board.glyph(at) in DOORS]
    landmarks = doors or area
    mean = sum(complex(*at) for at in landmarks) / len(landmarks)
    center = min(area, key=lambda at: abs(complex(*at) - mean))
    return within_cost(board, board.grid.bit(center), _BATTLE_RADIUS)


def _roomy_middle(
    board: Board, costs: dict[Square, int], stretch: tuple[float, float], floor: Mask
) -> int:
    """How far along a walk the marks should be: in a roomy place on a stretch of it."""
    length = max(costs.values())

    def roomy_then_central(square: Square) -> tuple[int, float]:
        room = board.grid.within(square, _ROOM_RADIUS) & floor
        return room.bit_count(), -abs(costs[square] - length / 2)

    central = [at for at, cost in costs.items() if stretch[0] <= cost <= stretch[1]]
    return costs[max(central or [_square_at(costs, length / 2)], key=roomy_then_central)]


def _square_at(costs: dict[Square, int], cost: float) -> Square:
    return min(costs, key=lambda square: abs(costs[square] - cost))


def _place_sides(
    board: Board, costs: dict[Square, int], middle: int, area: Mask, shown: Mask
) -> Board:
    """The sides start along a walk, equally far from the marks at its `middle`."""
    approach = min(LONGEST_APPROACH, middle, max(costs.values()) - middle)
    floor = area & shown & board.drawn_with(OPEN)
    share = max(1, floor.bit_count() // _FLOOR_FOR_EACH)
    for glyph, center, most in (
        (BLUE_START, _square_at(costs, middle - approach), START_SQUARES),
        (RED_START, _square_at(costs, middle + approach), START_SQUARES),
        (MARKED, _square_at(costs, middle), MARKED_SQUARES),
    ):
        nearest = _nearest_first(board, center, board.drawn_with(OPEN) & shown)
        board = board.redrawn(list(islice(nearest, min(most, share))), glyph)
    return board


def _walk_from(board: Board, one_end: Square, area: Mask, shown: Mask) -> dict[Square, int]:
    """Each square of the walk to the far end of the area, with the cost to get there."""
    other_end = _farthest(board, one_end, area, shown)
    walk = route(board, one_end, board.grid.bit(other_end), ~area)
    assert walk
    costs = {one_end: 0}
    here = one_end
    for square in walk.squares:
        costs[square] = costs[here] + (step_cost(board, here, square) or 0)
        here = square
    return costs


def _nearest_first(board: Board, center: Square, among: Mask) -> Iterator[Square]:
    for _, ring in rings(board, board.grid.bit(center)):
        yield from board.grid.squares(ring & among)


def _farthest(board: Board, start: Square, area: Mask, shown: Mask) -> Square:
    last = 0
    for _, ring in rings(board, board.grid.bit(start), ~area):
        if ring & shown:
            last = ring & shown
    return next(board.grid.squares(last))


def _first(board: Board, glyph: str) -> Square:
    return next(board.grid.squares(board.drawn_with(glyph)))
