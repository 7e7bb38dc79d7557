"""Laying fire on a square, which is the same in both rulesets."""

from skirmish.board.sight import exposed, line
from skirmish.board.squares import Square
from skirmish.rules.check.suppression import SUPPRESSED, SUPPRESSED_ROUNDS, barrage, under_barrage
from skirmish.rules.model.events import Fired
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.resolve.ground import hear
from skirmish.rules.resolve.handling import risk_jam
from skirmish.rules.resolve.morale import check_morale
from skirmish.rules.resolve.referee import Referee


def suppress(ref: Referee, unit: Unit, at: Square) -> None:
    arm, enemy_side = unit.held[0], OTHER[unit.side]
    ref.emit(Fired(unit.id, arm.slot, "suppress", barrage(unit).rounds, at))
    if unit.id not in ref.state.known[enemy_side]:
        hear(ref, enemy_side, "gunfire", unit.at)
    # The fire stops at a door that was shut unseen.
    stopped = (each for each in line(unit.at, at) if ref.state.board.terrain(each).opaque)
    reached = at if exposed(ref.state.board, unit.at, at) else next(stopped, at)
    for enemy in under_barrage(ref.state, unit, reached):
        check_morale(ref, enemy.id, SUPPRESSED, SUPPRESSED_ROUNDS)
    risk_jam(ref, unit.id, arm)
