"""The player behind `veteran` and `elite`: first where to stand, then what to do there."""

from typing import NamedTuple

from skirmish.ai.deeds import Deed, deeds
from skirmish.ai.judgment import Judgment
from skirmish.ai.kit import chore, quick_draw
from skirmish.ai.posts import Post, best_post
from skirmish.ai.situation import Situation
from skirmish.ai.splash import throws
from skirmish.rules.actions import Action, Move, Wait, Watch
from skirmish.rules.choices import refusal
from skirmish.rules.view import View


class Plan(NamedTuple):
    action: Action
    post: Post | None = None
    """Where it means to go, if that is the reason for the action."""


class Tactician:
    def __init__(self, judgment: Judgment) -> None:
        self.judgment = judgment

    def choose(self, view: View) -> Action:
        return plan(Situation(view, self.judgment)).action


def plan(now: Situation) -> Plan:
    if now.view.volley:
        return Plan(_best_deed(now) or Wait())
    post = best_post(now)
    if post.at == now.me.at:
        return Plan(_best_deed(now) or chore(now) or _keep_watch(now))
    # In rounds a chore goes with the walk. On the clock it is done before showing oneself.
    if (
        now.rules.CLOCKED
        and not now.in_sight
        and not post.gains.get("blast")
        and (job := chore(now))
    ):
        return Plan(job)
    return Plan(quick_draw(now, post.at) or Move(post.at), post)


def _best_deed(now: Situation) -> Action | None:
    options = [*deeds(now), *(Deed(value, throw) for value, throw in throws(now))]
    best = max(options, key=lambda deed: deed.value, default=None)
    return best.action if best and best.value > 0 else None


def _keep_watch(now: Situation) -> Action:
    return Wait() if refusal(now.view, Watch()) else Watch()
