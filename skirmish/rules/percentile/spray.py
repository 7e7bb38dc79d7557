"""Where each bullet of an order may go. The preview and the roll both start from this.

Only units that the shooter sees can be struck, whether friend or foe.
"""

from typing import NamedTuple

from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.rules.check.targeting import NEARBY_FEET
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.chance import Chance
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.percentile import chances
from skirmish.rules.percentile.fire_modes import BURST, FULL_AUTO, arm_for, sweep

STRAY_PERCENT = 5


class PossibleTarget(NamedTuple):
    unit: Unit
    chance: Chance
    """The chance that each bullet in the group hits this unit, if the bullet goes to it."""
    nearby: list[Unit]


def spray(scene: Scene, unit: Unit, fire: Fire, tick: int) -> list[list[PossibleTarget]]:
    """For each target's group of bullets, the units that those bullets may go to."""
    return [
        [
            PossibleTarget(
                each,
                chances.shot(scene, unit, fire, each, bullets, tick),
                nearby(scene, unit, fire, each),
            )
            for each in possible_targets(scene, unit, fire, scene.units[target])
        ]
        for target, bullets in sweep(arm_for(unit, fire), fire)
    ]


def possible_targets(scene: Scene, unit: Unit, fire: Fire, target: Unit) -> list[Unit]:
    """The units that a bullet may go to: the target, and on full auto a crowd touching it."""
    touching = _around(scene, unit, target, 5) if fire.mode == FULL_AUTO else []
    return [target, *touching] if len(touching) >= 2 else [target]


def nearby(scene: Scene, unit: Unit, fire: Fire, target: Unit) -> list[Unit]:
    """Those whom a bullet that misses the target may strike."""
    return _around(scene, unit, target, NEARBY_FEET) if fire.mode in (BURST, FULL_AUTO) else []


def _around(scene: Scene, unit: Unit, target: Unit, distance: int) -> list[Unit]:
    return [
        other
        for other in scene.everyone()
        if 0 < feet(other.at, target.at) <= distance
        and other.id != unit.id
        and sees(scene.board, unit.at, other.at)
    ]
