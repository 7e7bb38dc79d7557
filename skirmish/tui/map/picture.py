"""What to draw on a board, independent of size, scrolling and color."""

from dataclasses import dataclass, field, replace
from math import atan2, pi
from typing import NamedTuple

from skirmish.board.board import Board
from skirmish.board.squares import Grid, Mask, Square
from skirmish.rules.model.battlefield import Area
from skirmish.tui.map.land import Land

EAST_EDGE = "▕"
SOUTH_EDGE = "▁"
"""A tint with one of these marks is a line along that edge of its squares, and has no color."""
_ARROWS = "→↘↓↙←↖↑↗"


class Tint(NamedTuple):
    """A color washed over some squares, and a mark for each. `inks.WASHES` says when it shows."""

    squares: Mask
    role: str
    mark: str


def area(squares: Mask) -> Tint:
    """The squares that a blast or full auto covers."""
    return Tint(squares, "area", "^")


def danger(squares: Mask) -> Tint:
    return Tint(squares, "danger", "!")


def outline(grid: Grid, squares: Mask, ground: Mask, role: str) -> list[Tint]:
    """A thin line wherever some squares border on the rest of `ground`."""
    others = ground & ~squares
    return [
        Tint(squares & others >> step | others & squares >> step, role, edge)
        for step, edge in ((1, EAST_EDGE), (grid.stride, SOUTH_EDGE))
    ]


class Piece(NamedTuple):
    """Something that stands on a square and hides the ground. It never spills past its square."""

    text: str
    """Two columns, which are all that a small square shows."""
    role: str
    name: str = ""
    """For a large square's top row, in place of `text`."""
    foot: str = ""
    """For a large square's bottom row."""
    badge: str = ""
    """One character for its state."""
    kind: tuple[str, str] = "", ""
    """One character for its kind, and a word for the largest squares."""
    health: float | None = None
    """The share that a unit has left, which is drawn as a bar."""
    faint: bool = False
    """Whether it lies on the ground, with no background of its own."""


class Shot(NamedTuple):
    """A straight line between two squares, of arrows or else of `mark`."""

    origin: Square
    target: Square
    role: str
    mark: str = ""
    part: tuple[float, float] = 0.0, 1.0
    """The stretch of the way that is drawn, as shares of it."""


class Caption(NamedTuple):
    at: Square
    text: str
    role: str
    brief: str = ""
    """For small squares, where a long caption would bury the map."""


@dataclass
class Picture:
    board: Board
    land: Land = field(default_factory=Land)
    visible: Mask | None = None
    """None for no fog."""
    explored: Mask | None = None
    """The squares that have been in sight at some time; None for all."""
    tints: list[Tint] = field(default_factory=list)
    """Later ones cover earlier ones."""
    pieces: dict[Square, Piece] = field(default_factory=dict)
    shots: list[Shot] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    """The first get the best places."""
    footnotes: list[Caption] = field(default_factory=list)
    """Captions for small squares only, which have no room for a piece's foot."""
    beacons: list[Caption] = field(default_factory=list)
    """Each is shown at the window's edge while its square is scrolled out of view."""
    cursor: Square | None = None
    show_starts: bool = False
    marks: Mask = 0
    """Squares that the mission gives a meaning, drawn as the marked ground is."""
    labels: tuple[Area, ...] = ()
    """The places whose names are written on the ground."""

    def copy(self) -> "Picture":
        """One that can be drawn on without changing this one."""
        return replace(
            self,
            tints=self.tints.copy(),
            pieces=self.pieces.copy(),
            shots=self.shots.copy(),
            captions=self.captions.copy(),
            footnotes=self.footnotes.copy(),
        )


def stroke(origin: Square, target: Square) -> str:
    """The character that lies most nearly along a line."""
    dx = target[0] - origin[0]
    dy = target[1] - origin[1]
    if abs(dx) > 2 * abs(dy):
        return "─"
    if abs(dy) > 2 * abs(dx):
        return "│"
    return "╲" if dx * dy > 0 else "╱"


def arrow(origin: Square, target: Square) -> str:
    eighths_of_a_turn = round(atan2(target[1] - origin[1], target[0] - origin[0]) * 4 / pi)
    return _ARROWS[eighths_of_a_turn % 8]
