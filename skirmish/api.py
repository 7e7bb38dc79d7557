"""The game for programs: make a battle, take a side's view, list and preview actions, and play.

docs/bots.md describes these names, and they stay as they are from one version to the next.
"""

from collections.abc import Callable
from numbers import Integral
from pathlib import Path

from skirmish.ai import levels
from skirmish.ai.hint import Hint, hint
from skirmish.ai.player import Player
from skirmish.arguments import one_of
from skirmish.board import cover as _cover
from skirmish.board import sight, squares
from skirmish.board.board import Board
from skirmish.board.squares import Square
from skirmish.board.terrain import Cover
from skirmish.content.library import DEFAULT_MAP, prepare
from skirmish.content.problems import BadFile
from skirmish.match.match import Match
from skirmish.rules import abilities
from skirmish.rules.abilities import *  # noqa: F403 - each ability, under its own name
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.choices import Preview, legal_actions, preview, refusal
from skirmish.rules.model.actions import (
    Action,
    Attack,
    Concede,
    Fire,
    Move,
    Strike,
    Throw,
    Wait,
    Withdraw,
)
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.seeds import secret_seed

__all__ = [
    "LEVELS", "Action", "Attack", "BadFile", "Concede", "Cover", "Fire", "Hint", "Match", "Move",
    "Player", "Preview", "Refusal", "Refused", "Square", "Strike", "Throw", "Unit", "View", "Wait",
    "Withdraw", "cover", "feet", "hint", "legal_actions", "new_battle", "preview", "refusal",
    "sees",
]  # fmt: skip
__all__ += abilities.__all__


class _Levels(dict[str, Callable[[], Player]]):
    """Finds a level in any letter case, and lists the levels if a name is unknown."""

    def __missing__(self, name: str) -> Callable[[], Player]:
        return self[one_of(self, name, "A level", KeyError)]


LEVELS = _Levels(levels.LEVELS)


def new_battle(
    map_name: str | Path = DEFAULT_MAP,
    blue: str | Path | None = None,
    red: str | Path | None = None,
    *,
    rules: RulesId | None = None,
    as_written: bool | None = None,
    fog: bool = True,
    seed: int | None = None,
) -> Match:
    """A battle at its first decision. Files go by name or path, and what is left out comes from
    the map. With no seed it draws a new one. Raises BadFile."""
    if seed is None:
        seed = secret_seed()
    return Match(prepare(map_name, blue, red, rules, fog, seed, as_written))


# The rules' own versions of these three skip argument checks for speed, so these add them.
def feet(a: Square, b: Square) -> int:
    return squares.feet(_square(a), _square(b))


def sees(board: Board, a: Square, b: Square) -> bool:
    return sight.sees(board, _square_on(board, a), _square_on(board, b))


def cover(board: Board, target: Square, shooter: Square) -> Cover:
    return _cover.cover(board, _square_on(board, target), _square_on(board, shooter))


def _square(square: object) -> Square:
    match square:
        case (Integral() as x, Integral() as y):
            return int(x), int(y)
    raise TypeError(f"A square is two whole numbers (x, y), such as unit.at, not {square!r:.60}.")


def _square_on(board: Board, square: Square) -> Square:
    if not isinstance(board, Board):
        raise TypeError(f"board should be a view's .board, not {type(board).__name__}.")
    square = _square(square)
    if not board.grid.holds(square):
        raise ValueError(f"{square} is off the {board.grid.width}x{board.grid.height} map.")
    return square
