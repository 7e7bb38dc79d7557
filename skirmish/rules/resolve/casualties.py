"""Putting units down, and the morale checks of the friends who see it."""

from skirmish.board.sight import sees
from skirmish.rules.model.dice import Dice, totals
from skirmish.rules.model.events import Fell
from skirmish.rules.model.units import Sheet
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look

_TWO_D6 = Dice((6, 6))


def resolve_casualties(ref: Referee, by: int) -> None:
    """Put down everyone whom an attack has finished, then check their friends' morale."""
    fallen = [unit for unit in ref.state.everyone() if unit.hp == 0 or unit.shock >= unit.max_hp]
    falls = [ref.emit(Fell(unit.id, by)) for unit in fallen]
    if fallen:
        look(ref)
    for unit, fall in zip(fallen, falls, strict=True):
        with ref.following_from(fall):
            for friend in ref.state.standing(unit.side):
                if sees(ref.state.board, friend.at, unit.at):
                    check_morale(ref, friend.id)


def check_morale(ref: Referee, unit_id: int, modifier: int = 0) -> None:
    unit = ref.units[unit_id]
    if unit.standing and not ref.check(unit_id, "morale", _TWO_D6, unit.sheet.morale, modifier):
        ref.ruleset.pin(ref, unit_id)


def pin_chance(sheet: Sheet, modifier: int) -> float:
    """The chance that `check_morale` pins a unit."""
    return sum(chance for face, chance in totals(_TWO_D6).items() if face + modifier > sheet.morale)
