"""The sizes at which a square is drawn, and the choice between them."""

from typing import NamedTuple

from skirmish.board.squares import Grid, Square


class SquareSize(NamedTuple):
    """The columns and rows of one square. A character is twice as tall as it is wide."""

    columns: int
    rows: int

    def middle(self, square: Square) -> tuple[int, int]:
        """The column and row, counted from the map's corner, where a square's mark goes."""
        x, y = square
        return x * self.columns + (self.columns - 1) // 2, y * self.rows + (self.rows - 1) // 2


SMALL = SquareSize(2, 1)
LARGE = SquareSize(4, 2)
LARGEST = SquareSize(6, 3)

_LEAST_WINDOWS = {LARGEST: Grid(24, 15), LARGE: Grid(18, 12)}
"""A fight is hard to follow through a window of fewer squares than this."""


def whole_map_size(grid: Grid, width: int, height: int) -> SquareSize:
    """The largest size at which all of a map fits, or else the smallest."""
    return next((size for size in (LARGEST, LARGE) if _fits(grid, size, width, height)), SMALL)


def fighting_size(grid: Grid, width: int, height: int) -> SquareSize:
    """The largest size that shows enough of a map to fight on. The rest scrolls."""
    for size, least in _LEAST_WINDOWS.items():
        window = Grid(min(grid.width, least.width), min(grid.height, least.height))
        if _fits(window, size, width, height):
            return size
    return SMALL


def other_size(usual: SquareSize, grid: Grid, width: int, height: int) -> SquareSize:
    """The size that zooming changes to."""
    if usual == SMALL:
        return LARGE
    if usual == LARGEST and _fits(grid, LARGE, width, height):
        return LARGE
    return SMALL


def _fits(grid: Grid, size: SquareSize, width: int, height: int) -> bool:
    return size.columns * grid.width <= width and size.rows * grid.height <= height
