"""Carrying out the handling of gear and doors, which is the same in both rulesets."""

from skirmish.rules.check.gear_checks import hands_after
from skirmish.rules.model.actions import CloseDoor, Draw, Handling, SwapHands, Unhook
from skirmish.rules.model.events import DoorMoved, Drew, Jammed, Unhooked
from skirmish.rules.model.gear import JAM_PERCENT
from skirmish.rules.model.units import Arm, Unit
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look


def handle(ref: Referee, unit: Unit, action: Handling) -> None:
    match action:
        case Draw():
            ref.emit(_drew(unit, hands_after(unit, action)))
        case SwapHands():
            ref.emit(_drew(unit, unit.hands[::-1]))
        case Unhook(slot):
            ref.emit(Unhooked(unit.id, slot))
        case CloseDoor(at):
            ref.emit(DoorMoved(at, opened=False))
            look(ref)


def _drew(unit: Unit, hands: tuple[int, ...]) -> Drew:
    stowed = (arm for arm in unit.arms if arm.slot not in hands)
    return Drew(unit.id, hands, tuple(arm.slot for arm in stowed if arm.gear.hooks))


def risk_jam(ref: Referee, unit_id: int, arm: Arm) -> None:
    jams = arm.gear.jams(ref.ruleset.CLOCKED)
    if jams and ref.units[unit_id].standing and ref.roll(100) <= JAM_PERCENT:
        ref.emit(Jammed(unit_id, arm.slot))
