"""Kinds of soldier, and the warnings that they give, in words."""

from skirmish import wording
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.model.kinds import KindId
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit, WarnedOf

ATTACK_NAMES: dict[WarnedOf, str] = {
    "mark": "mark",
    "sweep": "lane",
    "light": "bomb",
    "charge": "charge",
}
_STATES: dict[WarnedOf, str] = {
    "mark": "has marked {target}",
    "sweep": "is about to sweep a lane",
    "light": "holds a lit bomb",
    "charge": "is about to charge",
    "shout": "is about to {cry}",
}


def kind_name(kind: KindId) -> str:
    return kind.replace("-", " ")


def cry(guard: Unit) -> str:
    return "bark" if is_beast(guard) else "shout"


def warning_state(scene: Scene, unit: Unit) -> str:
    """Empty if the unit has given no warning."""
    if unit.warning is None:
        return ""
    target = scene.units.get(unit.warning.target)
    words = {"target": target.name if target else "someone", "cry": cry(unit)}
    return _STATES[unit.warning.of].format_map(words)


def when_due(scene: Scene, unit: Unit) -> str:
    """When a unit will do as it has warned."""
    if scene.clocked:
        return f"in {wording.seconds(max(0, unit.due - scene.time))}"
    is_next_round = unit.warning is not None and unit.warning.since == scene.time
    return f"as {'the next' if is_next_round else 'this'} round ends"
