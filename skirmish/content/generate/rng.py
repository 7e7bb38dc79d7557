"""Random choices that follow from a seed alone."""

from collections.abc import Iterable, Sequence
from typing import TypeVar
from zlib import crc32

from skirmish.match.roller import Roller

T = TypeVar("T")


class Rng:
    """Each purpose gets its own stream of numbers from a seed.

    It uses the battle's dice, because `random` may give other numbers in another Python.
    """

    def __init__(self, seed: int, purpose: str) -> None:
        self._roller = Roller(seed ^ (crc32(purpose.encode()) << 32))

    def between(self, low: int, high: int) -> int:
        return low + self._roller.roll(high - low + 1) - 1

    def chance(self, percent: int) -> bool:
        return self._roller.roll(100) <= percent

    def pick(self, things: Sequence[T]) -> T:
        return things[self.between(0, len(things) - 1)]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self._roller.roll(1 << 30))
