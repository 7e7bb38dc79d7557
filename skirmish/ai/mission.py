"""What the objective and the clock ask of the deciding unit."""

from typing import NamedTuple

from skirmish.ai.judgment import Judgment
from skirmish.ai.tempo import beats_in
from skirmish.board.squares import Mask, feet
from skirmish.rules.objectives import on_marks
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.units import OTHER
from skirmish.rules.view import View

GUARD_LEASH = 13
"""The half-steps that a guard may stand from what it guards."""
_MOST_PATIENT = 0.3
"""The share of the time limit after which anyone starts to press."""


class Mission(NamedTuple):
    impatience: float
    """0 at the start, 1 when its patience is used up, and growing."""
    hunts: float = 1.0
    """How much it wants to get at the enemy."""
    goal: Mask = 0
    pull: float = 0.0
    """The worth of a beat's walk toward the goal."""
    leash: int = 0
    """The half-steps from the goal within which the pull stops."""
    prize: float = 0.0
    """The worth of standing on the goal."""


def mission_of(view: View, judgment: Judgment) -> Mission:
    limit = beats_in(view, RULESETS[view.rules].time_limit(view.field))
    spent = beats_in(view, view.time) / min(judgment.patience, _MOST_PATIENT * limit)
    impatience = spent * spent
    match view.field.objective:
        case "hold":
            return _hold(view, impatience)
        case "breakthrough" if view.side == view.field.attacker:
            return _break_through(view, impatience)
        case "breakthrough":
            return _guard(view.field.marked)
        case "leader":
            return _leader(view, impatience)
    return Mission(impatience)


def _hold(view: View, impatience: float) -> Mission:
    me, field = view.me, view.field
    if any(holder.id != me.id for holder in on_marks(view, view.side)):
        return Mission(impatience, hunts=0.5, goal=field.marked, pull=0.05, leash=GUARD_LEASH)
    ours, theirs = (view.points[side] / field.points for side in (view.side, OTHER[view.side]))
    last_chance = field.points - view.points[OTHER[view.side]] <= 2 and theirs > 0
    urgency = 1 + ours + 3 * theirs + 2 * last_chance + impatience / 2
    return Mission(impatience, 0.2, field.marked, pull=0.12 * urgency, prize=0.15 * urgency)


def _break_through(view: View, impatience: float) -> Mission:
    there = len(on_marks(view, view.side)) / view.field.points
    urgency = 1 + impatience + there
    return Mission(impatience, 0.0, view.field.marked, pull=0.12 * urgency, prize=0.3 * urgency)


def _guard(post: Mask) -> Mission:
    """Time is on a guard's side."""
    return Mission(0.0, hunts=0.2, goal=post, pull=0.12, leash=GUARD_LEASH)


def _leader(view: View, impatience: float) -> Mission:
    me, field, grid = view.me, view.field, view.board.grid
    if view.side == field.attacker:
        known = [*view.enemies, *(marker.unit for marker in view.markers.values())]
        if quarry := grid.mask(enemy.at for enemy in known if enemy.sheet.leader):
            return Mission(impatience, 0.5, quarry, 0.05 * (1 + impatience), GUARD_LEASH // 2)
        if field.marked and not known and impatience < 1:
            return _guard(field.marked)
        return Mission(impatience)
    if me.sheet.leader and field.marked:
        urgency = 1 + impatience
        return Mission(impatience, 0.0, field.marked, pull=0.12 * urgency, prize=2.0 * urgency)
    if me.sheet.leader:
        must_fight = field.attacker is None and (len(view.friends) == 1 or impatience > 4)
        return Mission(impatience) if must_fight else Mission(0.0, hunts=0.0)
    if field.attacker is None:
        return Mission(impatience)
    leader = next(friend for friend in view.friends if friend.sheet.leader)
    if field.marked and feet(me.at, leader.at) <= 60:
        return Mission(impatience, 0.5, field.marked, pull=0.12, leash=GUARD_LEASH)
    return _guard(grid.bit(leader.at))
