"""Putting two squads on a map."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from skirmish.board.paths import rings
from skirmish.board.squares import Square
from skirmish.rules.battlefield import Battlefield
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.scene import RulesId
from skirmish.rules.setup import Placement, Setup
from skirmish.rules.units import SIDES, Sheet, Side


class NoRoom(ValueError):
    """A squad has more units than can walk to a place from its start squares."""


def deploy(
    field: Battlefield,
    blue: Sequence[Sheet],
    red: Sequence[Sheet],
    rules: RulesId = "d20",
    fog: bool = True,
    seed: int = 0,
) -> Setup:
    squads = {
        side: _appoint(field, side, squad) for side, squad in zip(SIDES, (blue, red), strict=True)
    }
    squares = _squares(field, {side: len(squad) for side, squad in squads.items()})
    placements = tuple(
        Placement(side, sheet, at, sheet.hit_points or RULESETS[rules].hit_points(sheet))
        for side in SIDES
        for sheet, at in zip(squads[side], squares[side], strict=True)
    )
    return Setup(rules, fog, seed, field, placements)


def _appoint(field: Battlefield, side: Side, squad: Sequence[Sheet]) -> list[Sheet]:
    """The squad with one leader if the objective hangs on it, and otherwise none."""
    leader = None
    if field.objective == "leader" and side != field.attacker:
        leader = next((n for n, sheet in enumerate(squad) if sheet.leader), 0)
    return [
        sheet if sheet.leader == (n == leader) else replace(sheet, leader=n == leader)
        for n, sheet in enumerate(squad)
    ]


def _squares(field: Battlefield, counts: dict[Side, int]) -> dict[Side, list[Square]]:
    board, grid = field.board, field.board.grid
    squares = {side: list(islice(grid.squares(field.starts[side]), counts[side])) for side in SIDES}
    for side in SIDES:
        free = board.passable & ~grid.mask(squares["blue"] + squares["red"])
        nearest = (
            at for _, ring in rings(board, field.starts[side]) for at in grid.squares(ring & free)
        )
        squares[side] += islice(nearest, counts[side] - len(squares[side]))
        if len(squares[side]) < counts[side]:
            raise NoRoom(
                f"{side} has {counts[side]} units, but only {len(squares[side])} free squares "
                "can be walked to from its start"
            )
    return squares
