"""The armory's tables. The end of docs/rules.md says which figures are Myk Dormer's."""

import csv
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from skirmish.content.problems import suggestion
from skirmish.content.validation import key_of
from skirmish.rules.model.equipment import Armor, Era, Profile, Weapon
from skirmish.rules.model.gear import AccessoryId, AmmoId, Gear

# The melee profiles that are carried as weapons of their own: era, hands and origin.
_HAND_WEAPONS: dict[str, tuple[Era, str, str]] = {
    "bayonet": ("colonial", "1", "source"),
    "saber": ("colonial", "1", "house"),
    "bite": ("colonial", "0", "house"),
}
_BAYONETS = {"assault-rifle": "bayonet-assault", "smg": "bayonet-smg"}

WeaponOrArmor = TypeVar("WeaponOrArmor", Weapon, Armor)


@cache
def profiles() -> dict[str, Profile]:
    rows = [
        row
        | {"reach": row["reach"].split("-")[1], "break_": row.get("break_", "").strip("gun") or 0}
        for row in _rows("melee.csv")
    ]
    return {each.id: each for each in TypeAdapter(list[Profile]).validate_python(rows)}


@cache
def weapons() -> dict[str, Weapon]:
    rows = [*_rows("weapons.csv"), *map(_hand_weapon, _HAND_WEAPONS)]
    return {each.id: each for each in TypeAdapter(list[Weapon]).validate_python(rows)}


@cache
def armors() -> dict[str, Armor]:
    rows = [row | {"covers": row["covers"].split()} for row in _rows("armor.csv")]
    return {each.id: each for each in TypeAdapter(list[Armor]).validate_python(rows)}


def look_up(name: str, things: Mapping[str, WeaponOrArmor]) -> WeaponOrArmor | None:
    """Find an entry by id or else by shown name, in any letter case. The last match wins."""
    wanted = key_of(name)
    entries = list(things.values())[::-1]
    by_id = (each for each in entries if key_of(each.id) == wanted)
    by_name = (each for each in entries if key_of(each.name) == wanted)
    return next(by_id, None) or next(by_name, None)


def likely(name: str, things: Mapping[str, WeaponOrArmor]) -> str:
    """A "Did you mean" question for an unknown name, or an empty string."""
    return suggestion(name, [*(each.name for each in things.values()), *things])


def usual_spare(weapon: Weapon) -> int:
    return max(12, 3 * weapon.capacity)


def fit_out(
    weapon: Weapon,
    accessories: tuple[AccessoryId, ...] = (),
    ammo: AmmoId = "ordinary",
    spare: int | None = None,
    count: int = 1,
    like: str = "",
) -> Gear:
    """A loaded weapon. For a custom one, `like` is the armory weapon that it is based on."""
    strikes = _strikes(weapon, accessories)
    spare = usual_spare(weapon) if spare is None else spare
    if weapon.kind == "melee":
        return Gear(weapon, 0, strikes=(_own_profile(weapon, like or weapon.id),))
    if weapon.kind in ("grenade", "thrown"):
        return Gear(weapon, count)
    if weapon.at_hand:
        return Gear(weapon, weapon.capacity + spare, 0, accessories, ammo, strikes)
    return Gear(weapon, weapon.capacity, spare, accessories, ammo, strikes)


def _strikes(weapon: Weapon, accessories: tuple[AccessoryId, ...]) -> tuple[Profile, ...]:
    if not weapon.is_gun:
        return ()
    names = [
        "butt-pistol"
        if weapon.hands != "2"
        else "butt-smg"
        if weapon.kind == "smg"
        else "butt-rifle"
    ]
    if "bayonet" in accessories:
        names.insert(0, _BAYONETS.get(weapon.kind, "bayonet-rifle"))
    return tuple(replace(profiles()[name], break_=weapon.break_) for name in names)


def _hand_weapon(name: str) -> dict[str, Any]:
    profile = profiles()[name]
    era, hands, origin = _HAND_WEAPONS[name]
    shared = (
        "id",
        "name",
        "damage",
        "shock",
        "pen_class",
        "pen",
        "break_",
        "min_strength",
        "min_dexterity",
    )
    return {column: getattr(profile, column) for column in shared} | {
        "era": era,
        "kind": "melee",
        "origin": origin,
        "hands": hands,
        "M": profile.hit,
        "fire_ticks": profile.ticks,
        "rof_class": "x" if hands == "0" else "d",
    }


def _own_profile(weapon: Weapon, model: str) -> Profile:
    """A hand weapon's profile, with any columns that a loadout has changed."""
    nearest = model if model in _HAND_WEAPONS else "bite" if weapon.hands == "0" else "saber"
    return replace(
        profiles()[nearest],
        id=weapon.id,
        name=weapon.name,
        hit=weapon.M if isinstance(weapon.M, int) else 0,
        pen_class=weapon.pen_class,
        pen=weapon.pen,
        damage=weapon.damage,
        shock=weapon.shock,
        ticks=weapon.fire_ticks,
        break_=weapon.break_,
        min_strength=weapon.min_strength,
        min_dexterity=weapon.min_dexterity,
    )


def _rows(table: str) -> Iterator[dict[str, Any]]:
    """A table's rows without their empty cells."""
    text = (Path(__file__).parent / "data" / table).read_text("utf-8")
    for row in csv.DictReader(text.splitlines()):
        yield {"break_" if key == "break" else key: cell for key, cell in row.items() if cell}
