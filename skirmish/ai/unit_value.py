"""What a unit is worth to its side, and how much of that some damage takes."""

from collections.abc import Iterable
from math import exp

from skirmish.ai.firepower import firepower
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import Unit

USUAL_FIREPOWER = 15
VITAL = 3.0
_STAYING_POWER = 1.5


def life(unit: Unit) -> int:
    """The damage or shock that would put the unit down."""
    return max(1, min(unit.hp, unit.max_hp - unit.shock))


def worth(rules: RulesId, unit: Unit) -> float:
    """About 1 for a fresh rifleman."""
    might = firepower(rules, unit, unit).best
    armed = 0.3 + 1.4 * might / (might + USUAL_FIREPOWER)
    return armed * (0.5 + 0.5 * life(unit) / unit.max_hp) * (VITAL if unit.vital else 1)


class DamageValue:
    """The worth that a unit loses to so much firepower. It levels off: a unit falls only once."""

    __slots__ = ("_rate", "worth")

    def __init__(self, rules: RulesId, unit: Unit) -> None:
        self.worth = worth(rules, unit)
        self._rate = -1 / (_STAYING_POWER * life(unit))

    def __call__(self, damage: float) -> float:
        return self.worth * (1 - exp(damage * self._rate))

    def each(self, damages: Iterable[float], weight: float) -> list[float]:
        most, rate = weight * self.worth, self._rate
        return [most - most * exp(damage * rate) if damage else 0.0 for damage in damages]
