"""A unit's orders in a few words each."""

from skirmish import wording
from skirmish.board.squares import Square, feet
from skirmish.narration import labels
from skirmish.narration.names import UnitNames
from skirmish.rules.model.actions import Action, Aim, Fire, Move, Strike, Throw
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View


def plan_in_words(view: View, names: UnitNames, unit: Unit) -> list[str]:
    """Each order of one of the side's units, and then what it does when they are done."""
    steps, at = [], unit.at
    for action in view.agenda(unit):
        steps.append(_in_words(names, at, action))
        at = action.to if isinstance(action, Move) else at
    if view.plan(unit).at_will or view.stretch:
        rule = "fire at will" if view.plan(unit).at_will else "hold fire"
        steps.append(f"then {rule}" if steps else rule)
    return steps


def _in_words(names: UnitNames, at: Square, action: Action) -> str:
    match action:
        case Move(to) if to != at:
            return f"go {feet(at, to)}' {labels.compass(at, to)}"
        case Fire(target) | Strike(target) | Aim(target):
            how = wording.mode_name(action.mode) if isinstance(action, Fire) else action.kind
            return f"{how.lower()} at {names.tags[target]}"
        case Throw(_, square):
            return f"throw {feet(at, square)}' {labels.compass(at, square)}"
    return action.kind
