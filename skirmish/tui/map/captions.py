"""What is written over the map: lines of fire, captions, pointers past its edge, and names."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from skirmish.board.board import Board
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import BLUE_START, MARKED, RED_START
from skirmish.rules.model.battlefield import Area
from skirmish.tui.map.picture import EAST_EDGE, SOUTH_EDGE, Caption, Picture, Shot, arrow
from skirmish.tui.map.sizes import SMALL, SquareSize


class Writing(NamedTuple):
    """Text at a column and a row of the screen, counted from the map's corner."""

    column: int
    row: int
    text: str
    role: str
    plate: bool = True
    """Whether it has a background of its own."""


class _Spot(NamedTuple):
    """A place for some writing, with the squares that it would lie on."""

    squares: tuple[Square, ...]
    writing: Writing


class Overprint:
    """Finds room in a window for all that a picture has to say. What has no room is left out.

    Nothing covers a piece or the cursor, and no words cover the cursor's path or other words.
    """

    def __init__(self, picture: Picture, size: SquareSize, xs: range, ys: range) -> None:
        self._picture = picture
        self._size = size
        self._xs = xs
        self._ys = ys
        grid = picture.board.grid
        self._pieces = grid.mask(picture.pieces)
        self._free = grid.box(xs[0], ys[0], xs[-1], ys[-1]) & ~self._pieces
        if picture.cursor:
            self._free &= ~grid.bit(picture.cursor)

    def writings(self) -> list[Writing]:
        """Later ones cover earlier ones."""
        picture = self._picture
        found = [each for shot in picture.shots for each in self._line(shot)]
        crossed = picture.board.grid.mask(self._square_of(each) for each in found)
        for tint in picture.tints:
            if tint.role == "path":
                self._free &= ~tint.squares
        for caption in picture.captions + (picture.footnotes if self._size == SMALL else []):
            if self._in_view(caption.at):
                found += self._caption(caption, crossed)
        for beacon in picture.beacons:
            if not self._in_view(beacon.at):
                found += self._take(self._edge_spots(beacon))
        if picture.labels:
            self._free &= _plain_ground(picture.board) & ~picture.marks & ~crossed
            for tint in picture.tints:
                if tint.role != "walk" and tint.mark not in (EAST_EDGE, SOUTH_EDGE):
                    self._free &= ~tint.squares
            for label in picture.labels:
                found += self._take(_label_spots(label, self._size))
        return found

    def _in_view(self, square: Square) -> bool:
        return square[0] in self._xs and square[1] in self._ys

    def _is_free(self, square: Square) -> bool:
        return self._in_view(square) and self._picture.board.grid.has(self._free, square)

    def _square_of(self, writing: Writing) -> Square:
        return writing.column // self._size.columns, writing.row // self._size.rows

    def _take(self, spots: list[_Spot]) -> list[Writing]:
        """The writing of the first spot that is free, if any is."""
        for squares, writing in spots:
            if all(map(self._is_free, squares)):
                self._free &= ~self._picture.board.grid.mask(squares)
                return [writing]
        return []

    def _line(self, shot: Shot) -> list[Writing]:
        return [it for it in _marks_along(shot, self._size) if self._is_free(self._square_of(it))]

    def _caption(self, caption: Caption, lines: Mask) -> list[Writing]:
        """It avoids other pieces, which it might be taken for, and then lines and cover."""
        board = self._picture.board
        grid = board.grid
        others = self._pieces & ~grid.bit(caption.at)
        spots = [it for it in _caption_spots(caption, self._size) if all(map(self._is_free, it[0]))]

        def drawbacks(spot: _Spot) -> list[int]:
            mask = grid.mask(spot.squares)
            beside = mask << 1 | mask >> 1 | mask << grid.stride | mask >> grid.stride
            clashes = beside & others, mask & lines, mask & ~_plain_ground(board)
            return [each.bit_count() for each in clashes]

        return self._take(sorted(spots, key=drawbacks))

    def _edge_spots(self, beacon: Caption) -> list[_Spot]:
        """The square of the window that is nearest to the beacon's, and those along the edge."""
        x = min(max(beacon.at[0], self._xs[0]), self._xs[-1])
        y = min(max(beacon.at[1], self._ys[0]), self._ys[-1])
        pointer = arrow((x, y), beacon.at)
        to_the_left = beacon.at[0] < x or x == self._xs[0]
        text = _text_at(beacon, self._size)
        text = pointer + text if to_the_left else text + pointer
        spots = []
        for shift in 0, 1, -1, 2, -2, 3, -3:
            at = (x, y + shift) if beacon.at[0] != x else (x + shift, y)
            column = at[0] * self._size.columns
            if at[0] == self._xs[-1]:
                column += self._size.columns - cell_len(text)
            row = at[1] * self._size.rows
            spots.append(_spot(Writing(column, row, text, beacon.role), self._size))
        return spots


