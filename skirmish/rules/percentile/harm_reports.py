"""The harm to a soldier that always stops the clock."""

from collections.abc import Sequence

from skirmish.rules.check.morale import badly_hurt
from skirmish.rules.model.events import Event, Wounded
from skirmish.rules.model.fate_events import Fell, MetFate, Panicked
from skirmish.rules.model.plans import StopReason
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit

DANGEROUS_SHOCK = 0.75
"""The share of the shock that would drop a unit, from which it is near to dropping."""


def casualties(scene: Scene, events: Sequence[Event]) -> list[StopReason]:
    """The worst that befell each unit in one tick's events. `scene` is as they left it."""
    reasons = []
    for event in events:
        match event:
            case Fell(unit_id):
                reasons.append(StopReason("down", unit_id))
            case MetFate(unit_id, "captured"):
                reasons.append(StopReason("captured", unit_id))
            case Panicked(unit_id) if scene.units[unit_id].standing:
                reasons.append(StopReason("fleeing", unit_id))
            case Wounded(unit_id) if (unit := scene.units[unit_id]).fighting:
                before = _before_wounds(unit, events)
                if badly_hurt(unit) and not badly_hurt(before):
                    reasons.append(StopReason("hurt", unit_id))
                elif _near_to_dropping(unit) and not _near_to_dropping(before):
                    reasons.append(StopReason("shocked", unit_id))
    return reasons


def _before_wounds(unit: Unit, events: Sequence[Event]) -> Unit:
    for event in events:
        if isinstance(event, Wounded) and event.unit == unit.id:
            unit = unit._replace(hp=unit.hp + event.damage, shock=unit.shock - event.shock)
    return unit


def _near_to_dropping(unit: Unit) -> bool:
    return unit.shock >= DANGEROUS_SHOCK * unit.max_hp
