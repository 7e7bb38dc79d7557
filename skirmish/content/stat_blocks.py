"""Reading figures as an old-school stat block prints them. Each reader raises ValueError."""

import re
from collections.abc import Iterator
from math import floor
from typing import NamedTuple

from skirmish.content.problems import quoted
from skirmish.content.validation import Entry
from skirmish.rules.model.dice import parse_dice
from skirmish.rules.model.units import BARE_ARMOR_CLASS, HIGHEST_LEVEL

_LONGEST = 60
_SUMS = 19, 20
"""What a descending armor class and its ascending one add up to, in most books and in some."""
_MOST_TAKEN = 2
"""More than this after a minus sign is a range of hit dice, such as 7-9."""
_HIT_DIE = 8
_REAL_DICE = 3, 4, 6, 8, 10, 12, 20

TYPESET = str.maketrans({"−": "-", "–": "-", "’": "'", "′": "'", "½": "1/2", "¼": "1/4"})
_ARMOR_CLASS = re.compile(r"(?P<down>[+-]?\d+)? ?[\[(] ?(?P<up>\d+) ?[\])]")
_HIT_DICE = re.compile(
    r"(?:1/(?P<part>[248])|(?P<dice>\d+)(?:d(?P<sides>\d+))?) ?(?P<bonus>[+-] ?\d+)?"
    r" ?\** ?(?:\((?P<printed>\d+) ?(?:hp)?\))?"
)
_RANGE = re.compile(r" ?(\d+) ?- ?(\d+) ?")
_SPEED = re.compile(r"(\d+) ?'? ?\((\d+) ?'?\)")


class HitDice(NamedTuple):
    level: int
    hit_points: int


def _tidy(text: str) -> str:
    return " ".join(text[:_LONGEST].translate(TYPESET).lower().split())


def hit_dice(value: object) -> HitDice:
    """Such as 2, "3+1*", "1/2", "2d8+2" or "5 (22hp)". The mean is rounded down, as books do."""
    found = _HIT_DICE.fullmatch(_tidy(str(value)))
    dice = int(found["dice"] or 1) if found else 0
    if not found or not dice:
        raise ValueError('should be hit dice such as 2, "3+1", "1-1", "1/2" or "2d8+2"')
    sides = int(found["sides"] or _HIT_DIE) // int(found["part"] or 1)
    bonus = int((found["bonus"] or "0").replace(" ", ""))
    if not found["sides"] and bonus < 0 and (-bonus > dice or bonus < -_MOST_TAKEN):
        raise ValueError(
            'looks like a range. Choose one number of hit dice, or "1/2" for 1-4 hit points'
        )
    mean = dice * (sides + 1) / 2 + bonus
    return HitDice(min(dice, HIGHEST_LEVEL), int(found["printed"] or max(1, floor(mean))))


def hit_points(value: object) -> object:
    """Dice such as "3d8+1" give their mean."""
    if not isinstance(value, str) or "d" not in value.lower():
        return value
    dice = parse_dice(value.translate(TYPESET))
    return max(1, floor((sum(dice.sides) + len(dice.sides)) / 2 + dice.bonus))


def ranges_as_dice(damage: str) -> str:
    """Older books print 2d4 as 2-8, and 1d4+1 as 2-5. Any other text is left as it is."""
    return "+".join(map(_range_as_dice, damage.split("+")))


def _range_as_dice(damage: str) -> str:
    found = _RANGE.fullmatch(damage)
    if not found or not 0 < int(found[1]) < int(found[2]):
        return damage
    least = int(found[1])
    most = int(found[2])
    if most % least == 0 and most // least in _REAL_DICE:
        return f"{least}d{most // least}"
    return f"1d{most - least + 1}+{least - 1}"


def armor_class(value: object) -> object:
    """Of "7 [12]", the ascending figure in brackets."""
    if type(value) is int and value < 1:
        raise ValueError(_looks_descending(value))
    if not isinstance(value, str):
        return value
    found = _ARMOR_CLASS.fullmatch(_tidy(value))
    if not found:
        raise ValueError('should be an ascending number with no quotes, or both kinds, as "7 [12]"')
    if found["down"] and int(found["down"]) + int(found["up"]) not in _SUMS:
        raise ValueError(
            "is not a descending figure and its ascending one. Give the ascending alone"
        )
    return int(found["up"])


def speed(value: object) -> object:
    """Of "120' (40')", the feet a round in brackets."""
    if not isinstance(value, str):
        return value
    found = _SPEED.fullmatch(_tidy(value))
    if found and int(found[2]) <= int(found[1]):
        return int(found[2])
    raise ValueError("""should be a round's walk with no quotes, such as 40, or "120' (40')\"""")


def descending_warning(unit: Entry) -> str:
    """A bare number is ascending, so one that is worse than no armor was probably not meant."""
    figure = unit.get("armor_class")
    if type(figure) is int and figure < BARE_ARMOR_CLASS:
        return _looks_descending(figure)
    return ""


def _looks_descending(figure: int) -> str:
    both = f"{figure} [{_SUMS[0] - figure}]"
    return f'{figure} looks descending, but a bare number is ascending. Did you mean "{both}"?'


def descending_armor(tables: object) -> Iterator[str]:
    """A warning for each such unit, wherever it is in a file's tables."""
    if isinstance(tables, dict):
        if warning := descending_warning(tables):
            yield f"{quoted(tables.get('name', 'A unit'))}: armor class {warning}"
        tables = list(tables.values())
    if isinstance(tables, list):
        for each in tables:
            yield from descending_armor(each)
