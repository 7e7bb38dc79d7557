"""Red's force for a generated mission: frail troopers, and a few kinds that suit the fight."""

from typing import Any, NamedTuple

from skirmish.content.generate.missions import MissionKind
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.squads import BUDGETS, SUPPLIES
from skirmish.content.loadouts import make_loadout
from skirmish.content.points import LOADOUT_RULES, squad_points
from skirmish.content.validation import Entry
from skirmish.rules.model.equipment import Era
from skirmish.rules.model.kinds import KindId

LEAST_TROOPERS = 4
_BETTER_LEVELS = 2, 3, 4
_AHEAD_OF_THE_KINDS = 2
"""These troopers are listed first, so that a small squad in their place still mans the posts."""


class RedForce(NamedTuple):
    share: float
    """Its points for each of blue's, with those who come late."""
    always: tuple[KindId, ...]
    choices: tuple[KindId, ...]
    most: int = 13


# A dog is only ever a guard. One that began awake could be on blue before its first order.
FORCES: dict[MissionKind, RedForce] = {
    "hold": RedForce(
        1.3, (), ("officer", "bomber", "charger", "armored", "machine-gunner"), most=10
    ),
    "eliminate": RedForce(1.3, (), ("officer", "sniper", "bomber", "charger", "armored"), most=10),
    "breakthrough": RedForce(1.25, ("machine-gunner",), ("officer", "sniper", "bomber"), most=9),
    "leader": RedForce(1.6, ("officer", "runner"), ("armored", "charger", "sniper", "dog")),
    "rescue": RedForce(1.6, ("runner",), ("dog", "sniper", "charger", "officer")),
    "destroy": RedForce(1.45, ("runner",), ("dog", "sniper", "machine-gunner", "armored")),
    "get-out": RedForce(1.55, (), ("officer", "machine-gunner", "sniper", "charger", "dog")),
    "survive": RedForce(1.8, (), ("officer", "bomber", "charger", "armored"), most=15),
}

_NAMES: dict[KindId, str] = {"machine-gunner": "Gunner", "armored": "Ironclad"}
_ARMS: dict[Era, dict[KindId, str]] = {
    "colonial": {
        "trooper": "musket", "sniper": "long-rifle", "machine-gunner": "puckle-gun",
        "bomber": "flintlock-pistol", "armored": "blunderbuss",
        "officer": "flintlock-pistol saber", "runner": "flintlock-pistol",
    },
    "victorian": {
        "trooper": "sharps-carbine", "sniper": "lebel", "machine-gunner": "gatling",
        "bomber": "colt-navy", "armored": "coach-gun", "officer": "sw-russian",
        "runner": "colt-navy",
    },
    "pulp": {
        "trooper": "mannlicher", "sniper": "kar-98", "machine-gunner": "lewis",
        "bomber": "webley-38", "armored": "military-shotgun", "officer": "luger",
        "runner": "revolver-32",
    },
    "modern": {
        "trooper": "m1-carbine", "sniper": "sp66", "machine-gunner": "rpd",
        "bomber": "special-38", "armored": "auto-shotgun", "officer": "gp35",
        "runner": "walther-ppk",
    },
}  # fmt: skip
"""A charger's saber and a dog's teeth are the same in every era."""
_EARLY_GUNS: dict[str, Entry] = {
    "puckle-gun": {"like": "lewis", "name": "Puckle gun", "era": "colonial", "capacity": 9},
    "gatling": {"like": "lewis", "name": "Gatling gun", "era": "victorian", "capacity": 20},
}
"""The armory has no machine gun for these eras."""


def raise_troops(mission: MissionKind, era: Era, seed: int) -> dict[str, Any]:
    """The keys of a loadout. It has two kinds, or three if that leaves enough for the troopers."""
    force = FORCES[mission]
    rng = Rng(seed, f"{era} {mission} troops")
    budget = force.share * BUDGETS[era]
    kinds = [_unit(kind, era) for kind in (*force.always, *rng.shuffled(force.choices))][:3]
    trooper = _unit("trooper", era)

    def troopers() -> int:
        return round((budget - _price(kinds)) / _price([trooper]))

    if troopers() < LEAST_TROOPERS + len(kinds) - 2:
        kinds.pop()
    count = min(max(LEAST_TROOPERS, troopers()), force.most - len(kinds))
    for level in _BETTER_LEVELS:  # Where no more are allowed, the points buy better shots.
        better = trooper | {"level": level}
        if _price(kinds) + count * _price([better]) <= budget:
            trooper = better
    units = [trooper] * count
    units[_AHEAD_OF_THE_KINDS:_AHEAD_OF_THE_KINDS] = kinds
    chief = rng.pick(SUPPLIES[era].names["red"].split())
    if mission == "leader":
        units.remove(kinds[0])
        units.insert(0, kinds[0] | {"name": chief})
    return {
        "name": f"{chief}'s troop",
        "description": f"A {era} troop.",
        "units": units,
        "weapons": _early_guns(units),
    }


def _unit(kind: KindId, era: Era) -> Entry:
    unit: Entry = {"name": _NAMES.get(kind, kind.title()), "kind": kind}
    if kind in _ARMS[era]:
        unit["weapons"] = _ARMS[era][kind].split()
    return unit


def _early_guns(units: list[Entry]) -> dict[str, Entry]:
    carried = {weapon for unit in units for weapon in unit.get("weapons", ())}
    return {name: gun for name, gun in _EARLY_GUNS.items() if name in carried}


def _price(units: list[Entry]) -> int:
    loadout = make_loadout({"units": units, "weapons": _early_guns(units)})
    return squad_points(loadout.sheets, LOADOUT_RULES)
