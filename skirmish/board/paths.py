"""Walking. Costs are in half-steps: 2 straight, 3 diagonally, doubled by slow ground."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from skirmish.board.board import Board
from skirmish.board.squares import DIRECTIONS, Mask, Square

# A step costs 6 at most, so storing squares by cost modulo 13 is enough to trace a path back.
_LAYERS = 13
DIAGONALS = (-1, -1), (1, -1), (-1, 1), (1, 1)
"""In the order of `Board.diagonals`."""


class Route(NamedTuple):
    squares: tuple[Square, ...]
    """Each square stepped on, without the one that it starts from."""
    cost: int


def walk_feet(half_steps: int) -> int:
    return 5 * (half_steps // 2)


def half_steps_in(distance: int) -> int:
    """The most half-steps that still count as this many feet."""
    return distance // 5 * 2 + 1


def step_cost(board: Board, origin: Square, to: Square) -> int | None:
    """What one step to a touching square costs, or None if the terrain bars it."""
    enter = board.terrain(to).enter
    cost = 2
    if enter == "no":
        return None
    if origin[0] != to[0] and origin[1] != to[1]:
        way = DIAGONALS.index((to[0] - origin[0], to[1] - origin[1]))
        if not board.grid.has(board.diagonals[way], origin):
            return None
        cost = 3
    return cost * 2 if enter == "double" else cost


def rings(board: Board, start: Mask, blocked: Mask = 0) -> Iterator[tuple[int, Mask]]:
    """Each cost, from 0 up, with the squares whose cheapest walk from `start` costs just that.

    Shifting a mask by 1 moves all its squares sideways, and by `stride` moves them up or down.
    """
    stride = board.stride
    easy = board.easy
    slow = board.slow
    north_west, north_east, south_west, south_east = board.diagonals
    unreached = board.walkable & ~blocked | start
    cost = 0
    ring = start
    in1 = in2 = in3 = in4 = in5 = in6 = 0  # Squares that are due that many half-steps from now.
    while True:
        if ring := ring & unreached:
            yield cost, ring
            unreached ^= ring
            straight = ring << 1 | ring >> 1 | ring << stride | ring >> stride
            diagonal = (
                (ring & north_west) >> stride + 1
                | (ring & north_east) >> stride - 1
                | (ring & south_west) << stride - 1
                | (ring & south_east) << stride + 1
            )
            in2 |= straight & easy
            in3 |= diagonal & easy
            in4 |= straight & slow
            in6 = diagonal & slow
        elif not (in1 or in2 or in3 or in4 or in5):
            return
        cost += 1
        ring, in1, in2, in3, in4, in5, in6 = in1, in2, in3, in4, in5, in6, 0  # The queue moves up.


def reach(board: Board, start: Square, budget: int, blocked: Mask = 0) -> dict[Square, int]:
    """The cost of every square that can be walked to within the budget, cheapest first."""
    costs = {}
    for cost, ring in rings(board, board.grid.bit(start), blocked):
        if cost > budget:
            break
        costs.update(dict.fromkeys(board.grid.squares(ring), cost))
    return costs


@lru_cache(maxsize=16)  # A move is routed for its preview, its check and its walk.
def route(
    board: Board, start: Square, goals: Mask, blocked: Mask = 0, budget: int | None = None
) -> Route | None:
    """The cheapest walk to any of the goals, or None if there is none within the budget."""
    layers = [0] * _LAYERS
    for cost, ring in rings(board, board.grid.bit(start), blocked):
        if budget is not None and cost > budget:
            break
        if ring & goals:
            end = next(board.grid.squares(ring & goals))
            return Route(_trace_back(board, layers, end, cost), cost)
        layers[cost % _LAYERS] |= ring
    return None


def _trace_back(board: Board, layers: list[Mask], end: Square, cost: int) -> tuple[Square, ...]:
    """Follow the costs down from the end of a walk to its start."""
    squares = []
    width, height = board.grid
    stride = board.stride
    while cost:
        squares.append(end)
        pace = 2 if board.grid.has(board.slow, end) else 1
        for dx, dy in DIRECTIONS:
            x = end[0] + dx
            y = end[1] + dy
            step = pace * (3 if dx and dy else 2)
            if (
                0 <= x < width
                and 0 <= y < height
                and layers[(cost - step) % _LAYERS] >> y * stride + x & 1
                and (step == 2 * pace or step_cost(board, (x, y), end))
            ):
                end = (x, y)
                cost -= step
                break
    return tuple(reversed(squares))
