"""Generating a squad of one era to a budget of points."""

from dataclasses import replace
from typing import Any, NamedTuple, get_args

from skirmish.content.generate.rng import Rng
from skirmish.content.loadouts import Loadout, make_loadout
from skirmish.content.points import LOADOUT_RULES, squad_points, unit_points
from skirmish.rules.model.equipment import Era
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.traits import TraitId
from skirmish.rules.model.units import MOST_UNITS, Sheet, Side

ERAS: tuple[Era, ...] = get_args(Era)
BUDGETS: dict[Era, int] = {"colonial": 135, "victorian": 175, "pulp": 240, "modern": 275}
"""What four or five of an era's units cost."""
LEVELS = range(1, 6)
# The chance that a unit has each of these, in percent.
_GRENADE_CHANCE = 25
_ARMOR_CHANCE = 25


class EraSupplies(NamedTuple):
    """An era's equipment and names. A weapon that is listed twice is picked twice as often."""

    arms: str
    sidearms: str
    grenades: str
    armor: str
    names: dict[Side, str]
    """No two of an era's names start with the same two letters, which is what the map shows."""


SUPPLIES: dict[Era, EraSupplies] = {
    "colonial": EraSupplies(
        "musket musket musket long-rifle long-rifle blunderbuss crossbow shortbow",
        "flintlock-pistol flintlock-pistol saber",
        "",
        "leather leather chain",
        {
            "blue": "Abel Caleb Ezra Hope Isaac Josiah Mercy Noah Silas Tobias",
            "red": "Blaise Denis Fleur Gaspard Luc Odile Pierre Remy Ursule Yves",
        },
    ),
    "victorian": EraSupplies(
        "winchester-carbine winchester-carbine lebel martini-henry sharps-carbine coach-gun"
        " colt-army sw-russian lancaster",
        "colt-army sw-russian colt-navy derringer",
        "",
        "leather",
        {
            "blue": "Amos Clara Eli Flynn Hattie Jonas Mabel Otis Ruth Wade",
            "red": "Boone Dolly Gus Ike Kit Lomax Nell Pike Slade Zeke",
        },
    ),
    "pulp": EraSupplies(
        "lee-enfield kar-98 mannlicher thompson mp18 mp18 military-shotgun shotgun"
        " mauser-c96-stock madsen",
        "luger colt-1911 webley-455 webley-38 auto-32",
        "mills-bomb stick-grenade",
        "leather trench-armor",
        {
            "blue": "Archie Bea Cole Edith Frank Hugh Ivy Monty Pearl Ted",
            "red": "Dax Greta Jules Kurt Lola Nico Olga Rocco Sly Vito",
        },
    ),
    "modern": EraSupplies(
        "ak-47 m16 g3 galil slr sp66 uzi sterling m1-carbine auto-shotgun rpd",
        "gp35 gp35 special-38 walther-ppk",
        "l2a1 vk40 smoke-grenade",
        "flak-vest flak-vest kevlar-vest",
        {
            "blue": "Adams Chen Diaz Evans Hale Ito Moss Okoye Park Shaw",
            "red": "Brandt Falk Gorin Janek Kovac Lenz Novak Rusu Tarr Vidal",
        },
    ),
}


_SUITS: dict[TraitId, str] = {
    "assault": "smg assault-rifle shotgun carbine",
    "brawler": "melee",
    "gunner": "machinegun smg assault-rifle carbine",
    "loader": "rifle shotgun",
    "marksman": "rifle",
    "fast-draw": "pistol",
    **dict.fromkeys(("fearless", "grenadier", "listener", "medic", "scout"), ""),
    **dict.fromkeys(("sentry", "sergeant"), ""),
}
"""The kinds of weapon that each trait goes with. An empty string means any."""


def make_squad(
    era: Era,
    budget: int,
    seed: int,
    side: Side = "blue",
    most: int = MOST_UNITS,
    rules: RulesId = LOADOUT_RULES,
    least: int = 1,
) -> Loadout:
    """The squad's points come as near the budget as its units' levels can bring them."""
    supplies = SUPPLIES[era]
    rng = Rng(seed, f"{era} {side}")
    names = rng.shuffled(supplies.names[side].split())
    trait_rng = Rng(seed, f"{era} {side} traits")
    sheets = list[Sheet]()
    while len(sheets) < most:
        times_used, index = divmod(len(sheets), len(names))
        name = f"{names[index]} {times_used + 1}" if times_used else names[index]
        recruit = make_loadout({"units": [_enlist(name, supplies, rng)]}).sheets[0]
        recruit = replace(recruit, traits=_traits(recruit, sheets, trait_rng))
        too_dear = squad_points(sheets, rules) + unit_points(recruit, rules) // 2 > budget
        if too_dear and len(sheets) >= least:
            break
        sheets.append(recruit)
    _train(sheets, budget, rules)
    return Loadout(f"{sheets[0].name}'s squad", f"A {era} squad.", tuple(sheets))


def _enlist(name: str, supplies: EraSupplies, rng: Rng) -> dict[str, Any]:
    weapons = [rng.pick(supplies.arms.split()), rng.pick(supplies.sidearms.split())]
    if supplies.grenades and rng.chance(_GRENADE_CHANCE):
        weapons.append(rng.pick(supplies.grenades.split()))
    armor = {"armor": rng.pick(supplies.armor.split())} if rng.chance(_ARMOR_CHANCE) else {}
    return armor | {
        "name": name,
        "level": rng.between(2, 3),
        "strength": rng.between(10, 14),
        "dexterity": rng.between(9, 15),
        "morale": rng.between(7, 10),
        "weapons": weapons,
    }


def suited_traits(sheet: Sheet) -> list[TraitId]:
    kinds = {gear.weapon.kind for gear in sheet.gear}
    return [trait for trait, needs in _SUITS.items() if not needs or kinds & set(needs.split())]


def _traits(sheet: Sheet, squad: list[Sheet], rng: Rng) -> tuple[TraitId, ...]:
    """One trait that suits its weapons and is new to the squad, while any is left."""
    fresh = [
        trait for trait in suited_traits(sheet) if all(trait not in each.traits for each in squad)
    ]
    return (rng.pick(fresh),) if fresh else ()


def _train(sheets: list[Sheet], budget: int, rules: RulesId) -> None:
    """Raise or lower each unit's level in turn, while that brings the squad nearer the budget."""
    for _ in LEVELS:
        for number, sheet in enumerate(sheets):
            short = budget - squad_points(sheets, rules)
            level = sheet.level + (1 if short > 0 else -1)
            changed = replace(sheet, level=level)
            gain = unit_points(changed, rules) - unit_points(sheet, rules)
            if level in LEVELS and abs(short - gain) < abs(short):
                sheets[number] = changed
