"""What a unit is worth. One price serves both rulesets, and docs/scenarios.md gives it in words.

A unit does harm for as long as it stays up, so most of its price is its firepower times its
toughness. It also pays a little for each on its own, since a friend can supply the other.
"""

from collections.abc import Iterable, Mapping
from math import exp, sqrt
from statistics import fmean

from skirmish.rules.d20.figures import bonus
from skirmish.rules.model.dice import Dice, parse_dice
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.kinds import KINDS
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.traits import TRAITS, Perk
from skirmish.rules.model.units import BARE_ARMOR_CLASS, Sheet
from skirmish.rules.ruleset import RULESETS

LOADOUT_RULES: RulesId = "d20"
"""A loadout names no rules, so on its own it is priced for these."""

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
    **{f"{name} kind": kind.rule.price for name, kind in KINDS.items()},
}  # fmt: skip
"""Fitted by `python -m benchmarks.points fit`. Some are raised, where `search` found a unit that
was too cheap."""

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


def squad_points(sheets: Iterable[Sheet], rules: RulesId) -> int:
    return sum(unit_points(sheet, rules) for sheet in sheets)


def unit_points(sheet: Sheet, rules: RulesId) -> int:
    return round(price(sheet, RATES))


def price(sheet: Sheet, rates: Rates) -> float:
    fire = _firepower(sheet, rates)
    tough = _toughness(sheet, rates)
    worth = rates["both"] * sqrt(fire * tough)
    worth += rates["body"] + rates["fire alone"] * fire + rates["toughness alone"] * tough
    morale = _FEARLESS_MORALE if Perk.NO_MORALE_CHECKS in sheet.perks else sheet.morale
    extras = rates["morale"] * (morale - _USUAL_MORALE)
    extras += rates["quickness"] * (sheet.dexterity - _USUAL_SCORE)
    extras += sum(rates[f"{trait} trait"] for trait in sheet.traits)
    if sheet.kind:
        extras += rates[f"{sheet.kind} kind"]
    return float(worth * exp(extras) * (sheet.speed_feet / _USUAL_SPEED) ** rates["speed"])


def _firepower(sheet: Sheet, rates: Rates) -> float:
    """About 1 for a level 2 rifleman."""
    best = max(
        [_blows(_FIST_DAMAGE, sheet, rates), *(_weapon(gear, sheet, rates) for gear in sheet.gear)]
    )
    if sheet.ready == 2:
        best *= rates["two guns"]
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
    power = _skill(sheet, rates) * (damage / _USUAL_DAMAGE) ** rates["damage"] * rates["melee"]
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


def _toughness(sheet: Sheet, rates: Rates) -> float:
    """About 1 for a level 2 unit with no armor."""
    hit_points = sheet.hit_points or fmean(rules.hit_points(sheet) for rules in RULESETS.values())
    worn = sheet.armor.d20_bonus if sheet.armor else 0
    if sheet.shield:
        worn += 1
    if sheet.armor_class:
        worn = sheet.armor_class - BARE_ARMOR_CLASS - sheet.natural_armor
    # Even the last hit point takes a whole hit.
    share = (hit_points + rates["last hit"]) / (_USUAL_HIT_POINTS + rates["last hit"])
    return share * exp(rates["worn"] * worn + rates["hide"] * sheet.natural_armor)
