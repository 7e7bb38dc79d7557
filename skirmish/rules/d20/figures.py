"""The d20 figures that follow from a unit's sheet: bonuses, hit points and speed."""

from bisect import bisect

from skirmish.board.paths import half_steps_in
from skirmish.rules.check.gear_checks import lugs_tripod
from skirmish.rules.check.modifiers import speed_kept
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Sheet, Unit
from skirmish.rules.ruleset import Pace

STEADY_FEET = 5


def bonus(score: int) -> int:
    return bisect((4, 6, 9, 13, 16, 18), score) - 3


def hit_points(sheet: Sheet) -> int:
    return 16 + 2 * sheet.level


def pace(unit: Unit) -> Pace:
    if unit.barred_from("move"):
        return Pace(walk=0, run=0)
    speed = _speed(unit)
    walk = max(0, half_steps_in(speed) - unit.walked)
    run = walk if unit.pinned else max(0, half_steps_in(2 * speed) - unit.walked)
    keeps_its_attacks = unit.as_written or unit.has(Perk.FIRES_ON_THE_MOVE)
    steady = half_steps_in(speed if keeps_its_attacks else STEADY_FEET) - unit.walked
    return Pace(walk, run, steady)


def has_run(unit: Unit) -> bool:
    return unit.walked > 0 and unit.walked > half_steps_in(_speed(unit))


def one_attack_only(unit: Unit) -> Refusal | None:
    """Why the unit may not use a mode of several attacks, if it may not."""
    if unit.pinned and not unit.as_written:
        return Refusal.PINNED_FIRE
    return Refusal.WALKED if unit.walked and pace(unit).steady < 0 else None


def _speed(unit: Unit) -> int:
    """The feet of its walk, in whole squares."""
    kept, whole = speed_kept(unit)
    if lugs_tripod(unit):
        whole *= 2
    return unit.sheet.speed_feet * kept // whole // 5 * 5


def rank(unit: Unit) -> tuple[int, int, int, int]:
    """A sort key for the order of play, in which everyone has a turn to answer a warning.

    So those who give warnings keep one order among themselves, and a shout comes last of all.
    """
    if unit.warning and unit.warning.of == "shout":
        return 2, unit.id, 0, 0
    if Perk.ACTS_LAST in unit.sheet.perks:
        return 1, unit.id, 0, 0
    return 0, -unit.initiative, -unit.sheet.dexterity, -unit.roll_off
