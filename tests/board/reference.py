"""The board's geometry done slowly and plainly, in exact fractions, to check the quick code by."""

from fractions import Fraction
from functools import cache
from heapq import heappop, heappush
from itertools import product
from random import Random

from skirmish.board.board import board_of
from skirmish.board.squares import feet

HALF = Fraction(1, 2)


def random_board(seed, glyphs, width=9, height=7, legend=(), sight_feet=None):
    random = Random(seed)
    rows = tuple("".join(random.choices(glyphs, k=width)) for _ in range(height))
    return board_of(rows, legend, sight_feet)


def all_squares(board):
    return list(product(range(board.grid.width), range(board.grid.height)))


def _through_inside(dx, dy, x, y):
    low, high = Fraction(0), Fraction(1)
    for length, center in (dx, x), (dy, y):
        if length:
            enters, leaves = sorted(((center - HALF) / length, (center + HALF) / length))
            low, high = max(low, enters), min(high, leaves)
        elif center:
            return False
    return low < high


@cache
def _crossings(dx, dy):
    """The squares that the line to (dx, dy) goes through, and the pairs that it goes between."""
    box = list(product(range(min(0, dx), max(0, dx) + 1), range(min(0, dy), max(0, dy) + 1)))
    inside = [at for at in box if _through_inside(dx, dy, *at)]
    pairs = [
        ((x + 1, y), (x, y + 1)) if dx * dy > 0 else ((x, y), (x + 1, y + 1))
        for x, y in box
        if (x + 1, y + 1) in box and (x + HALF) * dy == (y + HALF) * dx
    ]
    return inside, pairs


def sees(board, a, b):
    distance, grid = feet(a, b), board.grid
    if board.sight_feet and distance > board.sight_feet:
        return False

    def blocks(offset):
        at = a[0] + offset[0], a[1] + offset[1]
        smoky = distance > 5 and grid.has(board.smoke, at)
        return smoky or (board.terrain(at).opaque and at not in (a, b))

    inside, pairs = _crossings(b[0] - a[0], b[1] - a[1])
    return not any(map(blocks, inside)) and not any(blocks(p) and blocks(q) for p, q in pairs)


def walk_costs(board, start, blocked=()):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, (x, y) = heappop(queue)
        if (x, y) in costs:
            continue
        costs[x, y] = cost
        for to in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            if not board.grid.holds(to) or to in blocked or board.terrain(to).enter == "no":
                continue
            flanks = [(to[0], y), (x, to[1])] if to[0] != x and to[1] != y else []
            if not any(board.terrain(at).enter == "no" or board.glyph(at) == "+" for at in flanks):
                pace = 2 if board.terrain(to).enter == "double" else 1
                heappush(queue, (cost + pace * (3 if flanks else 2), to))
    return costs
