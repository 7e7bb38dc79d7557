"""Carrying out the handling of gear, doors and the fallen, which is the same in both rulesets."""

from typing import assert_never

from skirmish.board.terrain import RUBBLE
from skirmish.rules.check.gear_checks import hands_after, hooked_again
from skirmish.rules.check.handling import escapes, revived_with, usable
from skirmish.rules.model.actions import (
    Aid,
    CloseDoor,
    Draw,
    Handling,
    Leave,
    OpenDoor,
    SwapHands,
    Take,
    Unhook,
    Use,
)
from skirmish.rules.model.events import Drew, Jammed, Unhooked
from skirmish.rules.model.fate_events import Aided, Took
from skirmish.rules.model.gear import JAM_PERCENT
from skirmish.rules.model.mission_events import Used
from skirmish.rules.model.units import Arm, Unit
from skirmish.rules.resolve.ground import change_terrain, move_door
from skirmish.rules.resolve.morale import put_out
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import conceal, look


def handle(ref: Referee, unit: Unit, action: Handling) -> None:
    match action:
        case Draw():
            ref.emit(_drew(unit, hands_after(unit, action)))
        case SwapHands():
            ref.emit(_drew(unit, unit.hands[::-1]))
        case Unhook(slot):
            ref.emit(Unhooked(unit.id, slot))
        case CloseDoor(at) | OpenDoor(at):
            move_door(ref, unit, at, opened=isinstance(action, OpenDoor))
            look(ref)
        case Aid(target):
            conceal(ref, patient := ref.units[target])
            ref.emit(Aided(target, unit.id, revived_with(ref.state, unit, patient)))
            look(ref)
        case Take(target, arm):
            conceal(ref, ref.units[target])
            ref.emit(Took(unit.id, target, arm))
            if not ref.units[target].arms[arm].weapon.at_hand:
                ref.emit(_drew(unit, (len(unit.arms),)))
        case Leave():
            put_out(ref, unit.id, "escaped" if escapes(ref.state, unit) else "withdrew")
        case Use(at):
            destroys = (use := usable(ref.state, unit).get(at)) and use.destroys
            ref.emit(Used(unit.id, at))
            if destroys:
                change_terrain(ref, ref.state.board.grid.bit(at), RUBBLE)
                look(ref)
        case _:
            assert_never(action)


def _drew(unit: Unit, hands: tuple[int, ...]) -> Drew:
    return Drew(unit.id, hands, hooked_again(unit, hands))


def risk_jam(ref: Referee, unit_id: int, arm: Arm) -> None:
    jams = arm.gear.jams(ref.ruleset.CLOCKED)
    if jams and ref.units[unit_id].standing and ref.roll(100) <= JAM_PERCENT:
        ref.emit(Jammed(unit_id, arm.slot))
