"""A few words that point at a square, set where they hide the least."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from skirmish.board.squares import Square
from skirmish.board.terrain import OPEN
from skirmish.tui.map.picture import Picture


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
    board, (xs, ys), placed = picture.board, window, []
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
    return placed


def _spots(caption: Caption, wide: float) -> Iterator[Placed]:
    (x, y), text, role = caption
    squares = ceil((len(text) + 1) / wide)
    yield Placed(range(x + 1, x + 1 + squares), y, f"◂{text}", role, False)
    yield Placed(range(x - squares, x), y, f"{text}▸", role, True)
    for row, pointer in (y - 1, "▼"), (y + 1, "▲"):
        yield Placed(range(x, x + squares), row, pointer + text, role, False)
        yield Placed(range(x + 1 - squares, x + 1), row, text + pointer, role, True)
