"""Who else automatic fire can strike. Only units that the shooter sees count, friend or foe."""

from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.rules.check.targeting import NEARBY_FEET
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.percentile.fire_modes import BURST, FULL_AUTO

STRAY_PERCENT = 5


def possible_targets(scene: Scene, unit: Unit, fire: Fire, target: Unit) -> list[Unit]:
    """The units that a bullet may go to: the target, and on full auto a crowd touching it."""
    touching = _around(scene, unit, target, 5) if fire.mode == FULL_AUTO else []
    return [target, *touching] if len(touching) >= 2 else [target]


def bystanders(scene: Scene, unit: Unit, fire: Fire, target: Unit) -> list[Unit]:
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
