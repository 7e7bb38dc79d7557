"""`skirmish edit`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from skirmish.cli.full_screen import show
from skirmish.content import library
from skirmish.content.drafts.protected_files import check_place
from skirmish.content.file_kinds import require_kind, wrong_kind
from skirmish.home import home


def edit(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE", help="A map or a loadout, by name or path. It may be a new one."
        ),
    ] = None,
    squad: Annotated[
        bool,
        typer.Option(
            "--squad", help="Treat FILE as a loadout, even if it is new or a map has its name."
        ),
    ] = False,
) -> None:
    """Open a map in the editor, or a loadout in the squad builder."""
    from skirmish.tui.builder.screen import SquadBuilderScreen
    from skirmish.tui.editor.screen import MapEditorScreen

    path = None if file is None else _locate(file, squad)
    screen = SquadBuilderScreen if squad or (path and _is_loadout(path)) else MapEditorScreen
    screen(path)  # A bad file is reported here, before the terminal is taken over.
    show(lambda: screen(path))


def _locate(name: str, squad: bool) -> Path:
    """The file that a name stands for, or else the path at which to make a new one."""
    shelves: list[library.Shelf] = ["loadouts"] if squad else ["maps", "loadouts"]
    kinds = [library.KINDS[shelf] for shelf in shelves]
    for shelf in shelves:
        if found := library.locate(shelf, name):
            require_kind(found, *kinds)
            return found
    if library.locate("campaigns", name):
        raise wrong_kind(name, "campaign", *kinds)
    path = Path(name)
    if path.name == name and not path.suffix:
        path = home() / shelves[0] / f"{name}.toml"
    if path.suffix.lower() not in library.SHELVES[shelves[0]]:
        raise typer.BadParameter("a new file's name must end in .toml.", param_hint="FILE")
    # Report a name that the system refuses now, rather than after the editing.
    for each in Path(name), path:
        with suppress(FileNotFoundError):
            each.stat()
    check_place(path)
    return path


def _is_loadout(path: Path) -> bool:
    if path.exists():
        return library.likeliest_kind(path) == "loadout"
    return path.absolute().parent.name == "loadouts"
