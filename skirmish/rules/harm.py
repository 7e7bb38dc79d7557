"""What blows may do to a unit, worked out exactly."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from skirmish.rules.units import Unit

Hurt = tuple[int, int]
"""Damage and shock."""

_NEGLIGIBLE = 1e-9


@dataclass(frozen=True, eq=False)
class Harm:
    """The chance of each hurt that one blow may do. The rest of the time it misses."""

    hurts: dict[Hurt, float]

    @classmethod
    def of(cls, hurts: Iterable[tuple[Hurt, float]]) -> "Harm":
        merged: dict[Hurt, float] = defaultdict(float)
        for hurt, chance in hurts:
            if chance:
                merged[hurt] += chance
        return cls(dict(merged))

    @cached_property
    def chance(self) -> float:
        return sum(self.hurts.values())

    @cached_property
    def damage(self) -> float:
        return sum(damage * chance for (damage, _), chance in self.hurts.items())

    @cached_property
    def shock(self) -> float:
        return sum(shock * chance for (_, shock), chance in self.hurts.items())


Cases = dict[tuple[Harm, ...], float]
"""The ways that an attack may go for one unit: the blows that it then suffers, and the chance."""


@dataclass(frozen=True)
class Risk:
    """What a whole attack may do to one unit."""

    unit: Unit
    cases: Cases

    @cached_property
    def hit(self) -> float:
        """The chance that anything strikes it."""
        total = 0.0
        for harms, weight in self.cases.items():
            unscathed = 1.0
            for harm in harms:
                unscathed *= 1 - harm.chance
            total += weight * (1 - unscathed)
        return total

    @cached_property
    def damage(self) -> float:
        cases = self.cases.items()
        return sum(weight * harm.damage for harms, weight in cases for harm in harms)

    @cached_property
    def drop(self) -> float:
        unit = self.unit
        hp, nerve = unit.hp, unit.max_hp - unit.shock
        return sum(weight * drop_chance(harms, hp, nerve) for harms, weight in self.cases.items())


@lru_cache(maxsize=20_000)
def drop_chance(harms: tuple[Harm, ...], hp: int, nerve: int) -> float:
    """The chance that the blows add up to `hp` damage or to `nerve` shock."""
    return max(0.0, 1 - sum(_still_standing(harms, hp, nerve).values()))


@lru_cache(maxsize=256)
def _still_standing(harms: tuple[Harm, ...], hp: int, nerve: int) -> dict[Hurt, float]:
    if not harms:
        return {(0, 0): 1.0}
    last = harms[-1]
    after: dict[Hurt, float] = defaultdict(float)
    for (damage, shock), so_far in _still_standing(harms[:-1], hp, nerve).items():
        if so_far < _NEGLIGIBLE:
            continue
        after[damage, shock] += so_far * (1 - last.chance)
        for (more_damage, more_shock), chance in last.hurts.items():
            if damage + more_damage < hp and shock + more_shock < nerve:
                after[damage + more_damage, shock + more_shock] += so_far * chance
    return after
