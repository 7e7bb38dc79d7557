"""Lines of fire, each packed into one small integer so that it makes a cheap table key."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.board.board import Board
from skirmish.board.cover import cover
from skirmish.board.field_of_view import field_of_view
from skirmish.board.squares import Square, feet
from skirmish.board.terrain import Cover

LineOfFire = int
"""A distance and the cover at the far end. 0 is no line at all."""

_COVERS = len(Cover)


def line_of(distance: int, shelter: int = Cover.NONE) -> LineOfFire:
    return distance // 5 * _COVERS + shelter


def parts_of(line: LineOfFire) -> tuple[int, Cover]:
    squares, shelter = divmod(line, _COVERS)
    return 5 * squares, Cover(shelter)


def in_the_open(line: LineOfFire) -> bool:
    """Whether it is a shot, not a blow, at a target with no cover."""
    return line >= 2 * _COVERS and line % _COVERS == Cover.NONE


class _LinesBySquare(dict[Square, LineOfFire]):
    """The line between an origin and each square, worked out when it is first asked for."""

    def __init__(self, board: Board, origin: Square, outward: bool) -> None:
        self._board = board
        self._origin = origin
        self._outward = outward
        self._field = field_of_view(board, origin)

    def __missing__(self, at: Square) -> LineOfFire:
        board = self._board
        origin = self._origin
        line = 0
        if self._field >> at[1] * board.stride + at[0] & 1:
            shelter = cover(board, at, origin) if self._outward else cover(board, origin, at)
            line = line_of(max(5, feet(origin, at)), shelter)
        self[at] = line
        return line


class LinesOfFire(NamedTuple):
    out: _LinesBySquare
    """From the origin at each square."""
    back: _LinesBySquare
    """From each square at the origin."""


@lru_cache(maxsize=1024)
def lines_from(board: Board, origin: Square) -> LinesOfFire:
    return LinesOfFire(
        _LinesBySquare(board, origin, outward=True), _LinesBySquare(board, origin, outward=False)
    )
