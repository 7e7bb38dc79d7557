"""The percentile figures that follow from a unit's sheet: hit points, skill and speed."""

from math import ceil

from skirmish.board.paths import half_steps_in
from skirmish.rules.check.gear_checks import lugs_tripod
from skirmish.rules.check.modifiers import speed_kept
from skirmish.rules.model.units import Sheet, Unit
from skirmish.rules.ruleset import Pace

TICKS_A_HALF_STEP = 2
USUAL_SPEED = 30


def hit_points(sheet: Sheet) -> int:
    return 11 + (3 * sheet.strength + 1) // 2


def skill(sheet: Sheet) -> int:
    return 35 + 5 * sheet.level


def combat_speed(sheet: Sheet) -> int:
    return round((30 - sheet.dexterity) / 3)


def step_ticks(unit: Unit, cost: int) -> int:
    numerator, denominator = _slowness(unit)
    return ceil(TICKS_A_HALF_STEP * cost * numerator / denominator)


def pace(unit: Unit) -> Pace:
    """How far the unit gets in the time that an unburdened one walks 30' and 60'."""
    if unit.barred_from("move"):
        return Pace(walk=0, run=0)
    numerator, denominator = _slowness(unit)
    speed = USUAL_SPEED * denominator // numerator
    return Pace(half_steps_in(speed), half_steps_in(2 * speed))


def _slowness(unit: Unit) -> tuple[int, int]:
    """Walking time against the usual, as a fraction."""
    kept, whole = speed_kept(unit)
    if lugs_tripod(unit):
        whole *= 2
    return USUAL_SPEED * whole, unit.sheet.speed_feet * kept
