"""The odds of an attack. The same values are shown, rolled against and logged."""

from typing import Annotated, NamedTuple

from annotated_types import Ge, MinLen


class Modifier(NamedTuple):
    name: str
    value: int


Modifiers = tuple[Modifier, ...]


def named(*pairs: tuple[str, int]) -> Modifiers:
    """Modifiers made from (name, value) pairs, leaving out those of 0."""
    return tuple([Modifier(name, value) for name, value in pairs if value])


def total(modifiers: Modifiers) -> int:
    return sum([value for _, value in modifiers])


class Chance(NamedTuple):
    """The chance that one roll hits one target."""

    target: int | None
    """None for a square."""
    modifiers: Modifiers
    against: Modifiers
    """The parts of the armor class, under d20."""
    faces: Annotated[tuple[int, ...], MinLen(1)]
    """How many of the die's faces hit: one figure for each bullet that the roll decides."""
    die: Annotated[int, Ge(1)]

    @property
    def hit(self) -> list[float]:
        return [faces / self.die for faces in self.faces]


class Odds(NamedTuple):
    chances: tuple[Chance, ...]
    """Each roll at the main target (d20), or the one roll at each target in turn (percentile)."""
    rounds: int
    damage: float
    """The mean damage to the main target if every attack is made, not capped by its hit points."""

    @property
    def hit(self) -> list[float]:
        """The chance of each attack or bullet on the main target."""
        chances = self.chances
        return [hit for each in chances if each.target == chances[0].target for hit in each.hit]


class Bonus(NamedTuple):
    """What a trait or a condition adds to a roll to hit. A penalty is a negative bonus."""

    name: str
    """What the odds call it."""
    d20: int = 0
    percentile: int = 0
    on: tuple[str, ...] = ("fire", "strike", "throw")
    """The kinds of attack that it counts for."""

    def under(self, rules: str) -> int:
        return self.d20 if rules == "d20" else self.percentile
