"""A few words that point at a square, set where they hide the least."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len

from skirmish.board.board import Board
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import BLUE_START, MARKED, OPEN, RED_START
from skirmish.rules.model.battlefield import Area
from skirmish.tui.map.picture import Picture

LABEL = "label"
"""The role of a place's name, which lies on the ground."""


class Caption(NamedTuple):
    at: Square
    text: str
    role: str


class Placed(NamedTuple):
    """A caption with its pointer, on some squares of one row."""

    columns: range
    y: int
    text: str
    role: str
    flush_right: bool


def place(
    captions: Iterable[Caption], picture: Picture, square_width: float, window: tuple[range, range]
) -> list[Placed]:
    """Find room for the captions and the names of places. One with no room is left out.

    None covers a piece, the cursor, its path or another caption.
    """
    board = picture.board
    xs, ys = window
    placed = []
    taken = {*picture.pieces, picture.cursor}
    taken |= {(x - 1, y) for (x, y), piece in picture.pieces.items() if piece.badge}
    paths = [tint.squares for tint in picture.tints if tint.role == "path"]

    def free(x: int, y: int) -> bool:
        shown = x in xs and y in ys and (x, y) not in taken
        return shown and not any(board.grid.has(path, (x, y)) for path in paths)

    def has_room(spot: Placed) -> bool:
        return all(free(x, spot.y) for x in spot.columns)

    def terrain_hidden(spot: Placed) -> int:
        return len([x for x in spot.columns if board.glyph((x, spot.y)) != OPEN])

    for caption in captions:
        spots = [spot for spot in _spots(caption, square_width) if has_room(spot)]
        if spots and caption.at[0] in xs and caption.at[1] in ys:
            spot = min(spots, key=terrain_hidden)
            placed.append(spot)
            taken |= {(x, spot.y) for x in spot.columns}
    return placed + _labels(picture, square_width, free)


def _labels(
    picture: Picture, square_width: float, free: Callable[[int, int], bool]
) -> list[Placed]:
    """A name goes on plain ground near the middle of its place, where it hides nothing."""
    if not picture.labels:
        return []
    board = picture.board
    placed = []
    plain = _plain_ground(board) & ~picture.marks
    for tint in picture.tints:
        plain &= ~tint.squares
    for label in picture.labels:
        for columns, y in _label_spots(label, square_width):
            room = board.grid.box(columns.start, y, columns.stop - 1, y)
            if all(free(x, y) for x in columns) and room & plain == room:
                placed.append(Placed(columns, y, label.name, LABEL, flush_right=False))
                plain &= ~room
                break
    return placed


@lru_cache(maxsize=4)
def _plain_ground(board: Board) -> Mask:
    plain = board.where(lambda kind: kind.enter == "normal" and not (kind.cover or kind.toughness))
    return plain & ~board.drawn_with(MARKED + BLUE_START + RED_START)


@lru_cache(maxsize=256)
def _label_spots(label: Area, square_width: float) -> list[tuple[range, int]]:
    """The columns and row of each spot to try: the middle of the place, then those beside it."""
    left, top = label.at or (0, 0)
    right, bottom = label.to or (0, 0)
    squares = ceil(cell_len(label.name) / square_width)
    x = (left + right + 1 - squares) // 2
    y = (top + bottom) // 2
    return [(range(x + dx, x + dx + squares), y + dy) for dy in (0, 1, -1) for dx in (0, 1, -1)]


def _spots(caption: Caption, square_width: float) -> Iterator[Placed]:
    """Where a caption may go, best first: right or left of its square, then above or below."""
    (x, y), text, role = caption
    squares = ceil((len(text) + 1) / square_width)
    yield Placed(range(x + 1, x + 1 + squares), y, f"◂{text}", role, flush_right=False)
    yield Placed(range(x - squares, x), y, f"{text}▸", role, flush_right=True)
    for row, pointer in (y - 1, "▼"), (y + 1, "▲"):
        yield Placed(range(x, x + squares), row, pointer + text, role, flush_right=False)
        yield Placed(range(x + 1 - squares, x + 1), row, text + pointer, role, flush_right=True)
