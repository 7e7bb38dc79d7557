"""What a unit is worth to its side, and how much of that some damage takes."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp

from skirmish.ai.firepower import firepower
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import Unit

USUAL_FIREPOWER = 15
VITAL = 3.0
STAYING_POWER = 1.5
"""How many times its remaining life a unit is expected to take before it is down."""
_UNARMED_WORTH = 0.3
_MOST_WEAPON_WORTH = 1.4


def life(unit: Unit) -> int:
    """The damage or shock that would put the unit down."""
    return max(1, min(unit.hp, unit.max_hp - unit.shock))


@lru_cache(maxsize=1024)
def worth(rules: RulesId, unit: Unit) -> float:
    """About 1 for a fresh rifleman."""
    fire = firepower(rules, unit, unit).best
    armed = _UNARMED_WORTH + _MOST_WEAPON_WORTH * fire / (fire + USUAL_FIREPOWER)
    health = 0.5 + 0.5 * life(unit) / unit.max_hp  # One that is nearly down is still worth half.
    return armed * health * (VITAL if unit.vital else 1)


class DamageValue:
    """The worth that a unit loses to so much firepower. It levels off: a unit falls only once."""

    __slots__ = ("_rate", "worth")

    def __init__(self, rules: RulesId, unit: Unit) -> None:
        self.worth = worth(rules, unit)
        self._rate = -1 / (STAYING_POWER * life(unit))

    def __call__(self, damage: float) -> float:
        return self.worth * (1 - exp(damage * self._rate))

    def each(self, damages: Iterable[float], weight: float) -> list[float]:
        most = weight * self.worth
        rate = self._rate
        return [most - most * exp(damage * rate) if damage else 0.0 for damage in damages]
