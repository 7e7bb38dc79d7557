"""The odds of an attack. The same values are shown, rolled against and logged."""

from typing import NamedTuple

_ROUNDING_ERROR = 1e-13
"""How far short of 1 floating point may leave the sum of a certainty's parts."""


def percent(chance: float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    text = f"{chance:.0%}"
    if text == "0%" and chance > 0:
        return "<1%"
    return ">99%" if text == "100%" and chance < 1 - _ROUNDING_ERROR else text


class Modifier(NamedTuple):
    name: str
    value: int


Modifiers = tuple[Modifier, ...]


def named(*pairs: tuple[str, int]) -> Modifiers:
    """The modifiers among these that count for something."""
    return tuple([Modifier(name, value) for name, value in pairs if value])


def total(modifiers: Modifiers) -> int:
    return sum([value for _, value in modifiers])


class Chance(NamedTuple):
    """One roll as it bears on one target."""

    target: int | None
    """None for a square."""
    modifiers: Modifiers
    against: Modifiers
    """The parts of the armor class, under d20."""
    faces: tuple[int, ...]
    """How many of the die's faces hit: one figure for each bullet that the roll decides."""
    die: int

    @property
    def hit(self) -> list[float]:
        return [faces / self.die for faces in self.faces]


class Odds(NamedTuple):
    chances: tuple[Chance, ...]
    """Each roll at the main target (d20), or the one roll at each target in turn (percentile)."""
    rounds: int
    damage: float
    """The mean dealt to the main target if every attack is made, not capped by its hit points."""

    @property
    def hit(self) -> list[float]:
        """The chance of each attack or bullet on the main target."""
        main = self.chances[0].target
        return [hit for chance in self.chances if chance.target == main for hit in chance.hit]
