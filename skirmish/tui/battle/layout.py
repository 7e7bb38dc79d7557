"""How the room on the screen is shared out. The map gets its share first."""

from collections.abc import Callable
from typing import NamedTuple

from skirmish.board.squares import Grid
from skirmish.tui.map.sizes import SquareSize

LEAST_LOG = 4
_MOST_LOG = 10
_NARROW_PANEL = 32
WIDE_PANEL = 40
_WIDEST_PANEL = 48
_WIDE_SCREEN = 150
"""From this width, the panel is wide even if the map must scroll for it."""


class Layout(NamedTuple):
    square: SquareSize
    panel: int
    """The width of the side panel."""
    log: int
    """The height of the log."""


def share_out(
    grid: Grid, width: int, height: int, size_for: Callable[[Grid, int, int], SquareSize]
) -> Layout:
    """`height` is what the map and the log share. They get what the map can't use."""
    least_panel = WIDE_PANEL if width >= _WIDE_SCREEN else _NARROW_PANEL
    size = size_for(grid, width - least_panel, height - LEAST_LOG)
    columns = min(grid.width, (width - least_panel) // size.columns)
    rows = min(grid.height, (height - LEAST_LOG) // size.rows)
    panel = min(width - columns * size.columns, _WIDEST_PANEL)
    # The panel is only as tall as the map's pane, so the log must not take all the rest.
    most_log = min(max(LEAST_LOG, height // 5), _MOST_LOG)
    return Layout(size, panel, min(height - rows * size.rows, most_log))
