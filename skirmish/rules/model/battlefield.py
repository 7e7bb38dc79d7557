"""A map as the rules need it: the ground, and what is fought for on it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from annotated_types import Interval

from skirmish.board.board import Board, Legend, board_of
from skirmish.board.landscapes import LandscapeId, renamed
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import BLUE_START, MARKED, RED_START
from skirmish.rules.model.units import SIDES, Side

MOST_SQUARES = 250
"""The longest side that a map may have."""

START_GLYPHS: dict[Side, str] = {"blue": BLUE_START, "red": RED_START}
ObjectiveId = Literal["eliminate", "hold", "breakthrough", "leader"]
Points = Annotated[int, Interval(ge=1, le=100)]
RoundLimit = Annotated[int, Interval(ge=1, le=1000)]
TickLimit = Annotated[int, Interval(ge=40, le=62_500)]
AlarmLevel = Annotated[int, Interval(ge=1, le=10)]
SightLimit = Annotated[int, Interval(ge=10, le=2000)]


class Area(NamedTuple):
    """A rectangle, from one corner to the other. With no corners, it is the marked squares."""

    name: str
    at: Square | None = None
    to: Square | None = None


MARKS = Area("the marked ground")


class Alarm(NamedTuple):
    """What one side's guards raise when they find that the enemy is about."""

    side: Side
    full: AlarmLevel = 3
    """The level at which every guard is alerted."""
    bell: Area | None = None


@dataclass(frozen=True)
class Battlefield:
    """What both sides know of a battle: the ground, any plain objective and the time limit."""

    name: str
    rows: tuple[str, ...]
    description: str = ""
    legend: Legend = ()
    objective: ObjectiveId = "eliminate"
    attacker: Side | None = None
    points: Points = 5
    """The points that win a hold, or the units that make a breakthrough."""
    rounds: RoundLimit = 40
    ticks: TickLimit = 2500
    sight_feet: SightLimit | None = None
    labels: tuple[Area, ...] = ()
    quiet_markers: bool = True
    """Whether the sides are told where each other are after a long quiet."""
    undrawn_starts: tuple[Square | None, Square | None] = None, None
    """For blue and red: a square that stands in for start squares, where the grid has none."""
    to_the_last: tuple[Side, ...] = ()
    """The sides that never run, give up or withdraw."""
    must_finish: tuple[Side, ...] = ()
    """The sides that can't win without meeting their objectives, even with the enemy beaten."""
    alarm: Alarm | None = None
    setting: LandscapeId | None = None

    @cached_property
    def board(self) -> Board:
        """The board before any door is opened."""
        return board_of(self.rows, renamed(self.legend, self.setting), self.sight_feet, 0)

    @cached_property
    def marked(self) -> Mask:
        return self.board.drawn_with(MARKED)

    @cached_property
    def starts(self) -> dict[Side, Mask]:
        board = self.board
        return {
            side: board.grid.bit(undrawn) if undrawn else board.drawn_with(START_GLYPHS[side])
            for side, undrawn in zip(SIDES, self.undrawn_starts, strict=True)
        }

    def squares_of(self, area: Area) -> Mask:
        return self.board.grid.box(*area.at, *area.to) if area.at and area.to else self.marked
