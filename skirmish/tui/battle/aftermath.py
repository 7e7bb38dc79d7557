"""Arrows and captions on the map, which show the latest shots and what they did."""

from functools import lru_cache
from math import atan2, pi

from skirmish.board.squares import Grid, Square
from skirmish.narration.traces import Shot, Toll, Traces
from skirmish.tui.map.captions import Caption
from skirmish.tui.map.picture import Tint

_ARROWS = "→↘↓↙←↖↑↗"


@lru_cache(maxsize=64)
def arrows(grid: Grid, shot: Shot) -> Tint:
    """A line of arrows from the attacker to the target, in the attacker's color."""
    x, y = shot.origin
    to_x, to_y = shot.target
    dx = to_x - x
    dy = to_y - y
    steps = max(abs(dx), abs(dy))
    squares = ((x + round(dx * n / steps), y + round(dy * n / steps)) for n in range(1, steps))
    return Tint(grid.mask(squares), f"{shot.side}-strong", arrow_toward((dx, dy)))


def arrow_toward(bearing: Square) -> str:
    eighths_of_a_turn = round(atan2(bearing[1], bearing[0]) * 4 / pi)
    return _ARROWS[eighths_of_a_turn % 8]


def caption(at: Square, toll: Toll) -> Caption:
    missed = toll == Toll(hit=False)
    role = "strong" if missed else "chosen"  # Harm is highlighted, as a chosen row of a list is.
    return Caption(at, toll.words, role)


def captions(traces: Traces) -> list[Caption]:
    """Falls come first and then the worst wounds, so that they get the best places on the map."""
    tolls = sorted(traces.tolls.items(), key=lambda each: (each[1].fell, each[1]), reverse=True)
    return [caption(at, toll) for at, toll in tolls]
