"""What a unit is worth. One price serves both rulesets, and docs/scenarios.md gives it in words.

A squad deals harm with all its guns for as long as all its hit points last. So a unit pays for its
firepower times its toughness, and for each alone, since a friend can bring the other.
"""

from collections.abc import Iterable, Mapping
from math import exp, sqrt
from statistics import fmean

from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.traits import TRAITS, Perk
from skirmish.rules.model.units import BARE_ARMOR_CLASS, Sheet
from skirmish.rules.ruleset import RULESETS

Rates = Mapping[str, float]
RATES: Rates = {
    "body": 6, "both": 23, "fire alone": 5, "toughness alone": 1.5,
    "morale": 0.045, "quickness": 0.025, "speed": 0.3,
    "level": 0.13, "dexterity": 0.02, "scope": 0.14, "strength": 0.03,
    "damage": 0.7, "range": 0.07, "capacity": 0.25, "two guns": 1.15,
    "auto": 1.9, "single": 0.8, "muzzle": 0.6, "melee": 0.35, "bipod": 0.8, "tripod": 0.25,
    "shell": 5, "blast": 0.06, "fragment": 0.12, "stun": 0.05, "smoke": 0.03,
    "worn": 0.05, "hide": 0.12, "last hit": 6,
    **{f"{name} trait": trait.price for name, trait in TRAITS.items()},
}  # fmt: skip
"""From `python -m benchmarks.points fit`, and raised where its `search` found a bargain."""
_FIST = 2


def squad_points(sheets: Iterable[Sheet]) -> int:
    return sum(map(unit_points, sheets))


def unit_points(sheet: Sheet) -> int:
    return round(price(sheet, RATES))


def price(sheet: Sheet, rates: Rates) -> float:
    fire = _firepower(sheet, rates)
    tough = _toughness(sheet, rates)
    worth = rates["both"] * sqrt(fire * tough)
    worth += rates["body"] + rates["fire alone"] * fire + rates["toughness alone"] * tough
    morale = 12 if Perk.NO_MORALE_CHECKS in sheet.perks else sheet.morale
    more = rates["morale"] * (morale - 8) + rates["quickness"] * (sheet.dexterity - 10)
    more += sum(rates[f"{trait} trait"] for trait in sheet.traits)
    return float(worth * exp(more) * (sheet.speed_feet / 30) ** rates["speed"])


def _firepower(sheet: Sheet, rates: Rates) -> float:
    """About 1 for a level 2 rifleman."""
    best = max([_blows(_FIST, sheet, rates), *(_weapon(gear, sheet, rates) for gear in sheet.gear)])
    best *= rates["two guns"] if sheet.ready == 2 else 1
    bombs = [gear for gear in sheet.gear if gear.weapon.kind == "grenade"]
    # Each grenade is less likely to be thrown than the one before.
    return best + sqrt(sum(gear.loaded * _burst(gear.weapon, rates) ** 2 for gear in bombs))


def _skill(sheet: Sheet, rates: Rates) -> float:
    return 1 + rates["level"] * (sheet.level - 2) + rates["dexterity"] * (sheet.dexterity - 10)


def _blows(damage: float, sheet: Sheet, rates: Rates) -> float:
    damage *= 2 if Perk.HEAVY_BLOWS in sheet.perks else 1
    power = _skill(sheet, rates) * (damage / 8) ** rates["damage"] * rates["melee"]
    return float(power * exp(rates["strength"] * (sheet.strength - 10)))


def _weapon(gear: Gear, sheet: Sheet, rates: Rates) -> float:
    weapon = gear.weapon
    dice = gear.damage
    damage = max(0, (sum(dice.sides) + len(dice.sides)) / 2 + dice.bonus)
    if not weapon.shoots:
        return _blows(damage, sheet, rates)
    power = _skill(sheet, rates) + rates["scope"] * gear.scope
    power *= (damage / 8) ** rates["damage"] + rates["shell"] * _burst(weapon, rates)
    power *= rates.get(_action(weapon), 1) * rates.get(weapon.mount, 1)
    reach = weapon.d20_increment * (1.5 if "long-barrel" in gear.accessories else 1)
    power *= (min(reach, 60) / 60) ** rates["range"]
    return float(power * (min(weapon.capacity, 50) / 10) ** rates["capacity"])


def _action(weapon: Weapon) -> str:
    if weapon.d20_feed == "muzzle":
        return "muzzle"
    return "single" if weapon.d20_action in ("single-shot", "bow", "thrown") else weapon.d20_action


def _burst(weapon: Weapon, rates: Rates) -> float:
    if weapon.effect in ("stun", "smoke"):
        return rates[weapon.effect]
    return rates["blast"] * weapon.blast + rates["fragment"] * weapon.fragments


def _toughness(sheet: Sheet, rates: Rates) -> float:
    """About 1 for a level 2 unit with no armor."""
    hit_points = sheet.hit_points or fmean(rules.hit_points(sheet) for rules in RULESETS.values())
    worn = (sheet.armor.d20_bonus if sheet.armor else 0) + sheet.shield
    if sheet.armor_class:
        worn = sheet.armor_class - BARE_ARMOR_CLASS - sheet.natural_armor
    # Even the last hit point takes a whole hit.
    share = (hit_points + rates["last hit"]) / (23 + rates["last hit"])
    return share * exp(rates["worn"] * worn + rates["hide"] * sheet.natural_armor)
