"""Arcs: the squares that lie in some direction, for a guard's gaze and a gun's lane."""

from functools import lru_cache

from skirmish.board.board import Board
from skirmish.board.cover import cover
from skirmish.board.field_of_view import field_of_view
from skirmish.board.squares import BEARINGS, Compass, Mask, Square, feet

GAZE_FEET = 40
PLAIN_FEET = 10
"""Within this distance, cover hides nobody from a guard."""
LANE_FEET = 120
_QUARTER = 1
_NARROW = 3
"""How many squares an arc goes forward for each square that it widens on either side."""


@lru_cache(maxsize=256)
def gaze(board: Board, eye: Square, facing: Compass) -> Mask:
    """Where a guard who suspects nothing would notice someone."""
    grid = board.grid
    near = grid.squares(field_of_view(board, eye) & grid.within(eye, GAZE_FEET) & board.passable)
    ahead = (at for at in near if _in_arc(eye, BEARINGS[facing], at, _QUARTER))
    return grid.mask(at for at in ahead if feet(eye, at) <= PLAIN_FEET or not cover(board, at, eye))


@lru_cache(maxsize=64)
def lane(board: Board, gun: Square, toward: Square) -> Mask:
    """The ground that a gun sweeps when it is laid on a square."""
    grid = board.grid
    near = grid.squares(field_of_view(board, gun) & grid.within(gun, LANE_FEET) & board.passable)
    return grid.mask(at for at in near if in_line_with(gun, toward, at))


def in_line_with(gun: Square, toward: Square, square: Square) -> bool:
    """Whether a square is within the width of a lane, however far off and whatever hides it."""
    return _in_arc(gun, (toward[0] - gun[0], toward[1] - gun[1]), square, _NARROW)


def _in_arc(origin: Square, bearing: Square, square: Square, narrowness: int) -> bool:
    dx, dy = square[0] - origin[0], square[1] - origin[1]
    forward = dx * bearing[0] + dy * bearing[1]
    sideways = abs(dx * bearing[1] - dy * bearing[0])
    return forward > 0 and narrowness * sideways <= forward
