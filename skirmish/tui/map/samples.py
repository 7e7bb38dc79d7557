"""Small squares of the map as text, for legends."""

from skirmish.board.board import Board, board_of
from skirmish.board.terrain import MARKED, OPEN
from skirmish.tui.kit.look import Look
from skirmish.tui.kit.text import Row, Span
from skirmish.tui.map.inks import Sight, inks_for
from skirmish.tui.map.land import Land
from skirmish.tui.map.rows import OBJECTIVE, tile_cells
from skirmish.tui.map.sizes import SMALL
from skirmish.tui.map.tiles import tile_at


def terrain_sample(board: Board, glyph: str, land: Land, look: Look) -> Row:
    tints = (OBJECTIVE,) if glyph == MARKED else ()
    # It is set in a wall, so that doors and windows lie flat.
    yard = board_of(("...", f"#{glyph}#", "..."), board.legend)
    return _middle_of(yard, land, look, tints, "seen")


def ground_sample(land: Land, look: Look, *tints: tuple[str, str], sight: Sight = "seen") -> Row:
    """Open ground under some tints, each a role and a mark."""
    return _middle_of(board_of((OPEN * 3,) * 3), land, look, tints, sight)


def _middle_of(
    board: Board, land: Land, look: Look, tints: tuple[tuple[str, str], ...], sight: Sight
) -> Row:
    tile = tile_at(board, 1, 1, land._replace(indoors=0), SMALL, look, show_starts=True)
    (cells,) = tile_cells(tile, inks_for(look, land.setting, land.night), SMALL, tints, sight)
    return tuple(Span(text, style=style) for text, style in cells)
