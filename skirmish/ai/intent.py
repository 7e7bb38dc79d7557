"""What the mission and the clock ask of the deciding unit."""

from collections import Counter
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from skirmish.ai.enemy_positions import known_enemies
from skirmish.ai.jobs import Job, job_of
from skirmish.ai.objectives import next_objective, open_required, squares_for
from skirmish.ai.time_in_beats import beats_in
from skirmish.ai.weights import Weights
from skirmish.board.board import Board
from skirmish.board.field_of_view import field_of_view
from skirmish.board.paths import rings
from skirmish.board.squares import Grid, Mask, Square, feet
from skirmish.rules.check.morale import enemies_left
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.units import OTHER, Side, Unit
from skirmish.rules.model.view import HEARD_FEET, View
from skirmish.rules.ruleset import RULESETS

GUARD_LEASH = 13
"""The half-steps that a guard may stand from what it guards."""
_ONE_UNIT_GOALS = "use", "destroy", "rescue"
"""The goals that one unit can see to, while the others cover it."""
_ENOUGH_FRIENDS = 2
"""With this many friends nearer to an objective, a unit covers them and leaves it to them."""
_LAST_RESORT = 4
"""The impatience at which even a unit that must be protected goes looking for a fight."""

# How hard a goal pulls a unit that is...
_ESCORT_PULL = 0.08
_WORKER_PULL = 0.12
_SUPPORTER_PULL = 0.1
_HOLDER_PULL = 0.2
_GUARD_PULL = 0.12
_OUTFLANKED_GUARD_PULL = 0.15
_KEEPER_PULL = 0.5
_POSTED_GUARD_PULL = 2.0
_ESCAPER_PULL = 0.08
# ...what standing on the goal is worth to it...
_WORKER_PRIZE = 0.3
_SUPPORTER_PRIZE = 0.1
_HOLDER_PRIZE = 0.25
_KEEPER_PRIZE = 0.2
_POSTED_GUARD_PRIZE = 1.0
_ESCAPER_PRIZE = 2.0
# ...and how much it still wants to close with the enemy.
_ESCORT_HUNTS = 0.5
_COVERING_HUNTS = 0.3
_SUPPORTER_HUNTS = 0.2

_ENEMY_POINTS_URGENCY = 3
"""How many times more the enemy's points toward a hold press a unit than its own side's do."""
_LAST_POINT_PULL = 3
"""The worth of a point that could end the battle is divided by this to give its pull."""
_GUARD_SLACK = 4
"""The half-steps that a guard may stand beyond its side's farthest start square."""
_KEEPER_FEET = 30
"""How near a keeper stays to the thing that it covers."""
_MOST_WORK_SQUARES = 32
_ESCORT_FEET = 15
_DASH_FEET = 50
_MOST_PATIENT = 0.3
"""The share of the time limit after which even the most patient level starts to attack."""


class Intent(NamedTuple):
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
    protects: Mask = 0
    """The squares from which an enemy could get at what the unit defends."""


def intent_of(view: View, weights: Weights) -> Intent:
    spent = beats_in(view, view.time) / min(weights.patience, _MOST_PATIENT * _deadline(view))
    impatience = spent * spent
    me = view.me
    if me.id in view.postings:
        area = view.postings[me.id]
        return _keep_post(view, view.field.squares_of(area)) if area else Intent(max(1, impatience))
    if (job := job_of(view)) and not (job.part == "chase" and _must_be_protected(view, me)):
        return _do_job(job, impatience)
    if objective := next_objective(view, view.side):
        return _pursue(view, weights, objective, impatience)
    if _must_be_protected(view, me):
        return Intent(0.0, hunts=0.0)
    return _defend(view, weights, impatience)


