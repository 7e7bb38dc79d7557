"""All that a battle starts from."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from skirmish.board.squares import Square
from skirmish.rules.battlefield import Battlefield
from skirmish.rules.scene import RulesId
from skirmish.rules.units import HitPoints, Sheet, Side, Unit, new_unit


@dataclass(frozen=True)
class Placement:
    side: Side
    sheet: Sheet
    at: Square
    hit_points: HitPoints


@dataclass(frozen=True)
class Setup:
    rules: RulesId
    fog: bool
    seed: int
    field: Battlefield
    placements: tuple[Placement, ...]
    """A unit's id is its place in this list."""

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        return tuple(
            new_unit(number, each.side, each.sheet, each.at, each.hit_points)
            for number, each in enumerate(self.placements)
        )

    @cached_property
    def counts(self) -> Counter[Side]:
        return Counter(placement.side for placement in self.placements)
