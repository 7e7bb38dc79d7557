"""Dice expressions such as 1d6+1d8+2."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, groupby
from math import prod
from operator import sub
from typing import NamedTuple

MOST_DICE = 20
MOST_SIDES = 100
MOST_BONUS = 100

_TERM = r"(?:[0-9]{0,9}d)?[0-9]{1,9}"


class Dice(NamedTuple):
    sides: tuple[int, ...] = ()
    bonus: int = 0
    tied: int = 0
    """How many of the first dice share one roll: 4 in 4x1d10."""

    def plus(self, other: "Dice") -> "Dice":
        return Dice(self.sides + other.sides, self.bonus + other.bonus, self.tied)

    def thrown(self, roll: Callable[[int], int], least: int = 0) -> int:
        shared = self.tied * roll(self.sides[0]) if self.tied else 0
        return max(least, shared + sum(map(roll, self.sides[self.tied :])) + self.bonus)

    def __str__(self) -> str:
        terms = [f"{self.tied}x1d{self.sides[0]}"] if self.tied else []
        runs = groupby(sorted(self.sides[self.tied :]))
        dice = "+".join(terms + [f"{len(list(run))}d{sides}" for sides, run in runs])
        if dice and self.bonus:
            return f"{dice}{self.bonus:+}"
        return dice or str(self.bonus)


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    """Read an expression; an empty one is no dice. Raises ValueError with the cause."""
    tidy = re.sub(r"\s*([+-])\s*", r"\1", text[:400].strip().lower())
    if len(text) > 400 or not re.fullmatch(rf"({_TERM}(\+{_TERM}|-[0-9]{{1,9}})*)?", tidy):
        raise ValueError("should be dice such as 2d6, 1d6+1d8 or 1d10+2")
    sides: list[int] = []
    bonus = 0
    for term in re.findall(rf"-?{_TERM}", tidy):
        count, is_die, size = term.partition("d")
        if not is_die:
            bonus += int(term)
        elif not 1 <= int(count or 1) <= MOST_DICE - len(sides):
            raise ValueError(f"should have 1 to {MOST_DICE} dice")
        elif not 1 <= int(size) <= MOST_SIDES:
            raise ValueError(f"should have dice of 1 to {MOST_SIDES} sides")
        else:
            sides += [int(size)] * int(count or 1)
    if abs(bonus) > MOST_BONUS:
        raise ValueError(f"should add or take away {MOST_BONUS} at most")
    return Dice(tuple(sides), bonus)


@lru_cache(maxsize=512)
def totals(dice: Dice, least: int = 0) -> dict[int, float]:
    """The chance of each total, where none counts as less than `least`."""
    free = dice.sides[dice.tied :]
    faces = range(1, dice.sides[0] + 1) if dice.tied else range(1)
    throws = len(faces) * prod(free)
    chances: dict[int, float] = defaultdict(float)
    for face in faces:
        for total, ways in enumerate(_ways(free), dice.tied * face + len(free) + dice.bonus):
            chances[max(total, least)] += ways / throws
    return dict(chances)


@lru_cache(maxsize=512)
def _ways(sides: tuple[int, ...]) -> list[int]:
    """How many throws give each total, from the lowest."""
    if not sides:
        return [1]
    gap = [0] * sides[-1]
    running = list(accumulate(gap + _ways(sides[:-1]) + gap[1:]))
    return list(map(sub, running[len(gap) :], running))
