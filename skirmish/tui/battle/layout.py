"""How the room on the screen is shared out. The map is served first."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.board.squares import Grid
from skirmish.tui.map.board_view import square_size

LEAST_LOG = 4
_USUAL_LOG = 6
_NARROW_PANEL = 32
WIDE_PANEL = 40
_COLUMN = 42
_WIDE_SCREEN = 110


class Layout(NamedTuple):
    panel: int
    column: int
    """The width of the order of play's own column, or 0."""
    roster: int
    log: int


@lru_cache(maxsize=8)
def share_out(
    grid: Grid, width: int, height: int, zoom: bool | None, friends: int, enemies: int
) -> Layout:
    """`height` is what the map, the roster and the log share."""
    wide, tall = square_size(grid, width - _NARROW_PANEL, height - LEAST_LOG, zoom)
    beside = width - int(wide * grid.width)
    below = height - tall * grid.height
    scrolls = beside < _NARROW_PANEL
    roomy = width >= _WIDE_SCREEN and (scrolls or beside >= WIDE_PANEL)
    panel = WIDE_PANEL if roomy else _NARROW_PANEL
    column = _COLUMN if beside >= WIDE_PANEL + _COLUMN else 0
    if below < LEAST_LOG:
        return Layout(panel, column, 0, max(LEAST_LOG, height // 4 - 1))
    spare = below - _USUAL_LOG if width >= _WIDE_SCREEN else 0
    roster = next((rows for rows in (friends + enemies + 2, friends + 1) if rows <= spare), 0)
    # The panel is as tall as the map and the roster, so a low map can't give all to the log.
    return Layout(panel, column, roster, min(below - roster, max(LEAST_LOG, height // 4)))
