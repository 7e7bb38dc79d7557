"""The part that each unit plays in its squad. Every unit works out the same roles from the view."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from skirmish.ai.enemy_positions import known_enemies
from skirmish.ai.weights import Weights
from skirmish.board.squares import feet
from skirmish.rules.abilities.aid import can_help
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.model.conditions import PINNED
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS

Role = Literal["hold", "pin", "flank", "aid"]

_AID_FEET = 50
_MEDIC_FEET = 40
"""A medic is sent in place of a friend who is this much nearer."""


def role_of(view: View) -> Role:
    """One goes to the fallen. Against a known enemy, a gunner pins and the nearest others flank."""
    me = view.me
    squad = view.fighting(view.side)
    if patients_of(view, me):
        return "aid"
    enemies = known_enemies(view)
    if not enemies or len(squad) < 2:
        return "hold"

    def distance(unit: Unit) -> int:
        return min(feet(unit.at, enemy.at) for enemy in enemies)

    gunners = [unit for unit in squad if can_suppress(view, unit)]
    gunner = max(gunners, key=distance, default=None)
    if gunner == me:
        return "pin"
    others = sorted((unit for unit in squad if unit != gunner), key=distance)
    return "flank" if me in others[: len(squad) // 2] else "hold"


def can_suppress(view: View, unit: Unit) -> bool:
    steady = unit.without_condition(PINNED.name)._replace(walked=0, moved_at=None)
    return RULESETS[view.rules].refusal(view, steady, Suppress(unit.at)) is None


def patients_of(view: View, unit: Unit) -> list[Unit]:
    """The fallen friends that the unit is the best placed to help."""

    def remoteness(helper: Unit, patient: Unit) -> int:
        distance = feet(helper.at, patient.at)
        return distance - _MEDIC_FEET if helper.has(Perk.REVIVES) else distance

    patients = []
    for patient in view.units.values():
        if patient.standing or not can_help(view, unit, patient):
            continue
        nearest = min(remoteness(friend, patient) for friend in view.fighting(view.side))
        if remoteness(unit, patient) <= min(_AID_FEET, nearest):
            patients.append(patient)
    return patients


@lru_cache(maxsize=64)
def for_role(weights: Weights, role: Role) -> Weights:
    more = 1 + weights.role_bias
    match role:
        case "pin":
            return replace(weights, pin_worth=weights.pin_worth * more)
        case "flank":
            return replace(
                weights,
                firing_position_pull=weights.firing_position_pull * more,
                delay_cost=weights.delay_cost / more,
            )
        case "hold":
            return replace(weights, ambush_worth=weights.ambush_worth * more)
    return weights
