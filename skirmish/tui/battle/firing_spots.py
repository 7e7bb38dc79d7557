"""Where an enemy could walk to, to attack a square. This is only geometry, and knows no odds."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.board.board import Board
from skirmish.board.field_of_view import field_of_view
from skirmish.board.paths import reach
from skirmish.board.squares import Grid, Mask, Square, feet
from skirmish.board.terrain import Cover

_NEIGHBORS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Walk(NamedTuple):
    """All the walks from one square. Units are no obstacle, since they may have moved by then."""

    board: Board
    start: Square
    budget: int

    @property
    def costs(self) -> dict[Square, int]:
        return _reach(self)[0]

    @property
    def squares(self) -> Mask:
        return _reach(self)[1]


class Spots(NamedTuple):
    """Squares from which an attack on one square has the same odds."""

    edge: int
    """The feet at which their range ends."""
    shelter: Cover
    squares: Mask


@lru_cache(maxsize=256)
def _reach(walk: Walk) -> tuple[dict[Square, int], Mask]:
    costs = reach(walk.board, walk.start, walk.budget)
    return costs, walk.board.grid.mask(costs)


def firing_spots(
    walk: Walk, target: Square, edges: tuple[int, ...], barred: Mask = 0
) -> list[Spots]:
    """For each range, the ends of the walk that see the target and leave it the least cover."""
    board = walk.board
    left = walk.squares & _seen_from(board, target) & ~board.grid.bit(walk.start) & ~barred
    nearest = feet(walk.start, target) - walk.budget * 5 // 2 - 5
    found = []
    for edge in edges:
        if not left:
            break
        if edge >= nearest and (ring := left & _within(board.grid, target, edge)):
            left ^= ring
            found.append(_least_covered(board, target, edge, ring))
    return found


def _least_covered(board: Board, target: Square, edge: int, ring: Mask) -> Spots:
    any_cover, heavy = shielded_from(board, target)
    if clear := ring & ~any_cover:
        return Spots(edge, Cover.NONE, clear)
    if light := ring & ~heavy:
        return Spots(edge, Cover.LIGHT, light)
    return Spots(edge, Cover.HEAVY, ring)


@lru_cache(maxsize=2048)
def _seen_from(board: Board, target: Square) -> Mask:
    return field_of_view(board, target) & ~board.grid.bit(target)


@lru_cache(maxsize=4096)
def _within(grid: Grid, center: Square, distance: int) -> Mask:
    return grid.within(center, distance)


@lru_cache(maxsize=2048)
def shielded_from(board: Board, target: Square) -> tuple[Mask, Mask]:
    """The shooters' squares against which `cover` gives the target any cover, and heavy cover."""
    grid = board.grid
    x, y = target
    any_cover = 0
    heavy = 0
    for dx, dy in _NEIGHBORS:
        if grid.holds((x + dx, y + dy)) and (kind := board.terrain((x + dx, y + dy)).cover):
            behind = _behind(grid, target, dx, dy) & ~_within(grid, target, 5)
            any_cover |= behind
            if kind is Cover.HEAVY:
                heavy |= behind
    return any_cover, heavy


def _behind(grid: Grid, target: Square, dx: int, dy: int) -> Mask:
    """The quarter of the map that lies beyond one of the target's neighbors."""
    x, y = target
    width, height = grid
    mask = 0
    for row in range(height):
        tall = abs(row - y)
        if dy and (row - y) * dy <= 0:
            continue
        gap = 1 if dy else max(1, tall)
        first, last = {-1: (0, x - gap), 0: (x - tall, x + tall), 1: (x + gap, width - 1)}[dx]
        first = max(first, 0)
        last = min(last, width - 1)
        if first <= last:
            mask |= ((1 << last - first + 1) - 1) << row * grid.stride + first
    return mask
