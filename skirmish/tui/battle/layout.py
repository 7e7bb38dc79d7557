"""How the room on the screen is shared out. The map gets its share first."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.board.squares import Grid
from skirmish.tui.map.board_view import square_size

LEAST_LOG = 4
_USUAL_LOG = 6
_NARROW_PANEL = 32
WIDE_PANEL = 40
_TURN_ORDER_WIDTH = 42
_WIDE_SCREEN = 110


class Layout(NamedTuple):
    panel: int
    """The width of the side panel."""
    column: int
    """The width of the column that shows the order of play, or 0 if there is no room for it."""
    roster: int
    """The height of the list of units, or 0 if there is no room for it."""
    log: int
    """The height of the log."""


@lru_cache(maxsize=8)
def share_out(
    grid: Grid, width: int, height: int, zoom: bool | None, friends: int, enemies: int
) -> Layout:
    """`height` is what the map, the roster and the log share.

    `zoom` asks for large squares or small ones. With None, they are the largest that fit.
    """
    square_width, square_height = square_size(grid, width - _NARROW_PANEL, height - LEAST_LOG, zoom)
    spare_width = width - int(square_width * grid.width)
    spare_height = height - square_height * grid.height
    scrolls = spare_width < _NARROW_PANEL
    roomy = width >= _WIDE_SCREEN and (scrolls or spare_width >= WIDE_PANEL)
    panel = WIDE_PANEL if roomy else _NARROW_PANEL
    column = _TURN_ORDER_WIDTH if spare_width >= WIDE_PANEL + _TURN_ORDER_WIDTH else 0
    if spare_height < LEAST_LOG:  # The map scrolls, so it gets one more row, and the log one less.
        return Layout(panel, column, 0, max(LEAST_LOG, height // 4 - 1))
    spare = spare_height - _USUAL_LOG if width >= _WIDE_SCREEN else 0
    roster = _roster_height(friends, enemies, spare)
    # The panel is only as tall as the map and the roster, so the log must not take all the rest.
    most_log = max(LEAST_LOG, height // 4)
    return Layout(panel, column, roster, min(spare_height - roster, most_log))


def _roster_height(friends: int, enemies: int, spare: int) -> int:
    """Both squads are listed if they fit, or else only the player's. Each has a heading."""
    own_squad = friends + 1
    both_squads = own_squad + enemies + 1
    if both_squads <= spare:
        return both_squads
    if own_squad <= spare:
        return own_squad
    return 0
