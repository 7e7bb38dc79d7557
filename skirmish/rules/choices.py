"""The questions that a player asks of its view: what may I do, and what would come of it?"""

from typing import NamedTuple

from skirmish.board.paths import reach
from skirmish.board.squares import Square
from skirmish.board.terrain import Cover
from skirmish.rules.abilities import offered_abilities
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.abilities.suppress import (
    BARRAGE_ROUNDS,
    SUPPRESSED,
    Suppress,
    under_barrage,
)
from skirmish.rules.check.flanking import Opening, cover_against, opening
from skirmish.rules.check.gear_checks import grenades
from skirmish.rules.check.morale import fail_chance
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.check.targeting import barred
from skirmish.rules.field_types import well_formed
from skirmish.rules.model.actions import Action, Attack, Fire, Move, Strike, Throw, Wait, Withdraw
from skirmish.rules.model.chance import Odds
from skirmish.rules.model.events import Stepped
from skirmish.rules.model.plans import Decision, Go, PlanChange
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.harm import Risk
from skirmish.rules.planning import planning_refusal
from skirmish.rules.ruleset import RULESETS, Timing


class Preview(NamedTuple):
    odds: Odds
    risks: list[Risk]
    """Everyone whom the attack can reach, its target first."""
    timing: Timing | None


def require_decision(view: View) -> None:
    """Raise Refused unless it is this side's decision, so that no player chooses for the enemy."""
    if refused := _no_decision(view):
        raise Refused(refused)


def _no_decision(view: View) -> Refusal | None:
    if _is_deciding(view):
        return None
    return Refusal.OVER if view.outcome else Refusal.WAITING


def _is_deciding(view: View) -> bool:
    if not isinstance(view, View):
        raise TypeError(f"view should be a View, from Match.view(), not {type(view).__name__}.")
    return view.deciding


def refusal(view: View, action: Decision) -> Refusal | None:
    """Why the deciding unit may not do this, or its side plan so; None if it may."""
    if refused := _no_decision(view):
        return refused
    if not well_formed(action):
        return Refusal.MALFORMED
    if isinstance(action, PlanChange | Go):
        return planning_refusal(view, action)
    if isinstance(action, Withdraw) and view.side in view.field.to_the_last:
        return Refusal.TO_THE_LAST
    return RULESETS[view.rules].refusal(view, view.me, action)


def preview(view: View, attack: Attack | Suppress | SpecialShot) -> Preview:
    """Raises Refused if the attack is not allowed."""
    if refused := refusal(view, attack):
        raise Refused(refused)
    rules = RULESETS[view.rules]
    me = view.me
    if isinstance(attack, Suppress):
        risks = [
            Risk(enemy, {(): 1.0}, {(): fail_chance(enemy.sheet, SUPPRESSED)})
            for enemy in under_barrage(view, me, attack.at)
        ]
        return Preview(Odds((), BARRAGE_ROUNDS, 0.0), risks, rules.timing(view, me, attack))
    if isinstance(attack, SpecialShot):
        odds = rules.odds(view, attack.as_it_fires(view, me), attack.shot(me))
        return Preview(odds, attack.risks(view, me), rules.timing(view, me, attack))
    if not isinstance(attack, Attack):
        raise TypeError(f"Only an attack, a special shot or Suppress has a preview, not {attack}.")
    return Preview(
        rules.odds(view, me, attack), rules.risks(view, me, attack), rules.timing(view, me, attack)
    )


def how_open(scene: Scene, unit: Unit, attack: Fire | Strike) -> tuple[Cover, Opening]:
    """The cover and the opening of an allowed attack's target, as they will be when it lands."""
    scene, unit = RULESETS[scene.rules].as_it_lands(scene, unit, attack)
    target = scene.units[attack.target]
    return cover_against(scene.board, unit, target), opening(scene.board, unit, target)


def legal_attacks(scene: Scene, unit: Unit, target: Unit) -> list[Fire | Strike]:
    rules = RULESETS[scene.rules]
    offered = rules.attacks(scene, unit, target)
    return [attack for attack in offered if not rules.refusal(scene, unit, attack)]


def in_reach(scene: Scene, unit: Unit, budget: int) -> dict[Square, int]:
    """The half-steps to each square that the unit can get to or through within a budget."""
    return reach(scene.board, unit.at, budget, barred(scene, unit))


def arrived(scene: Scene, unit: Unit, at: Square, cost: int) -> Unit:
    """The unit as it would be after walking there."""
    if at == unit.at:
        return unit
    step = Stepped(unit.id, at, cost)
    unit = step.after(unit)._replace(moved_at=scene.time, streak=None)
    for held in unit.conditions:
        if isinstance(step, held.condition.ends_on):
            unit = unit.without_condition(held.name)
    return unit


def options(scene: Scene, unit: Unit) -> list[Action]:
    """What a list of actions shows: all but attacks, aims and moves. Some may be refused."""
    actions: list[Action] = [*offered_abilities(scene, unit), Wait()]
    if scene.clocked:
        actions.append(Wait(keep=True))
    return actions


def legal_actions(view: View) -> list[Action]:
    """What the deciding unit may do, short of giving up. The waiting side may do nothing.

    Moves are listed as far as a run, throws at each seen enemy and suppression at each known one,
    though more may be allowed.
    """
    if not _is_deciding(view):
        return []
    rules = RULESETS[view.rules]
    me = view.me
    actions = options(view, me)
    for enemy in view.enemies:
        actions += [*rules.attacks(view, me, enemy), Aim(enemy.id)]
        actions += [Throw(arm.slot, enemy.at) for arm in grenades(me)]
    known = [*view.enemies, *(marker.unit for marker in view.markers.values())]
    actions += map(Suppress, dict.fromkeys(enemy.at for enemy in known))
    actions += [Move(square) for square in in_reach(view, me, rules.pace(me).run)]
    return [action for action in actions if not rules.refusal(view, me, action)]
