"""Turning a floor plan's thin walls into whole squares.

A square is floor only if all its cells in the tracing are clear, so no wall can leak. That shuts
every doorway, and each is then cut again, only where the tracing shows a way through.
"""

from collections.abc import Iterator
from itertools import pairwise, product
from math import ceil

from skirmish.board.squares import Square
from skirmish.board.terrain import OPEN, WALL
from skirmish.content.drafts.shapes import beside
from skirmish.content.importing.areas import DOORS, joined
from skirmish.content.importing.floor_plan import (
    FINE,
    WINDOW,
    FloorPlan,
    Frame,
    Point,
    Portal,
    doors_first,
    nearest,
)

PILLAR = "T"
DETOUR = 3
"""An opening is not needed if there is a way round within this many squares."""

Passage = tuple[Square, ...]
"""One square of wall, or two where a slanting wall lies thick."""


class WallGrid:
    """A plan built at `scale` squares to each of its own. Its grid lines run through squares."""

    def __init__(self, plan: FloorPlan, frame: Frame, tracing: list[str], scale: int) -> None:
        self.frame = frame
        self.tracing = tracing
        self.scale = scale
        self.step = FINE // scale
        """The cells of the tracing to the side of one square."""
        self.width = ceil(len(tracing[0]) / self.step)
        self.height = ceil(len(tracing) / self.step)
        self.glyphs = {
            (x, y): OPEN if self._is_clear(x, y) else WALL
            for y, x in product(range(self.height), range(self.width))
        }
        self.clear = {square for square, glyph in self.glyphs.items() if glyph == OPEN}
        """The squares that were floor before any opening was cut."""
        lost = []
        for portal in doors_first(plan.portals):
            if frame.holds(portal.middle) and not self._place_portal(portal):
                lost.append(portal.glyph)
        self.windows_lost = lost.count(WINDOW)
        self.doors_lost = len(lost) - self.windows_lost
        self._cut_archways()
        self.objects_lost = 0
        for outline in plan.objects:
            if not self._place_object(outline):
                self.objects_lost += 1

    @property
    def rows(self) -> tuple[str, ...]:
        columns = range(self.width)
        return tuple("".join(self.glyphs[x, y] for x in columns) for y in range(self.height))

    def _cells(self, n: int) -> range:
        """The columns (or rows) of cells that make up column (or row) `n` of squares."""
        first = n * self.step - self.step // 2
        return range(max(0, first), first + self.step)

    def _is_clear(self, x: int, y: int) -> bool:
        across = self._cells(x)
        down = self._cells(y)
        rows = self.tracing[down.start : down.stop]
        return not any(row[across.start : across.stop].strip(OPEN) for row in rows)

    def _on_grid(self, point: Point) -> Point:
        return (point - self.frame.corner) * self.scale

    def _place_portal(self, portal: Portal) -> bool:
        """Draw a door or a window. Returns False if no square of it would lead anywhere."""
        middle = self._on_grid(portal.middle)
        half = self.step // 2
        squares = {
            ((x + half) // self.step, (y + half) // self.step)
            for x, y in self.frame.cells(portal.hinge, portal.latch)
        }
        # Of two equally near squares, prefer one that is not a portal already.
        ranked = sorted(
            squares - self.clear,
            key=lambda at: (round(abs(complex(*at) - middle), 1), self.glyphs[at] != WALL, at),
        )
        width = abs(self._on_grid(portal.latch) - self._on_grid(portal.hinge))
        singles = [at for at in ranked if self._leads_through((at,), portal)]
        if singles:
            self.glyphs.update(dict.fromkeys(singles[: max(1, round(width))], portal.glyph))
            return True
        for square in ranked:
            for pair in self._pairs(square):
                if self._leads_through(pair, portal):
                    self.glyphs.update(dict.fromkeys(pair, portal.glyph))
                    return True
        return False

    def _leads_through(self, passage: Passage, portal: Portal) -> bool:
        """Whether a passage would join the two sides of a portal."""
        if portal.glyph == WINDOW and any(self.glyphs[at] in DOORS for at in passage):
            return False
        hinge = self._on_grid(portal.hinge)
        along = self._on_grid(portal.latch) - hinge
        sides = set()
        for square in passage:
            for end in beside(square):
                if end in self.clear or end not in self.glyphs:
                    cross_product = ((complex(*end) - hinge) * along.conjugate()).imag
                    sides.add("right" if cross_product > 0 else "left")
        return len(sides) == 2 and self._is_traced(passage, OPEN + portal.traced)

    def _cut_archways(self) -> None:
        """Open the wall wherever the plan has a gap in it, with no other way round nearby."""
        walls = [square for square, glyph in self.glyphs.items() if glyph == WALL]
        singles: list[Passage] = [(square,) for square in walls]
        pairs = [pair for square in walls for pair in self._pairs(square) if pair[0] < pair[1]]
        for passage in singles + pairs:
            around = {end for square in passage for end in beside(square)} - set(passage)
            ends = {end for end in around if self.glyphs.get(end) == OPEN}
            if (
                len(ends) > 1
                and ends <= self.clear
                and all(self.glyphs[square] == WALL for square in passage)
                and self._is_traced(passage, OPEN)
                and not self._joined_round(passage[0], ends)
            ):
                self.glyphs.update(dict.fromkeys(passage, OPEN))

    def _pairs(self, square: Square) -> list[Passage]:
        """Each passage of this square and a wall beside it."""
        return [(square, other) for other in beside(square) if self.glyphs.get(other) == WALL]

    def _is_traced(self, passage: Passage, through: str) -> bool:
        """Whether the floor squares next to a passage are joined in the tracing at that spot."""
        left, top = min(passage)
        right, bottom = max(passage)
        across = range(self._cells(left).start - 1, self._cells(right).stop + 1)
        down = range(self._cells(top).start - 1, self._cells(bottom).stop + 1)

        def is_open(cell: Square) -> bool:
            x, y = cell
            on_map = 0 <= y < len(self.tracing) and 0 <= x < len(self.tracing[0])
            return on_map and x in across and y in down and self.tracing[y][x] in through

        def doorstep(end: Square) -> Square:
            """The cell at the passage's edge that is nearest to a square beside it."""
            x = end[0] * self.step
            y = end[1] * self.step
            return min(max(x, across[0]), across[-1]), min(max(y, down[0]), down[-1])

        ends = (end for square in passage for end in beside(square) if end in self.clear)
        return joined(map(doorstep, ends), is_open)

    def _joined_round(self, center: Square, ends: set[Square]) -> bool:
        """Whether the `ends` are joined by a short way that avoids `center`."""

        def is_open(square: Square) -> bool:
            near = max(abs(square[0] - center[0]), abs(square[1] - center[1])) <= DETOUR
            return near and square != center and self.glyphs.get(square) == OPEN

        return joined(ends, is_open)

    def _place_object(self, outline: list[Point]) -> bool:
        """Put an object on the squares that it covers or, if they bar the way, next to them."""
        points = [self._on_grid(point) for point in outline]
        center = sum(points) / len(points)
        covered = list(self._inside(points)) or [nearest(center)]
        floor = [square for square in covered if self.glyphs.get(square) == OPEN]
        if not floor:
            return True
        placed = False
        for square in floor:
            if self._place_pillar(square):
                placed = True
        if placed:
            return True
        nearby = sorted(beside(floor[0]), key=lambda at: abs(complex(*at) - center))
        return any(self._place_pillar(square) for square in nearby)  # This stops at the first.

    def _place_pillar(self, square: Square) -> bool:
        """Returns False, and draws nothing, if a pillar here would block a door or a way."""
        ends = {end for end in beside(square) if self.glyphs.get(end, WALL) in OPEN + DOORS}
        by_no_door = all(self.glyphs.get(each) == OPEN for each in (square, *ends))
        if not (by_no_door and self._joined_round(square, ends)):
            return False
        self.glyphs[square] = PILLAR
        return True

    def _inside(self, points: list[Point]) -> Iterator[Square]:
        """The squares inside an outline, found from where its edges cross each row."""
        crossings: dict[int, list[float]] = {}
        for a, b in pairwise([*points, points[0]]):
            low, high = sorted((a.imag, b.imag))
            for y in range(max(0, ceil(low)), min(self.height, ceil(high))):
                x = a.real + (b - a).real * (y - a.imag) / (b - a).imag
                crossings.setdefault(y, []).append(x)
        for y, xs in sorted(crossings.items()):
            xs.sort()
            for enter, leave in zip(xs[::2], xs[1::2], strict=True):
                for column in range(max(0, ceil(enter)), min(self.width, ceil(leave))):
                    yield column, y
