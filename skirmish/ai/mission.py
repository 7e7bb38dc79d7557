"""What the objective and the clock ask of the deciding unit."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.ai.enemy_positions import known_enemies
from skirmish.ai.time_in_beats import beats_in
from skirmish.ai.weights import Weights
from skirmish.board.board import Board
from skirmish.board.paths import rings
from skirmish.board.squares import Grid, Mask, Square, feet
from skirmish.rules.check.morale import enemies_left
from skirmish.rules.check.objectives import on_marks
from skirmish.rules.model.units import OTHER
from skirmish.rules.model.view import View
from skirmish.rules.rulesets import RULESETS

GUARD_LEASH = 13
"""The half-steps that a guard may stand from what it guards."""
_ESCORT_FEET = 15
_DASH_FEET = 50
_MOST_PATIENT = 0.3
"""The share of the time limit after which even the most patient level starts to attack."""


class Mission(NamedTuple):
    impatience: float
    """0 at the start, 1 when the unit's patience is used up, and more after that."""
    hunts: float = 1.0
    """How much the unit wants to close with the enemy."""
    goal: Mask = 0
    pull: float = 0.0
    """The worth of a walk toward the goal."""
    leash: int = 0
    """The half-steps from the goal within which the pull stops."""
    prize: float = 0.0
    """The worth of standing on the goal."""


def mission_of(view: View, weights: Weights) -> Mission:
    limit = beats_in(view, RULESETS[view.rules].time_limit(view.field))
    spent = beats_in(view, view.time) / min(weights.patience, _MOST_PATIENT * limit)
    impatience = spent * spent
    match view.field.objective:
        case "hold":
            return _hold(view, weights, impatience)
        case "breakthrough" if view.side == view.field.attacker:
            return _break_through(view, impatience)
        case "breakthrough":
            return _guard(view, view.field.marked)
        case "leader":
            return _leader(view, impatience)
    return Mission(impatience)


def _hold(view: View, weights: Weights, impatience: float) -> Mission:
    """Whoever is nearest takes the marked squares, and the others keep close."""
    me, field, marked = view.me, view.field, view.field.marked
    if any(holder.id != me.id for holder in on_marks(view, view.side)):
        return Mission(impatience, 0.3, marked, pull=0.1 * weights.zeal, leash=GUARD_LEASH)
    ours, theirs = (view.points[side] / field.points for side in (view.side, OTHER[view.side]))
    urgency = 1 + ours + 3 * theirs + impatience / 2
    impatience += weights.pressure * max(0, view.points[OTHER[view.side]] - view.points[view.side])
    if _friends_nearer(view, marked) >= 2:
        pull, prize = 0.1 * urgency * weights.zeal, 0.1 * urgency * weights.greed
        return Mission(impatience, 0.2, marked, pull, prize=prize)
    pull, prize = 0.2 * urgency * weights.zeal, 0.25 * urgency * weights.greed
    stakes = weights.alarm * _last_chance(view) + weights.confidence * _has_the_upper_hand(view)
    return Mission(impatience, 0.0, marked, pull + stakes / 3, prize=prize + stakes)


def _has_the_upper_hand(view: View) -> bool:
    return len(view.fighting(view.side)) > enemies_left(view)


def _last_chance(view: View) -> bool:
    """Whether the battle turns on this unit's making for the marked squares now."""
    ours, theirs = (view.field.points - view.points[side] for side in (view.side, OTHER[view.side]))
    held = on_marks(view, OTHER[view.side]) or view.field.marked & ~view.visible()
    runs = feet(view.me.at, _middle(view, view.field.marked)) // _DASH_FEET
    if held and theirs < view.field.points and theirs <= 1 + runs:
        return True
    return ours == 1 and not runs and not on_marks(view, OTHER[view.side])


def _break_through(view: View, impatience: float) -> Mission:
    there = len(on_marks(view, view.side)) / view.field.points
    urgency = 1 + impatience + there
    return Mission(impatience, 0.0, view.field.marked, pull=0.12 * urgency, prize=0.3 * urgency)


def _guard(view: View, position: Mask) -> Mission:
    """Time is on a guard's side, so it stays where it was put until an enemy gets behind it."""
    field, center = view.field, _middle(view, position)
    if any(feet(enemy.at, center) < feet(view.me.at, center) for enemy in known_enemies(view)):
        return Mission(0.0, hunts=1.0, goal=position, pull=0.15, leash=GUARD_LEASH // 2)
    leash = _span(field.board, position, field.starts[view.side]) if position == field.marked else 0
    return Mission(0.0, hunts=0.0, goal=position, pull=0.12, leash=max(GUARD_LEASH, leash + 4))


def _leader(view: View, impatience: float) -> Mission:
    me, field = view.me, view.field
    if view.side == field.attacker:
        # A leader who must escape has to reach the marked squares, so the attackers wait there.
        lies_in_wait = field.marked and not known_enemies(view) and impatience < 1
        return _guard(view, field.marked) if lies_in_wait else Mission(impatience)
    if me.sheet.leader and field.marked:
        return _escape(view, impatience)
    if me.sheet.leader:
        must_fight = field.attacker is None and (len(view.friends) == 1 or impatience > 4)
        return Mission(impatience) if must_fight else Mission(0.0, hunts=0.0)
    if field.marked:
        return Mission(impatience, 0.5, field.marked, pull=0.08, leash=GUARD_LEASH)
    if field.attacker is None:
        return Mission(impatience)
    leader = next(friend for friend in view.friends if friend.sheet.leader)
    return _guard(view, view.board.grid.bit(leader.at))


def _escape(view: View, impatience: float) -> Mission:
    """The leader follows its escort, until the way out is one dash away or time presses."""
    marked = view.field.marked
    covered = _friends_nearer(view, marked, by=_ESCORT_FEET) >= len(view.friends) // 2
    near = feet(view.me.at, _middle(view, marked)) <= _DASH_FEET
    pull = 0.08 * (1 + impatience) if covered or near else 0.08 * impatience
    return Mission(impatience, 0.0, marked, pull, prize=2.0 * (1 + impatience))


def _friends_nearer(view: View, goal: Mask, by: int = 0) -> int:
    """How many friends are more than `by` feet nearer to the goal than the deciding unit."""
    center = _middle(view, goal)
    own = feet(view.me.at, center)
    return sum(feet(friend.at, center) + by < own for friend in view.friends)


def _middle(view: View, goal: Mask) -> Square:
    return _middle_square(view.board.grid, goal)


@lru_cache(maxsize=64)
def _middle_square(grid: Grid, mask: Mask) -> Square:
    squares = list(grid.squares(mask))
    return squares[len(squares) // 2]


@lru_cache(maxsize=16)
def _span(board: Board, goal: Mask, starts: Mask) -> int:
    """The half-steps from the goal to the farthest start square."""
    return max([cost for cost, ring in rings(board, goal) if ring & starts], default=0)
