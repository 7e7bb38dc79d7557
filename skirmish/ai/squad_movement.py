"""Moving as a squad: keeping together, clearing doorways, and finding a way into the fight."""

from functools import lru_cache

from skirmish.ai.candidates import Candidates, walk_costs
from skirmish.ai.lines_of_fire import line_of
from skirmish.ai.situation import Situation
from skirmish.board.board import Board
from skirmish.board.field_of_view import field_of_view
from skirmish.board.squares import Mask, feet

CLOSE_FEET = 20
_QUEUE_FEET = 45
_RANGES = (120, 60, 30)
_GOOD_ENOUGH = 0.35
"""The share of its best firepower that makes a square a firing position."""


def support(now: Situation, candidates: Candidates) -> list[float]:
    """The penalty on each square for leaving the squad, getting ahead of it or blocking a door."""
    weights = now.weights
    grid = now.board.grid
    places = [friend.at for friend in now.friends]
    steps = walk_costs(now.board, now.quarry, candidates.mask | grid.mask(places))
    middle = sum(x for x, _ in places) // len(places), sum(y for _, y in places) // len(places)
    scores = [
        -weights.straying_cost * max(0, feet(at, middle) / CLOSE_FEET - 1)
        for at in candidates.squares
    ]
    if not steps:
        return scores
    front = sorted(steps[at] for at in places)[len(places) // 2] - now.walk / 2
    queue = [steps[at] for at in places if feet(at, now.me.at) <= _QUEUE_FEET]
    doorways = _doorways(now.board)
    ahead_cost = weights.leading_cost * now.intent.hunts / now.walk
    for n, at in enumerate(candidates.squares):
        scores[n] -= ahead_cost * max(0, front - steps[at])
        if grid.has(doorways, at):
            scores[n] -= weights.doorway_cost * sum(behind > steps[at] for behind in queue)
    return scores


def stragglers(now: Situation) -> float:
    """The share of the squad that is too far behind to join an attack that the unit began now."""
    if not (now.foes and now.friends):
        return 0.0
    enemy = now.foes[0].unit.at
    behind = feet(now.me.at, enemy) + CLOSE_FEET
    return sum(feet(friend.at, enemy) > behind for friend in now.friends) / len(now.friends)


@lru_cache(maxsize=64)
def _doorways(board: Board) -> Mask:
    """Gaps one square wide, with the squares on either side that they are entered from."""
    solid = ~board.walkable
    stride = board.stride
    across = board.walkable & solid << stride & solid >> stride
    down = board.walkable & solid << 1 & solid >> 1
    return across | across << 1 | across >> 1 | down | down << stride | down >> stride


def way_into_the_fight(now: Situation, candidates: Candidates) -> list[int] | None:
    """The half-steps to a square with a fair shot, round the friends who are already fighting."""
    board = now.board
    grid = now.board.grid
    firing = 0
    fought_over = 0
    for foe in now.foes:
        if foe.seen:
            enough = _GOOD_ENOUGH * foe.answer.best
            field = field_of_view(board, foe.unit.at)
            reach = next((far for far in _RANGES if foe.answer[line_of(far)] > enough), 5)
            firing |= field & grid.within(foe.unit.at, reach)
            fought_over |= field
    busy = grid.mask(friend.at for friend in now.friends) & fought_over
    steps = walk_costs(board, firing & board.walkable & ~busy, candidates.mask, busy)
    return [steps[at] for at in candidates.squares] if steps else None
