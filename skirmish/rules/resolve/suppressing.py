"""Laying fire on a square, which is the same in both rulesets."""

from skirmish.board.squares import Square
from skirmish.rules.check.suppression import SUPPRESSED, barrage, under_barrage
from skirmish.rules.model.events import Fired, LaidFire
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.resolve.gear_actions import risk_jam
from skirmish.rules.resolve.ground import hear
from skirmish.rules.resolve.morale import check_morale
from skirmish.rules.resolve.referee import Referee


def suppress(ref: Referee, unit: Unit, at: Square) -> None:
    arm, enemy_side = unit.held[0], OTHER[unit.side]
    ref.emit(Fired(unit.id, arm.slot, "suppress", barrage(unit).rounds, at))
    ref.emit(LaidFire(unit.id, at))
    if unit.id not in ref.state.known[enemy_side]:
        hear(ref, enemy_side, "gunfire", unit.at)
    for enemy in under_barrage(ref.state, unit, at):
        check_morale(ref, enemy.id, SUPPRESSED)
    risk_jam(ref, unit.id, arm)
