"""What a guard would notice: where it stands now, and on the next part of its round."""

from functools import lru_cache

from skirmish.board.arcs import gaze
from skirmish.board.board import Board
from skirmish.board.paths import route
from skirmish.board.squares import Mask, Square, compass, feet
from skirmish.rules.model.kinds import SMELLS_FEET
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit

PATROL_STEPS = 4
"""The squares that a guard walks in a round."""


def smells(unit: Unit, at: Square) -> bool:
    return unit.has(Perk.SMELLS) and feet(unit.at, at) <= SMELLS_FEET


def noticed_squares(board: Board, guard: Unit) -> Mask:
    """Where a guard on a post or a round would notice an enemy."""
    squares = gaze(board, guard.at, guard.facing) if guard.facing else 0
    if guard.has(Perk.SMELLS):
        squares |= board.grid.within(guard.at, SMELLS_FEET) & board.passable
    return squares


def one_step_on(board: Board, guard: Unit) -> Unit:
    """The guard after the next step of its round, and facing the way that it will then go."""
    guard = facing_onward(board, guard)
    to = _next_square(board, guard)
    return facing_onward(board, guard._replace(at=to)) if to else guard


def facing_onward(board: Board, guard: Unit) -> Unit:
    if guard.patrol[:1] == (guard.at,):
        guard = guard._replace(patrol=(*guard.patrol[1:], guard.at))
    to = _next_square(board, guard)
    return guard._replace(facing=compass(guard.at, to)) if to else guard


def _next_square(board: Board, guard: Unit) -> Square | None:
    return _first_step(board, guard.at, guard.patrol[0]) if guard.patrol else None


@lru_cache(maxsize=512)
def _first_step(board: Board, origin: Square, corner: Square) -> Square | None:
    way = route(board, origin, board.grid.bit(corner))
    return way.squares[0] if way and way.squares else None


def coming_steps(board: Board, guard: Unit, count: int = PATROL_STEPS) -> list[Unit]:
    """The guard as it will be after each of its next steps, if nobody is in its way."""
    steps = []
    for _ in range(count if guard.patrol else 0):
        guard = one_step_on(board, guard)
        steps.append(guard)
    return steps
