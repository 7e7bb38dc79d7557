"""What a hit does: where it lands, whether armor stops it, and its damage and shock."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.board.board import Board
from skirmish.rules.check.flanking import Opening, opening
from skirmish.rules.check.gear_checks import blow_dice
from skirmish.rules.model.dice import Dice, parse_dice, totals
from skirmish.rules.model.equipment import BodyPart, PenClass, Profile
from skirmish.rules.model.gear import AMMO, Gear
from skirmish.rules.model.units import Sheet, Unit
from skirmish.rules.odds.blast import FRAGMENT, FRAGMENTS_STOPPED, Exposure
from skirmish.rules.odds.harm import Harm, Hurt

PLACES: tuple[BodyPart, ...] = (
    "head", "torso", "torso", "torso", "torso", "torso", "arms", "arms", "legs", "legs",
)  # fmt: skip
"""By the face of a d10."""
NATURAL_ARMOR_POINT = 10
SHIELD = 20
EXTRA_DAMAGE = {Opening.NONE: Dice(), Opening.EXPOSED: Dice((8,)), Opening.FLANKED: Dice((8,) * 4)}


class Impact(NamedTuple):
    dice: Dice
    shock: int
    pen_class: PenClass
    pen: int
    unstoppable: bool = False


FRAGMENT_IMPACT = Impact(FRAGMENT, 0, "G", -15)


@lru_cache(maxsize=1024)
def bullet(gear: Gear) -> Impact:
    weapon = gear.weapon
    ammo = AMMO[gear.ammo]
    shock = weapon.shock + ammo.shock
    pen = weapon.pen + ammo.pen
    bare_shell = weapon.effect == "shell" and not (weapon.pen_class or weapon.pen)
    unstoppable = bare_shell or weapon.effect == "flame"
    return Impact(gear.damage, shock, weapon.pen_class or "G", pen, unstoppable)


def first_bullet(board: Board, unit: Unit, gear: Gear, victim: Unit) -> Impact:
    """The first of an order's bullets to strike a unit, which is worse if it has no cover."""
    impact = bullet(gear)
    return impact._replace(dice=impact.dice.plus(EXTRA_DAMAGE[opening(board, unit, victim)]))


def blow(unit: Unit, profile: Profile) -> Impact:
    dice = parse_dice(profile.damage) if unit.as_written else blow_dice(unit, profile)
    return Impact(dice, profile.shock, profile.pen_class, profile.pen)


def stop_percent(sheet: Sheet, place: BodyPart, impact: Impact) -> int:
    figure = NATURAL_ARMOR_POINT * sheet.natural_armor
    if sheet.shield and impact.pen_class != "G":  # A shield stops no bullet.
        figure += SHIELD
    if (armor := sheet.armor) and place in armor.covers:
        by_class = {"G": armor.stops_bullet, "E": armor.stops_blunt, "F": armor.stops_blunt}
        figure += by_class.get(impact.pen_class, armor.stops_edged)
    return 0 if impact.unstoppable or not figure else max(0, min(100, figure - impact.pen))


def hurt(impact: Impact, rolled: int, place: BodyPart, stopped: bool) -> Hurt:
    shock = max(0, min(3 * rolled, rolled + impact.shock))
    if stopped:
        return 0, shock // 2
    damage = 2 * rolled if place == "head" else rolled
    return damage, shock


def blast_hurt(blast_effect: Exposure, rolled: int) -> Hurt:
    damage = 0 if blast_effect.stuns else rolled
    return damage, rolled


@lru_cache(maxsize=4096)
def harm_of(sheet: Sheet, impact: Impact, percent: float = 100) -> Harm:
    """The harm of an impact that has a `percent` chance of hitting."""
    stops = tuple(stop_percent(sheet, place, impact) for place in PLACES)
    return _harm(impact, stops, percent)


@lru_cache(maxsize=1024)
def _harm(impact: Impact, stops: tuple[int, ...], percent: float) -> Harm:
    # Only the head, and being stopped, change what a hit does.
    through = [100 - stop for stop in stops]
    shares: list[tuple[BodyPart, bool, int]] = [
        ("head", False, through[0]),
        ("torso", False, sum(through[1:])),
        ("torso", True, sum(stops)),
    ]
    return Harm.of(
        (hurt(impact, rolled, place, stopped), chance * share / 100 * percent / 100 / len(PLACES))
        for place, stopped, share in shares
        for rolled, chance in totals(impact.dice).items()
    )


@lru_cache(maxsize=1024)
def blast_harms(sheet: Sheet, blast_effect: Exposure) -> tuple[Harm, ...]:
    fragment = harm_of(sheet, FRAGMENT_IMPACT, 100 - FRAGMENTS_STOPPED[blast_effect.cover])
    wave = Harm.of(
        (blast_hurt(blast_effect, n), chance) for n, chance in totals(blast_effect.blast).items()
    )
    fragments = (fragment,) * blast_effect.fragments
    if blast_effect.blast.sides or blast_effect.stuns:
        return wave, *fragments
    return fragments
