"""Everything that one square sees, found in one sweep. It agrees with `sight.sees` exactly.

The sweep goes away from the eye a row at a time, and carries beams of light that the walls in each
row cut into narrower ones. Each row is a number with one bit for each column.
"""

from functools import lru_cache
from math import ceil, floor

from skirmish.board.board import Board
from skirmish.board.squares import Mask, Square, bits_from

Beam = tuple[float, float]
"""The least and greatest slope, in columns per row, of a bundle of unblocked lines."""

# Slopes are fractions of small whole numbers, so those that differ do so by far more than this.
_NUDGE = 1e-7
_ROUNDING = 1e-9


@lru_cache(maxsize=4096)
def field_of_view(board: Board, eye: Square) -> Mask:
    grid = board.grid
    field = _sweep(board, board.opaque, eye)
    if board.smoke:
        beyond = 0 if grid.has(board.smoke, eye) else _sweep(board, board.opaque | board.smoke, eye)
        field &= grid.within(eye, 5) | beyond & ~board.smoke
    return field if board.sight_feet is None else field & grid.within(eye, board.sight_feet)


def _sweep(board: Board, blockers: Mask, eye: Square) -> Mask:
    x, y = eye
    width, height = board.grid
    stride = board.stride
    rows = _rows(blockers, stride, height)
    own = rows[y] & ~(1 << x)
    # The nearest walls on each side in the eye's own row.
    left = (own & bits_from(0, x - 1)).bit_length() - 1
    right = x + _lowest((own | 1 << width) >> x)
    field = bits_from(max(left, 0), min(right, width - 1)) << y * stride
    for way in range(y + 1, height), range(y - 1, -1, -1):
        beams: list[Beam] = [(2 * (left - x) + 1, 2 * (right - x) - 1)]
        before = own
        for depth, row in enumerate(way, 1):
            lit, beams = _cross(beams, rows[row], before, x, depth, width)
            field |= lit << row * stride
            before = rows[row]
            if not beams:
                break
    return field


def _cross(
    beams: list[Beam], walls: int, before: int, x: int, depth: int, width: int
) -> tuple[int, list[Beam]]:
    """Carry beams across one row: the columns that they light, and the beams that go on."""
    lit = 0
    onward = []
    near = depth - 0.5
    far = depth + 0.5
    for low, high in beams:
        first = max(0, x + ceil(low * (far if low < 0 else near) - 0.5 - _ROUNDING))
        last = min(width - 1, x + floor(high * (far if high > 0 else near) + 0.5 + _ROUNDING))
        if first > last:
            continue
        centers = bits_from(
            max(0, x + ceil(low * depth - _ROUNDING)),
            min(width - 1, x + floor(high * depth + _ROUNDING)),
        )
        ahead = walls & bits_from(first, last)
        while ahead:
            start = _lowest(ahead)
            ahead += 1 << start  # The carry clears this run of walls and lands just past it.
            end = _lowest(ahead) - 1
            ahead &= ahead - 1
            shadow = _shadow(start, end, before, x, depth)
            centers &= ~_hidden_in_row(start - x, end - x, shadow, x, depth)
            if low <= shadow[0]:
                onward.append((low, min(high, shadow[0])))
            low = max(low, shadow[1])
        if low <= high:
            onward.append((low, high))
        lit |= centers
    # An exactly diagonal line can't pass between two walls that meet at a corner.
    right_diagonal = 1 << (x + depth)
    left_diagonal = (1 << x) >> depth
    pinched = before & (((walls << 1) & right_diagonal) | ((walls >> 1) & left_diagonal))
    return lit & ~pinched, onward


def _shadow(start: int, end: int, before: int, x: int, depth: int) -> Beam:
    """The slopes that a run of walls blocks, its two bounds excluded.

    Where a near corner meets a wall of the row before, the line through that point is blocked too.
    """
    a = start - x
    b = end - x
    low = (a - 0.5) / (depth + 0.5 if a > 0 else depth - 0.5)
    high = (b + 0.5) / (depth + 0.5 if b < 0 else depth - 0.5)
    if a <= 0 and ((before << 1) >> start) & 1:
        low -= _NUDGE
    if b >= 0 and (before >> (end + 1)) & 1:
        high += _NUDGE
    return low, high


def _hidden_in_row(a: int, b: int, shadow: Beam, x: int, depth: int) -> int:
    """The columns of their own row that the walls from offset a to b hide from shallow lines."""
    hidden = 0
    if b >= depth:
        hidden = bits_from(x + max(a, depth) + 1, x + ceil(shadow[1] * depth - _ROUNDING) - 1)
    if a <= -depth:
        farthest = max(0, x + floor(shadow[0] * depth + _ROUNDING) + 1)
        hidden |= bits_from(farthest, x + min(b, -depth) - 1)
    return hidden


@lru_cache(maxsize=16)
def _rows(mask: Mask, stride: int, height: int) -> list[int]:
    return [(mask >> (y * stride)) & bits_from(0, stride - 1) for y in range(height)]


def _lowest(bits: int) -> int:
    """The place of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1
