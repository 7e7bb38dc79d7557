"""The player behind `veteran` and `elite`: first where to stand, then what to do there."""

from dataclasses import replace
from typing import NamedTuple

from skirmish.ai.action_scoring import ScoredAction, scored_actions
from skirmish.ai.area_attacks import throws
from skirmish.ai.positioning import Position, best_position
from skirmish.ai.situation import Situation
from skirmish.ai.weapon_upkeep import quick_draw, upkeep
from skirmish.ai.weights import WeightsByRules
from skirmish.board.squares import feet
from skirmish.rules.check.gear_checks import firing_arm
from skirmish.rules.choices import refusal, require_decision
from skirmish.rules.model.actions import Action, Fire, Move, Wait, Watch
from skirmish.rules.model.view import View

_FAIR_SHOT = 0.3
_COMING_FEET = 60


class Decision(NamedTuple):
    action: Action
    position: Position | None = None
    """Where the unit means to go, if that is the reason for the action."""


class Tactician:
    def __init__(self, level: WeightsByRules) -> None:
        self._level = level

    def choose(self, view: View) -> Action:
        require_decision(view)
        return decide(Situation(view, self._level[view.rules])).action


def decide(now: Situation) -> Decision:
    if now.view.volley:
        return Decision(_best_action(now) or Wait())
    position = best_position(now)
    if position.at == now.me.at:
        return Decision(_best_action(now) or upkeep(now) or _keep_watch(now))
    # In rounds a unit can walk and then reload. On the clock it reloads before it leaves hiding.
    at_leisure = now.rules.CLOCKED and not now.in_sight and position.gains["blast"] <= 0
    if at_leisure and (job := upkeep(now)):
        return Decision(job)
    return Decision(quick_draw(now, position.at) or Move(position.at), position)


def _best_action(now: Situation) -> Action | None:
    options = [*scored_actions(now), *(ScoredAction(value, throw) for value, throw in throws(now))]
    best = max(options, key=lambda scored: scored.value, default=None)
    if best is None or best.value <= 0:
        return None
    if isinstance(best.action, Fire) and _keeps_firing(now, best.action, best.hit):
        return replace(best.action, keep=True)
    return best.action


def _keeps_firing(now: Situation, fire: Fire, hit: float) -> bool:
    """Whether to make this a standing order: a likely, plain shot by a unit that needn't move."""
    me, arm = now.me, firing_arm(now.me, fire.slot)
    if not now.rules.CLOCKED or now.weights.dodging or me.aim or hit < _FAIR_SHOT:
        return False
    plain = fire.mode in ("single", "repeat") and arm is not None and not arm.weapon.blast
    return plain and not now.wanted_elsewhere


def _keep_watch(now: Situation) -> Action:
    if refusal(now.view, Watch()) or (now.rules.CLOCKED and not _worth_watching(now)):
        return Wait()
    return Watch()


def _worth_watching(now: Situation) -> bool:
    """A watch on the clock can't be called off, so it is kept only where someone may come."""
    me = now.me
    if now.view.time < now.rules.ROUND or now.wanted_elsewhere:
        return False
    if now.weights.dodging and any(foe.unit.task_at == me.id for foe in now.foes):
        return False
    overlooks = any(position.back[me.at] for foe in now.foes for position in foe.positions)
    if now.weights.foresight and now.mission.hunts and not overlooks:
        return False
    walking = [foe.unit for foe in now.foes if foe.unit.task == "walk"]
    coming = any(feet(enemy.at, me.at) <= _COMING_FEET for enemy in walking)
    return coming or not any(friend.task == "fire" for friend in now.friends)
