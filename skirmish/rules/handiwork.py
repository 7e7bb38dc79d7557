"""Carrying out the handling of gear and doors, which is the same in both rulesets."""

from skirmish.rules.actions import CloseDoor, Draw, Handling, SwapHands, Unhook
from skirmish.rules.events import DoorMoved, Drew, Jammed, Unhooked
from skirmish.rules.gear import JAM_PERCENT
from skirmish.rules.handling import hands_after
from skirmish.rules.referee import Referee
from skirmish.rules.spotting import look
from skirmish.rules.units import Arm, Unit


def handle(ref: Referee, unit: Unit, action: Handling) -> None:
    match action:
        case Draw():
            ref.emit(Drew(unit.id, hands_after(unit, action)))
        case SwapHands():
            ref.emit(Drew(unit.id, unit.hands[::-1]))
        case Unhook(slot):
            ref.emit(Unhooked(unit.id, slot))
        case CloseDoor(at):
            ref.emit(DoorMoved(at, opened=False))
            look(ref)


def risk_jam(ref: Referee, number: int, arm: Arm) -> None:
    jams = arm.gear.jams(ref.ruleset.CLOCKED)
    if jams and ref.units[number].standing and ref.roll(100) <= JAM_PERCENT:
        ref.emit(Jammed(number, arm.slot))
