"""Turning a floor plan's thin walls into whole squares.

A square is floor only if all its cells in the tracing are clear, so no wall can leak. That shuts
every doorway, and each is then cut again, only where the tracing shows a way through.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, product, takewhile
from math import ceil

from skirmish.board.board import Board
from skirmish.board.paths import rings
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN, OPEN_DOOR, WALL
from skirmish.content.drafts.shapes import beside
from skirmish.content.importing.areas import DOORS, Area, areas, joined
from skirmish.content.importing.floor_plan import FINE, Door, FloorPlan, Frame, Point, nearest

PILLAR = "T"
DETOUR = 3
"""An opening is not needed if there is a way round within this many squares."""
_LIKELIEST = 8

Passage = tuple[Square, ...]
"""One square of wall, or two where a slanting wall lies thick."""


class WallGrid:
    """A plan built at `scale` squares to each of its own. Its grid lines run through squares."""

    def __init__(self, plan: FloorPlan, frame: Frame, tracing: list[str], scale: int) -> None:
        self.frame, self.tracing, self.scale = frame, tracing, scale
        self.step = FINE // scale
        self.width, self.height = ceil(len(tracing[0]) / self.step), ceil(len(tracing) / self.step)
        self.glyphs = {
            (x, y): OPEN if self._is_clear(x, y) else WALL
            for y, x in product(range(self.height), range(self.width))
        }
        self.clear = {square for square, glyph in self.glyphs.items() if glyph == OPEN}
        doors = [door for door in plan.doors if frame.holds(door.middle)]
        self.doors_lost = sum(not self._place_door(door) for door in doors)
        self._cut_archways()
        self.objects_lost = sum(not self._place_object(outline) for outline in plan.objects)

    @property
    def rows(self) -> tuple[str, ...]:
        columns = range(self.width)
        return tuple("".join(self.glyphs[x, y] for x in columns) for y in range(self.height))

    @cached_property
    def floor_lost(self) -> int:
        """About how many squares can be walked to in the plan, but not in this grid."""
        board = Board(tuple(self.tracing), (), None, 0)
        clear, stride = board.drawn_with(OPEN), board.stride
        roomy = clear & clear << 1 & clear >> 1 & clear << stride & clear >> stride
        played = sum(self._mask(area, 1) for area in areas(self.tracing)[:1])
        parts = areas([row.replace(PILLAR, OPEN) for row in self.rows])[:_LIKELIEST]
        seeds = (self._mask(part, self.step) & played for part in parts)
        near = rings(board, max(seeds, key=int.bit_count, default=0))
        kept = sum(ring for _, ring in takewhile(lambda each: each[0] <= 3 * self.step + 2, near))
        # In a way one square wide, one line of cells is roomy.
        return ceil((roomy & played & ~kept).bit_count() / FINE)

    def _mask(self, area: Area, step: int) -> Mask:
        """The cells of the tracing at the middles of an area's squares."""
        lines = [0] * len(self.tracing)
        for y, start, end in area.runs:
            lines[y * step] |= int("1".zfill(step) * (end - start), 2) << start * step
        return sum(bits << y * (len(self.tracing[0]) + 1) for y, bits in enumerate(lines))

    def _cells(self, n: int) -> range:
        """The columns (or rows) of cells that make up column (or row) `n` of squares."""
        first = n * self.step - self.step // 2
        return range(max(0, first), first + self.step)

    def _is_clear(self, x: int, y: int) -> bool:
        across, down = self._cells(x), self._cells(y)
        rows = self.tracing[down.start : down.stop]
        return not any(row[across.start : across.stop].strip(OPEN) for row in rows)

    def _place(self, point: Point) -> Point:
        return (point - self.frame.corner) * self.scale

    def _place_door(self, door: Door) -> bool:
        hinge, latch, middle = map(self._place, (door.hinge, door.latch, door.middle))
        half = self.step // 2
        squares = {
            ((x + half) // self.step, (y + half) // self.step)
            for x, y in self.frame.cells(door.hinge, door.latch)
        }
        # Of two equally near squares, prefer one that is not a door already.
        ranked = sorted(
            squares - self.clear,
            key=lambda at: (round(abs(complex(*at) - middle), 1), self.glyphs[at] != WALL, at),
        )

        def leads_through(passage: Passage) -> bool:
            ends = [
                end
                for square in passage
                for end in beside(square)
                if end in self.clear or end not in self.glyphs
            ]
            sides = {
                ((complex(*end) - hinge) * (latch - hinge).conjugate()).imag > 0 for end in ends
            }
            return len(sides) == 2 and self._is_traced(passage, OPEN + CLOSED_DOOR)

        leaves = max(1, round(abs(latch - hinge)))
        pairs = (pair for at in ranked for pair in self._pairs(at) if leads_through(pair))
        hung = tuple(at for at in ranked if leads_through((at,)))[:leaves] or next(pairs, ())
        for square in hung:
            self.glyphs[square] = CLOSED_DOOR if door.closed else OPEN_DOOR
        return bool(hung)

    def _cut_archways(self) -> None:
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
        return [(square, other) for other in beside(square) if self.glyphs.get(other) == WALL]

    def _is_traced(self, passage: Passage, through: str) -> bool:
        """Whether the floor squares next to a passage are joined in the tracing at that spot."""
        (left, top), (right, bottom) = min(passage), max(passage)
        across = range(self._cells(left).start - 1, self._cells(right).stop + 1)
        down = range(self._cells(top).start - 1, self._cells(bottom).stop + 1)

        def is_open(cell: Square) -> bool:
            x, y = cell
            on_map = 0 <= y < len(self.tracing) and 0 <= x < len(self.tracing[0])
            return on_map and x in across and y in down and self.tracing[y][x] in through

        def doorstep(end: Square) -> Square:
            x, y = end[0] * self.step, end[1] * self.step
            return min(max(x, across[0]), across[-1]), min(max(y, down[0]), down[-1])

        ends = (end for square in passage for end in beside(square) if end in self.clear)
        return joined(map(doorstep, ends), is_open)

    def _joined_round(self, center: Square, ends: set[Square]) -> bool:
        def is_open(square: Square) -> bool:
            near = max(abs(square[0] - center[0]), abs(square[1] - center[1])) <= DETOUR
            return near and square != center and self.glyphs.get(square) == OPEN

        return joined(ends, is_open)

    def _place_object(self, outline: list[Point]) -> bool:
        """Put an object on the squares that it covers or, if they bar the way, next to them."""
        points = [self._place(point) for point in outline]
        center = sum(points) / len(points)
        covered = list(self._inside(points)) or [nearest(center)]
        floor = [square for square in covered if self.glyphs.get(square) == OPEN]
        if not floor or sum(map(self._block, floor)):
            return True
        return any(
            map(self._block, sorted(beside(floor[0]), key=lambda at: abs(complex(*at) - center)))
        )

    def _block(self, square: Square) -> bool:
        ends = {end for end in beside(square) if self.glyphs.get(end, WALL) in OPEN + DOORS}
        by_no_door = all(self.glyphs.get(each) == OPEN for each in (square, *ends))
        if harmless := by_no_door and self._joined_round(square, ends):
            self.glyphs[square] = PILLAR
        return harmless

    def _inside(self, points: list[Point]) -> Iterator[Square]:
        crossings: dict[int, list[float]] = {}
        for a, b in pairwise([*points, points[0]]):
            low, high = sorted((a.imag, b.imag))
            for y in range(max(0, ceil(low)), min(self.height, ceil(high))):
                x = a.real + (b - a).real * (y - a.imag) / (b - a).imag
                crossings.setdefault(y, []).append(x)
        for y, xs in sorted(crossings.items()):
            xs.sort()
            for enter, leave in zip(xs[::2], xs[1::2], strict=True):
                yield from (
                    (x, y) for x in range(max(0, ceil(enter)), min(self.width, ceil(leave)))
                )
