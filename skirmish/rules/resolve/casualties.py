"""Putting units down, the morale checks of the friends who see it, and bleeding."""

from math import ceil

from skirmish.board.squares import feet
from skirmish.rules.model.fate_events import Fell, MetFate
from skirmish.rules.model.kinds import COMMAND_FEET
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.morale import check_morale, fails, panic
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import conceal, look

BLEEDS_ROUNDS = 3
"""The whole rounds that a fallen unit lasts without first aid."""
LEADERLESS = 3
"""What an officer's fall adds to the morale roll of each of his men."""


def resolve_casualties(ref: Referee, by: int) -> None:
    """Put down everyone whom an attack has finished, then check their friends' morale."""
    fallen = [unit for unit in ref.state.everyone() if unit.hp == 0 or unit.shock >= unit.max_hp]
    put_down(ref, fallen, by)


def put_down(ref: Referee, fallen: list[Unit], by: int) -> None:
    falls = [ref.emit(_fall(ref, unit, by)) for unit in fallen]
    if fallen:
        look(ref)
    for unit, fall in zip(fallen, falls, strict=True):
        with ref.told_only_to(fall.witnesses):
            for friend in ref.state.standing(unit.side):
                if _looked_to(friend, unit):
                    _lose_officer(ref, friend)
                elif friend.sees(ref.state.board, unit.at):
                    check_morale(ref, friend.id)


def _looked_to(friend: Unit, fallen: Unit) -> bool:
    if not fallen.has(Perk.COMMANDS) or friend.unaware or friend.has(Perk.COMMANDS):
        return False
    return feet(friend.at, fallen.at) <= COMMAND_FEET


def _lose_officer(ref: Referee, unit: Unit) -> None:
    if unit.fighting and fails(ref, unit, "leaderless", LEADERLESS):
        ref.ruleset.pin(ref, unit.id)
        panic(ref, unit)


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
