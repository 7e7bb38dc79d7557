"""Two bots that try to win a mission without fighting it. A sound mission rewards neither.

They ask the game's own AI what the goal is and what to do there, so they play any goal that it can.
"""

from skirmish.ai.enemy_positions import known_enemies
from skirmish.ai.jobs import job_of
from skirmish.ai.levels import LEVELS
from skirmish.ai.objectives import next_objective, squares_for, work_at_hand
from skirmish.board.paths import route
from skirmish.rules.abilities import Rush
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.exits import escapes
from skirmish.rules.check.targeting import barred, moved_this_turn
from skirmish.rules.choices import refusal
from skirmish.rules.imagining import way_to_move_again
from skirmish.rules.model.actions import GiveUp, Move, Wait

_NOWHERE_TO_RUN = "defeat", "protect", "survive", "story"
_EXITS = "get-out", "reach"
_STRIDE = 4
"""The squares that a unit covers with one order on the clock."""


class Runner:
    """Everyone runs at the goal and does its work. A unit fights only if its way is barred."""

    def __init__(self):
        self._veteran = LEVELS["veteran"]()

    @staticmethod
    def has_a_use(view):
        return any(each.goal not in _NOWHERE_TO_RUN for each in _still_required(view))

    def choose(self, view):
        return _work(view) or _run_at_the_goal(view) or self._veteran.choose(view)


class Parker:
    """One unit runs to the exit and waits there until it may leave. The rest are veterans."""

    def __init__(self):
        self._veteran = LEVELS["veteran"]()
        self._recruit = LEVELS["recruit"]()
        self._parked = None

    @staticmethod
    def has_a_use(view):
        return _way_out(view) is not None

    def choose(self, view):
        way_out = _way_out(view)
        if way_out is None:
            return self._veteran.choose(view)
        if self._parked is None:
            self._parked = _best_to_park(view, way_out).id
        if view.me.id != self._parked or _parking_is_no_use(view, way_out):
            return self._veteran.choose(view)
        squares = _exit_squares(view, way_out)
        if view.board.grid.has(squares, view.me.at):
            return _work(view) or self._fight_on_the_spot(view)
        return _run_to(view, squares) or self._veteran.choose(view)

    def _fight_on_the_spot(self, view):
        """The veteran may want to move before it shoots, but the recruit shoots from anywhere."""
        for player in self._veteran, self._recruit:
            action = player.choose(view)
            if not isinstance(action, Move | Leave | GiveUp):
                return action
        return _first_allowed(view, [Watch(), Wait()])


def _still_required(view):
    """Those that have yet to begin are included."""
    return [each for each in view.required(view.side) if each.status == "open"]


def _way_out(view):
    return next((each for each in _still_required(view) if each.goal in _EXITS), None)


def _exit_squares(view, way_out):
    return view.field.squares_of(way_out.terms.area) & view.board.walkable


def _best_to_park(view, way_out):
    """Of those who count at the exit, the nearest to it. A leader is spared if another will do."""

    def rank(unit):
        way = route(view.board, unit.at, _exit_squares(view, way_out))
        return not way_out.terms.who.includes(unit), unit.vital, way.cost if way else float("inf")

    return min(view.fighting(view.side), key=rank)


def _parking_is_no_use(view, way_out):
    """Whether the deciding unit is left to do the work alone, or would only block the exit."""
    if not view.has_begun(way_out):
        return len(view.fighting(view.side)) == 1
    return _is_for_others(view, way_out, _exit_squares(view, way_out))


def _first_allowed(view, actions):
    return next((action for action in actions if action and not refusal(view, action)), None)


def _work(view):
    return _first_allowed(view, [work_at_hand(view)])


def _run_at_the_goal(view):
    """None if there is nowhere to run, or if the unit has to fight to get there."""
    job = job_of(view)
    if job and job.part == "chase":
        return None
    if job and job.part != "escort":
        return _run_to(view, job.squares)
    objective = next_objective(view, view.side)
    if objective is None or objective.goal in _NOWHERE_TO_RUN:
        return None
    goal = squares_for(view, objective)
    if objective.goal == "hold" and goal & barred(view, view.me):
        return None
    # It runs along to draw fire, but leaves them the squares.
    if _is_for_others(view, objective, goal):
        goal = view.board.grid.around(goal) & view.board.walkable & ~goal
    return _run_to(view, goal)


def _is_for_others(view, objective, goal):
    if objective.goal == "get-out":  # The rules know who may leave, and with what.
        squares = view.board.grid.squares(goal & _exit_squares(view, objective))
        return any(not escapes(view, view.me._replace(at=at)) for at in squares)
    return objective.goal != "rescue" and not objective.terms.who.includes(view.me)


def _run_to(view, goal):
    """A run toward the goal, or a wait if it can get no nearer. None if its way is barred."""
    me = view.me
    grid = view.board.grid
    if view.volley:
        return None
    if grid.has(goal, me.at):
        return Wait()
    # Those who are only remembered count, or it would turn back whenever it lost sight of one.
    enemies = grid.mask(each.at for each in known_enemies(view))
    way = route(view.board, me.at, goal & ~view.occupied(), enemies)
    way = way or route(view.board, me.at, goal, enemies)
    if way is None:
        return None
    moves = [Move(square) for square in reversed(way.squares) if not view.unit_at(square)]
    if not moves:  # Friends fill the goal, and the way to it.
        return Wait()
    if view.clocked:  # A bot is not asked again until it arrives, and the goal may change.
        moves = moves[-_STRIDE:]
    rush = Rush() if view.enemies else None
    if action := _first_allowed(view, [way_to_move_again(view), rush, *moves]):
        return action
    return Wait() if moved_this_turn(view, me) else None
