"""The fire modes, and the bullets that an order in one of them sends at each target."""

from skirmish.rules.check.gear_checks import firing_arm
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.events import Fired
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import CarriedWeapon, Unit

SINGLE = "single"
REPEAT = "repeat"
BURST = "burst"
FULL_AUTO = "full-auto"
LEAST_BULLETS = 3
MOST_BULLETS = 20
LAG = 5
"""The bullets that go at the last target before a gun on full auto stops."""

_BY_CLASS = {"a": (SINGLE, REPEAT, BURST, FULL_AUTO), "b": (SINGLE, REPEAT)}


def modes_of(weapon: Weapon) -> tuple[str, ...]:
    return _BY_CLASS.get(weapon.rof_class, (SINGLE,))


def arm_for(unit: Unit, fire: Fire) -> CarriedWeapon:
    arm = firing_arm(unit, fire.slot)
    if arm is None:
        raise Refused(Refusal.NO_WEAPON)
    return arm


def shots_before(unit: Unit, target: int) -> int:
    """How many single shots in a row the unit has just fired at this target."""
    streak = unit.streak
    return streak.length if streak and streak[:2] == ("fire", target) else 0


def ordered_bullets(fire: Fire) -> tuple[int, ...]:
    return fire.bullets or (LEAST_BULLETS,) * (1 + len(fire.others))


def sweep(arm: CarriedWeapon, fire: Fire) -> list[tuple[int, range]]:
    """Each target with the numbers of its bullets, counted from 0, until the gun runs dry."""
    if fire.mode == FULL_AUTO:
        counts = list(ordered_bullets(fire))
        counts[-1] += LAG
    elif fire.mode == BURST:
        counts = [3 if arm.weapon.three_round else 4]
    else:
        counts = [1]
    groups = []
    fired = 0
    for target, count in zip((fire.target, *fire.others), counts, strict=True):
        if bullets := range(fired, min(fired + count, arm.loaded)):
            groups.append((target, bullets))
        fired += count
    return groups


def rounds_spent(arm: CarriedWeapon, fire: Fire) -> int:
    return sum(len(bullets) for _, bullets in sweep(arm, fire))


def shot_fired(scene: Scene, unit: Unit, fire: Fire) -> Fired:
    arm = arm_for(unit, fire)
    return Fired(unit.id, arm.slot, fire.mode, rounds_spent(arm, fire), scene.units[fire.target].at)
