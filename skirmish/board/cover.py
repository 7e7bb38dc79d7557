"""Cover: the best of the target's neighbors toward the shooter."""

from skirmish.board.board import Board
from skirmish.board.squares import Square, sign
from skirmish.board.terrain import Cover


def cover(board: Board, target: Square, shooter: Square) -> Cover:
    x, y = target
    rows = board.rows
    kinds = board.kinds
    dx, dy = shooter[0] - x, shooter[1] - y
    wide = abs(dx)
    tall = abs(dy)
    if wide <= 1 and tall <= 1:
        return Cover.NONE
    toward_x = x + sign(dx)
    toward_y = y + sign(dy)
    # On a straight line this "diagonal" neighbor is the one straight ahead.
    best = kinds[rows[toward_y][toward_x]].cover
    if wide >= tall:
        best = max(best, kinds[rows[y][toward_x]].cover)
    if tall >= wide:
        best = max(best, kinds[rows[toward_y][x]].cover)
    return best
