"""What a unit is worth: 10 x the square root of its firepower times its toughness.

A squad deals harm in proportion to all its guns for as long as all its hit points last, so
the square roots are what add up. One price serves both rulesets.
"""

from collections.abc import Iterable
from math import sqrt

from skirmish.rules.armory import GunAction
from skirmish.rules.gear import Gear
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.units import Sheet

RATE: dict[GunAction, float] = {
    "auto": 3.0,
    "semi": 1.6,
    "double-action": 1.4,
    "lever": 1.4,
    "pump": 1.3,
    "bolt": 1.2,
    "single-action": 1.2,
    "double-barrel": 1.0,
    "bow": 1.0,
    "thrown": 0.7,
    "single-shot": 0.6,
}
MUZZLE_RATE = 0.35
MELEE_RATE = 0.7
FULL_REACH_FEET = 40
GRENADE = 3


def squad_points(sheets: Iterable[Sheet]) -> int:
    return sum(map(unit_points, sheets))


def unit_points(sheet: Sheet) -> int:
    return round(10 * sqrt(firepower(sheet) * toughness(sheet)))


def firepower(sheet: Sheet) -> float:
    skill = 1 + (sheet.level - 2) / 10 + (sheet.dexterity - 10) / 25
    best = max(map(weapon_power, sheet.gear), default=0)
    grenades = sum(gear.loaded for gear in sheet.gear if gear.weapon.kind == "grenade")
    return skill * (max(best, 1) + GRENADE * min(grenades, 3))


def toughness(sheet: Sheet) -> float:
    usual = sum(rules.hit_points(sheet) for rules in RULESETS.values()) / len(RULESETS)
    worn = (sheet.armor.d20_bonus if sheet.armor else 0) + sheet.shield + sheet.natural_armor
    armor = sheet.armor_class - 10 if sheet.armor_class else worn
    return (sheet.hit_points or usual) / 23 * (1 + armor / 12)


def weapon_power(gear: Gear) -> float:
    weapon, dice = gear.weapon, gear.damage
    mean = (sum(dice.sides) + len(dice.sides)) / 2 + dice.bonus
    if weapon.kind == "melee":
        return mean * MELEE_RATE
    rate = MUZZLE_RATE if weapon.d20_feed == "muzzle" else RATE[weapon.d20_action]
    reach = sqrt(min(1, weapon.d20_increment / FULL_REACH_FEET))
    return mean * rate * reach * (1 + gear.scope / 10)
