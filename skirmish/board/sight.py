"""Sight between two squares: the straight line from center to center."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from skirmish.board.board import Board
from skirmish.board.squares import Mask, Square, bits_from, feet, sign


def sees(board: Board, a: Square, b: Square) -> bool:
    """Whether units on two squares see each other, smoke and the map's sight limit included."""
    if board.sight_feet is not None and feet(a, b) > board.sight_feet:
        return False
    if board.smoke and feet(a, b) > 5:
        smoke = board.smoke
        grid = board.grid
        in_smoke = grid.has(smoke, a) or grid.has(smoke, b)
        return not in_smoke and _clear(board.opaque | smoke, board.stride, a, b)
    return _clear(board.opaque, board.stride, a, b)


def exposed(board: Board, a: Square, b: Square) -> bool:
    """Whether nothing solid lies between two squares. Smoke and darkness don't stop a blast."""
    return _clear(board.opaque, board.stride, a, b)


def line(a: Square, b: Square) -> list[Square]:
    """The squares whose inside the line passes through, from a to b, both included."""
    x, y = a
    sx = sign(b[0] - a[0])
    sy = sign(b[1] - a[1])
    return [
        (x + sx * column, y + sy * row)
        for row, first, last, _ in _spans(abs(b[0] - x), abs(b[1] - y))
        for column in range(first, last + 1)
    ]


def obstacle(board: Board, a: Square, b: Square) -> Square | None:
    """The first square on the way from a to b that hides b, if any does."""
    if sees(board, a, b):
        return None
    blockers = board.opaque | board.smoke
    grid = board.grid
    squares = line(a, b)
    for (x, y), after in pairwise(squares):
        flanks = (after[0], y), (x, after[1])
        if (x, y) not in flanks and all(grid.has(blockers, flank) for flank in flanks):
            return flanks[0]
        if grid.has(blockers, after):
            return after
    if grid.has(board.smoke, a):
        return a
    return next(square for square in squares if feet(a, square) > (board.sight_feet or 0))


def _clear(blockers: Mask, stride: int, a: Square, b: Square) -> bool:
    """Lay the line's stencil over the blockers, with one shift and one AND."""
    if a[1] > b[1]:
        a, b = b, a
    ax, ay = a
    bx, by = b
    between, corners = _stencil(stride, bx - ax, by - ay)
    nearby = blockers >> (ay * stride + (ax if ax < bx else bx))
    if nearby & between:
        return False
    # `corners` marks the upper square beside each corner. The lower is a diagonal step away.
    return not (corners and corners & nearby & (nearby >> (stride - sign(bx - ax))))


@lru_cache(maxsize=20_000)
def _stencil(stride: int, dx: int, dy: int) -> tuple[Mask, Mask]:
    """The squares between a downward line's ends, and the corner points that it passes through.

    Both are counted from the top left of the box that holds the line.
    """
    width = abs(dx)
    between = 0
    corners = 0
    for row, first, last, at_corner in _spans(width, dy):
        if dx >= 0:
            left = first
            flank = last + 1
        else:
            left = width - last
            flank = left - 1
        between |= bits_from(left, left + last - first) << (row * stride)
        if at_corner:
            corners |= 1 << (row * stride + flank)
    ends = (1 << max(-dx, 0)) | (1 << (dy * stride + max(dx, 0)))
    return between & ~ends, corners


def _spans(dx: int, dy: int) -> Iterator[tuple[int, int, int, bool]]:
    """Each row of the line to (dx, dy), its first and last column, and if it leaves by a corner."""
    first = 0
    for row in range(dy):
        column, rest = divmod(dx * (2 * row + 1) + dy, 2 * dy)
        by_corner = rest == 0
        last = column - 1 if by_corner else column
        yield row, first, last, by_corner
        first = column
    yield dy, first, dx, False
