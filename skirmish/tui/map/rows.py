"""One row of a picture as styled text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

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

Line = Literal["only", "top", "lower", "middle", "bottom"]
"""Which of a square's lines on the screen is being drawn."""
LINES_BY_HEIGHT: dict[int, tuple[Line, ...]] = {
    1: ("only",),
    2: ("top", "lower"),
    3: ("top", "middle", "bottom"),
}
_FIRST_LINES = "only", "top"
"""Marks and badges are drawn on these."""
_LAST_LINES = "only", "lower", "bottom"

_Cell = tuple[str, Style]
"""One column of the screen."""

_POINTED = {f"{side}-{how}": f"{side}-pointed" for side in SIDES for how in ("unit", "active")}
"""The role that a unit takes while the cursor is on it."""
_UNDERFOOT = "open", "paved", "stone", "water", "leaf"
"""The ground that a line of arrows may be drawn over."""


class RowSlice(NamedTuple):
    """Everything needed to draw one row. Its masks and columns count from `left`."""

    board: Board
    y: int
    left: int
    columns: int
    visible: int
    """A bit for each column, as `marks` and each tint have."""
    marks: int
    tints: tuple[Tint, ...]
    pieces: tuple[tuple[int, Piece], ...]
    """Each with its column."""
    cursor: int | None
    show_starts: bool
    captions: tuple[Placed, ...]


def slices(
    picture: Picture, left: int, top: int, columns: int, rows: int, captions: Sequence[Placed]
) -> Iterator[RowSlice]:
    """The rows of a window onto a picture."""
    board = picture.board
    cursor = picture.cursor
    stride = board.stride
    row_bits = (1 << columns) - 1
    # Cutting the masks down to the window first makes a huge map cost no more than a small one.
    corner = top * stride + left
    window = (1 << rows * stride) - 1
    visible = window if picture.visible is None else (picture.visible >> corner) & window
    marks = (picture.marks >> corner) & window
    tints = [((tint.squares >> corner) & window, tint) for tint in picture.tints]
    pieces: dict[int, list[tuple[int, Piece]]] = {}
    for (x, y), piece in picture.pieces.items():
        if left <= x < left + columns:
            pieces.setdefault(y, []).append((x - left, piece))
    for y in range(top, top + rows):
        shift = (y - top) * stride
        row_tints = []
        for mask, tint in tints:
            if squares := (mask >> shift) & row_bits:
                row_tints.append(Tint(squares, tint.role, tint.mark))
        yield RowSlice(
            board,
            y,
            left,
            columns,
            (visible >> shift) & row_bits,
            (marks >> shift) & row_bits,
            tuple(row_tints),
            tuple(pieces.get(y, ())),
            cursor[0] - left if cursor and cursor[1] == y else None,
            picture.show_starts,
            tuple(each for each in captions if each.y == y),
        )


def draw(
    part: RowSlice, look: Look, square_width: float, line: Line, margin: int, width: int
) -> Strip:
    """One line of the screen, `width` columns long, with the map `margin` columns from the left."""
    cells: list[_Cell] = [(" ", look.style("text"))] * margin
    pieces = dict(part.pieces)
    # Where on the screen each square begins, and where the last one ends.
    edges = [margin + int(column * square_width) for column in range(part.columns + 1)]
    for column in range(part.columns):
        size = edges[column + 1] - edges[column]
        if piece := pieces.get(column):
            cells += _piece(piece, look, size, line, column == part.cursor)
        else:
            cells += _ground(part, column, look, line)[:size]
    if line in _FIRST_LINES:
        for column, piece in part.pieces:
            if piece.badge and column - 1 not in pieces and edges[column] > 0:
                cells[edges[column] - 1] = piece.badge, look.style("title", "ground")
    for caption in part.captions:
        # A caption above its square goes on the line nearest to it.
        its_lines = _LAST_LINES if "▼" in caption.text else _FIRST_LINES
        if line in its_lines:
            _write_caption(cells, caption, part, edges, look)
    if part.cursor is not None and 0 <= part.cursor < part.columns and not look.tinted:
        # Without tints, the cursor is a pair of brackets.
        _write_bracket(cells, edges[part.cursor] - 1, "[", look)
        _write_bracket(cells, edges[part.cursor + 1], "]", look)
    runs = groupby(cells, key=lambda cell: cell[1])
    segments = [Segment("".join([text for text, _ in run]), style) for style, run in runs]
    return Strip(segments).adjust_cell_length(width, look.style("text"))


def _write_caption(
    cells: list[_Cell], caption: Placed, part: RowSlice, edges: list[int], look: Look
) -> None:
    column = caption.columns.start - part.left
    start = edges[column]
    stop = edges[caption.columns.stop - part.left]
    if caption.role == LABEL:
        style = look.style("dim", "ground", fogged=not _has(part.visible, column))
    else:
        style = look.style(caption.role)
    written = _cells(caption.text, style)[: stop - start]
    if caption.flush_right:
        start = stop - len(written)
    cells[start : start + len(written)] = written


