"""Weapons and armor of an author's own: `[weapons.NAME]` and `[armor.NAME]` in a loadout."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from typing import Annotated, Any, Generic, Literal, NamedTuple, get_type_hints

from pydantic import AfterValidator, BeforeValidator, Field, create_model

from skirmish.content import armory
from skirmish.content.problems import UNSAFE, Problem, quoted
from skirmish.content.stat_blocks import TYPESET, ranges_as_dice
from skirmish.content.validation import (
    LONGEST_NAME,
    AnyCase,
    Name,
    Table,
    composed,
    heading,
    key_of,
    safe_text,
    validate,
)
from skirmish.rules.model.dice import parse_dice
from skirmish.rules.model.equipment import MOST_BLOWS, Armor, BodyPart, Weapon, blows_in
from skirmish.wording import capital, in_a_list

MOST_OWN = 100

_TIMES = r"(?:(?P<times>[1-9]) ?(?:[x×] |×| ))?"
_BLOW = re.compile(rf"{_TIMES}(?P<name>[^\d\s][^\d]*?) (?P<dice>d?\d.*)", re.IGNORECASE)
_PRINTED_BLOW = re.compile(
    rf"{_TIMES}(?P<name>[^\d\s(][^\d(]*?) ?\((?P<dice>\d*d?\d+(?: ?[+-] ?\d*d?\d+)*)"
    r"(?: ?[+,] ?[a-z][^()]*| or [a-z][^()]*)?\)",
    re.IGNORECASE,
)
"""Words after the dice, as in "bite (1d6 + poison)", are left to the game master."""
_BETWEEN_BLOWS = re.compile(r",(?![^(),]{0,60}\))")
_LONGEST_BLOW = 60


class OwnEntry(NamedTuple, Generic[armory.WeaponOrArmor]):
    entry: armory.WeaponOrArmor
    model: str
    """The id of the armory's entry that it starts from. It is empty if the table has an error."""


def _dice(text: str) -> str:
    if not text.strip():
        return ""
    dice = parse_dice(text)
    if sum(dice.sides) + dice.bonus < 1:
        raise ValueError("can never come to 1, so it could hurt nobody")
    return str(dice)


def _attacks(text: str) -> str:
    """Blows such as "2 x claw (1d4), bite 1d8", spelled as `blows_in` reads them."""
    listed = [" ".join(each.split()) for each in _BETWEEN_BLOWS.split(text) if each.strip()]
    blows = [blow for each in listed for blow in _blows(each)]
    if len(blows) > MOST_BLOWS:
        raise ValueError(f"has {len(blows)} blows; the limit is {MOST_BLOWS}")
    return ", ".join(blows)


def _blows(text: str) -> list[str]:
    if len(text) > _LONGEST_BLOW:
        raise ValueError(f"has a blow of {len(text)} characters; the limit is {_LONGEST_BLOW}")
    text = safe_text(composed(text)).translate(TYPESET)
    found = _PRINTED_BLOW.fullmatch(text) or _BLOW.fullmatch(text)
    if not found:
        advice = " Of a choice of attacks, keep one." if " or " in text else ""
        raise ValueError(
            f'{quoted(text)} should be one blow\'s name and then its dice, such as "claw 1d4" '
            f'or "2 x claw (1d4)".{advice}'
        )
    try:
        damage = _dice(ranges_as_dice(found["dice"]))
    except ValueError as error:
        raise ValueError(f"the damage of {quoted(text)} {error}") from None
    return [f"{found['name']} {damage}"] * int(found["times"] or 1)


def _joined(value: object) -> object:
    if not isinstance(value, list):
        return value
    if not all(isinstance(each, str) for each in value):
        raise ValueError('should be blows in quotes, such as ["claw 1d4", "bite 1d8"]')
    return ", ".join(value)


def _band(value: object) -> object:
    """The armory prints a band's figure with its sign, so "+20" is 20."""
    if isinstance(value, str):
        text = value.strip().lower()
        value = int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text
    if value in ("", "no", "s", "1%") or (type(value) is int and abs(value) <= 100):
        return value
    raise ValueError('should be a modifier from -100 to 100, or "no", "s" or "1%"')


def _digit_as_text(value: object) -> object:
    return str(value) if type(value) is int and abs(value) < 10 else value


def _upper(value: object) -> object:
    return value.strip().upper() if isinstance(value, str) else value


def _yes_or_no(value: object) -> object:
    if isinstance(value, str) and value.lower() in ("yes", "no"):
        return value.lower() == "yes"
    return value


def _words(value: object) -> object:
    return value.split() if isinstance(value, str) else value


def other_spelling(convert: Callable[[object], object], accepted: object) -> BeforeValidator:
    """Convert another way to write a column, and tell the JSON Schema what is accepted."""
    return BeforeValidator(convert, json_schema_input_type=accepted)


Attacks = Annotated[str, AfterValidator(_attacks), other_spelling(_joined, list[str] | str)]


@cache  # Made only when it is needed, as it is slow and few loadouts define anything.
def table_of(figures: type) -> type[Table]:
    """A table in which any of the armory's columns may be set, as the armory spells them."""
    hints = get_type_hints(figures, include_extras=True)
    hands = hints.get("hands", str)
    places = list[Annotated[BodyPart, AnyCase]]
    yes_or_no = other_spelling(_yes_or_no, bool | Literal["yes", "no"])
    spelling: dict[str, Any] = {
        "name": Name,
        "damage": Annotated[str, AfterValidator(_dice)],
        "attacks": Attacks,
        "hands": Annotated[
            hands, AnyCase, other_spelling(_digit_as_text, hands | Literal[0, 1, 2])
        ],
        "pen_class": Annotated[hints.get("pen_class"), BeforeValidator(_upper)],
        "covers": Annotated[places, Field(max_length=10), other_spelling(_words, places | str)],
        **dict.fromkeys(("three_round", "special_ammo"), Annotated[bool, yes_or_no]),
        # Each of these letters is the column of one range band.
        **dict.fromkeys("MSILED", Annotated[int | str, BeforeValidator(_band)]),
    }
    columns: dict[str, Any] = {}
    for column in fields(figures):
        if column.name != "id":
            annotation = spelling.get(column.name, Annotated[hints[column.name], AnyCase])
            columns[column.name] = annotation, Field(None, alias=column.name.rstrip("_"))
    return create_model(f"{figures.__name__}Table", __base__=Table, like=(str, ...), **columns)


