"""A map as the rules need it: the ground, and what is fought for on it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from annotated_types import Interval

from skirmish.board.board import Board, Legend, board_of
from skirmish.board.squares import Mask
from skirmish.board.terrain import BLUE_START, MARKED, RED_START
from skirmish.rules.model.units import Side

MOST_SQUARES = 250
"""The longest side that a map may have."""

ObjectiveId = Literal["eliminate", "hold", "breakthrough", "leader"]
Points = Annotated[int, Interval(ge=1, le=100)]
RoundLimit = Annotated[int, Interval(ge=1, le=1000)]
TickLimit = Annotated[int, Interval(ge=40, le=62_500)]
SightLimit = Annotated[int, Interval(ge=10, le=2000)]


@dataclass(frozen=True)
class Battlefield:
    """The ground, the objective and the time limit."""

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

    @cached_property
    def board(self) -> Board:
        """The board before any door is opened."""
        return board_of(self.rows, self.legend, self.sight_feet, 0)

    @cached_property
    def marked(self) -> Mask:
        return self.board.drawn_with(MARKED)

    @cached_property
    def starts(self) -> dict[Side, Mask]:
        return {"blue": self.board.drawn_with(BLUE_START), "red": self.board.drawn_with(RED_START)}
