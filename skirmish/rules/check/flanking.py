"""How open a unit is to a shot: in cover, exposed or flanked. Each ruleset prices these."""

from enum import Enum

from skirmish.board.arcs import in_line_with
from skirmish.board.board import Board
from skirmish.board.cover import cover
from skirmish.board.squares import feet
from skirmish.board.terrain import Cover
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Sheet, Unit

FLANK_FEET = 20
"""A unit with no cover from a shooter this near is flanked."""


class Opening(Enum):
    NONE = ""
    EXPOSED = "exposed"
    FLANKED = "flanked"


def cover_against(board: Board, unit: Unit, target: Unit) -> Cover:
    """The cover that counts against the unit's next shot."""
    if unit.has(Perk.PLACED_SHOTS) or target.held_condition(OFF_BALANCE):
        return Cover.NONE
    if target.has(Perk.PLATED) and feet(unit.at, target.at) > FLANK_FEET:
        return Cover.HEAVY
    if target.warning and _looks_down_a_lane(target, away_from=unit):
        return Cover.NONE
    return cover(board, target.at, unit.at)


def _looks_down_a_lane(gunner: Unit, away_from: Unit) -> bool:
    warning = gunner.warning
    if warning is None or warning.of != "sweep":
        return False
    return not in_line_with(gunner.at, warning.at, away_from.at)


def cover_name(target: Sheet) -> str:
    """What the odds call the target's cover."""
    return "plate or cover" if Perk.PLATED in target.perks else "cover"


def stops_automatic_fire(shelter: Cover, unit: Unit) -> bool:
    """Whether the cover leaves the unit's automatic fire no deadlier than single shots."""
    return shelter is Cover.HEAVY and not unit.as_written


def opening(board: Board, unit: Unit, target: Unit) -> Opening:
    """The opening that the target gives the unit's next shot. Neither text has such a rule."""
    if unit.as_written or not unit.opposes(target) or cover_against(board, unit, target):
        return Opening.NONE
    if feet(unit.at, target.at) <= FLANK_FEET or target.held_condition(OFF_BALANCE):
        return Opening.FLANKED
    if unit.has(Perk.FLANKS_FROM_AFAR):
        return Opening.FLANKED
    if unit.has(Perk.PLACED_SHOTS) and (target.pinned or not cover(board, target.at, unit.at)):
        return Opening.FLANKED
    return Opening.EXPOSED
