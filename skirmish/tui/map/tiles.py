"""Which drawing each square gets. Walls, windows and doors are shaped by their neighbors."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.board.board import Board
from skirmish.board.terrain import (
    BLUE_START,
    CLOSED_DOOR,
    MARKED,
    OPEN,
    OPEN_DOOR,
    RED_START,
    WALL,
    WINDOW,
    Cover,
    Terrain,
)
from skirmish.tui.kit.look import Look
from skirmish.tui.map.art import BY_NAME, PLAIN, WALKED_THROUGH, Art, single, woven
from skirmish.tui.map.land import IN_A_WALL, Land
from skirmish.tui.map.sizes import LARGE, LARGEST, SMALL, SquareSize


class Tile(NamedTuple):
    """One square's terrain, at one size."""

    rows: tuple[str, ...]
    inks: tuple[str, ...]
    """The material of each row."""
    fill: str
    bare: bool = False
    """Whether it is flat ground, with nothing on it that a mark could hide."""


_DIRECTIONS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_JOINTS = {
    "": "■", "N": "┃", "S": "┃", "NS": "┃", "E": "━", "W": "━", "EW": "━",
    "NE": "┗", "ES": "┏", "NW": "┛", "SW": "┓",
    "NES": "┣", "NEW": "┻", "NSW": "┫", "ESW": "┳", "NESW": "╋",
}  # fmt: skip
"""A wall's character, by the directions in which lines run from it."""
_OPENINGS = {WINDOW: ("╌", "┆", "glass"), CLOSED_DOOR: ("═", "║", "door")}
"""Each one's character in a wall that runs east and west, in one that doesn't, and its material."""
_STARTS = {BLUE_START: "blue-fill", RED_START: "red-fill"}
_SMALL_HEM = "▂"
_SPECKS = 5
"""One bare square in this many has a speck on it, in a map with a setting."""


@lru_cache(maxsize=8192)
def tile_at(
    board: Board,
    x: int,
    y: int,
    land: Land,
    size: SquareSize,
    look: Look,
    show_starts: bool = False,
) -> Tile:
    glyph = board.rows[y][x]
    terrain = board.kinds[glyph]
    ground = "floor" if board.grid.has(land.indoors, (x, y)) else "ground"
    if show_starts and glyph in _STARTS:
        return _sized(single(glyph, "on-fill", _STARTS[glyph]), size, ground)
    if glyph in (OPEN, MARKED, *_STARTS):
        return _bare(x, y, size, ground, specks=bool(land.setting and look.tinted))
    if glyph in IN_A_WALL:
        tile = _part_of_wall(board, x, y, land, size, look)
    elif art := _art(glyph, terrain, land):
        tile = _sized(art, size, ground, hemmed=_ends_to_the_south(board, x, y))
    elif terrain.enter == "normal" and not (terrain.cover or terrain.opaque):
        return _bare(x, y, size, "paving", specks=False)
    else:
        return _sized(_own_art(glyph, terrain, look.ascii_only), size, ground)
    if look.ascii_only:
        return _in_ascii(tile, glyph if glyph.isascii() else _own_look(terrain)[1], size)
    return tile


def _art(glyph: str, terrain: Terrain, land: Land) -> Art | None:
    # A map's own rocks may be a crag, which the drawing of rocks would belie.
    is_true_to_it = (terrain.name in WALKED_THROUGH) == (terrain.enter != "no")
    if land.setting and terrain.name in BY_NAME and is_true_to_it:
        return BY_NAME[terrain.name]
    return PLAIN.get(glyph)


def _sized(art: Art, size: SquareSize, ground: str, hemmed: bool = False) -> Tile:
    rows = {SMALL: (art.small,), LARGE: art.large, LARGEST: art.largest}[size]
    if hemmed and art.hem:
        hem = _SMALL_HEM if size == SMALL else art.hem
        rows = (*rows[:-1], (hem * size.columns)[: size.columns])
    inks = [art.ink] * size.rows
    if art.foot and size != SMALL:
        inks[-1] = art.foot
    return Tile(rows, tuple(inks), art.fill or ground)


def _bare(x: int, y: int, size: SquareSize, fill: str, specks: bool) -> Tile:
    rows = [" " * size.columns] * size.rows
    scatter = x * 7 + y * 13 + x * y  # Irregular, yet the same in every frame.
    if specks and fill == "ground" and size != SMALL and scatter % _SPECKS == 0:
        rows[-1] = ".".rjust(1 + scatter % size.columns).ljust(size.columns)
    return Tile(tuple(rows), ("grit",) * size.rows, fill, bare=True)


