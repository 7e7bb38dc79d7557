"""Weapons and armor of an author's own: `[weapons.NAME]` and `[armor.NAME]` in a loadout."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from functools import cache
from itertools import chain, count
from typing import Annotated, Any, Generic, Literal, NamedTuple, get_type_hints

from pydantic import AfterValidator, BeforeValidator, Field, create_model

from skirmish.content import armory
from skirmish.content.problems import UNSAFE, Problem, quoted
from skirmish.content.validation import (
    LONGEST_NAME,
    AnyCase,
    Name,
    Table,
    composed,
    heading,
    key_of,
    validate,
)
from skirmish.rules.model.dice import parse_dice
from skirmish.rules.model.equipment import Armor, BodyPart, Weapon

MOST_OWN = 100


class OwnEntry(NamedTuple, Generic[armory.WeaponOrArmor]):
    entry: armory.WeaponOrArmor
    model: str


def _dice(text: str) -> str:
    if not text.strip():
        return ""
    dice = parse_dice(text)
    if sum(dice.sides) + dice.bonus < 1:
        raise ValueError("can never come to 1, so it could hurt nobody")
    return str(dice)


def _band(value: object) -> object:
    """The armory prints a band's figure with its sign, so "+20" is 20."""
    if isinstance(value, str):
        text = value.strip().lower()
        value = int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text
    if value in ("", "no", "s", "1%") or (type(value) is int and abs(value) <= 100):
        return value
    raise ValueError('should be a modifier from -100 to 100, or "no", "s" or "1%"')


def _word(value: object) -> object:
    return str(value) if type(value) is int and abs(value) < 10 else value


def _upper(value: object) -> object:
    return value.strip().upper() if isinstance(value, str) else value


def _yes_or_no(value: object) -> object:
    return {"yes": True, "no": False}.get(value.lower(), value) if isinstance(value, str) else value


def _words(value: object) -> object:
    return value.split() if isinstance(value, str) else value


def _also(convert: Callable[[object], object], accepted: object) -> BeforeValidator:
    """Another spelling of a column, which the JSON Schema has to accept too."""
    return BeforeValidator(convert, json_schema_input_type=accepted)


@cache  # Made only when it is needed, as it is slow and few loadouts define anything.
def table_of(figures: type) -> type[Table]:
    """A table in which any of the armory's columns may be set, as the armory spells them."""
    hints = get_type_hints(figures, include_extras=True)
    hands = hints.get("hands", str)
    places = list[Annotated[BodyPart, AnyCase]]
    yes_or_no = _also(_yes_or_no, bool | Literal["yes", "no"])
    spelling: dict[str, Any] = {
        "name": Name,
        "damage": Annotated[str, AfterValidator(_dice)],
        "hands": Annotated[hands, AnyCase, _also(_word, hands | Literal[0, 1, 2])],
        "pen_class": Annotated[hints.get("pen_class"), BeforeValidator(_upper)],
        "covers": Annotated[places, Field(max_length=10), _also(_words, places | str)],
        **dict.fromkeys(("three_round", "special_ammo"), Annotated[bool, yes_or_no]),
        **dict.fromkeys("MSILED", Annotated[int | str, BeforeValidator(_band)]),
    }
    columns: dict[str, Any] = {
        each.name: (
            spelling.get(each.name, Annotated[hints[each.name], AnyCase]),
            Field(None, alias=each.name.rstrip("_")),
        )
        for each in fields(figures)
        if each.name != "id"
    }
    return create_model(f"{figures.__name__}Table", __base__=Table, like=(str, ...), **columns)


def own_weapons(tables: object, problems: list[Problem]) -> dict[str, OwnEntry[Weapon]]:
    return _define("weapons", tables, Weapon, armory.weapons(), problems)


def own_armor(tables: object, problems: list[Problem]) -> dict[str, OwnEntry[Armor]]:
    return _define("armor", tables, Armor, armory.armors(), problems)


def free_id(name: str, weapons: Mapping[str, Weapon]) -> str:
    """An id made of a name's words, which no weapon answers to yet."""
    words = "-".join(re.findall(r"\w+", key_of(name)))[: LONGEST_NAME - 5] or "weapon"
    ids = chain([words], (f"{words}-{n}" for n in count(2)))
    return next(each for each in ids if not armory.look_up(each, weapons))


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
        return OwnEntry(replace(model or next(iter(stock.values())), id=key), "")
    changes = table.model_dump(exclude_unset=True, exclude={"like"})
    if "covers" in changes:
        changes["covers"] = tuple(dict.fromkeys(changes["covers"]))
    entry = replace(model, id=key, **changes)
    if isinstance(entry, Weapon) and (wrong := contradiction(entry)):
        problems.append(Problem(heading(keys), wrong, keys))
    return OwnEntry(entry, model.id)


def contradiction(weapon: Weapon) -> str | None:
    """Why a weapon's columns don't go together, though each is valid; None if they do."""
    automatic = weapon.d20_action == "auto" or weapon.rof_class == "a"
    if weapon.effect == "shell" and automatic:
        return "a weapon that fires shells can't be automatic."
    if not weapon.damage and weapon.kind != "grenade" and weapon.effect != "shell":
        return "damage is empty, so it could hurt nobody."
    if weapon.kind in ("grenade", "thrown") and not weapon.at_hand:
        return f'a {weapon.kind} weapon needs rof_class = "x".'
    bursts = weapon.blast or weapon.fragments or weapon.effect in ("stun", "smoke")
    if bursts and weapon.kind != "grenade" and weapon.effect != "shell":
        return 'only a grenade, or a weapon with effect = "shell", can burst.'
    return None
