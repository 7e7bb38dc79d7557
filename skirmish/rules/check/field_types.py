"""Whether a decision's fields are of the types that it declares. A bot may send anything."""

from dataclasses import fields, is_dataclass
from typing import Any, Literal, get_args, get_origin

from skirmish.rules.model.actions import Action
from skirmish.rules.model.plans import Decision


def well_formed(decision: object) -> bool:
    if not isinstance(decision, Decision) or not is_dataclass(decision):
        return False
    return all(_is_a(getattr(decision, it.name), it.type) for it in fields(decision))


def _is_a(value: object, kind: Any) -> bool:
    if type(value) is kind:
        return True
    if kind is Action:
        return isinstance(value, Action) and well_formed(value)
    origin = get_origin(kind)
    parts = get_args(kind)
    if origin is Literal:
        return type(value) is str and value in parts
    if origin is tuple:
        if type(value) is not tuple or (... not in parts and len(value) != len(parts)):
            return False
        return all(type(each) is parts[0] for each in value)
    return any(_is_a(value, part) for part in parts)
