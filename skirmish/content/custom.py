"""Weapons and armor of an author's own: `[weapons.NAME]` and `[armor.NAME]` in a loadout."""

from dataclasses import fields, replace
from typing import Annotated, Any, get_type_hints

from pydantic import AfterValidator, BeforeValidator, Field, create_model

from skirmish.content import armory
from skirmish.content.problems import Problem, quoted, suggestion
from skirmish.content.schema import AnyCase, Name, Table, validate
from skirmish.rules.armory import Armor, Place, Weapon
from skirmish.rules.dice import parse_dice


def _dice(text: str) -> str:
    return str(parse_dice(text)) if text.strip() else ""


def _band(value: object) -> object:
    """The armory prints a band's figure with its sign, so "+20" is 20."""
    if isinstance(value, str) and value.strip().lstrip("+-").isdecimal() and len(value) < 9:
        value = int(value)
    if value in ("", "no", "s", "1%") or (type(value) is int and abs(value) <= 100):
        return value
    raise ValueError('should be a modifier from -100 to 100, or "no", "s" or "1%"')


def _word(value: object) -> object:
    return str(value) if type(value) is int and abs(value) < 10 else value


def _yes_or_no(value: object) -> object:
    return {"yes": True, "no": False}.get(value.lower(), value) if isinstance(value, str) else value


def _words(value: object) -> object:
    return value.split() if isinstance(value, str) else value


def _columns(figures: type[Weapon | Armor], name: str) -> type[Table]:
    """A table in which any of the armory's columns may be set, as the armory spells them."""
    hints = get_type_hints(figures, include_extras=True)
    spelling: dict[str, Any] = {
        "name": Name,
        "damage": Annotated[str, AfterValidator(_dice)],
        "hands": Annotated[hints.get("hands"), BeforeValidator(_word)],
        "covers": Annotated[list[Annotated[Place, AnyCase]], BeforeValidator(_words)],
        **dict.fromkeys(
            ("three_round", "special_ammo"), Annotated[bool, BeforeValidator(_yes_or_no)]
        ),
        **dict.fromkeys("MSILED", Annotated[int | str, BeforeValidator(_band)]),
    }
    columns: dict[str, Any] = {
        each.name: (
            spelling.get(each.name, hints[each.name]),
            Field(None, alias=each.name.rstrip("_")),
        )
        for each in fields(figures)
        if each.name != "id"
    }
    like = Field(description="The id of the armory's entry that it starts from.")
    return create_model(name, __base__=Table, like=(str, like), **columns)


WeaponTable = _columns(Weapon, "WeaponTable")
ArmorTable = _columns(Armor, "ArmorTable")


def own_weapons(tables: object, problems: list[Problem]) -> dict[str, Weapon]:
    weapons = _define("weapons", tables, WeaponTable, armory.weapons(), problems)
    for key, weapon in weapons.items():
        if cause := _contradiction(weapon):
            problems.append(Problem(f"weapons.{key}", cause))
    return weapons


def own_armor(tables: object, problems: list[Problem]) -> dict[str, Armor]:
    return _define("armor", tables, ArmorTable, armory.armors(), problems)


def _define(
    heading: str,
    tables: object,
    schema: type[Table],
    stock: dict[str, armory.Named],
    problems: list[Problem],
) -> dict[str, armory.Named]:
    """A faulty entry is kept as its model, so that units that carry it raise no further errors."""
    if not isinstance(tables, dict):
        problems.append(Problem(heading, f"should be tables such as [{heading}.my-own]."))
        return {}
    defined = {}
    for key, data in tables.items():
        place = f"{heading}.{quoted(key)[1:-1]}"
        like = data.get("like") if isinstance(data, dict) else None
        model = armory.look_up(like, stock) if isinstance(like, str) else None
        if isinstance(like, str) and model is None:
            cause = f"{quoted(like)} is not in the armory.{suggestion(like, stock)}"
            problems.append(Problem(f"{place}, like", cause))
        table = validate(
            schema, {"name": key} | data if isinstance(data, dict) else data, problems, place
        )
        changes = table.model_dump(exclude_unset=True, exclude={"like"}) if table and model else {}
        if "covers" in changes:
            changes["covers"] = tuple(changes["covers"])
        defined[key] = replace(model or next(iter(stock.values())), id=key, **changes)
    return defined


def _contradiction(weapon: Weapon) -> str | None:
    """Columns that can each be right and still not go together."""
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
