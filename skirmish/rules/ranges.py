"""The distances that each of a weapon's increments or bands spans."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from skirmish.rules.model.gear import Gear
from skirmish.rules.ruleset import Zone

FARTHEST = 1900
"""The diagonal of the largest map, in feet."""


class Range(NamedTuple):
    zone: Zone
    near: int
    far: int


@lru_cache(maxsize=256)
def ranges_of(gear: Gear, zone: Callable[[Gear, int], Zone | None]) -> list[Range]:
    """The span of each of the weapon's zones. `zone` is a ruleset's function of that name."""
    runs = groupby(range(5, FARTHEST, 5), key=lambda distance: zone(gear, distance))
    return [Range(each, (feet := list(run))[0], feet[-1]) for each, run in runs if each]
