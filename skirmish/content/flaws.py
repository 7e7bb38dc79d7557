"""Warnings about a valid map that can't be played or won. Such a map still opens."""

from collections.abc import Iterator, Sequence
from itertools import islice

from skirmish.board.board import Board, board_of
from skirmish.board.field_of_view import field_of_view
from skirmish.board.regions import ground_from, region
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR, RUBBLE
from skirmish.content import library
from skirmish.content.guard_flaws import guard_flaws
from skirmish.content.idle_keys import idle_map_keys, spare_leaders
from skirmish.content.maps import Map
from skirmish.content.mission_flaws import mission_flaws, opened
from skirmish.rules.abilities.warned.bomb import BOMB, LightBomb
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import MOST_UNITS, OTHER, SIDES, Sheet, Side


def flaws(map_: Map) -> list[str]:
    """The warnings, for the map's own squads and rules. Raises BadFile for a bad loadout."""
    blue, red = (library.open_loadout(map_, side) for side in SIDES)
    try:
        setup = library.make_setup(map_, blue, red)
        found = [*flaws_of(map_, setup), *guard_flaws(setup)]
    except library.Crowded as error:
        found = [
            *flaws_of(map_, None, blue.sheets + red.sheets),
            error.problems[0].cause.capitalize(),
        ]
    if map_.field.objective == "leader":
        found += [*spare_leaders(blue.sheets), *spare_leaders(red.sheets)]
    return found + [flaw for _, flaw in idle_map_keys(map_)]


def flaws_of(map_: Map, setup: Setup | None, sheets: Sequence[Sheet] = ()) -> list[str]:
    """If the squads have no room to deploy, there is no setup, and `sheets` gives their units."""
    field = map_.field
    if setup:
        sheets = [placement.sheet for placement in setup.placements]
    weapons = [gear.weapon for sheet in sheets for gear in sheet.gear]
    weapons += [BOMB for sheet in sheets if LightBomb.kind in sheet.abilities]
    blast = max((it.blast for it in weapons if it.effect not in ("stun", "smoke")), default=0)
    shooting = any(weapon.kind != "melee" for weapon in weapons)
    starts = {}
    for side in SIDES:
        starts[side] = list(islice(field.board.grid.squares(field.starts[side]), MOST_UNITS))
        if setup:
            starts[side] += [it.part.at for it in map_.sides[side].people if it.part.at]

    def found_on(board: Board) -> list[str]:
        if not setup:
            return list(_cut_off_starts(starts, board, shooting))
        widest = opened(board, setup, setup.mission.cues)
        return [*_cut_off_starts(starts, widest, shooting), *mission_flaws(setup, board, blast)]

    board = field.board
    found = found_on(board)
    if not found:
        return []
    weak = [glyph for glyph, kind in board.kinds.items() if 0 < kind.toughness <= blast]
    after_blasts = found_on(_redrawn(board, weak, RUBBLE))
    return [
        flaw if flaw in after_blasts else f"{flaw} An explosion could change that."
        for flaw in found
    ]


def _cut_off_starts(
    starts: dict[Side, list[Square]], board: Board, shooting: bool
) -> Iterator[str]:
    """Warnings about start squares from which no enemy can be fought."""
    grounds = {side: ground_from(board, starts[side]) for side in SIDES}

    def meets(ground: Mask, side: Side) -> bool:
        enemy = grounds[OTHER[side]]
        return bool(ground & enemy) or (shooting and _overlooks(board, ground, enemy))

    if not meets(grounds["blue"], "blue"):
        yield "There is no way from blue's start to red's, and no line of fire."
        return
    for side in SIDES:
        # Going backward leaves each region with the first of its start squares.
        regions = {region(board, square): square for square in reversed(starts[side])}
        for ground, (x, y) in reversed(regions.items()):
            if not meets(ground, side):
                yield f"{side.title()}'s start at {x},{y} is walled in."


def _overlooks(board: Board, ground: Mask, enemy: Mask) -> bool:
    """Whether any square of `ground` sees one of `enemy`, with every door open."""
    board = _redrawn(board, [CLOSED_DOOR], OPEN_DOOR)
    stride = board.stride
    # A field of view is slow to work out, so only squares that sight could reach are tried.
    # `lit` spreads from the enemy through clear squares. A shift moves a mask by one square.
    clear = board.grid.everywhere & ~board.opaque & ~ground
    lit = enemy
    before = 0
    while lit != before:
        before = lit
        lit = lit | (lit << 1 | lit >> 1 | lit << stride | lit >> stride) & clear
    # The squares of `ground` that touch it, even at a corner.
    wide = lit | lit << 1 | lit >> 1
    edges = (wide | wide << stride | wide >> stride) & ground
    return any(field_of_view(board, eye) & enemy for eye in board.grid.squares(edges))


def _redrawn(board: Board, glyphs: list[str], instead: str) -> Board:
    swap = str.maketrans(dict.fromkeys(glyphs, instead))
    rows = tuple(row.translate(swap) for row in board.rows)
    return board_of(rows, board.legend, board.sight_feet)
