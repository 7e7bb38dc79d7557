"""The squares that the AI considers moving to, and the walking distances from them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from skirmish.ai.lines_of_fire import LineOfFire
from skirmish.ai.situation import Situation
from skirmish.ai.time_in_beats import beats_per_walk
from skirmish.board.board import Board
from skirmish.board.paths import rings
from skirmish.board.squares import Mask, Square, feet
from skirmish.board.terrain import Cover
from skirmish.rules.check.gear_checks import lugs_tripod
from skirmish.rules.check.targeting import barred
from skirmish.rules.model.actions import Move

_NEAR_HALF_STEPS = 4


class Candidates(NamedTuple):
    """Squares that the deciding unit could go to, its own first. Scores are lists in this order."""

    mask: Mask
    squares: list[Square]
    costs: list[int]
    """In half-steps."""
    delays: list[float]
    """The beats until the unit could act on each square."""

    def lines(self, by_square: Mapping[Square, LineOfFire]) -> list[LineOfFire]:
        return list(map(by_square.__getitem__, self.squares))


def candidates_for(now: Situation, runs: bool, errands: Mask) -> Candidates:
    me = now.me
    grid = now.board.grid
    pace = now.rules.pace(me)
    wanted = _wanted(now, errands)
    candidates = Candidates(grid.bit(me.at), [me.at], [0], [0.0])
    mask = candidates.mask
    free = ~(_claimed(now) | now.view.occupied())
    for cost, ring in rings(now.board, mask, barred(now.view, me)):
        if cost > (pace.run if runs else pace.walk):
            break
        if cost:
            # Keep every nearby square, so that a unit can duck, peek or get through a gap.
            ring &= free if cost <= _NEAR_HALF_STEPS else free & wanted
            squares = list(grid.squares(ring))
            mask |= ring
            candidates.squares.extend(squares)
            candidates.costs.extend([cost] * len(squares))
            candidates.delays.extend([_delay(now, cost, pace.walk)] * len(squares))
    return candidates._replace(mask=mask)


def _delay(now: Situation, cost: int, walk: int) -> float:
    if now.view.clocked:
        return cost / (now.walk - 1) * beats_per_walk(now.view)
    return 1.0 if cost > walk or lugs_tripod(now.me) else 0.0


def _wanted(now: Situation, errands: Mask) -> Mask:
    grid = now.board.grid
    enemies = grid.mask(foe.unit.at for foe in now.foes)
    return _notable_squares(now.board) | now.intent.goal | grid.around(enemies) | errands


def _claimed(now: Situation) -> Mask:
    """The squares that friends are walking to."""
    view = now.view
    return now.board.grid.mask(
        order.action.to
        for unit_id, order in view.orders.items()
        if isinstance(order.action, Move) and view.units[unit_id].task == "walk"
    )


@lru_cache(maxsize=64)
def _notable_squares(board: Board) -> Mask:
    """Squares beside cover, and one in four of the rest: open ground is much alike."""
    grid = board.grid
    # Every other square of every other row.
    row = int("01" * grid.width, 2) & (1 << grid.width) - 1
    lattice = sum(row << y * grid.stride for y in range(0, grid.height, 2))
    return beside_cover(board) | lattice


def beside_cover(board: Board) -> Mask:
    return board.grid.around(board.shelter[Cover.LIGHT])


def walk_costs(board: Board, goal: Mask, wanted: Mask, blocked: Mask = 0) -> dict[Square, int]:
    """The half-steps from each wanted square to the goal. Empty unless all of them have a way."""
    found: dict[Square, int] = {}
    for cost, ring in rings(board, goal, blocked):
        if here := ring & wanted:
            found.update(dict.fromkeys(board.grid.squares(here), cost))
            wanted ^= here
            if not wanted:
                return found
    return {}


def half_steps_to(board: Board, goal: Mask, candidates: Candidates) -> list[int]:
    """The walk from each square to the goal; as the crow flies if there is no way."""
    if steps := walk_costs(board, goal, candidates.mask):
        return [steps[at] for at in candidates.squares]
    origin = candidates.squares[0]
    nearest = min(board.grid.squares(goal), key=lambda at: feet(at, origin))
    return [feet(at, nearest) * 2 // 5 for at in candidates.squares]
