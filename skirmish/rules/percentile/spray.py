"""Where each bullet of an order may go. The preview and the roll both start from this."""

from typing import NamedTuple

from skirmish.rules.model.actions import Fire
from skirmish.rules.model.chance import Chance
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.percentile import bystanders, chances
from skirmish.rules.percentile.fire_modes import arm_for, sweep


class PossibleTarget(NamedTuple):
    unit: Unit
    chance: Chance
    """The chance that each bullet in the group hits this unit, if the bullet goes to it."""
    bystanders: list[Unit]


def spray(scene: Scene, unit: Unit, fire: Fire, tick: int) -> list[list[PossibleTarget]]:
    """For each target's group of bullets, the units that those bullets may go to."""
    return [
        [
            PossibleTarget(
                each,
                chances.shot(scene, unit, fire, each, bullets, tick),
                bystanders.bystanders(scene, unit, fire, each),
            )
            for each in bystanders.possible_targets(scene, unit, fire, scene.units[target])
        ]
        for target, bullets in sweep(arm_for(unit, fire), fire)
    ]
