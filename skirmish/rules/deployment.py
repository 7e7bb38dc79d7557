"""Putting two squads on a map."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, groupby, islice
from math import inf
from typing import NamedTuple

from skirmish.board.paths import rings
from skirmish.board.squares import Compass, Square
from skirmish.rules.check.noticing import facing_onward
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, SIDES, Placement, Sheet, Side
from skirmish.rules.ruleset import RULESETS

_LATE_IDS = 1000


class NoRoom(ValueError):
    """A squad has more units than there are free squares within walking reach of its start."""


class Part(NamedTuple):
    """A sheet, and how a scenario wants it to begin."""

    sheet: Sheet
    at: Square | None = None
    wounds: int = 0
    down: bool = False
    rounds: int | None = None
    late: bool = False
    unaware: bool = False
    facing: Compass | None = None
    patrol: tuple[Square, ...] = ()
    """The corners of its round, which leads back to its own square."""


Squad = Sequence[Sheet | Part]


def deploy(
    field: Battlefield,
    blue: Squad,
    red: Squad,
    rules: RulesId = "d20",
    fog: bool = True,
    seed: int = 0,
    bystanders: Sequence[Part] = (),
) -> Setup:
    """The placements are in the order given: blue's, red's, and then the bystanders."""
    squads = {
        side: _with_leader(field, side, it) for side, it in zip(SIDES, (blue, red), strict=True)
    }
    parts: dict[Side, list[Part]] = {**squads, "neutral": list(bystanders)}
    placed = {part.at for squad in parts.values() for part in squad if part.at and not part.late}
    counts = {side: sum(not (it.at or it.late) for it in squads[side]) for side in SIDES}
    squares = _squares(field, counts, placed)
    first_ids = count()
    placements = []
    for number, (side, squad) in enumerate(parts.items(), 1):
        # Late arrivals are numbered apart, or a gap in the ids would tell the enemy of them.
        free = iter(squares.get(side, ()))
        late_ids = count(number * _LATE_IDS)
        for part in squad:
            at = part.at or next(
                field.board.grid.squares(field.starts[side]) if part.late else free
            )
            placement = _placed(next(late_ids if part.late else first_ids), side, part, at, rules)
            placements.append(_on_its_round(field, placement) if part.patrol else placement)
    return Setup(rules, fog, seed, field, tuple(placements))


def _placed(unit_id: int, side: Side, part: Part, at: Square, rules: RulesId) -> Placement:
    hit_points = part.sheet.hit_points or RULESETS[rules].hit_points(part.sheet)
    damage = hit_points if part.down else min(part.wounds, hit_points - 1)
    return Placement(
        unit_id,
        side,
        part.sheet,
        at,
        hit_points,
        damage,
        part.rounds,
        part.late,
        bool(part.at),
        part.unaware,
        part.facing,
        part.patrol,
    )


def _on_its_round(field: Battlefield, placement: Placement) -> Placement:
    corners = tuple(at for at, _ in groupby((placement.at, *placement.patrol)))
    if corners[-1] == placement.at:
        corners = corners[:-1]
    guard = facing_onward(field.board, placement.unit()._replace(patrol=corners))
    return replace(placement, facing=guard.facing, patrol=guard.patrol)


def _with_leader(field: Battlefield, side: Side, squad: Squad) -> list[Part]:
    """The squad with one leader if the objective needs one, and otherwise with none."""
    parts = [each if isinstance(each, Part) else Part(each) for each in squad]
    leader = None
    if field.objective == "leader" and side != field.attacker:
        leader = next((n for n, part in enumerate(parts) if part.sheet.leader), 0)
    return [
        part
        if part.sheet.leader == (n == leader)
        else part._replace(sheet=replace(part.sheet, leader=n == leader))
        for n, part in enumerate(parts)
    ]


def movable(setup: Setup, side: Side) -> list[Placement]:
    """The units that a side's player may arrange, if the map has more start squares than them."""
    units = [it for it in setup.placements if it.side == side and not (it.placed or it.late)]
    return units if len(open_starts(setup, side)) > len(units) else []


def open_starts(setup: Setup, side: Side) -> list[Square]:
    """A side's start squares, less any that others stand on, in the order that they are filled."""
    others = (it for it in setup.placements if not it.late and (it.placed or it.side != side))
    grid = setup.field.board.grid
    return list(grid.squares(setup.field.starts[side] & ~grid.mask(it.at for it in others)))


def arranged(setup: Setup, side: Side, squares: Sequence[Square] = ()) -> Setup:
    """The setup with a side's movable units on these squares, or else where they are by default."""
    chosen = dict(zip(movable(setup, side), squares or open_starts(setup, side), strict=False))
    moved = (replace(each, at=chosen.get(each, each.at)) for each in setup.placements)
    return replace(setup, placements=tuple(moved))


def _squares(
    field: Battlefield, counts: dict[Side, int], placed: set[Square]
) -> dict[Side, list[Square]]:
    grid = field.board.grid
    squares = {
        side: list(islice(grid.squares(field.starts[side] & ~grid.mask(placed)), counts[side]))
        for side in SIDES
    }
    if all(len(squares[side]) == counts[side] for side in SIDES):
        return squares
    head_starts = _enemy_head_starts(field)
    room = {
        side: sum(head_start < 0 for head_start in head_starts[side].values()) for side in SIDES
    }
    taken = placed.copy()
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
