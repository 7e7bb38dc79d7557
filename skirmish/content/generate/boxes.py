"""Rectangles of squares, and ways to divide them."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.board.squares import Square
from skirmish.content.generate.rng import Rng


class Box(NamedTuple):
    """A rectangle of squares. All four bounds are inclusive."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def narrowest(self) -> int:
        return min(self.width, self.height)

    @property
    def middle(self) -> Square:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def holds(self, square: Square) -> bool:
        return self.left <= square[0] <= self.right and self.top <= square[1] <= self.bottom

    def inset(self, by: int = 1) -> "Box":
        """A smaller box inside this one. A negative number gives a larger one."""
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def centered(self, width: int, height: int) -> "Box":
        left = self.left + (self.width - width) // 2
        top = self.top + (self.height - height) // 2
        return Box(left, top, left + width - 1, top + height - 1)

    def opposite(self, square: Square) -> Square:
        """Where a square lands when the box is turned half round."""
        return self.left + self.right - square[0], self.top + self.bottom - square[1]

    def squares(self, every: int = 1) -> list[Square]:
        columns = range(self.left, self.right + 1, every)
        return [(x, y) for y in range(self.top, self.bottom + 1, every) for x in columns]

    def sides(self) -> list[list[Square]]:
        """North, south, west and east, without the corners."""
        across = range(self.left + 1, self.right)
        down = range(self.top + 1, self.bottom)
        return [
            [(x, self.top) for x in across],
            [(x, self.bottom) for x in across],
            [(self.left, y) for y in down],
            [(self.right, y) for y in down],
        ]

    def corners(self) -> tuple[Square, ...]:
        """Clockwise from the top left."""
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def rim(self) -> list[Square]:
        inside = self.inset()
        return [square for square in self.squares() if not inside.holds(square)]


def spanning(one: Square, other: Square) -> Box:
    left, right = sorted((one[0], other[0]))
    top, bottom = sorted((one[1], other[1]))
    return Box(left, top, right, bottom)


def without(box: Box, hole: Box) -> list[Box]:
    """What a hole leaves of a box, cut so that the largest parts stay whole."""
    cuts = [
        (box._replace(right=hole.left - 1), box._replace(left=hole.left)),
        (box._replace(left=hole.right + 1), box._replace(right=hole.right)),
        (box._replace(bottom=hole.top - 1), box._replace(top=hole.top)),
        (box._replace(top=hole.bottom + 1), box._replace(bottom=hole.bottom)),
    ]
    if any(rest.narrowest <= 0 for _, rest in cuts):  # The hole misses it.
        return [box]
    part, rest = max(cuts, key=lambda cut: cut[0].width * cut[0].height)
    return [part, *without(rest, hole)] if part.narrowest > 0 else []


def divide(box: Box, rng: Rng, least: int, gap: int) -> Iterator[Box]:
    """Cut a box at random into parts that are at least `least` across and `gap` squares apart.

    With a gap of -1, neighbors share an edge, as rooms share a wall.
    """
    spare = max(box.width, box.height) - 2 * least - gap
    if spare < 0:
        yield box
        return
    first = least + rng.between(0, spare)
    if box.width >= box.height:
        parts = box._replace(right=box.left + first - 1), box._replace(left=box.left + first + gap)
    else:
        parts = box._replace(bottom=box.top + first - 1), box._replace(top=box.top + first + gap)
    for part in parts:
        yield from divide(part, rng, least, gap)


def hub_of(whole: Box, rng: Rng) -> Box:
    """An open place midway between the ends, which leaves room for a house on every side."""
    width = min(rng.pick((8, 10, 10, 12)), whole.width - 8)
    height = min(rng.pick((6, 8, 8, 10)), max(6, whole.height - 10))
    hub = whole.centered(width, height)
    leeway = min(3, (whole.height - height - 10) // 2)
    shift = rng.between(-leeway, leeway) if leeway > 0 else 0
    return hub._replace(top=hub.top + shift, bottom=hub.bottom + shift)


def quarters(whole: Box, hub: Box, across: int, down: int) -> list[Box]:
    """The four areas round a hub, parted by roads that leave its corners like a pinwheel.

    No two roads line up, so nobody sees from one end of the map to the other.
    """
    return [
        Box(whole.left, whole.top, hub.right - down, hub.top - 1),
        Box(hub.right + 1, whole.top, whole.right, hub.bottom - across),
        Box(hub.left + down, hub.bottom + 1, whole.right, whole.bottom),
        Box(whole.left, hub.top + across, hub.left - 1, whole.bottom),
    ]
