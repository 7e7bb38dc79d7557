"""The events that change the ground, and what each side sees and hears of it."""

from dataclasses import replace
from typing import Self

from skirmish.board.board import Board
from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR, RUBBLE
from skirmish.rules.model.events import Noticed
from skirmish.rules.model.scene import Cloud
from skirmish.rules.model.state import State
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.model.view import Noise


class DoorMoved(Noticed):
    """A door was opened or closed."""

    at: Square
    opened: bool

    def apply(self, state: State) -> None:
        _redraw(state, (self.at,), OPEN_DOOR if self.opened else CLOSED_DOOR, self.noticed_by)


class Wrecked(Noticed):
    """A blast turned squares to rubble."""

    squares: tuple[Square, ...]

    def apply(self, state: State) -> None:
        _redraw(state, self.squares, RUBBLE, self.noticed_by)


class TerrainChanged(Noticed):
    """The mission, or a unit's own hands, changed some squares."""

    squares: tuple[Square, ...]
    glyph: str

    def apply(self, state: State) -> None:
        _redraw(state, self.squares, self.glyph, self.noticed_by)


class SmokeChanged(Noticed):
    """Smoke rose or cleared. `clouds` is every cloud now on the map, the newest last."""

    clouds: tuple[Cloud, ...]
    rose: bool

    def as_told(self, state: State, side: Side) -> Self:
        return replace(self, clouds=state.clouds_seen[side], noticed_by=(side,))

    def apply(self, state: State) -> None:
        state.clouds, state.board = self.clouds, _under(state.board, self.clouds)
        for side in SIDES:
            saw_it_rise = self.rose and side in self.noticed_by
            _learn(state, side, clouds=self.clouds[-1:] if saw_it_rise else ())


class Surveyed(Noticed):
    """A side came to see squares that had changed out of its sight, or smoke that had risen."""

    squares: tuple[Square, ...]
    clouds: tuple[Cloud, ...]

    def apply(self, state: State) -> None:
        for side in self.noticed_by:
            _learn(state, side, self.squares, self.clouds)


class Heard(Noticed):
    """A side heard something that it did not see."""

    noise: Noise

    def apply(self, state: State) -> None:
        for side in self.noticed_by:
            fresh = (each for each in state.noises[side] if each.until > state.time)
            others = (each for each in fresh if each.at != self.noise.at)
            state.noises[side] = (*others, self.noise)


def _redraw(state: State, squares: tuple[Square, ...], glyph: str, seers: tuple[Side, ...]) -> None:
    state.board = state.board.redrawn(squares, glyph)
    for side in seers:
        _learn(state, side, squares)


def _learn(
    state: State, side: Side, squares: tuple[Square, ...] = (), clouds: tuple[Cloud, ...] = ()
) -> None:
    """Put the truth about some squares and clouds on a side's map."""
    ground = state.ground[side]
    seen = state.clouds_seen[side] + clouds
    for glyph in set(map(state.board.glyph, squares)):
        ground = ground.redrawn([at for at in squares if state.board.glyph(at) == glyph], glyph)
    state.clouds_seen[side] = tuple(cloud for cloud in state.clouds if cloud in seen)
    state.ground[side] = _under(ground, state.clouds_seen[side])


def _under(board: Board, clouds: tuple[Cloud, ...]) -> Board:
    smoke = 0
    for cloud in clouds:
        smoke |= board.grid.within(cloud.at, cloud.feet)
    return board.with_smoke(smoke)
