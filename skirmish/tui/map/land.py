"""What gives a map its look: its setting, night, and which ground is indoors."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.board.board import Board
from skirmish.board.landscapes import LandscapeId
from skirmish.board.squares import Mask
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR, WALL, WINDOW
from skirmish.rules.model.battlefield import Battlefield

NIGHT_FEET = 100
"""A map with a setting is drawn as night if nobody can see further than this."""
IN_A_WALL = WALL + WINDOW + CLOSED_DOOR + OPEN_DOOR
_ONLY_OUTDOORS = "T%~"


class Land(NamedTuple):
    """What gives a map its look. The default is that of a map with no setting."""

    setting: LandscapeId | None = None
    night: bool = False
    indoors: Mask = 0


@lru_cache(maxsize=4)
def land_of(battlefield: Battlefield) -> Land:
    if battlefield.setting is None:
        return Land()
    sight = battlefield.sight_feet
    night = sight is not None and sight <= NIGHT_FEET
    return Land(battlefield.setting, night, _indoors(battlefield.board))


def _indoors(board: Board) -> Mask:
    """The squares that walls shut off from the map's edge, and from all that grows or flows."""
    grid = board.grid
    inside = grid.everywhere & ~board.drawn_with(IN_A_WALL)
    edge = grid.everywhere & ~grid.box(1, 1, grid.width - 2, grid.height - 2)
    open_air = (edge | board.drawn_with(_ONLY_OUTDOORS)) & inside
    while open_air:
        inside &= ~open_air
        open_air = grid.around(open_air) & inside
    return inside
