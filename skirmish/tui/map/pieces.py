"""A piece as the cells of its square: a unit's name, state, kind and health, or a sign."""

from functools import lru_cache
from math import ceil

from rich.cells import cell_len, set_cell_size, split_graphemes
from rich.style import Style

from skirmish.tui.map.inks import Inks
from skirmish.tui.map.picture import Piece
from skirmish.tui.map.sizes import LARGEST, SMALL, SquareSize

Cell = tuple[str, Style]
"""One column of the screen."""
_LEAST_OF_A_NAME = 4
"""A name that is cut shorter than this may spell some other word."""


def cells_of(text: str, style: Style) -> list[Cell]:
    """A cell for each column. A wide character is followed by an empty cell."""
    cells: list[Cell] = []
    graphemes, _ = split_graphemes(text)
    for start, end, columns in graphemes:
        if columns:
            cells += [(text[start:end], style), *[("", style)] * (columns - 1)]
    return cells


@lru_cache(maxsize=256)
def piece_cells(
    piece: Piece, inks: Inks, size: SquareSize, under: Style, at_cursor: bool, shaded: bool = False
) -> list[list[Cell]]:
    """The cells of each line of its square. `under` is the style of the ground there.

    A unit is `shaded` to part it from the one beside it.
    """
    side, *_ = piece.role.split("-")
    own = inks.mark(piece.role, under) if piece.faint else inks.sign(piece.role, under)
    if shaded and inks.look.tinted:
        own = inks.look.style(f"{side}-shaded")
    top = own
    if at_cursor:
        top = inks.look.style("flash" if piece.health is None else f"{side}-pointed")
    if size == SMALL:
        line = cells_of(set_cell_size(piece.text, size.columns), top)
        return [_with_bar(line, piece, inks)]
    sign, word = piece.kind
    lines = [_top_line(piece, inks, size, top)]
    if size == LARGEST:
        # A sign has no kind, and its two lines stay together.
        place = 0 if piece.health is None else 1
        lines.insert(place, cells_of(set_cell_size(word, size.columns), own))
        sign = ""
    foot = set_cell_size(piece.foot, size.columns - len(sign)) + sign
    if piece.health is not None and inks.look.tinted:
        own = inks.look.style(f"{side}-unit" if shaded else f"{side}-health")
    return [*lines, _with_bar(cells_of(foot, own), piece, inks)]


def _top_line(piece: Piece, inks: Inks, size: SquareSize, style: Style) -> list[Cell]:
    name = piece.name or piece.text
    if not piece.badge:
        return cells_of(set_cell_size(name, size.columns), style)
    room = size.columns - 1
    if room < _LEAST_OF_A_NAME and cell_len(name) > room:
        name = piece.text
    return [*cells_of(set_cell_size(name, room), style), (piece.badge, inks.look.style("badge"))]


def _with_bar(line: list[Cell], piece: Piece, inks: Inks) -> list[Cell]:
    """Darken as much of a line as the unit has lost of its health."""
    if piece.health is None or not inks.look.tinted:
        return line
    left = max(1, ceil(piece.health * len(line)))
    lost = inks.look.style("lost")
    return line[:left] + [(character, lost) for character, _ in line[left:]]
