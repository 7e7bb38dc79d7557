"""Comparing a grid with its tracing, to find the floor that whole-square walls have taken."""

from functools import cached_property
from math import ceil

from skirmish.board.board import Board
from skirmish.board.squares import Mask
from skirmish.board.terrain import CLOSED_DOOR, OPEN, WALL
from skirmish.content.importing.areas import FloorArea, areas, within_cost
from skirmish.content.importing.floor_plan import FINE, Frame
from skirmish.content.importing.unreachable_floor import Patch
from skirmish.content.importing.walls import PILLAR, WallGrid

_LIKELIEST = 8
"""How many of the grid's areas are tried as a match for the main area of the tracing."""
_SMALLEST_ROOM = (FINE - 1) ** 2
"""The cells between the walls of a room of one square."""


class LostFloor:
    """The masks here hold cells of the tracing, not squares of the grid."""

    def __init__(self, grid: WallGrid, picture: Frame) -> None:
        self.grid = grid
        self.picture = picture.placed(grid.frame, FINE)
        self.board = Board(tuple(grid.tracing), (), None, 0)
        self.parts = areas([row.replace(PILLAR, OPEN) for row in grid.rows])
        clear = self.board.drawn_with(OPEN)
        stride = self.board.stride
        self.roomy = clear & clear << 1 & clear >> 1 & clear << stride & clear >> stride
        """The open cells that have an open cell on all four sides."""

    @cached_property
    def out_of_reach(self) -> int:
        """About how many squares can be walked to in the plan, but not in the grid."""
        played = self._mask(areas(self.grid.tracing, self.picture)[:1], 1)
        seeds = (self._mask([part], self.grid.step) & played for part in self.parts[:_LIKELIEST])
        kept = self._near(max(seeds, key=int.bit_count, default=0))
        # In a way one square wide, one line of cells is roomy.
        return ceil((self.roomy & played & ~kept).bit_count() / FINE)

    def walled_up(self) -> list[Patch]:
        """Each room or way in the picture, reached or not, that the grid has no floor for."""
        board = self.board
        step = self.grid.step
        floor = self._mask(self.parts, step) & board.walkable
        kept = self._near(floor, board.drawn_with(CLOSED_DOOR))
        wide = self.roomy | self.roomy << 1 | self.roomy >> 1
        lost = (wide | wide << board.stride | wide >> board.stride) & board.drawn_with(OPEN) & ~kept
        shown = (area.within(self.picture) for area in areas(self._drawn(lost)))
        return [Patch.of(area, step) for area in shown if area.size >= _SMALLEST_ROOM]

    def _near(self, seeds: Mask, blocked: Mask = 0) -> Mask:
        """The cells that count as kept, if the grid has a square of floor at each of `seeds`."""
        highest_cost = 3 * self.grid.step + 2  # In half-steps: a square and a half, and a cell.
        return within_cost(self.board, seeds, highest_cost, blocked)

    def _mask(self, parts: list[FloorArea], step: int) -> Mask:
        """The cells of the tracing at the middles of the parts' squares."""
        lines = [0] * len(self.board.rows)
        one_square = "1".zfill(step)  # In binary, one bit is set for each `step` cells.
        for part in parts:
            for y, start, end in part.runs:
                lines[y * step] |= int(one_square * (end - start), 2) << start * step
        return sum(bits << y * self.board.stride for y, bits in enumerate(lines))

    def _drawn(self, cells: Mask) -> list[str]:
        """A tracing in which only these cells are open."""
        width, height = self.board.grid
        stride = self.board.stride
        lowest_bit_first = f"{cells:0{height * stride}b}"[::-1]
        text = lowest_bit_first.replace("0", WALL).replace("1", OPEN)
        return [text[y * stride : y * stride + width] for y in range(height)]
