"""Morale checks and what follows from them: pins, flight, surrender, rallying and rout."""

from skirmish.board.squares import Square
from skirmish.rules.check import morale
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.model.conditions import DEFIANT
from skirmish.rules.model.events import Test
from skirmish.rules.model.fate_events import Panicked, Rallied, Wavered
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import SIDES, Side, Unit
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.leaving import Exit, meet_fate
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look


def check_morale(ref: Referee, unit_id: int, modifier: int = 0, rounds: int = 1) -> None:
    """`rounds` is how long a pin would last."""
    unit = ref.units[unit_id]
    if unit.fighting and fails(ref, unit, "morale", modifier):
        ref.ruleset.pin(ref, unit_id, rounds)
        if morale.badly_hurt(unit):
            panic(ref, unit)


def panic(ref: Referee, unit: Unit) -> None:
    if unit.side not in ref.state.field.to_the_last:
        ref.emit(Panicked(unit.id))


def fails(ref: Referee, unit: Unit, test: Test, modifier: int) -> bool:
    fearless = unit.has(Perk.NO_MORALE_CHECKS)
    return not (fearless or ref.check(unit.id, test, morale.TWO_D6, unit.sheet.morale, modifier))


def confront(ref: Referee, *captors: Unit) -> None:
    """Ask each enemy that these units corner to give up: after a step, or as a round ends."""
    for unit in list(ref.units.values()):
        if any(morale.corners(ref.state, ref.units[by.id], unit) for by in captors):
            gives_up = fails(ref, unit, "surrender", morale.CORNERED)
            add_condition(ref, unit, DEFIANT)
            if gives_up:
                put_out(ref, unit.id, "captured")


def put_out(ref: Referee, unit_id: int, fate: Exit) -> None:
    meet_fate(ref, ref.units[unit_id], fate)
    look(ref)


def rally(ref: Referee, unit: Unit) -> None:
    """Let a sergeant steady a unit that is about to act."""
    shaken = unit.pinned or unit.fleeing
    if shaken and any(morale.rallies(ref.state.board, each, unit) for each in ref.units.values()):
        ref.emit(Rallied(unit.id, "sergeant"))


def flight(ref: Referee, unit: Unit) -> tuple[Square, ...]:
    """Where a fleeing unit runs next. One that is at the edge leaves; a trapped one gives up."""
    bystander = unit.side not in SIDES
    way = morale.way_out(ref.state.known_to(unit), unit)
    if bystander and way is None:
        ref.emit(Rallied(unit.id, "trapped"))
    elif bystander and not way:
        put_out(ref, unit.id, "escaped")
    elif not way:
        put_out(ref, unit.id, "captured" if way is None and not is_beast(unit) else "fled")
    return way or ()


def routs(ref: Referee, side: Side) -> bool:
    """Whether a side breaks as the round ends. It has a whole round's warning first."""
    state = ref.state
    unit = morale.steadiest(state.view(side)) if morale.has_lost_most(state, side) else None
    was_warned = side in state.wavering
    if was_warned != (unit is not None):
        ref.emit(Wavered(side, wavering=not was_warned))
    if unit is None or not was_warned:
        return False
    with ref.told_only_to((side,)):
        return fails(ref, unit, "rout", morale.WAVERING)
