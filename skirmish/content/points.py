"""What a unit is worth: 10 x the square root of its firepower times its toughness.

A squad deals harm in proportion to all its guns for as long as all its hit points last, so
the square roots are what add up. One price serves both rulesets.
"""

from collections.abc import Iterable
from math import sqrt
from statistics import fmean

from skirmish.rules.model.equipment import GunAction
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.units import Sheet
from skirmish.rules.rulesets import RULESETS

RATE: dict[GunAction, float] = {
    "auto": 4,
    **dict.fromkeys(("semi", "double-action", "lever", "pump"), 1.4),
    **dict.fromkeys(("bolt", "single-action", "double-barrel"), 1),
}
SLOW_RATE = 0.5
"""For muzzle loaders, single shots, bows, blades and all else."""
SHORT_REACH_FEET = 30
MOST_GRENADES = 3


def squad_points(sheets: Iterable[Sheet]) -> int:
    return sum(map(unit_points, sheets))


def unit_points(sheet: Sheet) -> int:
    return round(10 * sqrt(_firepower(sheet) * _toughness(sheet)))


def _firepower(sheet: Sheet) -> float:
    skill = (sheet.level + 2) / 4 * sheet.dexterity / 10
    best = max([1, *map(_weapon_power, sheet.gear)]) * (1.25 if sheet.ready == 2 else 1)
    grenades = sum(gear.loaded for gear in sheet.gear if gear.weapon.kind == "grenade")
    return skill * (best + min(grenades, MOST_GRENADES))


def _toughness(sheet: Sheet) -> float:
    usual = fmean(rules.hit_points(sheet) for rules in RULESETS.values())
    worn = (sheet.armor.d20_bonus if sheet.armor else 0) + sheet.shield + sheet.natural_armor
    armor = sheet.armor_class - 10 if sheet.armor_class else worn
    return (sheet.hit_points or usual) / 25 * (1 + armor / 15)


def _weapon_power(gear: Gear) -> float:
    weapon, dice = gear.weapon, gear.damage
    power = (sum(dice.sides) + len(dice.sides)) / 2 + dice.bonus
    power *= SLOW_RATE if weapon.d20_feed == "muzzle" else RATE.get(weapon.d20_action, SLOW_RATE)
    if weapon.is_gun and weapon.d20_increment < SHORT_REACH_FEET:
        power *= 0.8
    if weapon.mount == "tripod":
        power *= 0.25
    return power * (1 + gear.scope / 10)
