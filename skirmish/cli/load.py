"""`skirmish load`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from skirmish.cli.output import fail
from skirmish.cli.screen import show


def load(
    save: Annotated[
        str | None, typer.Argument(metavar="SAVE", help="A save, by name or path.")
    ] = None,
) -> None:
    """Resume a battle; with no name, the latest unfinished one."""
    from skirmish.content.library import find
    from skirmish.saves.store import folder, read_save

    path = find("saves", save) if save else _latest()
    if path is None:
        fail(f"There is no unfinished battle in {folder()}. `skirmish play` starts one.")
    show(read_save(path))


def _latest() -> Path | None:
    """Any newer save that is damaged is named, since it may be the one that the player wants."""
    from skirmish.saves.store import entries

    for entry in entries():
        if entry.unfinished:
            return entry.path
        if entry.error:
            print(entry.error, file=sys.stderr)
    return None
