"""The chances of damage and shock from an attack, and the chance that it puts a unit down."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import add

from skirmish.rules.model.units import Unit

Hurt = tuple[int, int]
"""Damage and shock."""

_FRACTION_BITS = 44
_LANE_BITS = 2 * _FRACTION_BITS + 2
_MOST_WORK = 3_000_000
_TRIALS, _STRIDE = 4181, 2584  # Fibonacci numbers, which make the most even lattice.
_SHOCK = 1 << 20
"""A trial's total is its damage, plus this for each point of shock."""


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

    @cached_property
    def worst(self) -> Hurt:
        """The most damage, and the most shock."""
        damages, shocks = zip((0, 0), *self.hurts, strict=True)
        return max(damages), max(shocks)

    @cached_property
    def outcomes(self) -> list[tuple[Hurt, float]]:
        """The hurts and a miss, mildest first."""
        miss = (0, 0), max(0.0, 1 - self.chance)
        return sorted([miss, *self.hurts.items()], key=lambda outcome: sum(outcome[0]))

    @cached_property
    def spread(self) -> list[int]:
        """An outcome for each trial, each as often as it is likely."""
        hurts, chances = zip(*self.outcomes, strict=True)
        totals = [damage + shock * _SHOCK for damage, shock in hurts]
        edges = [edge * _TRIALS for edge in accumulate(chances)]
        return [totals[bisect(edges, n * _STRIDE % _TRIALS + 0.5)] for n in range(_TRIALS)]


Cases = dict[tuple[Harm, ...], float]
"""The ways that an attack may go for one unit: the blows that it then suffers, and the chance."""


@dataclass(frozen=True)
class Risk:
    """What a whole attack may do to one unit."""

    unit: Unit
    cases: Cases
    pinning: Cases = field(default_factory=dict)
    """The part of each case in which the attack pins the unit, unless it falls."""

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
        return self._falls(self.cases)

    @cached_property
    def pin(self) -> float:
        """The chance that it is left standing, and pinned by the attack itself."""
        return max(0.0, sum(self.pinning.values()) - self._falls(self.pinning))

    def _falls(self, cases: Cases) -> float:
        hp = self.unit.hp
        shock_left = self.unit.max_hp - self.unit.shock
        return sum(weight * drop_chance(harms, hp, shock_left) for harms, weight in cases.items())


@lru_cache(maxsize=20_000)
def drop_chance(harms: tuple[Harm, ...], hp: int, shock_left: int) -> float:
    """The chance that the blows add up to `hp` damage or to `shock_left` shock.

    Exact, unless that would stall the screen, as a long burst at a huge creature would.
    """
    damage = shock = work = 0
    for harm in harms:
        work += min(shock_left, shock + 1) * len(_survivable(harm, hp, shock_left)) * (hp + 10)
        damage = damage + harm.worst[0]
        shock = shock + harm.worst[1]
    if damage < hp and shock < shock_left:
        return 0.0
    if work > _MOST_WORK:
        up = sum([total < shock_left * _SHOCK and total % _SHOCK < hp for total in _trials(harms)])
        return 1 - up / _TRIALS
    # The remainder by 2**_LANE_BITS - 1 is the sum of the lanes, as a remainder by 9 sums digits.
    standing = sum(_still_standing(harms, hp, shock_left)) % ((1 << _LANE_BITS) - 1)
    return max(0.0, round(1 - standing / (1 << _FRACTION_BITS), 9))


@lru_cache(maxsize=512)
def _still_standing(harms: tuple[Harm, ...], hp: int, shock_left: int) -> list[int]:
    """For each total of shock, a row of the chances of each total of damage.

    A row is one integer with a fixed-point lane for each chance, so that one multiplication and
    one shift apply a hurt to all of them.
    """
    if not harms:
        return [1 << _FRACTION_BITS]
    before = _still_standing(harms[:-1], hp, shock_left)
    hurts = _survivable(harms[-1], hp, shock_left)
    after = [0] * min(shock_left, len(before) + harms[-1].worst[1])
    for shock, row in enumerate(before):
        if not row:
            continue
        for more_shock, shift, chance in hurts:
            if shock + more_shock >= shock_left:
                break
            after[shock + more_shock] += row * chance << shift
    lanes = _lanes(hp)
    return [row >> _FRACTION_BITS & lanes for row in after]


@lru_cache(maxsize=4096)
def _survivable(harm: Harm, hp: int, shock_left: int) -> list[tuple[int, int, int]]:
    """The shock, lane shift and chance of a miss, and of each hurt that the unit survives."""
    return sorted(
        (shock, damage * _LANE_BITS, round(chance * (1 << _FRACTION_BITS)))
        for (damage, shock), chance in harm.outcomes
        if damage < hp and shock < shock_left
    )


@lru_cache(maxsize=512)
def _lanes(count: int) -> int:
    return sum((2 << _FRACTION_BITS) - 1 << lane * _LANE_BITS for lane in range(count))


@lru_cache(maxsize=64)
def _trials(harms: tuple[Harm, ...]) -> list[int]:
    """The totals of many trials, sorted so that similar totals get an even mix of the next harm."""
    if not harms:
        return [0] * _TRIALS
    return sorted(map(add, _trials(harms[:-1]), harms[-1].spread))
