"""What a unit's kind makes it do, at every level of the AI."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

from skirmish.ai.jobs import job_of
from skirmish.ai.objectives import must_spare, work_at_hand
from skirmish.ai.unit_value import VITAL
from skirmish.ai.weights import Weights
from skirmish.board.paths import step_cost
from skirmish.board.squares import Square, feet, touch
from skirmish.rules.abilities import Ring, specials_of
from skirmish.rules.abilities.ring import way_to_the_bell
from skirmish.rules.abilities.warned import ComingAttack, coming_attacks
from skirmish.rules.abilities.warned.warned_attack import WarnedAttack
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Action, Move, Wait
from skirmish.rules.model.kinds import KINDS, Habit
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import exposure
from skirmish.rules.ruleset import RULESETS

_LEANINGS: dict[Habit, dict[str, float]] = {
    "lies low": {"advance_pull": 0.5, "contact_pull": 0.5, "best_range_pull": 0.0},
    "closes in": {
        "caution": 0.1, "cover_worth": 0.0, "open_ground_fear": 0.0, "advance_pull": 4.0,
        "contact_pull": 4.0, "watch_worth": 0.0,
    },
    "hangs back": {"caution": 2, "advance_pull": 0.5, "contact_pull": 0, "best_range_pull": 0},
}  # fmt: skip
"""What each habit multiplies some of a level's weights by."""
_MOST_TARGETS = 4
_OWN_SIDE = 1.5
"""How much more harm to a friend counts than harm to an enemy."""
_ALREADY_THREATENED = 0.5


def habit_of(unit: Unit) -> Habit:
    return KINDS[unit.sheet.kind].habit if unit.sheet.kind else "fights"


@cache
def with_habit(weights: Weights, habit: Habit) -> Weights:
    leanings = _LEANINGS.get(habit, {})
    return replace(weights, **{name: by * getattr(weights, name) for name, by in leanings.items()})


def by_habit(view: View) -> Action | None:
    """What the deciding unit does without weighing anything else, if there is such a thing."""
    me = view.me
    if me.sheet.kind is None or view.volley:
        return None
    if habit_of(me) == "runs for the bell":
        return _make_for_the_bell(view)
    return None if _has_no_time_to_warn(view) else _best_warning(view)


def _has_no_time_to_warn(view: View) -> bool:
    """A warning holds a unit where it is, so it waits while there is anything more pressing."""
    me = view.me
    if any(touch(me.at, enemy.at) for enemy in view.enemies):
        return True
    if any(exposure(view.board, charge.weapon, charge.at, me.at) for charge in view.charges):
        return True
    if any(attack.risk(view, me) for attack in coming_attacks(view)):
        return True
    job = job_of(view)
    return bool(work_at_hand(view) or (job and job.part in ("fetch", "bring")))


def _best_warning(view: View) -> WarnedAttack | None:
    me = view.me
    enemies = sorted(view.enemies, key=lambda enemy: feet(me.at, enemy.at))
    moves = [
        kind(enemy.id)
        for kind in specials_of(me)
        if issubclass(kind, WarnedAttack)
        for enemy in enemies
        if enemy.fighting and not must_spare(view, enemy)
    ]
    allowed = [move for move in moves if not refusal(view, move)][:_MOST_TARGETS]
    worths = {move: _worth(view, move) for move in allowed}
    return max((it for it in allowed if worths[it] > 0), key=worths.__getitem__, default=None)


def _worth(view: View, move: WarnedAttack) -> float:
    """The harm that it would do if nobody moved. Friends spread their warnings."""
    me = view.me
    attack = ComingAttack(me, move.warning(view, me))
    worth = 0.0
    for unit in view.everyone():
        if risk := attack.risk(view, unit):
            harm = min(1.0, risk.damage / unit.hp) * (VITAL if unit.vital else 1)
            is_fair_game = unit.opposes(me) and not must_spare(view, unit)
            worth += harm if is_fair_game else -_OWN_SIDE * harm
    if any(it.warning and it.warning.target == move.target for it in view.friends):
        worth *= _ALREADY_THREATENED
    return worth


def _make_for_the_bell(view: View) -> Action | None:
    if not refusal(view, Ring()):
        return Ring()
    way = way_to_the_bell(view, view.me)
    if way and view.me.walked and not view.clocked:
        return Wait()
    return walk_along(view, way)


def walk_along(view: View, way: tuple[Square, ...]) -> Move | None:
    """A move to the last free square of a way that one walk reaches."""
    budget = RULESETS[view.rules].pace(view.me).walk
    stop = None
    for before, at in pairwise((view.me.at, *way)):
        budget -= step_cost(view.board, before, at) or 0
        if budget < 0:
            break
        if not view.unit_at(at):
            stop = at
    return Move(stop) if stop and not refusal(view, Move(stop)) else None
