"""How each terrain is drawn. Walls join their neighbors, and rough ground has a grain."""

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
    """An upper and a lower row, and perhaps one between. Each has four columns."""


GROUND = Tile("· ", "open", (" ·  ", "    "))

_PAVED = GROUND._replace(role="paved")
"""An author's terrain that plays just as open ground does, such as a road."""

_WINDOW = "|"
_IN_A_WALL = WALL + _WINDOW + CLOSED_DOOR + OPEN_DOOR
_JOINTS = "■┃━┗┃┃┏┣━┛━┻┓┫┳╋"
"""By the sum of north 1, east 2, south 4 and west 8."""

_GRAINS: dict[str, list[Tile]] = {
    "T": [Tile("♣ ", "tree", ("▟█▙ ", "▜█▛ ", " █  "))],
    "=": [Tile("▄▄", "wood", ("▄▄▄▄", "████", "▀▀▀▀"))],
    "%": [Tile('""', "leaf", ('" "\'', '\'"" ')), Tile("\"'", "leaf", ('\'" "', '" \'"'))],
    ",": [Tile("∴.", "stone", ("∴ . ", " .∴ ")), Tile(".∴", "stone", (" .∴ ", "∴  ."))],
    "~": [Tile("~~", "water", ("~ ~ ", " ~ ~")), Tile("≈~", "water", ("≈~  ", "  ~≈"))],
    "*": [Tile("◇ ", "marked", (" ◇  ", "    "))],
}
_ALONG: dict[str, tuple[Tile, Tile]] = {
    _WINDOW: (Tile("╌╌", "glass", ("╌╌╌╌", "    ")), Tile("┆ ", "glass", (" ┆  ", " ┆  "))),
    CLOSED_DOOR: (Tile("══", "door", ("════", "    ")), Tile("║ ", "door", (" ║  ", " ║  "))),
    OPEN_DOOR: (
        Tile("╱ ", "wood", (" ╱  ", "    ", "╱   ")),
        Tile("╲ ", "wood", (" ╲  ", "    ", "  ╲ ")),
    ),
}
"""In a wall that runs east and west, and in one that runs north and south."""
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
    elif glyph in _ALONG:
        flat, upright = _ALONG[glyph]
        tile = flat if _joins(board, x - 1, y) or _joins(board, x + 1, y) else upright
    elif grains := _GRAINS.get(glyph):
        scatter = (x * 7 + y * 13 + x * y) % 5  # Irregular, yet the same in every frame.
        tile = grains[scatter % len(grains)]
    else:
        kind = board.kinds[glyph]
        if kind.enter == "normal" and not (kind.cover or kind.opaque):
            return GROUND if glyph == "." else _PAVED
        return _own(glyph, kind, ascii_only)
    return _plain(glyph, tile.role) if ascii_only else tile


def sample(
    glyph: str, legend: Legend, ascii_only: bool, show_starts: bool = False
) -> tuple[Terrain, Tile]:
    """A terrain and its tile for a legend. It is set in a wall, so doors and windows lie flat."""
    board = board_of(("...", f"#{glyph}#", "..."), legend)
    return board.kinds[glyph], tile_at(board, 1, 1, ascii_only, show_starts)


def _plain(glyph: str, role: str) -> Tile:
    """An ASCII tile, with the glyph that the map's file uses."""
    text = glyph + (" " if glyph in "T/*" else glyph)
    return Tile(text, role, (text * 2, text * 2))


def _own(glyph: str, terrain: Terrain, ascii_only: bool) -> Tile:
    if terrain.opaque:
        role = "block"
        plain = "&"
    elif terrain.cover is Cover.HEAVY:
        role = "wood"
        plain = "$"
    elif terrain.cover:
        role, plain = ("wood", "0") if terrain.enter == "no" else ("leaf", ";")
    else:
        role = "stone"
        plain = "_"
    glyph = plain if ascii_only and not glyph.isascii() else glyph
    if terrain.opaque:
        return Tile(glyph * 2, role, (glyph * 4, glyph * 4))
    if terrain.enter == "no":
        return Tile(glyph * 2, role, (f"{glyph} {glyph} ", f" {glyph} {glyph}"))
    return Tile(f"{glyph} ", role, (f" {glyph}  ", "    "))


def _wall(board: Board, x: int, y: int) -> Tile:
    north, east, south, west = (
        _edge(board, x, y, *way) for way in ((0, -1), (1, 0), (0, 1), (-1, 0))
    )
    ways = north + 2 * east + 4 * south + 8 * west
    buried = not ways and _joins(board, x + 1, y)
    joint = " " if buried else _JOINTS[ways]
    across = "━" if east else " "
    upper = ("━" if west else " ") + joint + across * 2
    return Tile(joint + across, "wall", (upper, " ┃  " if south else "    "))


def _edge(board: Board, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether a line runs to a neighbor. A mass of wall is only outlined."""
    flanks = [
        (x + step * dx + side * dy, y + step * dy + side * dx)
        for step in (0, 1)
        for side in (1, -1)
    ]
    buried = all(not board.grid.holds(at) or board.glyph(at) == WALL for at in flanks)
    return _joins(board, x + dx, y + dy) and not buried


def _joins(board: Board, x: int, y: int) -> bool:
    return board.grid.holds((x, y)) and board.rows[y][x] in _IN_A_WALL
