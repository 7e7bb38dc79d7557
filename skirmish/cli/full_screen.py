"""Handing over to the full-screen game."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn, cast

import typer

from skirmish.cli.output import fail

if TYPE_CHECKING:
    from skirmish.match.game import Game, NewBattle
    from skirmish.tui.kit.screen import BaseScreen


def show(
    game: "Game | NewBattle | Callable[[], BaseScreen[Any]] | None" = None, replay: bool = False
) -> NoReturn:
    """Open the menu, a battle, a replay, or the screen that `game` makes if it is a function."""
    require_terminal()
    from skirmish.tui.app import Replay, run

    raise typer.Exit(run(Replay(cast("Game", game)) if replay else game))


def require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        fail("The game needs a terminal. `skirmish --help` lists the commands that don't.")
