"""The part that each unit plays in its squad. Every unit works out the same roles from the view."""

from typing import Literal

from skirmish.ai.enemy_positions import known_enemies
from skirmish.board.squares import feet
from skirmish.rules.abilities.aid import can_help
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.model.conditions import PINNED
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS

Role = Literal["hold", "flank", "aid"]

_AID_FEET = 50
_MEDIC_FEET = 40
"""A medic is sent in place of a friend who is this much nearer."""


def role_of(view: View) -> Role:
    """One goes to the fallen. Against a known enemy, the nearest half flank."""
    me = view.me
    squad = view.fighting(view.side)
    if patients_of(view, me):
        return "aid"
    enemies = known_enemies(view)
    if not enemies or len(squad) < 2:
        return "hold"

    def distance(unit: Unit) -> int:
        return min(feet(unit.at, enemy.at) for enemy in enemies)

    # The farthest unit that can suppress stays back to do so.
    gunners = [unit for unit in squad if can_suppress(view, unit)]
    gunner = max(gunners, key=distance, default=None)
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
