"""One row of a picture as styled text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from skirmish.board.board import Board
from skirmish.board.terrain import MARKED
from skirmish.rules.model.units import SIDES
from skirmish.tui.kit.colors import ROLES
from skirmish.tui.kit.look import Look
from skirmish.tui.map.captions import LABEL, Placed
from skirmish.tui.map.picture import Picture, Piece, Tint
from skirmish.tui.map.tiles import GROUND, Tile, sample, tile_at

_POINTED = {f"{side}-{how}": f"{side}-pointed" for side in SIDES for how in ("unit", "active")}
_UNDERFOOT = "open", "paved", "stone", "water", "leaf"
"""The ground that a line of arrows may be drawn over."""


class RowSlice(NamedTuple):
    """Everything needed to draw one row. Its masks and columns count from `left`."""

    board: Board
    y: int
    left: int
    columns: int
    visible: int
    marks: int
    tints: tuple[Tint, ...]
    pieces: tuple[tuple[int, Piece], ...]
    cursor: int | None
    show_starts: bool
    captions: tuple[Placed, ...]


def slices(
    picture: Picture, left: int, top: int, columns: int, rows: int, captions: Sequence[Placed]
) -> Iterator[RowSlice]:
    board = picture.board
    cursor = picture.cursor
    stride = board.stride
    every = (1 << columns) - 1
    # Cutting the masks down to the window first makes a huge map cost no more than a small one.
    corner = top * stride + left
    window = (1 << rows * stride) - 1
    visible = -1 if picture.visible is None else picture.visible >> corner & window
    marks = picture.marks >> corner & window
    tints = [(tint.squares >> corner & window, tint) for tint in picture.tints]
    pieces: dict[int, list[tuple[int, Piece]]] = {}
    for (x, y), piece in picture.pieces.items():
        if left <= x < left + columns:
            pieces.setdefault(y, []).append((x - left, piece))
    for y in range(top, top + rows):
        shift = (y - top) * stride
        yield RowSlice(
            board,
            y,
            left,
            columns,
            visible >> shift & every,
            marks >> shift & every,
            tuple(Tint(bits, *tint[1:]) for mask, tint in tints if (bits := mask >> shift & every)),
            tuple(pieces.get(y, ())),
            cursor[0] - left if cursor and cursor[1] == y else None,
            picture.show_starts,
            tuple(each for each in captions if each.y == y),
        )


def draw(
    part: RowSlice, look: Look, wide: float, line: int | None, margin: int, width: int
) -> Strip:
    """A square is `wide` columns. `line` says which of a large one's, or is None."""
    cells: list[tuple[str, Style]] = [(" ", look.style("text"))] * margin
    pieces = dict(part.pieces)
    edges = [margin + int(column * wide) for column in range(part.columns + 1)]
    for column in range(part.columns):
        size = edges[column + 1] - edges[column]
        if piece := pieces.get(column):
            cells += _piece(piece, look, size, line, column == part.cursor)
        else:
            cells += _ground(part, column, look, line)[:size]
    for column, piece in part.pieces:
        if piece.badge and not line and column - 1 not in pieces and edges[column]:
            cells[edges[column] - 1] = piece.badge, look.style("title", "ground")
    for each in part.captions:
        # A caption above its square goes on the line nearest to it.
        if line is None or line in ((-1, 2) if "▼" in each.text else (0,)):
            start, stop = (edges[x - part.left] for x in (each.columns.start, each.columns.stop))
            text = [cell for letter in each.text for cell in _cells(letter)][: stop - start]
            at = stop - len(text) if each.flush_right else start
            fogged = not part.visible >> each.columns.start - part.left & 1
            style = (
                look.style("dim", "ground", "", fogged)
                if each.role == LABEL
                else look.style(each.role)
            )
            cells[at : at + len(text)] = [(letter, style) for letter in text]
    if part.cursor is not None and 0 <= part.cursor < part.columns and not look.tinted:
        _bracket(cells, edges[part.cursor], edges[part.cursor + 1] - edges[part.cursor], look)
    runs = groupby(cells, key=lambda cell: cell[1])
    segments = [Segment("".join([text for text, _ in run]), style) for style, run in runs]
    return Strip(segments).adjust_cell_length(width, look.style("text"))


