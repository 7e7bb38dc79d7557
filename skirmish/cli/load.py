"""`skirmish load`."""

from typing import Annotated

import typer

from skirmish.cli.full_screen import show, warn_before_opening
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

    damaged: list[Exception] = []
    path = find("saves", save) if save else latest_unfinished(damaged.append)
    if path is None:
        none = f"There is no unfinished battle in {folder()}. `skirmish play` starts one."
        fail("\n".join([*map(str, damaged), none]))
    warn_before_opening(damaged)
    show(read_save(path))
