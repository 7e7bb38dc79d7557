"""The statistics of many battles."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from math import ceil, sqrt

from skirmish.arguments import one_of
from skirmish.rules.model.scene import Ending, Outcome
from skirmish.rules.model.units import SIDES, Side
from skirmish.sim.battles import BattleResult
from skirmish.sim.mission_stats import MissionTally
from skirmish.sim.unit_stats import UnitTally
from skirmish.sim.weapon_stats import WeaponMode, WeaponStats

_Z = 1.96
"""The standard deviations on each side of the mean that hold 95% of a normal distribution."""


class Tally:
    """Totals over many battles. Only counts are kept, so memory does not grow with the battles."""

    def __init__(self, results: Iterable[BattleResult] = ()) -> None:
        self.outcomes: Counter[Outcome] = Counter()
        self.lengths: Counter[int] = Counter()
        self.thinking: Counter[float] = Counter()
        """How many decisions took each time, in seconds to three significant figures."""
        self.uses: dict[WeaponMode, WeaponStats] = defaultdict(WeaponStats)
        self.units: dict[int, UnitTally] = defaultdict(UnitTally)
        """By id."""
        self.mission = MissionTally()
        for result in results:
            self.add(result)

    def add(self, result: BattleResult) -> None:
        self.outcomes[result.outcome] += 1
        self.lengths[result.time] += 1
        self.thinking.update(float(f"{seconds:.3g}") for seconds in result.thinking)
        for weapon_mode, use in result.uses.items():
            self.uses[weapon_mode] += use
        for unit, fared in result.units.items():
            self.units[unit].add(fared)
        self.mission.add(result.mission)

    @property
    def games(self) -> int:
        return self.outcomes.total()

    @property
    def at_limit(self) -> int:
        return sum(count for outcome, count in self.outcomes.items() if outcome.how == "limit")

    def wins(self, side: Side | None) -> int:
        """How many battles a side won. With None, how many were drawn."""
        if side:
            side = one_of(SIDES, side, "side")
        return sum(count for outcome, count in self.outcomes.items() if outcome.winner == side)

    def endings(self, side: Side | None) -> dict[Ending, int]:
        """How a side's wins came about, the commonest first."""
        return {each.how: n for each, n in self.outcomes.most_common() if each.winner == side}

    def by_damage(self) -> list[tuple[WeaponMode, WeaponStats]]:
        """Blue's weapons and then red's, each side's most harmful first."""
        return sorted(self.uses.items(), key=lambda row: (row[0].side, -row[1].damage, row[0]))


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which holds up near 0 and 1."""
    middle = wins + _Z * _Z / 2
    spread = _Z * sqrt(wins * (games - wins) / games + _Z * _Z / 4)
    scale = games + _Z * _Z
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)


def percentile(values: Iterable[float], share: float) -> float:
    """The least value that at least `share` of the values do not exceed. Accepts a Counter."""
    counts = Counter(values)
    if not counts:
        return 0.0
    ranked = sorted(counts)
    running_totals = list(accumulate(counts[value] for value in ranked))
    return ranked[bisect_left(running_totals, ceil(share * running_totals[-1]))]
