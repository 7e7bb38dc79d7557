"""The traces of the fighting, as arrows and captions on the map."""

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
    dx, dy = to_x - x, to_y - y
    steps = max(abs(dx), abs(dy))
    squares = ((x + round(dx * n / steps), y + round(dy * n / steps)) for n in range(1, steps))
    arrow = _ARROWS[round(atan2(dy, dx) * 4 / pi) % 8]
    return Tint(grid.mask(squares), f"{shot.side}-strong", arrow)


def caption(at: Square, toll: Toll) -> Caption:
    return Caption(at, toll.words, "strong" if toll == Toll() else "chosen")


def captions(traces: Traces) -> list[Caption]:
    """The gravest come first, and so get the best places."""
    tolls = sorted(traces.tolls.items(), key=lambda each: (each[1].fell, each[1]), reverse=True)
    return [caption(at, toll) for at, toll in tolls]
