"""How each unit fared, in one battle and over many."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from skirmish.rules.model.units import Fate

ENDS: dict[Fate, str] = {
    "": "standing",
    "bleeding": "wounded",
    "wounded": "wounded",
    "captured": "captured",
    "fled": "fled",
    "withdrew": "fled",
    "escaped": "escaped",
    "dead": "dead",
}
"""The heading under which each fate is counted."""


class UnitResult(NamedTuple):
    fate: Fate
    kills: int
    """The enemies that it put down, whether or not they died of it."""


@dataclass
class UnitTally:
    """Totals over the battles that a unit took part in. A latecomer may miss some, or all."""

    ends: Counter[str] = field(default_factory=lambda: Counter(dict.fromkeys(ENDS.values(), 0)))
    kills: int = 0

    def add(self, result: UnitResult) -> None:
        self.ends[ENDS[result.fate]] += 1
        self.kills += result.kills

    @property
    def battles(self) -> int:
        return self.ends.total()

    @property
    def survival(self) -> float | None:
        return (self.battles - self.ends["dead"]) / self.battles if self.battles else None

    @property
    def mean_kills(self) -> float | None:
        return self.kills / self.battles if self.battles else None
