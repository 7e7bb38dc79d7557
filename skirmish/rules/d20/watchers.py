"""The attack that a watcher makes under d20."""

from skirmish.rules.abilities.watch import as_it_fires, sets_off
from skirmish.rules.check.gear_checks import fire_slot, watch_arm
from skirmish.rules.check.targeting import target_refusal
from skirmish.rules.d20.fire_modes import suppresses
from skirmish.rules.d20.legality import attacks, refusal
from skirmish.rules.d20.preview import odds
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit


def watch_shot(scene: Scene, watcher: Unit, enemy: Unit, moving: bool = True) -> Fire | None:
    """Its most damaging mode at an enemy that steps, and a single shot at one that attacks."""
    arm = watch_arm(watcher, off_hand=True)
    if not (arm and sets_off(watcher, enemy, moving)) or target_refusal(scene, watcher, enemy.id):
        return None
    unit = as_it_fires(watcher, enemy)
    shots = [
        shot
        for shot in attacks(scene, unit, enemy)
        if isinstance(shot, Fire) and shot.slot == fire_slot(unit, arm)
        if (moving or shot.mode == "single") and not (shot.hurried or suppresses(shot.mode))
        if not refusal(scene, unit, shot)
    ]
    return max(shots, key=lambda shot: odds(scene, unit, shot).damage, default=None)
