"""The parts of a map that can be walked to from given squares."""

from functools import lru_cache, reduce
from operator import or_

from skirmish.board.board import Board
from skirmish.board.paths import rings
from skirmish.board.squares import Mask, Square


def ground_from(board: Board, squares: list[Square]) -> Mask:
    return reduce(or_, (region(board, square) for square in squares), 0)


def region(board: Board, square: Square) -> Mask:
    """All the squares that can be walked to from this one."""
    known = _regions_found(board)
    if not any(board.grid.has(each, square) for each in known):
        known.append(reduce(or_, (ring for _, ring in rings(board, board.grid.bit(square)))))
    return next(each for each in known if board.grid.has(each, square))


@lru_cache(maxsize=2)
def _regions_found(board: Board) -> list[Mask]:
    """A cache of the regions found so far, since the editor checks after every stroke."""
    return []
