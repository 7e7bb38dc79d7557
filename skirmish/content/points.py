"""What a unit is worth under each ruleset. docs/scenarios.md gives it in words.

A unit does harm for as long as it stays up, so most of its price is its firepower times its
toughness. It also pays a little for each on its own, since a friend can supply the other.
"""

from collections.abc import Iterable, Mapping
from math import exp, sqrt

from skirmish.rules.d20.figures import bonus
from skirmish.rules.model.dice import Dice, parse_dice
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import BARE_ARMOR_CLASS, Sheet
from skirmish.rules.ruleset import RULESETS

LOADOUT_RULES: RulesId = "d20"
"""A loadout names no rules, so on its own it is priced for these."""

Rates = Mapping[str, float]
RATES: dict[RulesId, Rates] = {
    "d20": {
        "body": 4.2, "both": 27.3, "fire alone": 1.6, "toughness alone": 3.8, "morale": 0.037,
        "quickness": 0.031, "speed": 0.21, "level": 0.11, "dexterity": 0.033, "scope": 0.16,
        "strength": 0.034, "damage": 0.45, "range": 0.091, "capacity": 0.15, "two guns": 1.4,
        "auto": 1.3, "single": 0.68, "muzzle": 0.7, "bipod": 0.97, "tripod": 0.55, "melee": 0.15,
        "blow damage": 1, "closing": 0.35, "shell": 5.5, "blast": 0.066, "fragment": 0.12,
        "stun": 0.045, "smoke": 0.027, "last hit": 4.4, "worn": 0.052, "hide": 0.098,
        "armor class": 0.125, "most armor": 12, "sniper": 0.2, "machine-gunner": 0.15,
        "bomber": 0.21, "charger": 0.12, "armored": 0.31, "officer": 0.019, "dog": 0.03,
        "trooper": 0, "runner": 0, "assault": 0.099, "brawler": 0.07, "fearless": 0.03,
        "grenadier": 0.034, "gunner": 0.063, "listener": 0.028, "loader": 0.034, "marksman": 0.06,
        "medic": 0.076, "scout": 0.064, "sentry": 0.029, "sergeant": 0.062, "fast-draw": 0.073,
    },
    "percentile": {
        "body": 4.1, "both": 25.9, "fire alone": 2.9, "toughness alone": 1.5, "morale": 0.053,
        "quickness": 0.036, "speed": 0.24, "level": 0.18, "dexterity": 0.017, "scope": 0.25,
        "strength": 0.016, "damage": 0.57, "range": 0.11, "capacity": 0.35, "two guns": 1.1,
        "auto": 1.6, "single": 1, "muzzle": 0.62, "bipod": 0.41, "tripod": 0.12, "melee": 0.27,
        "blow damage": 0.87, "closing": 0.31, "shell": 5.3, "blast": 0.039, "fragment": 0.063,
        "stun": 0.051, "smoke": 0.032, "last hit": 7.1, "worn": 0.044, "hide": 0.16,
        "armor class": 0, "most armor": 20, "sniper": 0.17, "machine-gunner": 0.17,
        "bomber": 0.21, "charger": 0.16, "armored": 0.14, "officer": 0.02, "dog": 0.03,
        "trooper": 0, "runner": 0, "assault": 0.09, "brawler": 0.057, "fearless": 0.037,
        "grenadier": 0.035, "gunner": 0.11, "listener": 0.031, "loader": 0.03, "marksman": 0.059,
        "medic": 0.046, "scout": 0.069, "sentry": 0.031, "sergeant": 0.07, "fast-draw": 0.1,
    },
}  # fmt: skip
"""Fitted by `python -m benchmarks.points fit`. Some are raised, where a squad was too cheap.
Each trait and each kind has a rate by its name."""

WARNING_KINDS = ("sniper", "machine-gunner", "bomber", "charger")
"""Their deeds hurt whatever weapon they hold, so their rates are firepower and not a share."""

# The rates measure a unit against an ordinary one, which has these figures.
_USUAL_LEVEL = 2
_USUAL_SCORE = 10
_USUAL_MORALE = 8
_USUAL_SPEED = 30
_USUAL_HIT_POINTS = 23
_USUAL_DAMAGE = 8
_USUAL_CAPACITY = 10

_FIST_DAMAGE = 2
_FEARLESS_MORALE = 12
_LONG_BARREL_RANGE = 1.5
# More range or capacity than these adds nothing to the price.
_MOST_RANGE = 60
_MOST_CAPACITY = 50
# The least that armor can multiply toughness by, since some shots miss anyone.
_LEAST_ARMOR = 0.7


def squad_points(sheets: Iterable[Sheet], rules: RulesId) -> int:
    return sum(unit_points(sheet, rules) for sheet in sheets)


def unit_points(sheet: Sheet, rules: RulesId) -> int:
    return round(price(sheet, rules, RATES[rules]))


