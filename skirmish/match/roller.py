"""The battle's dice. Each roll follows from the seed and the count of rolls, so saves resume."""

from collections.abc import Iterable
from hashlib import blake2b

from skirmish.rules.model.setup import Reseed
from skirmish.seeds import LEAST_SECRET

_WORD = (1 << 64) - 1


class Roller:
    def __init__(self, seed: int, rolls: int = 0, reseeds: Iterable[Reseed] = ()) -> None:
        self._stream = _scramble(seed)
        self._keys = [
            (after, blake2b(f"{secret:x}".encode()).digest())
            for after, secret in [Reseed(0, seed), *reseeds][::-1]
            if secret >= LEAST_SECRET
        ]
        self.rolls = rolls

    def roll(self, sides: int) -> int:
        self.rolls += 1
        # A keyed hash, unlike SplitMix64, can't be run backward from its output.
        for after, key in self._keys:
            if self.rolls > after:
                digest = blake2b(self.rolls.to_bytes(8), digest_size=8, key=key).digest()
                return int.from_bytes(digest) % sides + 1
        return _scramble(self._stream + self.rolls * 0x9E3779B97F4A7C15) % sides + 1


def _scramble(n: int) -> int:
    """SplitMix64's output function: the same on every machine and every Python."""
    n &= _WORD
    n = (n ^ n >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    n = (n ^ n >> 27) * 0x94D049BB133111EB & _WORD
    return n ^ n >> 31
