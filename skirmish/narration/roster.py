"""What to call each unit, so that no two are confused."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase, digits
from unicodedata import combining, east_asian_width

from skirmish.rules.units import SIDES, Unit


class Roster:
    def __init__(self, units: Sequence[Unit]) -> None:
        self.units = units
        """As they began the battle."""
        self.own_names = own = [
            name for side in SIDES for name in _numbered([u.name for u in units if u.side == side])
        ]
        shared = Counter(own)
        self.names = [
            f"{unit.side.title()} {name}" if shared[name] > 1 else name
            for unit, name in zip(units, own, strict=True)
        ]
        self.tags: list[str] = []
        """Two columns for the map. Red's are in capitals, so that sides differ without color."""
        for unit, name in zip(units, own, strict=True):
            tags = (_cased(tag, unit) for tag in _abbreviations(name))
            self.tags.append(next(tag for tag in tags if tag not in self.tags))


def _numbered(names: list[str]) -> list[str]:
    counts, so_far, numbered = Counter(names), Counter[str](), []
    for name in names:
        so_far[name] += 1
        numbered.append(f"{name} {so_far[name]}" if counts[name] > 1 else name)
    return numbered


def _cased(tag: str, unit: Unit) -> str:
    cased = tag.upper() if unit.side == "red" else tag.capitalize()
    return cased if len(cased) == len(tag) else tag


def _abbreviations(name: str) -> Iterator[str]:
    letters = [each for each in name if each.isalnum() and not combining(each)]
    if letters and east_asian_width(letters[0]) in "WF":
        yield letters[0]
    narrow = [each for each in letters if east_asian_width(each) not in "WF"]
    if narrow:
        numbered = narrow[-1:] if narrow[-1].isdigit() else []
        yield from (narrow[0] + second for second in [*numbered, *narrow[1:], *digits[1:]])
    yield from map("".join, product(ascii_uppercase, digits[1:]))