def price(sheet: Sheet, rules: RulesId, rates: Rates) -> float:
    fire = _firepower(sheet, rates)
    tough = _toughness(sheet, rules, rates)
    worth = rates["both"] * sqrt(fire * tough)
    worth += rates["body"] + rates["fire alone"] * fire + rates["toughness alone"] * tough
    morale = _FEARLESS_MORALE if Perk.NO_MORALE_CHECKS in sheet.perks else sheet.morale
    extras = rates["morale"] * (morale - _USUAL_MORALE)
    extras += rates["quickness"] * (sheet.dexterity - _USUAL_SCORE)
    extras += sum(rates[trait] for trait in sheet.traits)
    if sheet.kind and sheet.kind not in WARNING_KINDS:
        extras += rates[sheet.kind]
    return float(worth * exp(extras) * (sheet.speed_feet / _USUAL_SPEED) ** rates["speed"])


def _firepower(sheet: Sheet, rates: Rates) -> float:
    """About 1 for a level 2 rifleman."""
    best = max(
        [_blows(_FIST_DAMAGE, sheet, rates), *(_weapon(gear, sheet, rates) for gear in sheet.gear)]
    )
    if sheet.ready == 2:
        best *= rates["two guns"]
    if sheet.kind in WARNING_KINDS:
        best += rates[sheet.kind]
    bombs = [gear for gear in sheet.gear if gear.weapon.kind == "grenade"]
    # Each grenade is less likely to be thrown than the one before.
    return best + sqrt(sum(gear.loaded * _burst(gear.weapon, rates) ** 2 for gear in bombs))


def _skill(sheet: Sheet, rates: Rates) -> float:
    from_level = rates["level"] * (sheet.level - _USUAL_LEVEL)
    from_dexterity = rates["dexterity"] * (sheet.dexterity - _USUAL_SCORE)
    return 1 + from_level + from_dexterity


def _blows(damage: float, sheet: Sheet, rates: Rates) -> float:
    if Perk.HEAVY_BLOWS in sheet.perks:
        damage *= 2
    power = _skill(sheet, rates) * (damage / _USUAL_DAMAGE) ** rates["blow damage"] * rates["melee"]
    power *= (sheet.speed_feet / _USUAL_SPEED) ** rates["closing"]
    return float(power * exp(rates["strength"] * (sheet.strength - _USUAL_SCORE)))


def _weapon(gear: Gear, sheet: Sheet, rates: Rates) -> float:
    weapon = gear.weapon
    if gear.strikes and gear.strikes[0].several:
        return _blows(_damage_of_attacks(gear, sheet), sheet, rates)
    damage = _mean(gear.damage)
    if not weapon.shoots:
        return _blows(damage, sheet, rates)
    power = _skill(sheet, rates) + rates["scope"] * gear.scope
    power *= (damage / _USUAL_DAMAGE) ** rates["damage"] + rates["shell"] * _burst(weapon, rates)
    power *= rates.get(_action(weapon), 1) * rates.get(weapon.mount, 1)
    reach = float(weapon.d20_increment)
    if "long-barrel" in gear.accessories:
        reach *= _LONG_BARREL_RANGE
    power *= (min(reach, _MOST_RANGE) / _MOST_RANGE) ** rates["range"]
    return float(
        power * (min(weapon.capacity, _MOST_CAPACITY) / _USUAL_CAPACITY) ** rates["capacity"]
    )


def _mean(dice: Dice) -> float:
    return max(0, (sum(dice.sides) + len(dice.sides)) / 2 + dice.bonus)


def _damage_of_attacks(gear: Gear, sheet: Sheet) -> float:
    """Several blows count as one of their sum. Strength adds to each, and `_blows` prices one."""
    damages = [max(1, _mean(parse_dice(blow.damage))) for blow in gear.strikes[0].blows]
    return sum(damages) + (len(damages) - 1) * max(0, bonus(sheet.strength))


def _action(weapon: Weapon) -> str:
    if weapon.d20_feed == "muzzle":
        return "muzzle"
    return "single" if weapon.d20_action in ("single-shot", "bow", "thrown") else weapon.d20_action


def _burst(weapon: Weapon, rates: Rates) -> float:
    if weapon.effect in ("stun", "smoke"):
        return rates[weapon.effect]
    return rates["blast"] * weapon.blast + rates["fragment"] * weapon.fragments


def _toughness(sheet: Sheet, rules: RulesId, rates: Rates) -> float:
    """About 1 for a level 2 unit with no armor."""
    hit_points = sheet.hit_points or RULESETS[rules].hit_points(sheet)
    worn = sheet.armor.d20_bonus if sheet.armor else 0
    if sheet.shield:
        worn += 1
    armor = rates["worn"] * worn + rates["hide"] * sheet.natural_armor
    if sheet.armor_class:
        # No bullet pierces this part.
        rest = sheet.armor_class - BARE_ARMOR_CLASS - sheet.natural_armor - worn
        armor += rates["armor class"] * rest
    # Even the last hit point takes a whole hit.
    share = (hit_points + rates["last hit"]) / (_USUAL_HIT_POINTS + rates["last hit"])
    return share * min(max(exp(armor), _LEAST_ARMOR), rates["most armor"])
