"""`skirmish load`."""

from typing import Annotated

import typer

from skirmish.cli.full_screen import show, warn_before_opening
from skirmish.cli.output import fail
from skirmish.content.library import find
from skirmish.saves.store import folder, latest_unfinished, read_save


def load(
    save: Annotated[
        str | None, typer.Argument(metavar="SAVE", help="A save, by name or path.")
    ] = None,
) -> None:
    """Resume a saved battle, by default the latest unfinished one."""
    damaged: list[Exception] = []
    path = find("saves", save) if save else latest_unfinished(damaged.append)
    if path is None:
        message = f"There is no unfinished battle in {folder()}. `skirmish play` starts one."
        fail("\n".join([*map(str, damaged), message]))
    warn_before_opening(damaged)
    show(read_save(path))
