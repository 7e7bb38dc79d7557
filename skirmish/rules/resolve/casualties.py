"""Putting units down, the morale checks of the friends who see it, and bleeding."""

from math import ceil

from skirmish.board.sight import sees
from skirmish.rules.model.fate_events import Fell, MetFate
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.morale import check_morale
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import conceal, look

BLEEDS_ROUNDS = 3
"""The whole rounds that a fallen unit lasts without first aid."""


def resolve_casualties(ref: Referee, by: int) -> None:
    """Put down everyone whom an attack has finished, then check their friends' morale."""
    fallen = [unit for unit in ref.state.everyone() if unit.hp == 0 or unit.shock >= unit.max_hp]
    falls = [ref.emit(_fall(ref, unit, by)) for unit in fallen]
    if fallen:
        look(ref)
    for unit, fall in zip(fallen, falls, strict=True):
        with ref.told_only_to(fall.witnesses):
            for friend in ref.state.standing(unit.side):
                if sees(ref.state.board, friend.at, unit.at):
                    check_morale(ref, friend.id)


def _fall(ref: Referee, unit: Unit, by: int) -> Fell:
    if unit.hp:
        return Fell(unit.id, by, "wounded")
    if unit.overkill >= unit.max_hp:
        return Fell(unit.id, by, "dead")
    length = ref.ruleset.ROUND
    return Fell(unit.id, by, "bleeding", (ceil(ref.state.time / length) + BLEEDS_ROUNDS) * length)


def bleed(ref: Referee) -> None:
    for unit in list(ref.units.values()):
        if unit.fate == "bleeding" and unit.dies_at <= ref.state.time:
            conceal(ref, unit)
            ref.emit(MetFate(unit.id, "dead"))
