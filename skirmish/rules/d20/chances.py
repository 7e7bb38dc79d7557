"""The one calculation of a d20 attack: its modifiers, the armor class, and what each face does."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from skirmish.board.sight import sees
from skirmish.board.squares import Square, feet
from skirmish.board.terrain import Cover
from skirmish.rules.check.flanking import (
    Opening,
    cover_against,
    cover_name,
    opening,
    stops_automatic_fire,
)
from skirmish.rules.check.gear_checks import blow_dice
from skirmish.rules.check.modifiers import bonuses
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.d20.figures import bonus
from skirmish.rules.d20.fire_modes import FULL_AUTO, HURRY_PENALTY, FireMode, is_paired, mode_for
from skirmish.rules.model.chance import Chance, Modifier, Modifiers, named, total
from skirmish.rules.model.dice import Dice, totals
from skirmish.rules.model.equipment import Profile
from skirmish.rules.model.gear import AMMO, Gear
from skirmish.rules.model.scene import Scene, Volley
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import BARE_ARMOR_CLASS, CarriedWeapon, Sheet, Unit
from skirmish.rules.odds.harm import Harm
from skirmish.rules.ruleset import Zone

BY_INCREMENT = (1, 0, -1, -2, -3)
ARMOR_IGNORED = {"": (0, 0, 0, 0, 0), "pistol": (3, 2, 1, 0, 0), "longarm": (5, 3, 2, 1, 0)}
COVER = {Cover.NONE: 0, Cover.LIGHT: 3, Cover.HEAVY: 6}
POINT_BLANK = 4
FLANK = 2
LOBBED = -4
LATE_DRAW = -2
AIM = 2
HOOKED = -1
SHORT_BARREL = -1
SHIELD = 1
MAIN_HAND = -2
OFF_HAND = -4
CLEAN_HIT = 5
"""The margin at which a three-round burst does its extra die."""


class AttackRoll(NamedTuple):
    """One attack on one target, ready to roll."""

    chance: Chance
    dice: Dice
    clean_dice: Dice
    """The damage of a hit by `CLEAN_HIT` or more."""
    least: int = 0

    def dice_on(self, face: int) -> Dice | None:
        """The damage that a face of the d20 does; None if it misses."""
        if face <= 20 - self.chance.faces[0]:
            return None
        margin = face + total(self.chance.modifiers) - total(self.chance.against)
        return self.clean_dice if margin >= CLEAN_HIT else self.dice


@lru_cache(maxsize=512)
def harm_of(roll: AttackRoll) -> Harm:
    by_face = [roll.dice_on(face) for face in range(1, 21)]
    return _harm(tuple(dice for dice in by_face if dice is not None), roll.least)


@lru_cache(maxsize=4096)
def _harm(by_face: tuple[Dice, ...], least: int) -> Harm:
    return Harm.of(
        ((damage, 0), chance * by_face.count(dice) / 20)
        for dice in dict.fromkeys(by_face)
        for damage, chance in totals(dice, least).items()
    )


def increment(gear: Gear, distance: int) -> int:
    length = gear.weapon.d20_increment * (1.5 if "long-barrel" in gear.accessories else 1)
    return max(1, ceil(distance / length))


def out_of_range(gear: Gear, distance: int) -> Refusal | None:
    most = 5 if gear.weapon.is_gun and gear.ammo != "improvised" else 3
    return Refusal.OUT_OF_RANGE if increment(gear, distance) > most else None


def point_blank(gear: Gear, distance: int) -> bool:
    weapon = gear.weapon
    within = 5 if weapon.kind == "derringer" else 10
    return distance <= within and (weapon.is_gun or weapon.kind == "bow")


def zone(gear: Gear, distance: int) -> Zone | None:
    if gear.weapon.kind == "melee" or out_of_range(gear, distance):
        return None
    if point_blank(gear, distance):
        return Zone("P", "point blank")
    nth = increment(gear, distance)
    return Zone(str(nth), f"increment {nth}")


def shot(
    scene: Scene, unit: Unit, arm: CarriedWeapon, volley: Volley, target: Unit, main: Unit
) -> AttackRoll:
    """An attack on `target`. Under full auto that may be a neighbor of `main`, who is aimed at."""
    gear = arm.gear
    mode = mode_for(arm, volley.mode)
    modifiers = _missile(unit, gear, feet(unit.at, main.at))
    modifiers += _circumstances(unit, "fire", target)
    modifiers += named((mode.name, mode.modifier), ("braced", _braced(unit, gear, mode)))
    if is_paired(volley.mode):
        modifiers += (_hand(unit, arm),)
    if volley.hurried:
        modifiers += (Modifier("hurried", HURRY_PENALTY[gear.weapon.d20_feed]),)
    if aim := unit.aim_on(main.id):
        modifiers += (Modifier("aim", AIM * aim),)
    if arm.hooked:
        modifiers += (Modifier("hooked", HOOKED),)
    how_open = opening(scene.board, unit, target)
    if how_open is Opening.FLANKED:
        modifiers += (Modifier("flank", FLANK),)
    shelter = cover_against(scene.board, unit, target)
    against = armor_class(target.sheet, shelter, _pierces(gear, feet(unit.at, target.at)))
    dice, clean_dice = _dice(gear, mode, extra_damage(unit.sheet, how_open))
    if stops_automatic_fire(shelter, unit):
        dice = clean_dice = gear.damage
    return AttackRoll(_chance(target.id, modifiers, against), dice, clean_dice)


def extra_damage(sheet: Sheet, how_open: Opening) -> Dice:
    """A flank grows with the shooter's level as hit points do, so it is deadly at any level."""
    if how_open is Opening.FLANKED:
        return Dice((8, 8), 2 * sheet.level)
    return Dice((8,)) if how_open is Opening.EXPOSED else Dice()


