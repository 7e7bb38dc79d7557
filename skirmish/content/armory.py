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
from skirmish.rules.model.equipment import Armor, Era, Profile, Weapon, blows_in
from skirmish.rules.model.gear import AccessoryId, AmmoId, Gear

_BLADES_AND_CLUBS = (
    "dagger", "short-sword", "sword", "hand-axe", "spear", "club", "mace", "war-hammer",
)  # fmt: skip
_TWO_HANDED = "two-handed-sword", "battle-axe", "pole-arm", "staff"
OLD_SCHOOL = *_BLADES_AND_CLUBS, *_TWO_HANDED, "sling", "javelin"
_OTHER_NAMES = {
    "longsword": "sword", "quarterstaff": "staff", "axe": "handaxe", "chainmail": "chain",
    "platemail": "plate", "leatherarmor": "leather", "leatherarmour": "leather",
}  # fmt: skip
"""What old-school books call things, without spaces or hyphens."""

# The melee profiles that are carried as weapons of their own: era, hands and origin.
_HAND_WEAPONS: dict[str, tuple[Era, str, str]] = {
    "bayonet": ("colonial", "1", "source"),
    "saber": ("colonial", "1", "house"),
    "bite": ("colonial", "0", "house"),
    **dict.fromkeys(_BLADES_AND_CLUBS, ("colonial", "1", "house")),
    **dict.fromkeys(_TWO_HANDED, ("colonial", "2", "house")),
}
_BAYONETS = {"assault-rifle": "bayonet-assault", "smg": "bayonet-smg"}
_LEAST_SPARE_ROUNDS = 12
_SPARE_LOADS = 3

WeaponOrArmor = TypeVar("WeaponOrArmor", Weapon, Armor)


@cache
def profiles() -> dict[str, Profile]:
    rows = list(_rows("melee.csv"))
    for row in rows:
        _, longest_reach = row["reach"].split("-")
        row["reach"] = longest_reach
        if row.get("break_", "gun") == "gun":  # A blow with a gun uses the gun's own figure.
            row["break_"] = 0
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
    """Find an entry by id or else by shown name, in any letter case. The last match wins.

    Failing both, an id may be written with other spaces and hyphens, as "short bow" is.
    """
    wanted = key_of(name)
    entries = list(things.values())[::-1]
    for entry in entries:
        if key_of(entry.id) == wanted:
            return entry
    for entry in entries:
        if key_of(entry.name) == wanted:
            return entry
    wanted = _OTHER_NAMES.get(_run_together(wanted), _run_together(wanted))
    return next((entry for entry in entries if _run_together(entry.id) == wanted), None)


def _run_together(name: str) -> str:
    return key_of(name).replace(" ", "").replace("-", "")


def likely(name: str, things: Mapping[str, WeaponOrArmor]) -> str:
    """A "Did you mean" question for an unknown name, or an empty string."""
    return suggestion(name, [*(each.name for each in things.values()), *things])


def usual_spare(weapon: Weapon) -> int:
    """The spare rounds that a unit carries unless its loadout says otherwise."""
    return max(_LEAST_SPARE_ROUNDS, _SPARE_LOADS * weapon.capacity)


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
    if spare is None:
        spare = usual_spare(weapon)
    if weapon.kind == "melee":
        return Gear(weapon, 0, strikes=(_own_profile(weapon, like or weapon.id),))
    if weapon.kind in ("grenade", "thrown"):
        return Gear(weapon, count)
    if weapon.always_ready:
        return Gear(weapon, weapon.capacity + spare, 0, accessories, ammo, strikes)
    return Gear(weapon, weapon.capacity, spare, accessories, ammo, strikes)


def _strikes(weapon: Weapon, accessories: tuple[AccessoryId, ...]) -> tuple[Profile, ...]:
    """The ways to strike with a gun: with any bayonet, and with its butt."""
    if not weapon.is_gun:
        return ()
    if weapon.hands != "2":
        names = ["butt-pistol"]
    elif weapon.kind == "smg":
        names = ["butt-smg"]
    else:
        names = ["butt-rifle"]
    if "bayonet" in accessories:
        names.insert(0, _BAYONETS.get(weapon.kind, "bayonet-rifle"))
    return tuple(replace(profiles()[name], break_=weapon.break_) for name in names)


def _hand_weapon(name: str) -> dict[str, Any]:
    """A row for the weapons table, made from a melee profile."""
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
    if model in _HAND_WEAPONS:
        nearest = model
    elif weapon.hands == "0":
        nearest = "bite"
    else:
        nearest = "saber"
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
        several=blows_in(weapon.attacks),
    )


def _rows(table: str) -> Iterator[dict[str, Any]]:
    """A table's rows without their empty cells."""
    text = (Path(__file__).parent / "data" / table).read_text("utf-8")
    for row in csv.DictReader(text.splitlines()):
        yield {"break_" if key == "break" else key: cell for key, cell in row.items() if cell}
