"""Squares, the distance between them, and sets of them packed into integers."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, cast

Square = tuple[int, int]
"""(x, y), counted from 0 at the top left."""

Mask = int
"""A set of squares, one bit each, so that a whole map is searched in one operation."""

DIRECTIONS: tuple[Square, ...] = (
    (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1),
)  # fmt: skip

Compass = Literal[
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
]
BEARINGS: dict[Compass, Square] = {
    "north": (0, -1), "northeast": (1, -1), "east": (1, 0), "southeast": (1, 1),
    "south": (0, 1), "southwest": (-1, 1), "west": (-1, 0), "northwest": (-1, -1),
}  # fmt: skip


def feet(a: Square, b: Square) -> int:
    """The distance between two squares: diagonals count 5', 10', 5'."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return 5 * (dx + dy // 2) if dx > dy else 5 * (dy + dx // 2)


def touch(a: Square, b: Square) -> bool:
    return feet(a, b) == 5


def sign(n: int) -> int:
    if n == 0:
        return 0
    return 1 if n > 0 else -1


def bits_from(first: int, last: int) -> int:
    """A number whose bits from `first` to `last` are set, both included."""
    return (2 << last) - (1 << first) if first <= last else 0


class Grid(NamedTuple):
    """A map's shape, which turns squares into masks and back.

    Each row of a mask ends in one unused bit, so that a sideways shift can't wrap round.
    """

    width: int
    height: int

    @property
    def stride(self) -> int:
        return self.width + 1

    @property
    def everywhere(self) -> Mask:
        return self.box(0, 0, self.width, self.height)

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def bit(self, square: Square) -> Mask:
        return 1 << (square[1] * (self.width + 1) + square[0])

    def has(self, mask: Mask, square: Square) -> bool:
        """Whether the mask holds a square, which must be on the map."""
        return bool((mask >> (square[1] * (self.width + 1) + square[0])) & 1)

    def mask(self, squares: Iterable[Square]) -> Mask:
        mask = 0
        for square in squares:
            mask |= self.bit(square)
        return mask

    def squares(self, mask: Mask) -> Iterator[Square]:
        """A mask's squares in reading order."""
        stride = self.stride
        index = -1
        while mask:
            gap = (mask & -mask).bit_length()  # How far it is to the lowest bit that is set.
            mask >>= gap
            index += gap
            yield index % stride, index // stride

    def around(self, mask: Mask) -> Mask:
        """The squares and their neighbors. The result may spill past the map's edge."""
        mask |= mask << 1 | mask >> 1
        return mask | mask << self.stride | mask >> self.stride

    def box(self, left: int, top: int, right: int, bottom: int) -> Mask:
        """A rectangle with its edges, cut to the map."""
        left = max(left, 0)
        right = min(right, self.width - 1)
        top = max(top, 0)
        bottom = min(bottom, self.height - 1)
        if left > right or top > bottom:
            return 0
        row = "1" * (right - left + 1) + "0" * left
        return int(row.zfill(self.stride) * (bottom - top + 1), 2) << top * self.stride

    def within(self, center: Square, distance: int) -> Mask:
        """The squares no more than `distance` feet from the center."""
        x, y = center
        radius = distance // 5
        mask = 0
        for row in range(max(0, y - radius), min(self.height, y + radius + 1)):
            dy = abs(row - y)
            half = min(radius - dy // 2, 2 * (radius - dy) + 1)
            left = max(0, x - half)
            right = min(self.width - 1, x + half)
            mask |= bits_from(left, right) << (row * self.stride)
        return mask


def compass(origin: Square, to: Square) -> Compass:
    dx, dy = to[0] - origin[0], to[1] - origin[1]
    north_south: Compass = "south" if dy > 0 else "north"
    east_west: Compass = "east" if dx > 0 else "west"
    if 2 * abs(dx) <= abs(dy):
        return north_south
    if 2 * abs(dy) <= abs(dx):
        return east_west
    return cast(Compass, north_south + east_west)
