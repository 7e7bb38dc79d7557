"""Opening the full-screen game from a command."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

import typer

from skirmish.cli.output import fail

if TYPE_CHECKING:
    from skirmish.tui.app import Start


def show(start: "Start" = None) -> NoReturn:
    """Open a battle, a replay, or the screen that a function makes. None opens the menu."""
    require_terminal()
    from skirmish.tui.app import run

    raise typer.Exit(run(start))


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