def _in_ascii(tile: Tile, glyph: str, size: SquareSize) -> Tile:
    """The tile's colors, with the glyph that the map's file uses."""
    text = glyph + (" " if glyph in "T/" else glyph)
    return tile._replace(rows=(text * size.rows,) * size.rows)


def _own_art(glyph: str, terrain: Terrain, ascii_only: bool) -> Art:
    """For terrain that has no drawing, such as one that a map defines."""
    ink, ascii_glyph = _own_look(terrain)
    if ascii_only and not glyph.isascii():
        glyph = ascii_glyph
    if terrain.opaque:
        return woven(glyph, ink, "face")
    if terrain.enter == "no":
        return woven(f"{glyph} ", ink)._replace(small=glyph * 2)
    return single(glyph, ink, "leaf-fill" if terrain.cover else "")


def _own_look(terrain: Terrain) -> tuple[str, str]:
    """A material, and a glyph for ASCII, that tell how the terrain plays."""
    if terrain.opaque:
        return "block", "&"
    if terrain.cover is Cover.HEAVY:
        return "cover", "$"
    if terrain.cover and terrain.enter == "no":
        return "wood", "0"
    if terrain.cover:
        return "scrub", ";"
    return "rock", "_"


def _part_of_wall(board: Board, x: int, y: int, land: Land, size: SquareSize, look: Look) -> Tile:
    glyph = board.rows[y][x]
    flat = _is_in_a_wall(board, x - 1, y) or _is_in_a_wall(board, x + 1, y)
    if glyph == OPEN_DOOR:
        return _sized(single("╱" if flat else "╲", "wood"), size, "floor")
    if glyph in _OPENINGS:
        across, upright, ink = _OPENINGS[glyph]
        if flat:
            return _lines(size, ink, across, west=across, east=across)
        return _lines(size, ink, upright, north=upright, south=upright)
    if land.setting and look.tinted and not look.ascii_only:
        # It is seen from a little to the south, so that its foot is in shadow.
        art = BY_NAME[board.kinds[WALL].name]
        return _sized(art, size, "", hemmed=not _is_in_a_wall(board, x, y + 1))
    return _wall_as_lines(board, x, y, size)


def _wall_as_lines(board: Board, x: int, y: int, size: SquareSize) -> Tile:
    ways = "".join(name for name, way in _DIRECTIONS.items() if _line_runs(board, x, y, *way))
    inside_solid_wall = not ways and _is_in_a_wall(board, x + 1, y)
    north, east, south, west = (_JOINTS[way] if way in ways else " " for way in _DIRECTIONS)
    joint = " " if inside_solid_wall else _JOINTS[ways]
    return _lines(size, "stone", joint, north, east, south, west)


def _lines(
    size: SquareSize,
    ink: str,
    middle: str,
    north: str = " ",
    east: str = " ",
    south: str = " ",
    west: str = " ",
) -> Tile:
    """A character in the middle of a square, and others that run from it to each edge."""
    left, above = size.middle((0, 0))
    right = size.columns - left - 1
    below = size.rows - above - 1
    rows = [" " * left + north + " " * right] * above
    rows.append(west * left + middle + east * right)
    rows += [" " * left + south + " " * right] * below
    return Tile(tuple(rows), (ink,) * size.rows, "face")


def _line_runs(board: Board, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether a line runs from a wall to its neighbor. A solid mass of wall is only outlined."""
    if not _is_in_a_wall(board, x + dx, y + dy):
        return False
    # The squares on both sides of this one and of the neighbor.
    beside = (
        (x + dy, y + dx),
        (x - dy, y - dx),
        (x + dx + dy, y + dy + dx),
        (x + dx - dy, y + dy - dx),
    )
    return any(board.grid.holds(square) and board.glyph(square) != WALL for square in beside)


def _ends_to_the_south(board: Board, x: int, y: int) -> bool:
    return y + 1 == board.grid.height or board.rows[y + 1][x] != board.rows[y][x]


def _is_in_a_wall(board: Board, x: int, y: int) -> bool:
    return board.grid.holds((x, y)) and board.rows[y][x] in IN_A_WALL
