"""The actions that percentile lists for a unit, and the reasons to refuse one."""

from itertools import pairwise

from skirmish.board.squares import feet
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.check import gear_checks, targeting
from skirmish.rules.check.modifiers import unit_refusal
from skirmish.rules.check.morale import barred_by_pin
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import (
    Action,
    Fire,
    GiveUp,
    Move,
    Strike,
    Throw,
    Wait,
)
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import CarriedWeapon, Unit
from skirmish.rules.percentile import fire_modes
from skirmish.rules.percentile.action_times import firing_tick
from skirmish.rules.percentile.chances import out_of_range, settled
from skirmish.rules.percentile.fire_modes import FULL_AUTO, LEAST_BULLETS, MOST_BULLETS, REPEAT


def attacks(scene: Scene, unit: Unit, target: Unit) -> list[Fire | Strike]:
    fires = [
        Fire(target.id, mode, gear_checks.fire_slot(unit, arm))
        for arm in gear_checks.ready_arms(unit)
        for mode in fire_modes.modes_of(arm.weapon)
    ]
    return [*fires, *targeting.strikes_at(unit, target)]


def extras(scene: Scene, unit: Unit, fire: Fire) -> list[int] | None:
    if fire.mode != FULL_AUTO:
        return None
    arm = gear_checks.firing_arm(unit, fire.slot)
    chosen = (fire.target, *fire.others)
    if arm is None or sum(fire_modes.ordered_bullets(fire)) + LEAST_BULLETS > MOST_BULLETS:
        return []
    return [each for each in sweep_targets(scene, unit, arm, chosen[-1]) if each not in chosen]


def sweep_targets(scene: Scene, unit: Unit, arm: CarriedWeapon, target: int) -> list[int]:
    """The enemies that full auto could sweep on to from a target."""
    return targeting.enemies_near(
        scene, unit, scene.units[target], lambda distance: not out_of_range(arm.gear, distance)
    )


def refusal(scene: Scene, unit: Unit, action: Action) -> Refusal | None:
    if isinstance(action, Wait | GiveUp):
        return None
    if refused := unit_refusal(unit, action):
        return refused
    match action:
        case Move() if barred_by_pin(scene, unit, action):
            return Refusal.PINNED
        case Move(to):
            way = targeting.way_to(scene, unit, to)
            return way if isinstance(way, Refusal) else None
        case Fire():
            return _fire_refusal(scene, unit, action)
        case Strike():
            return targeting.strike_refusal(scene, unit, action)
        case Throw():
            return targeting.throw_refusal(scene, unit, action, out_of_range)
        case Ability():
            return action.refusal(scene, unit)
    return Refusal.MALFORMED


def is_automatic(weapon: Weapon) -> bool:
    return FULL_AUTO in fire_modes.modes_of(weapon)


def is_braced(scene: Scene, unit: Unit, attack: Action) -> bool:
    return settled(unit, firing_tick(scene, unit, attack))


def _fire_refusal(scene: Scene, unit: Unit, fire: Fire) -> Refusal | None:
    if refused := targeting.target_refusal(scene, unit, fire.target):
        return refused
    arm = gear_checks.firing_arm(unit, fire.slot)
    if arm is None or (fire.slot is not None and arm not in gear_checks.ready_arms(unit)):
        return Refusal.NO_WEAPON
    if fire.hurried or fire.split:
        return Refusal.NOT_IN_THESE_RULES
    if fire.mode not in fire_modes.modes_of(arm.weapon):
        return Refusal.NO_SUCH_MODE
    distance = feet(unit.at, scene.units[fire.target].at)
    if refused := gear_checks.unusable(unit, arm) or out_of_range(arm.gear, distance):
        return refused
    if fire.mode == REPEAT and not fire_modes.shots_before(unit, fire.target):
        return Refusal.NO_REPEAT
    if refused := _sweep_refusal(scene, unit, arm, fire):
        return refused
    if arm.weapon.mount == "tripod" and not is_braced(scene, unit, fire):
        return Refusal.NOT_BRACED
    return None


def _sweep_refusal(scene: Scene, unit: Unit, arm: CarriedWeapon, fire: Fire) -> Refusal | None:
    if fire.mode != FULL_AUTO:
        return Refusal.NO_SUCH_MODE if fire.others or fire.bullets else None
    targets = (fire.target, *fire.others)
    bullets = fire_modes.ordered_bullets(fire)
    if len(bullets) != len(targets) or min(bullets) < LEAST_BULLETS or sum(bullets) > MOST_BULLETS:
        return Refusal.BAD_BULLETS
    walks = all(to in sweep_targets(scene, unit, arm, origin) for origin, to in pairwise(targets))
    return None if walks and len(set(targets)) == len(targets) else Refusal.BAD_EXTRAS
