"""Lines of fire. Each is one small number, so that tables can be looked up by it."""

from functools import lru_cache

from skirmish.board.board import Board
from skirmish.board.cover import cover
from skirmish.board.field import field_of_view
from skirmish.board.squares import Square, feet
from skirmish.board.terrain import Cover

Line = int
"""A distance and the cover at the far end."""

_COVERS = len(Cover)


def line_of(distance: int, shelter: int = Cover.NONE) -> Line:
    return distance // 5 * _COVERS + shelter


def parts_of(line: Line) -> tuple[int, Cover]:
    squares, shelter = divmod(line, _COVERS)
    return 5 * squares, Cover(shelter)


class Lines(dict[Square, tuple[Line, Line] | None]):
    """For each square in sight of an origin, the line of fire out to it and the line back."""

    def __init__(self, board: Board, origin: Square) -> None:
        self._board, self._origin = board, origin
        self._field = field_of_view(board, origin)

    def __missing__(self, at: Square) -> tuple[Line, Line] | None:
        board, origin, lines = self._board, self._origin, None
        if self._field >> at[1] * board.stride + at[0] & 1:
            bare = line_of(max(5, feet(origin, at)))
            lines = bare + cover(board, at, origin), bare + cover(board, origin, at)
        self[at] = lines
        return lines


@lru_cache(maxsize=1024)
def lines_from(board: Board, origin: Square) -> Lines:
    return Lines(board, origin)
