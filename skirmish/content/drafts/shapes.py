"""The squares that each drawing tool covers, and the ways to mirror and resize a grid."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import Literal

from skirmish.board.squares import DIRECTIONS, Square
from skirmish.board.terrain import BLUE_START, OPEN, RED_START

Rows = tuple[str, ...]
Strokes = Mapping[Square, str]
"""The character to paint on each of some squares."""
Mirror = Literal["across", "down", "turned"]
"""Left to right, top to bottom, or turned half a circle about the center."""

_OTHER_SIDE = {BLUE_START: RED_START, RED_START: BLUE_START}


def line(a: Square, b: Square) -> list[Square]:
    """A line with diagonal steps. It works as a wall, since nothing passes between corners."""
    (x, y), (far_x, far_y) = sorted((a, b))
    steps = max(far_x - x, abs(far_y - y), 1)
    return [
        (x + round((far_x - x) * n / steps), y + round((far_y - y) * n / steps))
        for n in range(steps + 1)
    ]


def block(a: Square, b: Square) -> list[Square]:
    """The solid rectangle with these two corners."""
    columns = range(min(a[0], b[0]), max(a[0], b[0]) + 1)
    rows = range(min(a[1], b[1]), max(a[1], b[1]) + 1)
    return list(product(columns, rows))


def box(a: Square, b: Square) -> list[Square]:
    """The outline of the rectangle with these two corners."""
    return [(x, y) for x, y in block(a, b) if x in (a[0], b[0]) or y in (a[1], b[1])]


def beside(square: Square) -> list[Square]:
    """The four squares that share a side with this one."""
    return [(square[0] + dx, square[1] + dy) for dx, dy in DIRECTIONS[:4]]


def flood(start: Square, is_open: Callable[[Square], bool]) -> set[Square]:
    """The squares that a flood from `start` covers."""
    reached = {start}
    edge = [start]
    while edge:
        for square in beside(edge.pop()):
            if square not in reached and is_open(square):
                reached.add(square)
                edge.append(square)
    return reached


def painted(rows: Rows, strokes: Strokes) -> Rows:
    changed: dict[int, list[str]] = {}
    for (x, y), glyph in strokes.items():
        if y not in changed:
            changed[y] = list(rows[y])
        changed[y][x] = glyph
    return tuple("".join(changed[y]) if y in changed else row for y, row in enumerate(rows))


def _mirror_image(rows: Rows, square: Square, mirror: Mirror) -> Square:
    x, y = square
    if mirror in ("across", "turned"):
        x = len(rows[0]) - 1 - x
    if mirror in ("down", "turned"):
        y = len(rows) - 1 - y
    return x, y


def mirrored(rows: Rows, strokes: Strokes, mirror: Mirror | None) -> Strokes:
    """The strokes and their mirror images, in which blue and red start squares are swapped."""
    if mirror is None:
        return strokes
    images = {
        _mirror_image(rows, at, mirror): _OTHER_SIDE.get(each, each) for at, each in strokes.items()
    }
    return images | dict(strokes)


def symmetric(rows: Rows, mirror: Mirror) -> Rows:
    """The left half copied onto the right, or for `down` the top onto the bottom."""
    half = {}
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            if (x, y) <= _mirror_image(rows, (x, y), mirror):
                half[x, y] = glyph
    return painted(rows, mirrored(rows, half, mirror))


def resized(rows: Rows, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> Rows:
    """Move each edge out by that many squares of open ground, or in if it is negative."""
    columns = range(-left, len(rows[0]) + right)
    lines = range(-top, len(rows) + bottom)

    def glyph(x: int, y: int) -> str:
        on_old_map = 0 <= y < len(rows) and 0 <= x < len(rows[0])
        return rows[y][x] if on_old_map else OPEN

    return tuple("".join(glyph(x, y) for x in columns) for y in lines)
