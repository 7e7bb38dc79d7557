"""The one calculation of a percentile attack's chance, bullet by bullet."""

from bisect import bisect_left
from functools import lru_cache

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
from skirmish.rules.check.gear_checks import free_hand
from skirmish.rules.check.modifiers import bonuses
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.chance import Chance, Modifier, Modifiers, named, total
from skirmish.rules.model.equipment import Band, Profile, Weapon
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Sheet, Unit
from skirmish.rules.percentile.figures import skill
from skirmish.rules.percentile.fire_modes import REPEAT, arm_for, shots_before
from skirmish.rules.ruleset import Zone

BANDS = "MSILED"
BAND_FEET = (5, 30, 60, 120, 200, 400)
LONG = BANDS.index("L")
FIXED = {"1%": 1, "s": 5}
LEAST = 5
MOST = 95

COVER = {Cover.NONE: 0, Cover.LIGHT: -15, Cover.HEAVY: -30}
FLANK = 20
MOVING = -10
EACH_REPEAT = -10
AIM = 10
LOBBED = -20
EACH_POINT_SHORT = -5
"""For each point of strength or dexterity below what a weapon needs."""
ONE_HANDED_STRENGTH = 2
"""The extra strength that a heavy pistol needs when no hand is free to steady it."""
HOOKED = -5
BARREL = 5
SCOPE_POINT = 5
STEP = 5
"""How much worse each bullet of a burst is than the one before."""
STEP_A_BAND = 10
STEP_BRACED = -2
BRACED_AFTER = 10


def band(distance: int) -> int:
    return bisect_left(BAND_FEET, distance)


@lru_cache(maxsize=4096)
def figure(gear: Gear, index: int) -> Band:
    """The weapon's entry for a band; "no" wherever it can't be fired."""
    if index >= (BANDS.index("E") if gear.ammo == "improvised" else len(BANDS)):
        return "no"
    entry: Band = getattr(gear.weapon, BANDS[index])
    return "no" if entry == "" else entry


def out_of_range(gear: Gear, distance: int) -> Refusal | None:
    index = band(distance)
    if figure(gear, index) != "no":
        return None
    reaches_farther = any(figure(gear, far) != "no" for far in range(index, len(BANDS)))
    return Refusal.TOO_CLOSE if reaches_farther else Refusal.OUT_OF_RANGE


def zone(gear: Gear, distance: int) -> Zone | None:
    if out_of_range(gear, distance):
        return None
    letter = BANDS[band(distance)]
    return Zone(letter, f"band {letter}")


def settled(unit: Unit, tick: int) -> bool:
    """Whether the unit will have stood still long enough by then to be braced."""
    return unit.moved_at is None or tick - unit.moved_at >= BRACED_AFTER


def shot(scene: Scene, unit: Unit, fire: Fire, target: Unit, bullets: range, tick: int) -> Chance:
    """The chance of some of an order's bullets on one unit, if they are fired at `tick`."""
    arm = arm_for(unit, fire)
    index = band(feet(unit.at, target.at))
    entry = figure(arm.gear, index)
    if isinstance(entry, str):
        return _fixed(target.id, index, entry, bullets)
    repeats = shots_before(unit, fire.target) if fire.mode == REPEAT else 0
    shelter = cover_against(scene.board, unit, target)
    modifiers = _marksmanship(unit.sheet, arm.gear, index, entry, free_hand(unit)) + named(
        ("hooked", HOOKED if arm.hooked else 0),
        (cover_name(target.sheet), COVER[shelter]),
        ("flank", FLANK if opening(scene.board, unit, target) is Opening.FLANKED else 0),
        ("aim", 0 if repeats else AIM * unit.aim_on(target.id)),
        ("repeat", EACH_REPEAT * repeats),
    )
    modifiers += _circumstances(unit, "fire", target)
    step = STEP + STEP_A_BAND * max(0, index - LONG + 1)
    if arm.gear.rests and settled(unit, tick):
        step += STEP_BRACED
    chance = _chance(target.id, modifiers, bullets, step)
    if stops_automatic_fire(shelter, unit):  # Only the first bullet can hit.
        return chance._replace(faces=chance.faces[:1] + (0,) * (len(bullets) - 1))
    return chance


