"""The weakest AI level. It ignores cover, and is the baseline for measuring the other levels."""

from skirmish.ai.aims import must_spare, next_aim, squares_for, work_at_hand
from skirmish.board.paths import route, step_cost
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
from skirmish.rules.odds.blast import radius
from skirmish.rules.ruleset import RULESETS

SCATTER_FEET = 15
_ERRANDS = "use", "destroy", "rescue", "get-out"
"""The goals that it goes out of its way for. Ground it takes only by driving the enemy off."""


class Recruit:
    def choose(self, view: View) -> Action:
        require_decision(view)
        work = work_at_hand(view)
        if work and not refusal(view, work):
            return work
        return (
            _best_attack(view)
            or _ready_weapon(view)
            or _advance(view)
            or way_to_move_again(view)
            or Wait()
        )


def _best_attack(view: View) -> Attack | None:
    """The attack with the best mean damage. It never hurries a reload, or throws near a friend."""
    rules, me = RULESETS[view.rules], view.me
    options: list[tuple[float, Attack]] = []
    for enemy in view.enemies:
        if target_refusal(view, me, enemy.id) or must_spare(view, enemy):
            continue
        for attack in rules.attacks(view, me, enemy):
            hurried = isinstance(attack, Fire) and attack.hurried
            if not hurried and not rules.refusal(view, me, attack):
                options.append((rules.odds(view, me, attack).damage, attack))
        for arm in grenades(me):
            throw, safe = Throw(arm.slot, enemy.at), radius(arm.weapon) + SCATTER_FEET
            spared = (
                each for each in view.everyone() if not each.opposes(me) or must_spare(view, each)
            )
            if all(feet(each.at, enemy.at) > safe for each in spared) and not refusal(view, throw):
                options.append((sum(risk.damage for risk in rules.risks(view, me, throw)), throw))
    damage, best = max(options, key=lambda option: option[0], default=(0.0, None))
    return best if damage else None


def _ready_weapon(view: View) -> Action | None:
    """Reload an empty gun, or draw another weapon if the one in hand is of no more use."""
    me, main = view.me, view.me.main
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
    me, board, occupied = view.me, view.board, view.occupied()
    budget, goals = RULESETS[view.rules].pace(me).walk, _goals(view)
    if budget < 2 or view.volley:
        return None
    way = route(board, me.at, goals, occupied & ~goals) or route(board, me.at, goals)
    stop = at = me.at
    for square in way.squares if way else ():
        budget -= step_cost(board, at, square) or 0
        if budget < 0 or board.grid.has(occupied, square):
            break
        stop = at = square
    return Move(stop) if stop != me.at and not refusal(view, Move(stop)) else None


def _goals(view: View) -> Mask:
    aim = next_aim(view, view.side)
    its_job = (
        aim and aim.goal in _ERRANDS and (aim.goal == "rescue" or aim.terms.who.includes(view.me))
    )
    if aim and its_job and (goal := squares_for(view, aim)):
        return goal
    known = [*view.enemies, *(marker.unit for marker in view.markers.values())]
    return view.board.grid.mask(unit.at for unit in known) or view.field.starts[OTHER[view.side]]
