"""What is on offer under percentile, and what is refused."""

from itertools import pairwise

from skirmish.board.squares import feet
from skirmish.rules import handling, targeting
from skirmish.rules.actions import (
    Action,
    Aim,
    Concede,
    Draw,
    Fire,
    Move,
    Reload,
    Strike,
    Throw,
    Wait,
    Watch,
)
from skirmish.rules.percentile import modes
from skirmish.rules.percentile.chances import out_of_range, settled
from skirmish.rules.percentile.modes import FULL_AUTO, LEAST_BULLETS, MOST_BULLETS, REPEAT
from skirmish.rules.percentile.speeds import firing_tick, loads_whole
from skirmish.rules.refusals import Refusal
from skirmish.rules.scene import Scene
from skirmish.rules.units import Arm, Unit


def attacks(scene: Scene, unit: Unit, target: Unit) -> list[Fire | Strike]:
    fires = [
        Fire(target.id, mode, handling.fire_slot(unit, arm))
        for arm in handling.ready_arms(unit)
        for mode in modes.modes_of(arm.weapon)
    ]
    return [*fires, *targeting.strikes_at(unit, target)]


def options(scene: Scene, unit: Unit) -> list[Action]:
    actions: list[Action] = []
    for arm in unit.held:
        if arm.room > 1 and not loads_whole(arm):
            actions.append(Reload(arm.slot, keep=True))
        actions.append(Reload(arm.slot))
    return [*actions, *handling.handlings(scene, unit), Watch(), Wait(), Wait(keep=True)]


def extras(scene: Scene, unit: Unit, fire: Fire) -> list[int] | None:
    if fire.mode != FULL_AUTO:
        return None
    arm, chosen = handling.firing_arm(unit, fire.slot), (fire.target, *fire.others)
    if arm is None or sum(modes.ordered_bullets(fire)) + LEAST_BULLETS > MOST_BULLETS:
        return []
    return [each for each in walks_to(scene, unit, arm, chosen[-1]) if each not in chosen]


def walks_to(scene: Scene, unit: Unit, arm: Arm, target: int) -> list[int]:
    """The enemies that full auto could walk to from a target."""
    return targeting.enemies_near(
        scene, unit, scene.units[target], lambda distance: not out_of_range(arm.gear, distance)
    )


def refusal(scene: Scene, unit: Unit, action: Action) -> Refusal | None:
    match action:
        case Wait() | Concede():
            return None
        case Move(to):
            way = targeting.way_to(scene, unit, to)
            return way if isinstance(way, Refusal) else None
        case Fire():
            return _fire_refusal(scene, unit, action)
        case Strike():
            return targeting.strike_refusal(scene, unit, action)
        case Throw():
            return targeting.throw_refusal(scene, unit, action, out_of_range)
        case Reload(slot):
            return handling.reload_refusal(unit, slot)
        case Aim(target):
            return targeting.aim_refusal(scene, unit, target, out_of_range)
        case Watch():
            return handling.watch_refusal(unit)
        case Draw(quick=True):
            return Refusal.NOT_IN_THESE_RULES
    return handling.handling_refusal(scene, unit, action)


def _fire_refusal(scene: Scene, unit: Unit, fire: Fire) -> Refusal | None:
    if refused := targeting.target_refusal(scene, unit, fire.target):
        return refused
    arm = handling.firing_arm(unit, fire.slot)
    if arm is None or arm not in handling.ready_arms(unit):
        return Refusal.NO_WEAPON
    if fire.hurried or fire.split:
        return Refusal.NOT_IN_THESE_RULES
    if fire.mode not in modes.modes_of(arm.weapon):
        return Refusal.NO_SUCH_MODE
    distance = feet(unit.at, scene.units[fire.target].at)
    if refused := handling.unusable(unit, arm) or out_of_range(arm.gear, distance):
        return refused
    if fire.mode == REPEAT and not modes.shots_before(unit, fire.target):
        return Refusal.NO_REPEAT
    if refused := _sweep_refusal(scene, unit, arm, fire):
        return refused
    if arm.weapon.mount == "tripod" and not settled(unit, firing_tick(scene, unit, fire)):
        return Refusal.NOT_BRACED
    return None


def _sweep_refusal(scene: Scene, unit: Unit, arm: Arm, fire: Fire) -> Refusal | None:
    if fire.mode != FULL_AUTO:
        return Refusal.NO_SUCH_MODE if fire.others or fire.bullets else None
    targets, bullets = (fire.target, *fire.others), modes.ordered_bullets(fire)
    if len(bullets) != len(targets) or min(bullets) < LEAST_BULLETS or sum(bullets) > MOST_BULLETS:
        return Refusal.BAD_BULLETS
    walks = all(to in walks_to(scene, unit, arm, origin) for origin, to in pairwise(targets))
    return None if walks and len(set(targets)) == len(targets) else Refusal.BAD_EXTRAS
