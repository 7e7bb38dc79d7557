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
    captions: Iterable[Caption], picture: Picture, wide: float, window: tuple[range, range]
) -> list[Placed]:
    """No caption covers a piece, the cursor, its path or another. One with no room is left out."""
    board = picture.board
    xs, ys = window
    placed = []
    taken = {*picture.pieces, picture.cursor}
    taken |= {(x - 1, y) for (x, y), piece in picture.pieces.items() if piece.badge}
    paths = [tint.squares for tint in picture.tints if tint.role == "path"]

    def free(x: int, y: int) -> bool:
        shown = x in xs and y in ys and (x, y) not in taken
        return shown and not any(board.grid.has(path, (x, y)) for path in paths)

    def terrain_hidden(spot: Placed) -> int:
        return sum(board.glyph((x, spot.y)) != OPEN for x in spot.columns)

    for caption in captions:
        spots = [it for it in _spots(caption, wide) if all(free(x, it.y) for x in it.columns)]
        if spots and caption.at[0] in xs and caption.at[1] in ys:
            placed.append(spot := min(spots, key=terrain_hidden))
            taken |= {(x, spot.y) for x in spot.columns}
    return placed + _labels(picture, wide, free)


def _labels(picture: Picture, wide: float, free: Callable[[int, int], bool]) -> list[Placed]:
    """A name goes on plain ground near the middle of its place, where it hides nothing."""
    board = picture.board
    placed = list[Placed]()
    plain = _plain_ground(board) & ~picture.marks if picture.labels else 0
    for tint in picture.tints if plain else ():
        plain &= ~tint.squares
    for label in picture.labels:
        for columns, y in _label_spots(label, wide):
            room = board.grid.box(columns.start, y, columns.stop - 1, y)
            if all(free(x, y) for x in columns) and room & plain == room:
                placed.append(Placed(columns, y, label.name, LABEL, False))
                plain &= ~room
                break
    return placed


@lru_cache(maxsize=4)
def _plain_ground(board: Board) -> Mask:
    plain = board.where(lambda kind: kind.enter == "normal" and not (kind.cover or kind.toughness))
    return plain & ~board.drawn_with(MARKED + BLUE_START + RED_START)


@lru_cache(maxsize=256)
def _label_spots(label: Area, wide: float) -> list[tuple[range, int]]:
    left, top = label.at or (0, 0)
    right, bottom = label.to or (0, 0)
    squares = ceil(cell_len(label.name) / wide)
    x, y = (left + right + 1 - squares) // 2, (top + bottom) // 2
    return [(range(x + dx, x + dx + squares), y + dy) for dy in (0, 1, -1) for dx in (0, 1, -1)]


def _spots(caption: Caption, wide: float) -> Iterator[Placed]:
    (x, y), text, role = caption
    squares = ceil((len(text) + 1) / wide)
    yield Placed(range(x + 1, x + 1 + squares), y, f"◂{text}", role, False)
    yield Placed(range(x - squares, x), y, f"{text}▸", role, True)
    for row, pointer in (y - 1, "▼"), (y + 1, "▲"):
        yield Placed(range(x, x + squares), row, pointer + text, role, False)
        yield Placed(range(x + 1 - squares, x + 1), row, text + pointer, role, True)