def _pierces(gear: Gear, distance: int) -> int:
    """How many points of armor a shot ignores."""
    by_increment = ARMOR_IGNORED[gear.weapon.d20_cartridge]
    return max(0, by_increment[increment(gear, distance) - 1] - AMMO[gear.ammo].blunting)


def strike(unit: Unit, profile: Profile, target: Unit) -> AttackRoll:
    strength = bonus(unit.sheet.strength)
    modifiers = named(("level", unit.sheet.level), ("Str", strength))
    modifiers += _circumstances(unit, "strike", target)
    dice = blow_dice(unit, profile).plus(Dice(bonus=strength))
    return AttackRoll(_chance(target.id, modifiers, armor_class(target.sheet)), dice, dice, least=1)


def throw(scene: Scene, unit: Unit, gear: Gear, at: Square) -> AttackRoll:
    modifiers = _missile(unit, gear, feet(unit.at, at))
    if not sees(scene.board, unit.at, at):
        modifiers += (Modifier("lobbed", LOBBED),)
    modifiers += _circumstances(unit, "throw", None)
    return AttackRoll(_chance(None, modifiers, (Modifier("base", 10),)), Dice(), Dice())


@lru_cache(maxsize=4096)
def armor_class(sheet: Sheet, shelter: Cover = Cover.NONE, ignored: int = 0) -> Modifiers:
    armor = sheet.natural_armor
    if sheet.shield:
        armor += SHIELD
    if sheet.armor:
        armor += sheet.armor.d20_bonus
    if sheet.armor_class:
        own = named(("base", sheet.armor_class))
        armor = min(armor, max(0, sheet.armor_class - BARE_ARMOR_CLASS))
    else:
        own = named(("base", BARE_ARMOR_CLASS), ("Dex", bonus(sheet.dexterity)), ("armor", armor))
    return own + named(("pierced", -min(armor, ignored)), (cover_name(sheet), COVER[shelter]))


def _chance(target: int | None, modifiers: Modifiers, against: Modifiers) -> Chance:
    # A natural 1 misses and a natural 20 hits.
    faces = min(19, max(1, 21 + total(modifiers) - total(against)))
    return Chance(target, modifiers, against, (faces,), 20)


def _missile(unit: Unit, gear: Gear, distance: int) -> Modifiers:
    return _marksmanship(unit.sheet, gear, increment(gear, distance), point_blank(gear, distance))


@lru_cache(maxsize=4096)
def _marksmanship(sheet: Sheet, gear: Gear, nth: int, close: bool) -> Modifiers:
    return named(
        ("level", sheet.level),
        ("Dex", bonus(sheet.dexterity)),
        ("range", BY_INCREMENT[nth - 1]),
        ("point blank", POINT_BLANK if close else 0),
        ("short barrel", SHORT_BARREL if nth >= 3 and "short-barrel" in gear.accessories else 0),
        ("scope", gear.scope),
    )


def _circumstances(unit: Unit, attack: str, target: Unit | None) -> Modifiers:
    modifiers = bonuses("d20", unit, attack, target)
    if unit.drew_late and not unit.has(Perk.QUICK_DRAW):
        modifiers += (Modifier("drawing", LATE_DRAW),)
    return modifiers


def _hand(unit: Unit, arm: CarriedWeapon) -> Modifier:
    if arm.slot == unit.hands[0]:
        return Modifier("main hand", MAIN_HAND)
    return Modifier("off hand", OFF_HAND)


def _braced(unit: Unit, gear: Gear, mode: FireMode) -> int:
    if not gear.rests or unit.walked:
        return 0
    if mode is FULL_AUTO:
        return -mode.modifier // 2
    return 1 if mode.name == "bursts" and gear.weapon.kind == "machinegun" else 0


@lru_cache(maxsize=1024)
def _dice(gear: Gear, mode: FireMode, extra: Dice) -> tuple[Dice, Dice]:
    """The damage of an ordinary hit, and of a clean one."""
    usual = gear.damage.plus(extra)
    if mode.extra_die == "never":
        return usual, usual
    largest_die = Dice(tuple(sorted(gear.own_damage.sides)[-1:]))
    more = usual.plus(largest_die)
    if mode.extra_die == "always":
        return more, more
    return usual, more
