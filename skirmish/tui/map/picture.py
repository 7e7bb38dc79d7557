"""What is to be drawn on a board, with no thought yet of size, scrolling or color."""

from dataclasses import dataclass, field
from typing import NamedTuple

from skirmish.board.board import Board
from skirmish.board.squares import Mask, Square


class Tint(NamedTuple):
    """A tint over some squares. Its mark says the same where tints can't be seen."""

    squares: Mask
    role: str
    mark: str


def area(squares: Mask) -> Tint:
    """What a blast or full auto takes in."""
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
    """One character, set just before it."""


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
