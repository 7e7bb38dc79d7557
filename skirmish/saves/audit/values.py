"""The checks that go by a value's kind or its field's name, wherever in a save it lies."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from skirmish.content.problems import UNSAFE
from skirmish.content.schema import LONGEST_NAME
from skirmish.rules.armory import Weapon
from skirmish.rules.state import State
from skirmish.rules.units import Unit
from skirmish.saves.damage import require

LARGEST_NUMBER = 10**7
LONGEST_TEXT = 200

_UNITS = {"unit", "target", "by", "others", "in_sight", "suppressed"}
_SLOTS = {"slot", "slots", "hands"}
_SQUARES = {"at", "to", "path", "squares"}
_COUNTS = {
    "aim", "bullets", "cost", "damage", "due", "face", "faces", "free", "given", "hits", "length",
    "rolled", "rounds", "shock", "ticks", "turns", "until",
}  # fmt: skip


def check_name(name: str, place: str) -> None:
    require(0 < len(name) <= LONGEST_NAME, place, "a name is empty or too long")
    require(not UNSAFE.search(name), place, "a name holds a control character")


def check_fields(value: object, state: State, owner: Unit | None, place: str) -> None:
    """An action or event. Any slots that it names are the owner's."""
    for name, leaf in _leaves("", value):
        if isinstance(leaf, Weapon):
            carried = (arm.weapon for unit in state.setup.units for arm in unit.arms)
            require(leaf in carried, place, "nobody carries that weapon")
        elif isinstance(leaf, str):
            is_text = len(leaf) <= LONGEST_TEXT and not UNSAFE.search(leaf)
            require(is_text, place, f"its {name} is too long or holds a control character")
        elif isinstance(leaf, tuple):
            require(state.board.grid.holds(leaf), place, "a square is off the map")
        elif name in _UNITS:
            require(leaf in state.units, place, "it names a unit that the battle lacks")
        elif name in _SLOTS:
            require(owner and 0 <= leaf < len(owner.arms), place, "the unit has no such weapon")
        else:
            least = 0 if name in _COUNTS else -LARGEST_NUMBER
            require(least <= leaf <= LARGEST_NUMBER, place, f"its {name} is out of range")


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Each number, text, square and weapon in a value, with the name of its field."""
    if isinstance(value, int | str | Weapon):
        yield name, value
    elif type(value) is tuple:
        if name in _SQUARES and value and isinstance(value[0], int):
            yield name, value
        else:
            for item in value:
                yield from _leaves(name, item)
    elif value is not None:
        for field in _field_names(value.__class__):
            yield from _leaves(field, getattr(value, field))


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind)) if is_dataclass(kind) else tuple(kind._fields)
