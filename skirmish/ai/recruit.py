"""The weakest AI level. It ignores cover, and is the baseline for measuring the other levels."""

from itertools import takewhile

from skirmish.ai.habits import by_habit, walk_along
from skirmish.ai.jobs import is_doing_a_job, job_of
from skirmish.ai.objectives import must_spare, next_objective, squares_for, work_at_hand
from skirmish.board.paths import route
from skirmish.board.squares import Mask, feet
from skirmish.rules.abilities.draw import Draw, Unhook
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.check.gear_checks import grenades, of_use
from skirmish.rules.check.targeting import target_refusal
from skirmish.rules.choices import refusal, require_decision
from skirmish.rules.imagining import way_to_move_again
from skirmish.rules.model.actions import Action, Attack, Fire, Move, Throw, Wait
from skirmish.rules.model.units import OTHER
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import SCATTER_FEET, radius
from skirmish.rules.ruleset import RULESETS

_ERRANDS = "use", "destroy", "rescue", "get-out"
"""The goals that it goes out of its way for. Ground it takes only by driving the enemy off."""


class Recruit:
    def choose(self, view: View) -> Action:
        require_decision(view)
        work = work_at_hand(view)
        if work and not refusal(view, work):
            return work
        job = job_of(view)
        if job and job.part == "bring" and (move := _advance(view)):
            return move
        return (
            by_habit(view)
            or _best_attack(view)
            or _ready_weapon(view)
            or _advance(view)
            or way_to_move_again(view)
            or Wait()
        )


def _best_attack(view: View) -> Attack | None:
    """The attack with the best mean damage. It never hurries a reload, or throws near a friend.

    A worker, or someone with loot or a captive, is shot at before anyone else.
    """
    rules = RULESETS[view.rules]
    me = view.me
    options: list[tuple[float, Attack]] = []
    in_sight = (it for it in view.enemies if not target_refusal(view, me, it.id))
    targets = [it for it in in_sight if not must_spare(view, it)]
    for enemy in [it for it in targets if is_doing_a_job(it)] or targets:
        for attack in rules.attacks(view, me, enemy):
            hurried = isinstance(attack, Fire) and attack.hurried
            if not hurried and not rules.refusal(view, me, attack):
                options.append((rules.odds(view, me, attack).damage, attack))
        for arm in grenades(me):
            throw = Throw(arm.slot, enemy.at)
            safe = radius(arm.weapon) + SCATTER_FEET
            spared = (
                each for each in view.everyone() if not each.opposes(me) or must_spare(view, each)
            )
            if all(feet(each.at, enemy.at) > safe for each in spared) and not refusal(view, throw):
                options.append((sum(risk.damage for risk in rules.risks(view, me, throw)), throw))
    damage, best = max(options, key=lambda option: option[0], default=(0.0, None))
    return best if damage else None


def _ready_weapon(view: View) -> Action | None:
    """Reload an empty gun, or draw another weapon if the one in hand is of no more use."""
    me = view.me
    main = view.me.main
    wanted: list[Action] = []
    if main and of_use(main) and main.weapon.kind != "grenade":
        if main.weapon.shoots and (main.jammed or not main.loaded):
            wanted = [Unhook(main.slot), Reload(main.slot, keep=True)]
    else:
        draws = [
            Draw(arm.slot, quick=quick) for arm in me.arms if of_use(arm) for quick in (True, False)
        ]
        wanted = list(draws)
    return next((action for action in wanted if not refusal(view, action)), None)


def _advance(view: View) -> Move | None:
    """Walk the shortest way toward the nearest enemy that it knows of, or the enemy's start."""
    me = view.me
    board = view.board
    occupied = view.occupied()
    budget = RULESETS[view.rules].pace(me).walk
    goals = _goals(view)
    if budget < 2 or view.volley:
        return None
    way = route(board, me.at, goals, occupied & ~goals) or route(board, me.at, goals)
    if way is None:
        return None
    clear = takewhile(lambda at: not board.grid.has(occupied, at), way.squares)
    return walk_along(view, tuple(clear))


def _goals(view: View) -> Mask:
    job = job_of(view)
    if job and job.part != "escort":
        return job.squares
    objective = None if job else next_objective(view, view.side)
    its_job = (
        objective
        and objective.goal in _ERRANDS
        and (objective.goal == "rescue" or objective.terms.who.includes(view.me))
    )
    if objective and its_job and (goal := squares_for(view, objective)):
        return goal
    known = [*view.enemies, *(marker.unit for marker in view.markers.values())]
    return view.board.grid.mask(unit.at for unit in known) or view.field.starts[OTHER[view.side]]
