"""Opening the full-screen game from a command."""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import typer

from skirmish.cli.output import fail
from skirmish.match.game import Game, NewBattle

if TYPE_CHECKING:
    from skirmish.tui.kit.screen import BaseScreen


def show(
    game: "Game | NewBattle | Callable[[], BaseScreen[Any]] | None" = None, replay: bool = False
) -> NoReturn:
    """Open the menu, a battle, a replay, or the screen that `game` makes if it is a function."""
    require_terminal()
    from skirmish.tui.app import Replay, run

    if replay:
        assert isinstance(game, Game)
        raise typer.Exit(run(Replay(game)))
    raise typer.Exit(run(game))


def warn_before_opening(damaged: Sequence[Exception]) -> None:
    """Report damaged saves and wait for an answer, since the game's screen would hide the words."""
    for error in damaged:
        print(error, file=sys.stderr)
    if damaged and _in_terminal():
        typer.confirm("Go on without it? The file will not be changed.", default=True, abort=True)


def _in_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def require_terminal() -> None:
    if not _in_terminal():
        fail("The game needs a terminal. `skirmish --help` lists the commands that don't.")
