"""Time as the AI counts it: in beats. A beat is a round, or the ticks that stand for one."""

from functools import lru_cache
from math import exp

from skirmish.rules.abilities import HitAndRun
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.model.actions import Action, Move
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS

BEATS_PER_TICK = 1 / RULESETS["percentile"].ROUND
_WALK_TICKS = 24
HORIZON = 1.5
"""A gain this many beats ahead counts for about a third, because plans seldom last."""


@lru_cache(maxsize=4096)
def fade(beats: float) -> float:
    """The share of its value that a gain keeps if it comes this many beats later."""
    return exp(-beats / HORIZON)


def beats_in(scene: Scene, time: int) -> float:
    return time / RULESETS[scene.rules].ROUND


def duration(scene: Scene, unit: Unit, action: Action) -> tuple[float, float]:
    """Beats until an action takes effect, and until the unit can act again."""
    timing = RULESETS[scene.rules].timing(scene, unit, action)
    if timing:
        return timing.lands * BEATS_PER_TICK, timing.free * BEATS_PER_TICK
    if isinstance(action, HitAndRun):  # The turn goes on, but only for a move.
        return 0.0, 1.0
    if isinstance(action, Ability) and not action.cost(unit).ends_turn:
        return 0.0, 0.0
    return 0.0, 1.0


def full_walk(scene: Scene, unit: Unit) -> int:
    """The half-steps of the unit's whole walk."""
    return max(2, RULESETS[scene.rules].pace(unit._replace(walked=0)).walk)


def beats_per_walk(scene: Scene) -> float:
    return _WALK_TICKS * BEATS_PER_TICK if scene.clocked else 1.0


def just_arrived(view: View) -> bool:
    """Whether the deciding unit finished its chosen walk on this very tick."""
    me = view.me
    order = view.orders.get(view.me.id)
    return order is not None and order.action == Move(me.at) and me.moved_at == view.time