def strike(unit: Unit, profile: Profile, target: Unit) -> Chance:
    modifiers = _training(unit.sheet, profile, ("weapon", profile.hit))
    return _chance(target.id, modifiers + _circumstances(unit, "strike", target))


def throw(scene: Scene, unit: Unit, gear: Gear, at: Square) -> Chance:
    index = band(feet(unit.at, at))
    entry = figure(gear, index)
    if isinstance(entry, str):
        return _fixed(None, index, entry, range(1))
    modifiers = _marksmanship(unit.sheet, gear, index, entry, free_hand(unit))
    if not sees(scene.board, unit.at, at):
        modifiers += (Modifier("lobbed", LOBBED),)
    return _chance(None, modifiers + _circumstances(unit, "throw", None))


def guard(unit: Unit) -> Profile:
    """What a unit parries with."""
    main = unit.main
    return main.gear.strikes[0] if main and main.gear.strikes else unit.sheet.fist


def parry(unit: Unit) -> int:
    sheet = unit.sheet
    profile = guard(unit)
    return max(0, min(100, skill(sheet) // 2 + profile.parry + total(_shortfalls(sheet, profile))))


def _chance(
    target: int | None, modifiers: Modifiers, bullets: range = range(1), step: int = 0
) -> Chance:
    unclamped = total(modifiers)
    faces = []
    for bullet in bullets:
        least = LEAST if bullet == 0 else 0
        faces.append(min(MOST, max(least, unclamped - bullet * step)))
    return Chance(target, modifiers, (), tuple(faces), 100)


def _fixed(target: int | None, index: int, entry: str, bullets: range) -> Chance:
    percent = FIXED.get(entry, 0)
    faces = tuple(percent if bullet == 0 else 0 for bullet in bullets)
    return Chance(target, (Modifier(f"fixed in band {BANDS[index]}", percent),), (), faces, 100)


@lru_cache(maxsize=4096)
def _marksmanship(sheet: Sheet, gear: Gear, index: int, entry: int, two_hands: bool) -> Modifiers:
    heavy = ONE_HANDED_STRENGTH if gear.weapon.hands == "1-heavy" and not two_hands else 0
    modifiers = _training(sheet, gear.weapon, (f"band {BANDS[index]}", entry), heavy)
    if index >= LONG and "short-barrel" in gear.accessories:
        modifiers += (Modifier("short barrel", -BARREL),)
    if index >= LONG and "long-barrel" in gear.accessories:
        modifiers += (Modifier("long barrel", BARREL),)
    return modifiers + named(("scope", SCOPE_POINT * gear.scope))


def _training(
    sheet: Sheet, tool: Weapon | Profile, own: tuple[str, int], heavy: int = 0
) -> Modifiers:
    ability = named(("skill", skill(sheet)), ("Dex", sheet.dexterity - 10), own)
    return ability + _shortfalls(sheet, tool, heavy)


def _shortfalls(sheet: Sheet, tool: Weapon | Profile, heavy: int = 0) -> Modifiers:
    return named(
        ("too heavy", EACH_POINT_SHORT * max(0, tool.min_strength + heavy - sheet.strength)),
        ("too awkward", EACH_POINT_SHORT * max(0, tool.min_dexterity - sheet.dexterity)),
    )


def _circumstances(unit: Unit, attack: str, target: Unit | None) -> Modifiers:
    modifiers = bonuses("percentile", unit, attack, target)
    if target and target.task == "walk":
        return Modifier("target moving", MOVING), *modifiers
    return modifiers
