"""The player behind `veteran` and `elite`: first where to stand, then what to do there."""

from dataclasses import replace
from typing import NamedTuple

from skirmish.ai.deeds import Deed, deeds
from skirmish.ai.judgment import Level
from skirmish.ai.kit import chore, quick_draw
from skirmish.ai.posts import Post, best_post
from skirmish.ai.situation import Situation
from skirmish.ai.splash import throws
from skirmish.board.squares import feet
from skirmish.rules.actions import Action, Fire, Move, Wait, Watch
from skirmish.rules.choices import refusal, require_decision
from skirmish.rules.handling import firing_arm
from skirmish.rules.view import View

_FAIR_SHOT = 0.3
_COMING_FEET = 60


class Plan(NamedTuple):
    action: Action
    post: Post | None = None
    """Where it means to go, if that is the reason for the action."""


class Tactician:
    def __init__(self, level: Level) -> None:
        self._level = level

    def choose(self, view: View) -> Action:
        require_decision(view)
        return plan(Situation(view, self._level[view.rules])).action


def plan(now: Situation) -> Plan:
    if now.view.volley:
        return Plan(_best_deed(now) or Wait())
    post = best_post(now)
    if post.at == now.me.at:
        return Plan(_best_deed(now) or chore(now) or _keep_watch(now))
    # In rounds a chore goes with the walk. On the clock it is done before showing oneself.
    at_leisure = now.rules.CLOCKED and not now.in_sight and post.gains["blast"] <= 0
    if at_leisure and (job := chore(now)):
        return Plan(job)
    return Plan(quick_draw(now, post.at) or Move(post.at), post)


def _best_deed(now: Situation) -> Action | None:
    options = [*deeds(now), *(Deed(value, throw) for value, throw in throws(now))]
    best = max(options, key=lambda deed: deed.value, default=None)
    if best is None or best.value <= 0:
        return None
    if isinstance(best.action, Fire) and _keeps_firing(now, best.action, best.hit):
        return replace(best.action, keep=True)
    return best.action


def _keeps_firing(now: Situation, fire: Fire, hit: float) -> bool:
    """Whether a standing order will do: a fair, plain shot by a unit with nowhere else to be."""
    me, arm = now.me, firing_arm(now.me, fire.slot)
    if not now.rules.CLOCKED or now.judgment.dodging or me.aim or hit < _FAIR_SHOT:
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
    if now.judgment.dodging and any(foe.unit.task_at == me.id for foe in now.foes):
        return False
    overlooks = any(post.back[me.at] for foe in now.foes for post in foe.posts)
    if now.judgment.foresight and now.mission.hunts and not overlooks:
        return False
    walking = [foe.unit for foe in now.foes if foe.unit.task == "walk"]
    coming = any(feet(enemy.at, me.at) <= _COMING_FEET for enemy in walking)
    return coming or not any(friend.task == "fire" for friend in now.friends)