def _piece(piece: Piece, look: Look, size: int, line: Line, at_cursor: bool) -> list[_Cell]:
    role = piece.role
    if at_cursor and look.tinted:
        role = _POINTED.get(role, "flash")
    style = look.style(role, "ground")
    if line == "only":
        return _cells(piece.text, style)
    upper, lower = piece.large or (piece.text, "")
    if line == "top":
        text = upper if size > 2 else piece.text
    elif line == "bottom":
        text = ""
    else:
        text = lower
    return _cells(set_cell_size(text, size), style)


def _cells(text: str, style: Style) -> list[_Cell]:
    """A cell for each column. A wide character is followed by an empty cell."""
    cells = []
    for character in text:
        columns = cell_len(character)
        if columns > 0:
            cells.append((character, style))
        if columns > 1:
            cells.append(("", style))
    return cells


def _has(bits: int, column: int) -> bool:
    return (bits >> column) & 1 == 1


def _ground(part: RowSlice, column: int, look: Look, line: Line) -> list[_Cell]:
    """A square that has no piece on it."""
    tile = tile_at(part.board, part.left + column, part.y, look.ascii_only, part.show_starts)
    if _has(part.marks, column):
        if tile.text == GROUND.text:
            _, tile = sample(MARKED, (), look.ascii_only)
        else:
            tile = tile._replace(role="marked")
    top_tint = None
    fill_role = ""
    fill_mark = ""
    for tint in part.tints:  # Later ones cover earlier ones.
        if _has(tint.squares, column):
            top_tint = tint
            if ROLES[tint.role].fill:
                fill_role = tint.role
                fill_mark = tint.mark
    at_cursor = column == part.cursor and look.tinted
    fogged = not _has(part.visible, column)
    cells = _tile_cells(tile, fill_role, fill_mark, fogged, at_cursor, look, line)
    if top_tint is None or ROLES[top_tint.role].fill:
        return cells
    if line in _FIRST_LINES and not at_cursor and tile.role in _UNDERFOOT:
        return _with_mark(cells, top_tint, look, line)
    return cells


def _with_mark(cells: list[_Cell], tint: Tint, look: Look, line: Line) -> list[_Cell]:
    """A tint that has no fill only adds its mark."""
    index = 0 if line == "only" else 1
    if not look.tinted:
        index = 1 - index  # Without color, the mark of the tint underneath must stay too.
    _, style = cells[index]
    ink = Style(color=look.style(tint.role).color, bold=True, dim=False)
    marked = cells.copy()
    marked[index] = tint.mark, style + ink
    return marked


@lru_cache(maxsize=2048)
def _tile_cells(
    tile: Tile, tint_role: str, mark: str, fogged: bool, at_cursor: bool, look: Look, line: Line
) -> list[_Cell]:
    """One line of a tile, under a tint with this role and mark. Both are "" if there is none."""
    text = _tile_text(tile, line)
    text += text[-1] if text[-1] == text[-2] else " "  # A fifth column carries on a solid line.
    is_open = tile.text == GROUND.text
    if is_open and fogged:
        text = " " * len(text)
    is_objective = tile.role == "marked"
    if at_cursor:
        style = look.style("flash")
    elif is_objective:  # It keeps its gold under any tint.
        style = look.style(tile.role, "ground", "", fogged)
    else:
        style = look.style(tile.role, "ground", tint_role, fogged)
    cells = [(character, style) for character in text]
    # Rough ground has no mark where the tint's color is enough, so that its glyph stays whole.
    if mark and line in _FIRST_LINES and (is_open or is_objective or not look.tinted):
        index = 0 if line == "only" else 1
        if not is_open:
            index += 1  # Beside the glyph, and not over it.
        if not (at_cursor or is_objective):
            style = look.style(tint_role, "ground", tint_role, fogged)
        cells[index] = mark, style
    return cells


def _tile_text(tile: Tile, line: Line) -> str:
    if line == "only":
        return tile.text
    if line == "top":
        return tile.large[0]
    return tile.large[1] if line == "middle" else tile.large[-1]


def _write_bracket(cells: list[_Cell], index: int, bracket: str, look: Look) -> None:
    """Write over one cell. If that was half of a wide character, the other half is blanked."""
    if index < 0:
        return
    if index == len(cells):
        cells.append((bracket, look.style("key")))
        return
    character, style = cells[index]
    if not character:
        cells[index - 1] = " ", style
    elif cell_len(character) == 2:
        cells[index + 1] = " ", style
    cells[index] = bracket, look.style("key")
