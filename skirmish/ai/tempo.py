"""Time as the AI counts it: in beats. A beat is a turn, or the ticks that a 30' walk takes."""

from math import exp

from skirmish.rules.actions import Action
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.scene import Scene
from skirmish.rules.schedule import Timing
from skirmish.rules.units import Unit

TICKS_A_BEAT = 25
HORIZON = 1.5
"""What lies this many beats ahead counts for about a third: plans seldom last."""


def fade(beats: float) -> float:
    """What something is worth for coming that much later."""
    return exp(-beats / HORIZON)


def beats_in(scene: Scene, time: int) -> float:
    return time / TICKS_A_BEAT if RULESETS[scene.rules].CLOCKED else time


def duration(scene: Scene, unit: Unit, action: Action) -> tuple[float, float]:
    """Beats until an action takes effect, and until the unit can act again."""
    timing: Timing | None = RULESETS[scene.rules].timing(scene, unit, action)
    return (timing.lands / TICKS_A_BEAT, timing.free / TICKS_A_BEAT) if timing else (0.0, 1.0)
