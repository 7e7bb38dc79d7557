"""Squads for trying the points: random ones, small changes to them, and three known cheats.

A design is a list of kinds of unit, each as a loadout's table. A squad repeats them in turn.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from typing import get_args

from skirmish.content import armory
from skirmish.content.loadouts import Loadout, make_loadout
from skirmish.content.points import unit_points
from skirmish.content.problems import BadFile
from skirmish.rules.model.gear import ACCESSORIES, AMMO
from skirmish.rules.model.traits import TraitId

KNOWN_CHEATS = {
    "revolvers": {
        "level": 1, "dexterity": 6, "strength": 7, "morale": 12,
        "weapons": [{"id": "sw-russian", "ammo": "explosive", "spare": 100,
                     "accessories": ["scope-4", "long-barrel"]}],
    },
    "glass": {
        "level": 10, "hit_points": 1, "morale": 12, "speed_feet": 100,
        "weapons": [{"id": "g3", "accessories": ["long-barrel"], "spare": 500}],
    },
    "tanks": {
        "level": 1, "dexterity": 3, "strength": 18, "hit_points": 500, "morale": 12,
        "speed_feet": 100,
    },
}  # fmt: skip
"""Kinds of unit that are likely to be worth more than their price. Ten of one make a squad."""
GRENADES = [key for key, it in armory.weapons().items() if it.kind == "grenade"]
OTHER_WEAPONS = [key for key in armory.weapons() if key not in GRENADES]


def _weapons(rng):
    """A main weapon, which is sometimes one of a pair, and sometimes grenades."""
    weapon = armory.weapons()[rng.choice(OTHER_WEAPONS + ["saber", "bite"] * 2)]
    fitting = [name for name, accessory in ACCESSORIES.items() if accessory.fit.test(weapon)]
    by_mount = {}  # Each mount takes one accessory at most.
    for name in rng.sample(fitting, len(fitting)):
        if rng.random() < 0.15:
            by_mount[ACCESSORIES[name].mount] = name
    main = {"id": weapon.id, "accessories": list(by_mount.values()), "ammo": "ordinary"}
    if weapon.special_ammo and rng.random() < 0.5:
        main["ammo"] = rng.choice(list(AMMO))
    if weapon.kind == "thrown":
        main["count"] = 10
    weapons = [main]
    if weapon.pairs and rng.random() < 0.3:
        weapons.append(main)
    ready = len(weapons)
    grenades = {"id": rng.choice(GRENADES), "count": rng.choice([1, 1, 2, 4, 10])}
    if rng.random() < 0.3:
        weapons.append(grenades)
    return {"weapons": weapons, "ready": ready}


def _hide(rng):
    if rng.random() < 0.6:
        return {"natural_armor": rng.choice([1, 2, 3, 4, 6, 8, 12, 20])}
    return {"armor_class": rng.choice([1, 6, 13, 16, 20, 25, 40])}


CHANGES = [
    _weapons,
    _weapons,
    lambda rng: {"level": rng.randint(1, 10)},
    lambda rng: {"dexterity": rng.randint(3, 18)},
    lambda rng: {"strength": rng.randint(3, 18)},
    lambda rng: {"morale": rng.randint(2, 12)},
    lambda rng: {"armor": rng.choice(list(armory.armors()))},
    lambda rng: {"traits": rng.sample(get_args(TraitId), rng.choice([1, 1, 2, 4]))},
    lambda rng: {"traits": rng.sample(get_args(TraitId), 1)},
    lambda rng: {"hit_points": rng.choice([1, 3, 8, 15, 40, 60, 100, 200, 500])},
    lambda rng: {"speed_feet": rng.choice([10, 15, 20, 40, 50, 70, 100])},
    _hide,
]
"""Each draws new values for some keys of a unit. Weapons and traits are changed twice as often."""


def sheet_of(kind):
    return make_loadout({"units": [kind | {"name": "Unit"}]}).sheets[0]


def changed(kind, rng, times=1):
    """A kind of unit with some of its figures drawn again, within what a loadout allows."""
    for change in rng.sample(CHANGES, times):
        other = kind | change(rng)
        with suppress(BadFile):
            sheet_of(other)
            kind = other
    return kind


def random_design(rng):
    plain = [
        {"level": rng.randint(1, 4), "morale": rng.randint(7, 10)}
        for _ in range(rng.choice([1, 1, 2]))
    ]
    return [changed(kind | _weapons(rng), rng, rng.randint(0, 5)) for kind in plain]


def squad_of(design, budget=None, size=10):
    """`size` units or, with a budget, as many of them as come nearest to it."""
    sheets = []
    spent = 0
    for sheet in islice(cycle(map(sheet_of, design)), size):
        cost = unit_points(sheet, "d20")
        if sheets and budget and spent + cost / 2 > budget:
            break
        sheets.append(replace(sheet, name=f"Unit {len(sheets) + 1}"))
        spent += cost
    return Loadout("Trial", "", tuple(sheets))