def _piece(
    piece: Piece, look: Look, size: int, line: int | None, at_cursor: bool
) -> list[tuple[str, Style]]:
    upper, lower = piece.large or (piece.text, "")
    large = {0: upper if size > 2 else piece.text, 1: lower, -1: lower, 2: ""}
    role = _POINTED.get(piece.role, "flash") if at_cursor and look.tinted else piece.role
    style = look.style(role, "ground")
    text = piece.text if line is None else set_cell_size(large[line], size)
    return [(cell, style) for character in text for cell in _cells(character)]


def _cells(character: str) -> list[str]:
    """One entry a column: a wide character is followed by an empty one."""
    return [character, ""][: cell_len(character)]


def _ground(part: RowSlice, column: int, look: Look, line: int | None) -> list[tuple[str, Style]]:
    tile = tile_at(part.board, part.left + column, part.y, look.ascii_only, part.show_starts)
    if part.marks >> column & 1:
        plain = tile.text == GROUND.text
        tile = sample(MARKED, (), look.ascii_only)[1] if plain else tile._replace(role="marked")
    tints = [tint for tint in reversed(part.tints) if tint.squares >> column & 1]
    tint = next((tint for tint in tints if ROLES[tint.role].fill), None)
    at_cursor = column == part.cursor and look.tinted
    fogged = not part.visible >> column & 1
    cells = _tile_cells(tile, tint and tint[1:], fogged, at_cursor, look, line)
    if tints and tints[0] is not tint and not (line or at_cursor) and tile.role in _UNDERFOOT:
        # A tint with no fill only adds its mark. Without color, the mark under it must stay too.
        at = (line is not None) ^ (not look.tinted)
        cells = cells.copy()
        ink = Style(color=look.style(tints[0].role).color, bold=True, dim=False)
        cells[at] = tints[0].mark, cells[at][1] + ink
    return cells


@lru_cache(maxsize=2048)
def _tile_cells(
    tile: Tile,
    tint: tuple[str, str] | None,
    fogged: bool,
    at_cursor: bool,
    look: Look,
    line: int | None,
) -> list[tuple[str, Style]]:
    text = tile.text if line is None else tile.large[min(line, len(tile.large) - 1)]
    text += text[-1] if text[-1] == text[-2] else " "  # A fifth column carries on a solid line.
    bare = tile.text == GROUND.text
    if bare and fogged:
        text = " " * len(text)
    role, mark = tint or ("", "")
    marked = tile.role == "marked"  # The objective keeps its gold under any tint.
    fill = "" if marked else role
    style = look.style("flash") if at_cursor else look.style(tile.role, "ground", fill, fogged)
    cells = [(character, style) for character in text]
    # Rough ground keeps its whole glyph where the tint is enough to tell.
    if mark and not line and (bare or marked or not look.tinted):
        place = (0 if bare else 1) if line is None else (1 if bare else 2)
        cells[place] = (
            mark,
            style if at_cursor or marked else look.style(role, "ground", role, fogged),
        )
    return cells


def _bracket(cells: list[tuple[str, Style]], at: int, size: int, look: Look) -> None:
    """Without tints the cursor is a pair of brackets, on either side of its square."""
    for index, bracket in (at - 1, "["), (at + size, "]"):
        if index == len(cells):
            cells.append(("", look.style("text")))
        elif index < 0:
            continue
        elif not cells[index][0]:  # The second half of a wide character.
            cells[index - 1] = " ", cells[index][1]
        elif cell_len(cells[index][0]) == 2:
            cells[index + 1] = " ", cells[index][1]
        cells[index] = bracket, look.style("key")
