"""Fire that is laid on a square: who may lay it, what it costs and whom it reaches."""

from typing import NamedTuple

from skirmish.board.board import Board
from skirmish.board.sight import exposed
from skirmish.board.squares import Mask, Square, feet
from skirmish.rules.check.gear_checks import unusable
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import RangeCheck
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import OTHER, Unit

SUPPRESSED = 4
"""What it adds to the morale roll of each enemy that it reaches."""
SUPPRESSED_ROUNDS = 2
"""How long its pins last."""


class Barrage(NamedTuple):
    rounds: int
    feet: int


def barrage(unit: Unit) -> Barrage:
    return Barrage(5, 15) if "gunner" in unit.sheet.traits else Barrage(10, 10)


def suppress_refusal(
    scene: Scene, unit: Unit, at: Square, automatic: bool, out_of_range: RangeCheck
) -> Refusal | None:
    """`automatic` is the ruleset's word on the gun in the main hand."""
    arm = unit.main
    if not (arm and arm.weapon.is_gun and (automatic or "gunner" in unit.sheet.traits)):
        return Refusal.NOT_AUTOMATIC
    if refused := unusable(unit, arm, barrage(unit).rounds):
        return refused
    if not scene.board.grid.holds(at):
        return Refusal.OFF_MAP
    if not exposed(scene.board, unit.at, at):  # Smoke and night stop no bullets.
        return Refusal.NO_SIGHT
    return out_of_range(arm.gear, feet(unit.at, at))


def reaches(board: Board, unit: Unit, at: Square, square: Square) -> bool:
    return feet(at, square) <= barrage(unit).feet and exposed(board, at, square)


def beaten_zone(board: Board, unit: Unit, at: Square) -> Mask:
    near = board.grid.squares(board.grid.within(at, barrage(unit).feet))
    return board.grid.mask(square for square in near if reaches(board, unit, at, square))


def under_barrage(scene: Scene, unit: Unit, at: Square) -> list[Unit]:
    enemies = scene.fighting(OTHER[unit.side])
    return [enemy for enemy in enemies if reaches(scene.board, unit, at, enemy.at)]


def square_to_suppress(board: Board, unit: Unit, hidden: Square) -> Square | None:
    """The square in the unit's line of fire that is nearest to another, and reaches it."""
    zone = board.grid.squares(beaten_zone(board, unit, hidden))
    in_line = [at for at in zone if exposed(board, unit.at, at)]
    return min(in_line, key=lambda at: (feet(at, hidden), feet(at, unit.at)), default=None)