def _do_job(job: Job, impatience: float) -> Intent:
    if job.part == "escort":
        return Intent(impatience, _ESCORT_HUNTS, job.squares, _ESCORT_PULL, leash=GUARD_LEASH)
    if job.part == "chase":
        return Intent(max(1, impatience), 1.0, job.squares, _HOLDER_PULL, leash=GUARD_LEASH // 2)
    urgency = 2 + impatience
    return Intent(
        impatience, 0.0, job.squares, _WORKER_PULL * urgency, prize=_WORKER_PRIZE * urgency
    )


def _deadline(view: View) -> float:
    """The beats in which the battle must be won: the time limit, or what the enemy must last."""
    rules = RULESETS[view.rules]
    lasts = (it.terms for it in open_required(view, OTHER[view.side]) if it.goal == "survive")
    times = [terms.ticks if rules.CLOCKED else terms.round for terms in lasts]
    return beats_in(view, max(1, min([rules.time_limit(view.field), *times])))


def _must_be_protected(view: View, unit: Unit) -> bool:
    return any(
        each.goal == "protect" and unit.id in each.terms.who.units
        for each in open_required(view, view.side)
    )


def _pursue(view: View, weights: Weights, objective: Objective, impatience: float) -> Intent:
    me = view.me
    who = objective.terms.who
    goal = 0 if objective.goal == "defeat" else squares_for(view, objective)
    if not goal:
        must_fight = (
            not _must_be_protected(view, me) or len(view.friends) == 1 or impatience > _LAST_RESORT
        )
        return Intent(impatience) if must_fight else Intent(0.0, hunts=0.0)
    if objective.goal == "hold":
        return _hold(view, weights, goal, objective.terms.number, impatience)
    chosen = bool(who.units) and objective.goal != "rescue"
    if chosen and who.includes(me):
        return _escape(view, goal, impatience)
    if _must_be_protected(view, me):
        return Intent(0.0, hunts=0.0)
    if chosen or (
        objective.goal in _ONE_UNIT_GOALS and _friends_nearer(view, goal) >= _ENOUGH_FRIENDS
    ):
        return Intent(impatience, _ESCORT_HUNTS, goal, _ESCORT_PULL, leash=GUARD_LEASH)
    there = _count_on(view, view.side, goal) / (objective.terms.number or len(view.friends))
    urgency = 1 + impatience + there
    return Intent(impatience, 0.0, goal, _WORKER_PULL * urgency, prize=_WORKER_PRIZE * urgency)


def _defend(view: View, weights: Weights, impatience: float) -> Intent:
    """For a side with nothing of its own to go and do: stop the enemy, or last."""
    ours = open_required(view, view.side)
    objective = next_objective(view, OTHER[view.side])
    if objective and objective.goal != "defeat" and (goal := squares_for(view, objective)):
        if objective.goal == "hold":
            return _hold(view, weights, goal, objective.terms.number, impatience)
        if objective.goal in _ONE_UNIT_GOALS or objective.terms.loot:
            return _defend_thing(view, goal)._replace(protects=goal)
        # Someone who must escape has to come this way, so the hunters wait there until it is found.
        quarry = objective.terms.who.units and objective.goal in ("reach", "get-out")
        if not (quarry and (known_enemies(view) or impatience >= 1)):
            return _guard(view, goal)
    elif ward := _unit_to_guard(view, objective):
        if ward == view.me:
            return Intent(0.0, hunts=0.0)
        return _guard(view, view.board.grid.bit(ward.at))
    elif any(each.goal == "survive" for each in ours):
        return _guard(view, view.field.starts[view.side])
    return Intent(impatience)


def _unit_to_guard(view: View, enemy_objective: Objective | None) -> Unit | None:
    for friend in view.friends:
        if _must_be_protected(view, friend) or _is_hunted(friend, enemy_objective):
            return friend
    return None


def _is_hunted(unit: Unit, enemy_objective: Objective | None) -> bool:
    return bool(
        enemy_objective
        and enemy_objective.goal == "defeat"
        and unit.id in enemy_objective.terms.who.units
    )


def _count_on(view: View, side: Side, goal: Mask) -> int:
    return sum(view.board.grid.has(goal, unit.at) for unit in view.fighting(side))


def _hold(view: View, weights: Weights, goal: Mask, points: int, impatience: float) -> Intent:
    """Whoever is nearest takes the ground, and the others keep close."""
    if _count_on(view, view.side, goal & ~view.board.grid.bit(view.me.at)):
        pull = _SUPPORTER_PULL * weights.objective_pull
        return Intent(impatience, _COVERING_HUNTS, goal, pull, leash=GUARD_LEASH)
    ours, theirs = (view.points[side] / points for side in (view.side, OTHER[view.side]))
    urgency = 1 + ours + _ENEMY_POINTS_URGENCY * theirs + impatience / 2
    impatience += weights.trailing_boldness * max(
        0, view.points[OTHER[view.side]] - view.points[view.side]
    )
    if _friends_nearer(view, goal) >= _ENOUGH_FRIENDS:
        pull = _SUPPORTER_PULL * urgency * weights.objective_pull
        prize = _SUPPORTER_PRIZE * urgency * weights.objective_worth
        return Intent(impatience, _SUPPORTER_HUNTS, goal, pull, prize=prize)
    pull = _HOLDER_PULL * urgency * weights.objective_pull
    prize = _HOLDER_PRIZE * urgency * weights.objective_worth
    stakes = 0.0
    if _last_chance(view, goal, points):
        stakes += weights.last_point_worth
    if _has_the_upper_hand(view):
        stakes += weights.upper_hand_worth
    return Intent(impatience, 0.0, goal, pull + stakes / _LAST_POINT_PULL, prize=prize + stakes)


def _has_the_upper_hand(view: View) -> bool:
    return len(view.fighting(view.side)) > enemies_left(view)


def _last_chance(view: View, goal: Mask, points: int) -> bool:
    """Whether the battle turns on this unit's making for the ground now."""
    ours, theirs = (points - view.points[side] for side in (view.side, OTHER[view.side]))
    taken = _count_on(view, OTHER[view.side], goal)
    runs = feet(view.me.at, _middle(view, goal)) // _DASH_FEET
    if (taken or goal & ~view.visible()) and theirs < points and theirs <= 1 + runs:
        return True
    return ours == 1 and not runs and not taken


def _keep_post(view: View, area: Mask) -> Intent:
    """An order outweighs any shot or shelter: stand in the area, or as near as there is room."""
    free = view.board.walkable & ~view.occupied() | view.board.grid.bit(view.me.at)
    nearest = (ring & free for _, ring in rings(view.board, area) if ring & free)
    return Intent(0.0, 0.0, next(nearest, area), _POSTED_GUARD_PULL, prize=_POSTED_GUARD_PRIZE)


def _defend_thing(view: View, work: Mask) -> Intent:
    """The nearest two keep it under their guns. In a fight one does, and the others join in."""
    center = _middle(view, work)
    fight = _hears_a_fight(view)
    free = [
        friend
        for friend in view.fighting(view.side)
        if not (friend.unaware or friend.id in view.postings or _must_be_protected(view, friend))
    ]
    covering = _covering(view.board, work)
    # Those who cover it already are all as near, or they would swap parts at every step.
    free.sort(key=lambda it: 0 if view.board.grid.has(covering, it.at) else feet(it.at, center))
    if view.me in free[: 1 if fight else 2]:
        if any(feet(enemy.at, center) <= _KEEPER_FEET for enemy in known_enemies(view)):
            return Intent(1.0, 1.0, covering, _KEEPER_PULL)
        return Intent(0.0, 0.0, covering, _KEEPER_PULL, prize=_KEEPER_PRIZE)
    return Intent(1.0) if fight and not _is_outflanked(view, work) else _guard(view, work)


@lru_cache(maxsize=16)
def _covering(board: Board, work: Mask) -> Mask:
    """The squares nearby with the best view of those from which the work is done."""
    grid = board.grid
    seen = Counter(
        spot
        for at in islice(grid.squares(work), _MOST_WORK_SQUARES)
        for spot in grid.squares(field_of_view(board, at) & grid.within(at, _KEEPER_FEET))
    )
    most = max(seen.values(), default=0)
    return work | grid.mask(at for at in seen if 2 * seen[at] > most) & board.walkable


def _hears_a_fight(view: View) -> bool:
    """Whether gunfire, or an enemy that the side has in sight, is within the unit's earshot."""
    places = [enemy.at for enemy in view.enemies if not enemy.fleeing]
    places += [noise.at for noise in view.noises if noise.sound == "gunfire"]
    return any(feet(view.me.at, at) <= HEARD_FEET["gunfire"] for at in places)


def _is_outflanked(view: View, position: Mask) -> bool:
    center = _middle(view, position)
    return any(feet(enemy.at, center) < feet(view.me.at, center) for enemy in known_enemies(view))


def _guard(view: View, position: Mask) -> Intent:
    """Time is on a guard's side, so it stays where it was put until there is a fight to join."""
    field = view.field
    if _is_outflanked(view, position):
        return Intent(
            0.0, hunts=1.0, goal=position, pull=_OUTFLANKED_GUARD_PULL, leash=GUARD_LEASH // 2
        )
    on_a_friend = position.bit_count() == 1 and position & view.occupied()
    leash = 0 if on_a_friend else _span(field.board, position, field.starts[view.side])
    leash = max(GUARD_LEASH, leash + _GUARD_SLACK)
    if _hears_a_fight(view):
        return Intent(0.0, hunts=1.0, goal=position, pull=_GUARD_PULL, leash=leash + GUARD_LEASH)
    return Intent(0.0, hunts=0.0, goal=position, pull=_GUARD_PULL, leash=leash)


def _escape(view: View, goal: Mask, impatience: float) -> Intent:
    """It follows its escort, until the way out is one dash away or time presses."""
    covered = _friends_nearer(view, goal, by=_ESCORT_FEET) >= len(view.friends) // 2
    near = feet(view.me.at, _middle(view, goal)) <= _DASH_FEET
    pull = _ESCAPER_PULL * (1 + impatience if covered or near else impatience)
    return Intent(impatience, 0.0, goal, pull, prize=_ESCAPER_PRIZE * (1 + impatience))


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
