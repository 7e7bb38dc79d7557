"""`skirmish`, with no command."""

import gc
import os
from typing import Annotated

import typer

from skirmish.cli.full_screen import show


def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A tactical firefight game for the terminal. With no command, it opens the menu."""
    if version:
        from importlib import metadata

        print(f"skirmish {metadata.version('skirmish')}")
        raise typer.Exit
    if context.invoked_subcommand in (None, "play", "load", "replay", "edit"):
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Finding plugins is slow.
    else:
        gc.enable()  # The app does so itself, once it has loaded.
    if context.invoked_subcommand is None:
        show()
