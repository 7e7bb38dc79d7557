"""A piece as the cells of its square: a unit's name, state, kind and health, or a sign."""

from functools import lru_cache
from math import ceil

from rich.cells import set_cell_size, split_graphemes
from rich.style import Style

from skirmish.tui.map.inks import Inks
from skirmish.tui.map.picture import Piece
from skirmish.tui.map.sizes import LARGEST, SMALL, SquareSize

Cell = tuple[str, Style]
"""One column of the screen."""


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
    piece: Piece, inks: Inks, size: SquareSize, under: Style, at_cursor: bool
) -> list[list[Cell]]:
    """The cells of each line of its square. `under` is the style of the ground there."""
    side, *_ = piece.role.split("-")
    own = inks.mark(piece.role, under) if piece.faint else inks.sign(piece.role, under)
    top = own
    if at_cursor:
        top = inks.look.style("flash" if piece.health is None else f"{side}-pointed")
    if size == SMALL:
        line = cells_of(set_cell_size(piece.text, size.columns), top)
        return [line if at_cursor else _with_bar(line, piece, inks)]
    sign, word = piece.kind
    lines = [_top_line(piece, inks, size, top)]
    if size == LARGEST:
        # A sign has no kind, and its two lines stay together.
        place = 0 if piece.health is None else 1
        lines.insert(place, cells_of(set_cell_size(word, size.columns), own))
        sign = ""
    foot = set_cell_size(piece.foot, size.columns - len(sign)) + sign
    if piece.health is not None and inks.look.tinted:
        own = inks.look.style(f"{side}-health")
    return [*lines, _with_bar(cells_of(foot, own), piece, inks)]


def _top_line(piece: Piece, inks: Inks, size: SquareSize, style: Style) -> list[Cell]:
    """A unit's last column is kept for its badge, which also parts it from the unit beside it."""
    name = piece.name or piece.text
    if piece.health is None and not piece.badge:
        return cells_of(set_cell_size(name, size.columns), style)
    cells = cells_of(set_cell_size(name, size.columns - 1), style)
    if piece.badge:
        return [*cells, (piece.badge, inks.look.style("badge"))]
    return [*cells, (" ", style)]


def _with_bar(line: list[Cell], piece: Piece, inks: Inks) -> list[Cell]:
    """Darken as much of a line as the unit has lost of its health."""
    if piece.health is None or not inks.look.tinted:
        return line
    left = max(1, ceil(piece.health * len(line)))
    lost = inks.look.style("lost")
    return line[:left] + [(character, lost) for character, _ in line[left:]]
