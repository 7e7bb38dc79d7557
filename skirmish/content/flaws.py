"""Warnings about a valid map that can't be played or won. Such a map still opens."""

from collections.abc import Iterator, Sequence
from itertools import islice

from skirmish.board.board import Board, board_of
from skirmish.board.field_of_view import field_of_view
from skirmish.board.regions import ground_from, region
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR, RUBBLE
from skirmish.content import library
from skirmish.content.idle_keys import idle_map_keys, spare_leaders
from skirmish.content.maps import Map
from skirmish.content.mission_flaws import mission_flaws, opened
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import MOST_UNITS, OTHER, SIDES, Sheet, Side


def flaws(map_: Map) -> list[str]:
    """The warnings, for the map's own squads and rules. Raises BadFile for a bad loadout."""
    blue, red = (library.open_loadout(map_, side) for side in SIDES)
    try:
        found = flaws_of(map_, library.make_setup(map_, blue, red))
    except library.Crowded as error:
        found = [
            *flaws_of(map_, None, blue.sheets + red.sheets),
            error.problems[0].cause.capitalize(),
        ]
    if map_.field.objective == "leader":
        found += [*spare_leaders(blue.sheets), *spare_leaders(red.sheets)]
    return found + [flaw for _, flaw in idle_map_keys(map_)]


def flaws_of(map_: Map, setup: Setup | None, sheets: Sequence[Sheet] = ()) -> list[str]:
    """`sheets` stands in for a setup where the squads have no room."""
    field = map_.field
    sheets = [it.sheet for it in setup.placements] if setup else sheets
    weapons = [gear.weapon for sheet in sheets for gear in sheet.gear]
    blast = max((it.blast for it in weapons if it.effect not in ("stun", "smoke")), default=0)

    starts = {
        side: list(islice(field.board.grid.squares(field.starts[side]), MOST_UNITS))
        for side in SIDES
    }
    for side in SIDES:
        starts[side] += [it.part.at for it in map_.sides[side].people if it.part.at and setup]

    def found_on(board: Board) -> list[str]:
        widest = opened(board, setup, setup.mission.cues) if setup else board
        cut_off = _cut_off_starts(starts, widest, any(weapon.kind != "melee" for weapon in weapons))
        return [*cut_off, *(mission_flaws(setup, board, blast) if setup else ())]

    board = field.board
    if not (on_foot := found_on(board)):
        return []
    weak = [glyph for glyph, kind in board.kinds.items() if 0 < kind.toughness <= blast]
    lasting = found_on(_redrawn(board, weak, RUBBLE))
    return [flaw + " It takes a blast." * (flaw not in lasting) for flaw in on_foot]


def _cut_off_starts(
    starts: dict[Side, list[Square]], board: Board, shooting: bool
) -> Iterator[str]:
    """Warnings about start squares from which no enemy can be fought."""
    grounds = {side: ground_from(board, starts[side]) for side in SIDES}

    def meets(ground: Mask, side: Side) -> bool:
        enemy = grounds[OTHER[side]]
        return bool(ground & enemy) or (shooting and _overlooks(board, ground, enemy))

    if not meets(grounds["blue"], "blue"):
        yield "There is no way from blue's start to red's, nor a shot."
        return
    for side in SIDES:
        regions = {region(board, square): square for square in reversed(starts[side])}
        for ground, (x, y) in reversed(regions.items()):
            if not meets(ground, side):
                yield f"{side.title()}'s start at {x},{y} is walled in."


def _overlooks(board: Board, ground: Mask, enemy: Mask) -> bool:
    """Whether any square of `ground` sees one of `enemy`, with every door open."""
    board, stride = _redrawn(board, [CLOSED_DOOR], OPEN_DOOR), board.stride
    # A field of view is slow to work out, so only squares that sight could reach are tried.
    clear = board.grid.everywhere & ~board.opaque & ~ground
    lit = enemy
    before = 0
    while lit != before:
        before = lit
        lit = lit | (lit << 1 | lit >> 1 | lit << stride | lit >> stride) & clear
    wide = lit | lit << 1 | lit >> 1
    edges = (wide | wide << stride | wide >> stride) & ground
    return any(field_of_view(board, eye) & enemy for eye in board.grid.squares(edges))


def _redrawn(board: Board, glyphs: list[str], instead: str) -> Board:
    swap = dict.fromkeys(map(ord, glyphs), instead)
    rows = tuple(row.translate(swap) for row in board.rows)
    return board_of(rows, board.legend, board.sight_feet)
