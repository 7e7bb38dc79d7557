"""`skirmish load`."""

import sys
from functools import partial
from typing import Annotated

import typer

from skirmish.cli.full_screen import show
from skirmish.cli.output import fail


def load(
    save: Annotated[
        str | None, typer.Argument(metavar="SAVE", help="A save, by name or path.")
    ] = None,
) -> None:
    """Resume a battle; with no name, the latest unfinished one."""
    from skirmish.content.library import find
    from skirmish.saves.listing import latest_unfinished
    from skirmish.saves.store import folder, read_save

    path = find("saves", save) if save else latest_unfinished(partial(print, file=sys.stderr))
    if path is None:
        fail(f"There is no unfinished battle in {folder()}. `skirmish play` starts one.")
    show(read_save(path))
