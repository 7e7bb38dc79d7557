"""A unit's orders in a few words each."""

from skirmish import wording
from skirmish.board.paths import walk_feet
from skirmish.board.squares import compass, feet
from skirmish.narration.names import UnitNames
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.model.actions import Fire, Move, Strike, Throw
from skirmish.rules.model.plans import TOGETHER
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.planning import PlannedOrder, holds_up, planned_orders


def plan_in_words(view: View, names: UnitNames, unit: Unit) -> list[str]:
    """Each order of one of the side's units, and then what it does when they are done."""
    steps = []
    agenda = planned_orders(view, unit)
    for order in agenda:
        last = order is agenda[-1]
        words = _in_words(names, unit, order, last)
        if not last and (ticks := holds_up(order.action)):
            words += f" for up to {wording.seconds(ticks)}"
        steps.append(words)
    if view.plan(unit).on_contact:
        steps.append("stop and fire on contact")
    if view.plan(unit).at_will or view.stretch:
        rule = "fire at will" if view.plan(unit).at_will else "hold fire"
        steps.append(f"then {rule}" if steps else rule)
    return steps


def _in_words(names: UnitNames, unit: Unit, order: PlannedOrder, last: bool) -> str:
    action, at, way, _ = order
    if action == TOGETHER:
        return "wait to go together"
    match action:
        case Move(to) if way:
            return f"walk {walk_feet(way.cost)}' {compass(at, to)}"
        case Fire(target, keep=True) if last:
            return f"keep firing at {names.tags[target]}"
        case Fire(target) | Strike(target) | Aim(target):
            how = wording.mode_name(action.mode) if isinstance(action, Fire) else action.kind
            return f"{how} at {names.tags[target]}"
        case Throw(_, square) | Suppress(square) | Watch(tuple() as square):
            return f"{action.kind} {feet(at, square)}' {compass(at, square)}"
        case Draw(slot) if slot < len(unit.arms):
            return f"draw {unit.arms[slot].weapon.name}"
        case Ability(enemy=int() as target):
            return f"{action.name.lower()} {names.tags[target]}"
        case Ability():
            return action.name.lower()
    return action.kind
