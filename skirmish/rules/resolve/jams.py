"""Jams, which improvised rounds cause in a self-loading gun."""

from skirmish.rules.model.events import Jammed
from skirmish.rules.model.gear import JAM_PERCENT
from skirmish.rules.model.units import CarriedWeapon
from skirmish.rules.resolve.referee import Referee


def risk_jam(ref: Referee, unit_id: int, arm: CarriedWeapon) -> None:
    jams = arm.gear.jams(ref.state.clocked)
    if jams and ref.units[unit_id].standing and ref.roll(100) <= JAM_PERCENT:
        ref.emit(Jammed(unit_id, arm.slot))
