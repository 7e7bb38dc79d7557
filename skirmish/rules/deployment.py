"""Putting two squads on a map."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice
from math import inf

from skirmish.board.paths import rings
from skirmish.board.squares import Square
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, SIDES, Placement, Sheet, Side
from skirmish.rules.rulesets import RULESETS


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
    ids = count()
    placements = tuple(
        Placement(next(ids), side, sheet, at, sheet.hit_points or RULESETS[rules].hit_points(sheet))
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
    grid = field.board.grid
    squares = {side: list(islice(grid.squares(field.starts[side]), counts[side])) for side in SIDES}
    if all(len(squares[side]) == counts[side] for side in SIDES):
        return squares
    leads = _leads(field)
    room = {side: sum(lead < 0 for lead in leads[side].values()) for side in SIDES}
    taken: set[Square] = set()
    # A side that outgrows its own ground goes first, so that it pushes the enemy back whole.
    for side in sorted(SIDES, key=lambda side: min(0, room[side] - counts[side])):
        free = {at: max(0, lead) for at, lead in leads[side].items() if at not in taken}
        squares[side] = sorted(free, key=free.__getitem__)[: counts[side]]
        taken.update(squares[side])
        if len(free) < counts[side]:
            raise NoRoom(
                f"{side} has {counts[side]} units, but only {len(free)} free squares "
                "can be walked to from its start"
            )
    return squares


def _leads(field: Battlefield) -> dict[Side, dict[Square, float]]:
    """The squares that each side can walk to, nearest first, and how much nearer the enemy is."""
    board = field.board
    walks = {
        side: {
            at: cost
            for cost, ring in rings(board, field.starts[side])
            for at in board.grid.squares(ring & board.passable)
        }
        for side in SIDES
    }
    return {
        side: {at: cost - walks[OTHER[side]].get(at, inf) for at, cost in walks[side].items()}
        for side in SIDES
    }
