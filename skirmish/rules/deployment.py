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
    """A squad has more units than there are free squares within walking reach of its start."""


def deploy(
    field: Battlefield,
    blue: Sequence[Sheet],
    red: Sequence[Sheet],
    rules: RulesId = "d20",
    fog: bool = True,
    seed: int = 0,
) -> Setup:
    squads = {
        side: _with_leader(field, side, squad)
        for side, squad in zip(SIDES, (blue, red), strict=True)
    }
    squares = _squares(field, {side: len(squad) for side, squad in squads.items()})
    ids = count()
    placements = tuple(
        Placement(next(ids), side, sheet, at, sheet.hit_points or RULESETS[rules].hit_points(sheet))
        for side in SIDES
        for sheet, at in zip(squads[side], squares[side], strict=True)
    )
    return Setup(rules, fog, seed, field, placements)


def _with_leader(field: Battlefield, side: Side, squad: Sequence[Sheet]) -> list[Sheet]:
    """The squad with one leader if the objective needs one, and otherwise with none."""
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
    head_starts = _enemy_head_starts(field)
    room = {
        side: sum(head_start < 0 for head_start in head_starts[side].values()) for side in SIDES
    }
    taken: set[Square] = set()
    # A side with too few squares in its own half is placed first, so that it stays together.
    for side in sorted(SIDES, key=lambda side: min(0, room[side] - counts[side])):
        free = {
            at: max(0, head_start)
            for at, head_start in head_starts[side].items()
            if at not in taken
        }
        squares[side] = sorted(free, key=free.__getitem__)[: counts[side]]
        taken.update(squares[side])
        if len(free) < counts[side]:
            raise NoRoom(
                f"{side} has {counts[side]} units, but only {len(free)} free squares "
                "can be walked to from its start"
            )
    return squares


def _enemy_head_starts(field: Battlefield) -> dict[Side, dict[Square, float]]:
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
