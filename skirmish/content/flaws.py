"""Warnings about a valid map that can't be played or won. Such a map still opens."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import islice
from operator import or_

from skirmish.board.board import Board, board_of
from skirmish.board.field_of_view import field_of_view
from skirmish.board.paths import half_steps_in, rings, route
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR, RUBBLE
from skirmish.content import library
from skirmish.content.maps import Map
from skirmish.rules.deployment import NoRoom, deploy
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import MOST_UNITS, OTHER, SIDES, Placement, Side
from skirmish.rules.percentile.abilities import TICKS_A_HALF_STEP, USUAL_SPEED


def flaws(map_: Map) -> list[str]:
    """The warnings, for the map's own squads and rules. Raises BadFile for a bad loadout."""
    field = map_.field
    blue, red = (library.open_loadout(map_, side).sheets for side in SIDES)
    weapons = [gear.weapon for sheet in blue + red for gear in sheet.gear]
    setup, crowded = None, []
    try:
        setup = deploy(field, blue, red, map_.rules)
    except NoRoom as error:
        crowded = [f"{error}.".capitalize()]

    def found_on(board: Board) -> list[str]:
        cut_off = _cut_off_starts(field, board, any(weapon.kind != "melee" for weapon in weapons))
        return [*cut_off, *(_out_of_reach(setup, board) if setup else ())]

    if not (on_foot := found_on(field.board)):
        return crowded
    blast = max((it.blast for it in weapons if it.effect not in ("stun", "smoke")), default=0)
    weak = [glyph for glyph, kind in field.board.kinds.items() if 0 < kind.toughness <= blast]
    lasting = found_on(_redrawn(field.board, weak, RUBBLE))
    return [flaw + " It takes a blast." * (flaw not in lasting) for flaw in on_foot] + crowded


def _cut_off_starts(field: Battlefield, board: Board, shooting: bool) -> Iterator[str]:
    """Warnings about start squares from which no enemy can be fought."""
    starts = {
        side: list(islice(board.grid.squares(field.starts[side]), MOST_UNITS)) for side in SIDES
    }
    grounds = {side: _ground(board, starts[side]) for side in SIDES}

    def meets(ground: Mask, side: Side) -> bool:
        enemy = grounds[OTHER[side]]
        return bool(ground & enemy) or (shooting and _overlooks(board, ground, enemy))

    if not meets(grounds["blue"], "blue"):
        yield "There is no way from blue's start to red's, nor a shot."
        return
    for side in SIDES:
        regions = {_region(board, square): square for square in reversed(starts[side])}
        for region, (x, y) in reversed(regions.items()):
            if not meets(region, side):
                yield f"{side.title()}'s start at {x},{y} is walled in."


def _out_of_reach(setup: Setup, board: Board) -> Iterator[str]:
    """Why a side that needs the marked ground can't win on it."""
    field = setup.field
    for side in SIDES if field.marked else ():
        units = [unit for unit in setup.placements if unit.side == side]
        who, needed = side.title(), 1
        if field.objective == "leader" and side != field.attacker:
            who, units = f"{who}'s leader", [unit for unit in units if unit.sheet.leader]
        elif field.objective == "breakthrough" and side == field.attacker:
            needed = min(field.points, len(units))
        elif field.objective != "hold":
            continue
        ground = _ground(board, [unit.at for unit in units])
        room = (ground & field.marked).bit_count()
        arrivals = (unit for unit in units if _arrives(setup, board, unit))
        if not room:
            yield f"{who} has no way to the marked ground."
        elif room < needed:
            yield f"A breakthrough needs {needed} marked squares, and {side} can reach {room}."
        elif len(list(islice(arrivals, needed))) < needed:
            to = f"get {needed} units to" if needed > 1 else "reach"
            yield f"{who} can't {to} the marked ground in time."


def _arrives(setup: Setup, board: Board, unit: Placement) -> bool:
    """Whether a unit can reach the marked ground in time, at full speed and unhindered."""
    field, speed = setup.field, unit.sheet.speed_feet
    budget = half_steps_in(2 * speed) * field.rounds
    if setup.rules == "percentile":
        budget = field.ticks * speed // (TICKS_A_HALF_STEP * USUAL_SPEED)
    return route(board, unit.at, field.marked, budget=budget) is not None


def _overlooks(board: Board, ground: Mask, enemy: Mask) -> bool:
    """Whether any square of `ground` sees one of `enemy`, with every door open."""
    board, stride = _redrawn(board, [CLOSED_DOOR], OPEN_DOOR), board.stride
    # A field of view is slow to work out, so only squares that sight could reach are tried.
    clear, lit, before = board.grid.everywhere & ~board.opaque & ~ground, enemy, 0
    while lit != before:
        before, lit = lit, lit | (lit << 1 | lit >> 1 | lit << stride | lit >> stride) & clear
    wide = lit | lit << 1 | lit >> 1
    edges = (wide | wide << stride | wide >> stride) & ground
    return any(field_of_view(board, eye) & enemy for eye in board.grid.squares(edges))


def _ground(board: Board, squares: list[Square]) -> Mask:
    return reduce(or_, (_region(board, square) for square in squares))


def _region(board: Board, square: Square) -> Mask:
    """All the squares that can be walked to from this one."""
    known = _regions_found(board)
    if not any(board.grid.has(region, square) for region in known):
        known.append(reduce(or_, (ring for _, ring in rings(board, board.grid.bit(square)))))
    return next(region for region in known if board.grid.has(region, square))


@lru_cache(maxsize=2)
def _regions_found(board: Board) -> list[Mask]:
    """A cache of the regions found so far, since the editor checks after every stroke."""
    return []


def _redrawn(board: Board, glyphs: list[str], instead: str) -> Board:
    swap = dict.fromkeys(map(ord, glyphs), instead)
    rows = tuple(row.translate(swap) for row in board.rows)
    return board_of(rows, board.legend, board.sight_feet)
