"""One row of a picture as styled text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from skirmish.board.board import Board
from skirmish.board.terrain import MARKED
from skirmish.tui.map.captions import Writing
from skirmish.tui.map.inks import WASHES, Inks, Sight
from skirmish.tui.map.land import Land
from skirmish.tui.map.picture import EAST_EDGE, SOUTH_EDGE, Picture, Piece, Tint
from skirmish.tui.map.pieces import Cell, cells_of, piece_cells
from skirmish.tui.map.sizes import SMALL, SquareSize
from skirmish.tui.map.tiles import Tile, tile_at

OBJECTIVE = "marked", "◇"
FOG_MARKS: dict[Sight, str] = {"seen": " ", "remembered": "·", "unseen": "░"}
"""What bare ground is drawn with where its color can't be faded."""


class RowSlice(NamedTuple):
    """Everything needed to draw one row of squares. Its masks and columns count from `left`."""

    board: Board
    land: Land
    y: int
    left: int
    columns: int
    visible: int
    """A bit for each column, as `explored`, `marks` and each tint have."""
    explored: int
    marks: int
    tints: tuple[Tint, ...]
    pieces: tuple[tuple[int, Piece], ...]
    """Each with its column."""
    cursor: int | None
    show_starts: bool


def slices(picture: Picture, xs: range, ys: range) -> Iterator[RowSlice]:
    """The rows of a window onto a picture."""
    board = picture.board
    cursor = picture.cursor
    stride = board.stride
    left = xs.start
    row_bits = (1 << len(xs)) - 1
    # Cutting the masks down to the window first makes a huge map cost no more than a small one.
    corner = ys.start * stride + left
    window = (1 << len(ys) * stride) - 1
    visible = window if picture.visible is None else (picture.visible >> corner) & window
    explored = window if picture.explored is None else (picture.explored >> corner) & window
    marks = (picture.marks >> corner) & window
    tints = [((tint.squares >> corner) & window, tint) for tint in picture.tints]
    pieces: dict[int, list[tuple[int, Piece]]] = {}
    for (x, y), piece in picture.pieces.items():
        if x in xs:
            pieces.setdefault(y, []).append((x - left, piece))
    for y in ys:
        shift = (y - ys.start) * stride
        row_tints = []
        for mask, tint in tints:
            if squares := (mask >> shift) & row_bits:
                row_tints.append(Tint(squares, tint.role, tint.mark))
        yield RowSlice(
            board,
            picture.land,
            y,
            left,
            len(xs),
            (visible >> shift) & row_bits,
            (explored >> shift) & row_bits,
            (marks >> shift) & row_bits,
            tuple(row_tints),
            tuple(pieces.get(y, ())),
            cursor[0] - left if cursor and cursor[1] == y and cursor[0] in xs else None,
            picture.show_starts,
        )


def draw(
    part: RowSlice,
    inks: Inks,
    size: SquareSize,
    line: int,
    writings: Sequence[Writing],
    margin: int,
) -> Strip:
    """One of a row's lines on the screen, `margin` columns from the left."""
    cells = [cell for square in _squares(part, inks, size) for cell in square[line]]
    for writing in writings:
        _write(cells, writing.column - part.left * size.columns, writing, inks)
    page = inks.look.style("text")
    cells[:0] = [(" ", page)] * margin
    if part.cursor is not None and not inks.look.tinted:
        for index, bracket in _brackets(part, part.cursor, size):
            _write_bracket(cells, margin + index, (bracket, inks.look.style("key")))
    runs = groupby(cells, key=lambda cell: id(cell[1]))  # Styles are cached, and slow to compare.
    segments = []
    for _, run in runs:
        texts, styles = zip(*run, strict=True)
        segments.append(Segment("".join(texts), styles[0]))
    return Strip(segments, len(cells))


@lru_cache(maxsize=64)
def _squares(part: RowSlice, inks: Inks, size: SquareSize) -> list[list[list[Cell]]]:
    """The cells of each line of each square."""
    pieces = dict(part.pieces)
    squares = []
    shaded = False
    for column in range(part.columns):
        at_cursor = column == part.cursor and inks.look.tinted
        piece = pieces.get(column)
        ground = _ground(part, column, inks, size, at_cursor and not piece)
        if piece:
            _, under = ground[0][0]
            left = pieces.get(column - 1)
            is_alike = left is not None and left.role == piece.role and piece.role.endswith("-unit")
            shaded = is_alike and not shaded
            squares.append(piece_cells(piece, inks, size, under, at_cursor, shaded))
        else:
            squares.append(ground)
    return squares


