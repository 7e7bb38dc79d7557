"""What to call each unit, so that no two are confused."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from string import ascii_uppercase, digits
from unicodedata import combining, east_asian_width

from skirmish.rules.model.units import OTHER, Sheet, Side
from skirmish.rules.model.view import View

_TITLES = "the", "old", "big", "miss", "mrs"


class UnitNames:
    """Each mapping is by unit id."""

    def __init__(self, members: tuple[tuple[int, Side, Sheet], ...]) -> None:
        self.sides = {unit_id: side for unit_id, side, _ in members}
        self.sheets = {unit_id: sheet for unit_id, _, sheet in members}
        self.own: dict[int, str] = {}
        """The shortest name that tells a unit from the others of its side."""
        for side in set(self.sides.values()):
            ids = [unit_id for unit_id in self.sides if self.sides[unit_id] == side]
            self.own.update(zip(ids, _numbered([self.sheets[it].name for it in ids]), strict=True))
        shared = Counter(self.own.values())
        self.full = {
            unit_id: f"{self.sides[unit_id].title()} {name}" if shared[name] > 1 else name
            for unit_id, name in self.own.items()
        }
        self.tags: dict[int, str] = {}
        """A two-column tag for the map. No two share their letters, and case shows the side."""
        taken = set[str]()
        for unit_id, side in self.sides.items():
            tag = next(it for it in _abbreviations(self.own[unit_id]) if it.casefold() not in taken)
            taken.add(tag.casefold())
            self.tags[unit_id] = _cased(tag, side)
        beginnings = Counter(_beginning(name) for name in self.own.values())
        self.on_the_map = dict(self.tags)
        """For a large square: the name itself, if its first letters are no other unit's."""
        for unit_id, name in self.own.items():
            first, *_ = name.split()
            if (number := name.split()[-1]).isdigit() and len(number) == 2:
                self.on_the_map[unit_id] = self.tags[unit_id][0] + number
            says_little = len(first) < 3 or first.casefold() in _TITLES or not first.isalpha()
            if beginnings[_beginning(name)] == 1 and name.isascii() and not says_little:
                self.on_the_map[unit_id] = _cased(first, self.sides[unit_id])


def names_in(view: View) -> UnitNames:
    """The names of all the units that a side knows of."""
    enemies = {unit_id: (OTHER[view.side], sheet) for unit_id, sheet in view.roster.items()}
    known = enemies | {unit.id: (unit.side, unit.sheet) for unit in view.units.values()}
    return _names(tuple((unit_id, *known[unit_id]) for unit_id in sorted(known)))


_names = lru_cache(maxsize=8)(UnitNames)


def _beginning(name: str) -> str:
    return name[:3].casefold()


def _numbered(names: list[str]) -> list[str]:
    counts = Counter(names)
    so_far = Counter[str]()
    numbered = []
    for name in names:
        so_far[name] += 1
        numbered.append(f"{name} {so_far[name]}" if counts[name] > 1 else name)
    return numbered


def _cased(tag: str, side: Side) -> str:
    cased = {"red": tag.upper(), "blue": tag.capitalize(), "neutral": tag.lower()}[side]
    return cased if len(cased) == len(tag) else tag


def _abbreviations(name: str) -> Iterator[str]:
    """Tags that could stand for a name, best first. One wide character fills both columns."""
    letters = [each for each in name if each.isalnum() and not combining(each)]
    if letters and east_asian_width(letters[0]) in "WF":
        yield letters[0]
    narrow = [each for each in letters if east_asian_width(each) not in "WF"]
    if narrow:
        if narrow[-1].isdigit():
            yield narrow[0] + narrow[-1]
        # After the first two letters, a consonant tells two names apart better than a vowel does.
        later = sorted(narrow[2:], key=lambda letter: letter.casefold() in "aeiou")
        for second in [*narrow[1:2], *later, *digits[1:]]:
            yield narrow[0] + second
    yield from map("".join, product(ascii_uppercase, digits[1:]))
