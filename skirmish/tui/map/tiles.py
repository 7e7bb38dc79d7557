"""How each terrain is drawn. Walls join their neighbors, and rough ground varies a little."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.board.board import Board, Legend, board_of
from skirmish.board.terrain import (
    BLUE_START,
    CLOSED_DOOR,
    OPEN_DOOR,
    RED_START,
    WALL,
    Cover,
    Terrain,
)


class Tile(NamedTuple):
    text: str
    """Two columns."""
    role: str
    large: tuple[str, ...]
    """Two or three rows for a large square, from the top down. Each has four columns."""


GROUND = Tile("· ", "open", (" ·  ", "    "))

_PAVED = GROUND._replace(role="paved")
"""An author's terrain that plays just as open ground does, such as a road."""

_WINDOW = "|"
_IN_A_WALL = WALL + _WINDOW + CLOSED_DOOR + OPEN_DOOR
_DIRECTIONS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_JOINTS = {
    "": "■", "N": "┃", "S": "┃", "NS": "┃", "E": "━", "W": "━", "EW": "━",
    "NE": "┗", "ES": "┏", "NW": "┛", "SW": "┓",
    "NES": "┣", "NEW": "┻", "NSW": "┫", "ESW": "┳", "NESW": "╋",
}  # fmt: skip
"""A wall's character, by the directions in which lines run from it."""

_VARIANTS: dict[str, list[Tile]] = {
    "T": [Tile("♣ ", "tree", ("▟█▙ ", "▜█▛ ", " █  "))],
    "=": [Tile("▄▄", "wood", ("▄▄▄▄", "████", "▀▀▀▀"))],
    "%": [Tile('""', "leaf", ('" "\'', '\'"" ')), Tile("\"'", "leaf", ('\'" "', '" \'"'))],
    ",": [Tile("∴.", "stone", ("∴ . ", " .∴ ")), Tile(".∴", "stone", (" .∴ ", "∴  ."))],
    "~": [Tile("~~", "water", ("~ ~ ", " ~ ~")), Tile("≈~", "water", ("≈~  ", "  ~≈"))],
    "*": [Tile("◇ ", "marked", (" ◇  ", "    "))],
}
_OPENINGS: dict[str, tuple[Tile, Tile]] = {
    _WINDOW: (Tile("╌╌", "glass", ("╌╌╌╌", "    ")), Tile("┆ ", "glass", (" ┆  ", " ┆  "))),
    CLOSED_DOOR: (Tile("══", "door", ("════", "    ")), Tile("║ ", "door", (" ║  ", " ║  "))),
    OPEN_DOOR: (
        Tile("╱ ", "wood", (" ╱  ", "    ", "╱   ")),
        Tile("╲ ", "wood", (" ╲  ", "    ", "  ╲ ")),
    ),
}
"""A window or a door in a wall that runs east and west, and in one that runs north and south."""
_STARTS = {
    BLUE_START: Tile("1 ", "blue-unit", (" 1  ", "    ")),
    RED_START: Tile("2 ", "red-unit", (" 2  ", "    ")),
}


@lru_cache(maxsize=8192)
def tile_at(board: Board, x: int, y: int, ascii_only: bool, show_starts: bool) -> Tile:
    glyph = board.rows[y][x]
    if glyph in _STARTS:
        return _STARTS[glyph] if show_starts else GROUND
    if glyph == WALL:
        tile = _wall(board, x, y)
    elif glyph in _OPENINGS:
        flat, upright = _OPENINGS[glyph]
        tile = (
            flat
            if _is_part_of_wall(board, x - 1, y) or _is_part_of_wall(board, x + 1, y)
            else upright
        )
    elif variants := _VARIANTS.get(glyph):
        scatter = (x * 7 + y * 13 + x * y) % 5  # Irregular, yet the same in every frame.
        tile = variants[scatter % len(variants)]
    else:
        kind = board.kinds[glyph]
        if kind.enter == "normal" and not (kind.cover or kind.opaque):
            return GROUND if glyph == "." else _PAVED
        return _custom_tile(glyph, kind, ascii_only)
    return _ascii_tile(glyph, tile.role) if ascii_only else tile


def sample(
    glyph: str, legend: Legend, ascii_only: bool, show_starts: bool = False
) -> tuple[Terrain, Tile]:
    """A terrain and its tile for a legend. It is set in a wall, so doors and windows lie flat."""
    board = board_of(("...", f"#{glyph}#", "..."), legend)
    return board.kinds[glyph], tile_at(board, 1, 1, ascii_only, show_starts)


def _ascii_tile(glyph: str, role: str) -> Tile:
    """An ASCII tile, with the glyph that the map's file uses."""
    text = glyph + (" " if glyph in "T/*" else glyph)
    return Tile(text, role, (text * 2, text * 2))


def _custom_tile(glyph: str, terrain: Terrain, ascii_only: bool) -> Tile:
    """A tile for a terrain that has none of its own, such as one that a map defines."""
    role, ascii_glyph = _custom_look(terrain)
    if ascii_only and not glyph.isascii():
        glyph = ascii_glyph
    if terrain.opaque:
        return Tile(glyph * 2, role, (glyph * 4, glyph * 4))
    if terrain.enter == "no":
        return Tile(glyph * 2, role, (f"{glyph} {glyph} ", f" {glyph} {glyph}"))
    return Tile(f"{glyph} ", role, (f" {glyph}  ", "    "))


def _custom_look(terrain: Terrain) -> tuple[str, str]:
    """A role, and a glyph for ASCII, that tell how the terrain plays."""
    if terrain.opaque:
        return "block", "&"
    if terrain.cover is Cover.HEAVY:
        return "wood", "$"
    if terrain.cover and terrain.enter == "no":
        return "wood", "0"
    if terrain.cover:
        return "leaf", ";"
    return "stone", "_"


def _wall(board: Board, x: int, y: int) -> Tile:
    lines = "".join(name for name, way in _DIRECTIONS.items() if _line_runs(board, x, y, *way))
    inside_solid_wall = not lines and _is_part_of_wall(board, x + 1, y)
    joint = " " if inside_solid_wall else _JOINTS[lines]
    east = "━" if "E" in lines else " "
    west = "━" if "W" in lines else " "
    lower = " ┃  " if "S" in lines else "    "
    return Tile(joint + east, "wall", (west + joint + east * 2, lower))


def _line_runs(board: Board, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether a line runs from a wall to its neighbor. A solid mass of wall is only outlined."""
    if not _is_part_of_wall(board, x + dx, y + dy):
        return False
    # The squares on both sides of this one and of the neighbor.
    beside = (
        (x + dy, y + dx),
        (x - dy, y - dx),
        (x + dx + dy, y + dy + dx),
        (x + dx - dy, y + dy - dx),
    )
    return any(board.grid.holds(square) and board.glyph(square) != WALL for square in beside)


def _is_part_of_wall(board: Board, x: int, y: int) -> bool:
    return board.grid.holds((x, y)) and board.rows[y][x] in _IN_A_WALL