def _ground(
    part: RowSlice, column: int, inks: Inks, size: SquareSize, at_cursor: bool
) -> list[list[Cell]]:
    x = part.left + column
    bit = 1 << column
    tile = tile_at(part.board, x, part.y, part.land, size, inks.look, part.show_starts)
    tints = [(tint.role, tint.mark) for tint in part.tints if tint.squares & bit]
    sight: Sight = "unseen"
    if part.visible & bit:
        sight = "seen"
    elif part.explored & bit:
        sight = "remembered"
    if part.show_starts and sight == "seen" and tile.bare and not inks.look.tinted:
        sight = "remembered"  # Its dots give a map that is being drawn or chosen its shape.
    if part.marks & bit or part.board.rows[part.y][x] == MARKED:
        # An objective keeps its gold under the tint of a unit's reach.
        tints = [OBJECTIVE, *(it for it in tints if it != ("walk", ""))]
    if at_cursor:
        tints.append(("flash", ""))
    return tile_cells(tile, inks, size, tuple(tints), sight, (x + part.y) % 2 == 1)


@lru_cache(maxsize=2048)
def tile_cells(
    tile: Tile,
    inks: Inks,
    size: SquareSize,
    tints: tuple[tuple[str, str], ...] = (),
    sight: Sight = "seen",
    odd: bool = False,
) -> list[list[Cell]]:
    """The lines of a tile under some tints, each a role and a mark. The last of each kind shows."""
    tinted = inks.look.tinted
    edges = {mark: role for role, mark in tints if mark in (EAST_EDGE, SOUTH_EDGE)}
    tints = tuple(tint for tint in tints if tint[1] not in edges)
    wash = next((role for role, _ in reversed(tints) if role in WASHES), "")
    rows = tile.rows
    if tile.bare and not tinted:
        rows = _fog_rows(sight, size)
    lines = []
    for text, ink in zip(rows, tile.inks, strict=True):
        if wash == "flash":
            ink = "on-cursor"
        lines.append(cells_of(text, inks.terrain(ink, tile.fill, wash, sight, odd and tile.bare)))
    for role, mark in reversed(tints):
        if mark and not (tinted and role in WASHES and not WASHES[role].marked):
            _put_mark(lines, tile, size, role, mark, inks)
            break
    if wash != "flash":
        _draw_edges(lines, edges, inks)
    elif size != SMALL:
        _frame(lines, inks)
    return lines


def _fog_rows(sight: Sight, size: SquareSize) -> tuple[str, ...]:
    mark = FOG_MARKS[sight]
    if sight == "unseen":
        return (mark * size.columns,) * size.rows
    return (" " * size.columns,) * (size.rows - 1) + (mark.rjust(size.columns),)


def _put_mark(
    lines: list[list[Cell]], tile: Tile, size: SquareSize, role: str, mark: str, inks: Inks
) -> None:
    column, row = size.middle((0, 0))
    line = lines[row]
    if size == SMALL and not tile.bare and cell_len(mark) == 1:
        if mark == line[0][0]:
            return
        column = 1  # Beside the terrain's glyph, and not over it.
    for offset, cell in enumerate(cells_of(mark, inks.mark(role, line[column][1]))):
        line[column + offset] = cell


def _draw_edges(lines: list[list[Cell]], edges: dict[str, str], inks: Inks) -> None:
    """The south edge is an underline, so that one cell can hold a corner."""
    if role := edges.get(EAST_EDGE):
        for line in lines:
            if line[-1][0]:  # Not the second half of a wide character.
                line[-1] = EAST_EDGE, inks.mark(role, line[-1][1])
    if role := edges.get(SOUTH_EDGE):
        for column, (character, style) in enumerate(lines[-1]):
            if character in (*FOG_MARKS.values(), EAST_EDGE):
                lines[-1][column] = character, inks.mark(role, style, underline=True)
            else:  # Terrain keeps its own color.
                lines[-1][column] = character, inks.underlined(style)


def _frame(lines: list[list[Cell]], inks: Inks) -> None:
    """Corners make the cursor plain on ground of any color."""
    style = inks.look.style("flash")
    for line, (left, right) in (lines[0], "┏┓"), (lines[-1], "┗┛"):
        line[0] = left, style
        line[-1] = right, style


def _write(cells: list[Cell], start: int, writing: Writing, inks: Inks) -> None:
    style_on = inks.sign if writing.plate else inks.mark
    written = cells_of(writing.text, Style.null())[: len(cells) - start]
    for index, (character, _) in enumerate(written, start):
        cells[index] = character, style_on(writing.role, cells[index][1])


def _brackets(part: RowSlice, cursor: int, size: SquareSize) -> list[tuple[int, str]]:
    """Without tints, the cursor is a pair of brackets. One alone will do, to spare a piece."""
    left = cursor * size.columns - 1, "["
    right = (cursor + 1) * size.columns, "]"
    pieces = dict(part.pieces)
    if cursor - 1 in pieces and cursor + 1 not in pieces:
        return [right]
    if cursor + 1 in pieces and cursor - 1 not in pieces and cursor > 0:
        return [left]
    return [left, right]


def _write_bracket(cells: list[Cell], index: int, bracket: Cell) -> None:
    """Write over one cell. If that was half of a wide character, the other half is blanked."""
    if index < 0:
        return
    if index == len(cells):
        cells.append(bracket)
        return
    character, style = cells[index]
    if not character:
        cells[index - 1] = " ", style
    elif cell_len(character) == 2:
        cells[index + 1] = " ", style
    cells[index] = bracket