def own_weapons(tables: object, problems: list[Problem]) -> dict[str, OwnEntry[Weapon]]:
    return _define("weapons", tables, Weapon, armory.weapons(), problems)


def own_armor(tables: object, problems: list[Problem]) -> dict[str, OwnEntry[Armor]]:
    return _define("armor", tables, Armor, armory.armors(), problems)


def blows_of(attacks: object) -> str:
    """A unit's `attacks` as a weapon has them. It is empty if they can't be read."""
    with suppress(ValueError):
        if isinstance(text := _joined(attacks), str):
            return _attacks(text)
    return ""


def with_attacks(weapon: Weapon, attacks: str) -> Weapon:
    """A melee weapon that strikes these blows, and is named for them."""
    names = list(dict.fromkeys(blow.name for blow in blows_in(attacks)))
    name = capital(in_a_list(names))[:LONGEST_NAME]
    return replace(weapon, name=name, attacks=attacks, damage="")


def free_id(name: str, weapons: Mapping[str, Weapon]) -> str:
    """An id made from a name's words, with a number added if a weapon has it already."""
    words = "-".join(re.findall(r"\w+", key_of(name)))[: LONGEST_NAME - 5] or "weapon"
    candidate = words
    number = 1
    while armory.look_up(candidate, weapons):
        number += 1
        candidate = f"{words}-{number}"
    return candidate


def _define(
    title: str,
    tables: object,
    figures: type,
    stock: dict[str, armory.WeaponOrArmor],
    problems: list[Problem],
) -> dict[str, OwnEntry[armory.WeaponOrArmor]]:
    """A bad entry is replaced by an armory one, so units that carry it raise no more errors."""
    if not isinstance(tables, dict):
        problems.append(Problem(title, f"should be tables such as [{title}.my-own].", (title,)))
        return {}
    if len(tables) > MOST_OWN:
        problems.append(Problem(title, f"has {len(tables)} entries; the limit is {MOST_OWN}."))
        return {}
    defined: dict[str, OwnEntry[armory.WeaponOrArmor]] = {}
    for key, data in tables.items():
        keys = title, key
        if cause := _key_fault(key, defined):
            problems.append(Problem(heading(keys), cause, keys))
        else:
            defined[composed(key)] = _entry(keys, data, table_of(figures), stock, problems)
    return defined


def _key_fault(key: str, taken: Iterable[str]) -> str | None:
    if not key.strip() or len(key) > LONGEST_NAME or UNSAFE.search(key):
        return f"should be named with 1 to {LONGEST_NAME} characters that can be printed."
    return "is defined twice." if key_of(key) in map(key_of, taken) else None


def _entry(
    keys: tuple[str, str],
    data: object,
    schema: type[Table],
    stock: dict[str, armory.WeaponOrArmor],
    problems: list[Problem],
) -> OwnEntry[armory.WeaponOrArmor]:
    key = composed(keys[1])
    like = data.get("like") if isinstance(data, dict) else None
    model = armory.look_up(like, stock) if isinstance(like, str) else None
    if isinstance(like, str) and model is None:
        cause = f"{quoted(like)} is not in the armory.{armory.likely(like, stock)}"
        problems.append(Problem(f"{heading(keys)}, like", cause, (*keys, "like")))
    named = {"name": key} | data if isinstance(data, dict) else data
    table = validate(schema, named, problems, keys)
    if table is None or model is None:
        stand_in = model or next(iter(stock.values()))
        return OwnEntry(replace(stand_in, id=key), "")
    changes = table.model_dump(exclude_unset=True, exclude={"like"})
    if "covers" in changes:
        changes["covers"] = tuple(dict.fromkeys(changes["covers"]))
    if changes.get("attacks"):
        changes.setdefault("damage", "")
    entry = replace(model, id=key, **changes)
    if isinstance(entry, Weapon) and (wrong := contradiction(entry)):
        problems.append(Problem(heading(keys), wrong, keys))
    return OwnEntry(entry, model.id)


def contradiction(weapon: Weapon) -> str | None:
    """Why a weapon's columns don't go together, though each is valid; None if they do."""
    automatic = weapon.d20_action == "auto" or weapon.rof_class == "a"
    if weapon.effect == "shell" and automatic:
        return "a weapon that fires shells can't be automatic."
    if weapon.attacks and weapon.kind != "melee":
        return "only a melee weapon can have attacks."
    if weapon.attacks and weapon.damage:
        return "each of its attacks has its own dice, so leave damage out."
    has_dice = weapon.damage or weapon.attacks
    if not has_dice and weapon.kind != "grenade" and weapon.effect != "shell":
        return "damage is empty, so it could hurt nobody."
    if weapon.kind in ("grenade", "thrown") and not weapon.always_ready:
        return f'a {weapon.kind} weapon needs rof_class = "x".'
    bursts = weapon.blast or weapon.fragments or weapon.effect in ("stun", "smoke")
    if bursts and weapon.kind != "grenade" and weapon.effect != "shell":
        return 'only a grenade, or a weapon with effect = "shell", can burst.'
    return None
