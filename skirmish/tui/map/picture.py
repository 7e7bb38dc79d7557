"""What to draw on a board, independent of size, scrolling and color."""

from dataclasses import dataclass, field
from typing import NamedTuple

from skirmish.board.board import Board
from skirmish.board.squares import Mask, Square
from skirmish.rules.model.battlefield import Area


class Tint(NamedTuple):
    """A background color over some squares. `mark` is a character for where color can't show."""

    squares: Mask
    role: str
    mark: str


def area(squares: Mask) -> Tint:
    """The squares that a blast or full auto covers."""
    return Tint(squares, "area", "^")


def danger(squares: Mask) -> Tint:
    return Tint(squares, "danger", "!")


class Piece(NamedTuple):
    """Something that stands on a square and hides the ground."""

    text: str
    """Two columns."""
    role: str
    large: tuple[str, str] | None = None
    """Two rows for large squares, which show three or four columns of each."""
    badge: str = ""
    """One character, drawn just to the left of the piece."""


@dataclass
class Picture:
    board: Board
    visible: Mask | None = None
    """None for no fog."""
    tints: list[Tint] = field(default_factory=list)
    """Later ones cover earlier ones."""
    pieces: dict[Square, Piece] = field(default_factory=dict)
    cursor: Square | None = None
    show_starts: bool = False
    marks: Mask = 0
    """Squares that the mission gives a meaning, drawn as the marked ground is."""
    labels: tuple[Area, ...] = ()
    """The places whose names are written on the ground."""


def stroke(origin: Square, target: Square) -> str:
    """The character that lies most nearly along a line."""
    dx = target[0] - origin[0]
    dy = target[1] - origin[1]
    if abs(dx) > 2 * abs(dy):
        return "─"
    if abs(dy) > 2 * abs(dx):
        return "│"
    return "╲" if dx * dy > 0 else "╱"
