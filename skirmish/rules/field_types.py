"""Whether a decision's fields are of the types that it declares. A bot may send anything."""

from dataclasses import fields
from typing import Any, Literal, get_args, get_origin

from skirmish.rules import abilities
from skirmish.rules.model.actions import Action, Concede, Fire, Move, Strike, Throw, Wait, Withdraw
from skirmish.rules.model.plans import Go, PlanChange

_LARGEST = 10**9
"""A larger number is no id or count, and a save could not hold it."""
_NOT_ABILITIES = Move, Fire, Strike, Throw, Wait, Concede, Withdraw, Go, *get_args(PlanChange)


def well_formed(decision: Any) -> bool:
    """A subclass will not do: its own code would be run with the whole state of the battle."""
    kind = type(decision)
    if kind not in _NOT_ABILITIES and kind not in abilities.ABILITIES:
        return False
    return all(_is_a(getattr(decision, it.name), it.type) for it in fields(decision))


def _is_a(value: object, kind: Any) -> bool:
    if kind is Action:
        return isinstance(value, Action) and well_formed(value)
    if type(value) is kind:
        return not isinstance(value, int) or abs(value) <= _LARGEST
    origin = get_origin(kind)
    parts = get_args(kind)
    if origin is Literal:
        return type(value) is str and value in parts
    if origin is tuple:
        if type(value) is not tuple or (... not in parts and len(value) != len(parts)):
            return False
        return all(type(each) is parts[0] for each in value)
    return any(_is_a(value, part) for part in parts)
