"""Squads for trying the points: random ones, small changes to them, known cheats and a field.

A design is a list of units, each as a loadout's table. A squad repeats them in turn.
"""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import fmean
from typing import get_args

from skirmish.content import armory
from skirmish.content.generate import ERAS, make_squad
from skirmish.content.loadouts import Loadout, make_loadout
from skirmish.content.points import price, squad_points, unit_points
from skirmish.content.problems import BadFile
from skirmish.rules.model.gear import ACCESSORIES, AMMO
from skirmish.rules.model.kinds import KINDS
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
    "armor class 25": {"armor_class": 25, "weapons": ["winchester-carbine"]},
    "thick hides": {"natural_armor": 12, "hit_points": 10, "weapons": ["winchester-carbine"]},
    "troopers": {"kind": "trooper"},
    "bombers": {"kind": "bomber"},
    "tripods": {"weapons": ["browning-m2"]},
    "scopes": {"level": 1, "weapons": [{"id": "slr", "accessories": ["scope-4"]}]},
}  # fmt: skip
"""Units that are likely to be worth more than their price."""
BEASTS = {
    "paws": {"like": "bite", "attacks": "claw 1d4, claw 1d4, bite 1d8"},
    "talons": {"like": "bite", "attacks": "talon 1d10, talon 1d10"},
    "tentacles": {"like": "bite", "attacks": ["lash 1d4"] * 8},
}
MOST_UNITS = 12
"""Larger squads take too long to play."""
SCALE = Path(__file__).with_name("point_scale.json")
"""Ordinary squads, and the points that budgets and campaigns' threats were written for."""
GRENADES = [key for key, it in armory.weapons().items() if it.kind == "grenade"]
OTHER_WEAPONS = [key for key in armory.weapons() if key not in GRENADES]


def _weapons(rng):
    """A main weapon, which is sometimes one of a pair, and sometimes grenades."""
    if rng.random() < 0.07:
        return {"weapons": [rng.choice(list(BEASTS))], "ready": 1}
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
    lambda rng: {"traits": rng.sample(get_args(TraitId), rng.choice([1, 2, 3, 5]))},
    lambda rng: {"traits": rng.sample(get_args(TraitId), 1)},
    lambda rng: {"hit_points": rng.choice([1, 3, 8, 15, 40, 10, 60, 100, 200])},
    lambda rng: {"speed_feet": rng.choice([10, 15, 20, 40, 50, 70, 100])},
    _hide,
    lambda rng: {"kind": rng.choice(list(KINDS))},
]
"""Each draws new values for some keys of a unit. Weapons and traits are changed twice as often."""


def sheet_of(unit):
    return make_loadout({"units": [unit | {"name": "Unit"}], "weapons": BEASTS}).sheets[0]


def changed(unit, rng, times=1):
    """A unit with some of its figures drawn again, within what a loadout allows."""
    for change in rng.sample(CHANGES, times):
        other = unit | change(rng)
        with suppress(BadFile):
            sheet_of(other)
            unit = other
    return unit


def _random_unit(rng):
    if rng.random() < 0.25:
        return changed({"kind": rng.choice(list(KINDS))}, rng, rng.randint(0, 2))
    plain = {"level": rng.randint(1, 4), "morale": rng.randint(7, 10)}
    return changed(plain | _weapons(rng), rng, rng.randint(0, 5))


def random_design(rng):
    return [_random_unit(rng) for _ in range(rng.choice([1, 1, 2]))]


def _mixed_kinds(rng):
    """Troopers with three others among them, as a mission might have."""
    first, second, third = ({"kind": kind} for kind in rng.sample(list(KINDS), 3))
    trooper = {"kind": "trooper"}
    return [first, trooper, second, trooper, third]


def squad_of(design, rules, budget):
    """As many units as come nearest to the budget."""
    sheets = []
    spent = 0
    for sheet in islice(cycle([sheet_of(unit) for unit in design]), MOST_UNITS):
        cost = unit_points(sheet, rules)
        if sheets and spent + cost / 2 > budget:
            break
        sheets.append(replace(sheet, name=f"Unit {len(sheets) + 1}"))
        spent += cost
    return Loadout("Trial", "", tuple(sheets))


def from_the_field(rules, budget, seed):
    """An opponent within 5% of the budget, or else the nearest of thirty.

    Half are generated squads of any era, a quarter are mixed kinds, and a quarter are random.
    """
    rng = Random(f"field {seed}")
    drawn = []
    for _ in range(30):
        if seed % 2:
            squad = make_squad(rng.choice(ERAS), budget, rng.randrange(10**6), rules=rules)
        else:
            squad = squad_of(random_design(rng) if seed % 4 else _mixed_kinds(rng), rules, budget)
        miss = abs(squad_points(squad.sheets, rules) / budget - 1)
        if miss <= 0.05:
            return squad
        drawn.append((miss, squad))
    return min(drawn, key=lambda each: each[0])[1]


def scale_of(rules, rates, shelf=""):
    """What the ordinary squads cost at these rates, as a mean share of their points in `SCALE`."""
    shares = []
    for name, squad in json.loads(SCALE.read_text()).items():
        if name.startswith(shelf):
            sheets = make_loadout(squad["loadout"]).sheets
            shares.append(sum(price(sheet, rules, rates) for sheet in sheets) / squad["points"])
    return fmean(shares)
