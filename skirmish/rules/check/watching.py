"""Watching and ambushes: who may watch, and which enemy sets a watch off."""

from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.rules.check.gear_checks import ready_arms, unusable, watch_arm
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import MOST_AIM, RangeCheck
from skirmish.rules.model.actions import Watch
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit

AMBUSH_FEET = 10
"""How near to the place an enemy must move."""


def watch_refusal(
    scene: Scene, unit: Unit, watch: Watch, out_of_range: RangeCheck, off_hand: bool = False
) -> Refusal | None:
    arm, at = watch_arm(unit, off_hand), watch.at
    if arm is None:
        arms = ready_arms(unit)
        return unusable(unit, arms[0]) if arms else Refusal.NO_WEAPON
    if at is None:
        return None
    if not scene.board.grid.holds(at):
        return Refusal.OFF_MAP
    if not sees(scene.board, unit.at, at):
        return Refusal.NO_SIGHT
    return out_of_range(arm.gear, feet(unit.at, at))


def sets_off(watcher: Unit, enemy: Unit, moving: bool) -> bool:
    """Whether a watch is meant for an enemy that steps, or else attacks or appears."""
    if watcher.watch_at:
        return moving and feet(watcher.watch_at, enemy.at) <= AMBUSH_FEET
    return not (moving and "scout" in enemy.sheet.traits)


def as_it_fires(watcher: Unit, enemy: Unit) -> Unit:
    """The watcher at the moment of its shot, which in an ambush or from a sentry is aimed."""
    aimed = watcher.watch_at or "sentry" in watcher.sheet.traits
    return watcher._replace(aim=MOST_AIM, aim_at=enemy.id) if aimed else watcher