def _spot(writing: Writing, size: SquareSize) -> _Spot:
    first = writing.column // size.columns
    last = (writing.column + cell_len(writing.text) - 1) // size.columns
    return _Spot(tuple((x, writing.row // size.rows) for x in range(first, last + 1)), writing)


@lru_cache(maxsize=64)
def _marks_along(shot: Shot, size: SquareSize) -> list[Writing]:
    """An arrow for each square of the way, or else a close row of marks that ends in one."""
    (x, y), (to_x, to_y) = shot.origin, shot.target
    steps = max(abs(to_x - x), abs(to_y - y))
    if shot.mark:
        steps *= size.rows
    first_column, first_row = size.middle(shot.origin)
    head = arrow(shot.origin, shot.target)
    marks = []
    for step in range(1, steps):
        column = first_column + round((to_x - x) * size.columns * step / steps)
        row = first_row + round((to_y - y) * size.rows * step / steps)
        is_short_of_target = (column // size.columns, row // size.rows) != shot.target
        if is_short_of_target and shot.part[0] <= step / steps <= shot.part[1]:
            marks.append(Writing(column, row, shot.mark or head, shot.role, plate=False))
    return marks[:-1] + [last._replace(text=head) for last in marks[-1:]]


@lru_cache(maxsize=64)
def _caption_spots(caption: Caption, size: SquareSize) -> list[_Spot]:
    """Where a caption may go, best first: right or left of its square, then above or below."""
    return [_spot(each, size) for each in _pointing_at(caption, size)]


def _text_at(caption: Caption, size: SquareSize) -> str:
    return caption.brief if caption.brief and size == SMALL else caption.text


def _pointing_at(caption: Caption, size: SquareSize) -> Iterator[Writing]:
    (x, y), _, role, _ = caption
    text = _text_at(caption, size)
    width = cell_len(text)
    middle, row = size.middle(caption.at)
    yield Writing((x + 1) * size.columns, row, f"◂{text}", role)
    yield Writing(x * size.columns - width - 1, row, f"{text}▸", role)
    for row, pointer in (y * size.rows - 1, "▼"), ((y + 1) * size.rows, "▲"):
        yield Writing(middle, row, pointer + text, role)
        yield Writing(middle - width, row, text + pointer, role)


@lru_cache(maxsize=4)
def _plain_ground(board: Board) -> Mask:
    plain = board.where(lambda kind: kind.enter == "normal" and not (kind.cover or kind.toughness))
    return plain & ~board.drawn_with(MARKED + BLUE_START + RED_START)


@lru_cache(maxsize=256)
def _label_spots(label: Area, size: SquareSize) -> list[_Spot]:
    """A place's name goes in the middle of it, or else beside that."""
    left, top = label.at or (0, 0)
    right, bottom = label.to or (0, 0)
    x = (left + right + 1 - ceil(cell_len(label.name) / size.columns)) // 2
    y = (top + bottom) // 2
    squares = [(x + dx, y + dy) for dy in (0, 1, -1) for dx in (0, 1, -1)]
    corners = [(left * size.columns, top * size.rows) for left, top in squares]
    return [_spot(Writing(*corner, label.name, "text", plate=False), size) for corner in corners]
