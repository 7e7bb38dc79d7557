"""Writing the new file that `generate`, `import` or `pack` has made."""

from os.path import isfile
from pathlib import Path
from typing import Annotated

import typer

from skirmish.atomic_write import write
from skirmish.content.drafts.protected_files import check_place
from skirmish.content.library import KINDS, SHELVES, Shelf, home_path, name_fault, on_hand
from skirmish.content.problems import BadFile, Problem
from skirmish.content.validation import LONGEST_NAME, key_of
from skirmish.home import home

Output = Annotated[
    Path,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="A path that ends in .toml, or just a name to put it in your maps folder.",
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if there is one.")]


def write_new(path: Path, text: str, force: bool, shelf: Shelf = "maps") -> Path:
    """Returns the file written. Raises BadFile."""
    if len(path.parts) == 1 and not path.suffix and path.name != "..":
        path = home_path(shelf, path.name, ".toml")
    if path.suffix.lower() != ".toml":
        raise typer.BadParameter(f"a {KINDS[shelf]}'s file must end in .toml.", param_hint="-o")
    if not isfile(path):  # noqa: PTH113 - it never raises
        cause = _name_fault(path, shelf)
        if cause:
            raise BadFile(path, Problem("", cause))
    try:
        check_place(path)
        write(path, text, lambda _: force)
    except FileExistsError:
        raise BadFile(path, Problem("", "is there already. Add --force to replace it.")) from None
    except OSError as error:
        raise BadFile(path, Problem("", f"can't be written: {error.strerror}.")) from None
    return path


def _name_fault(path: Path, own: Shelf) -> str | None:
    """Why a new file in the home can't have this name, such as that it would hide a loadout."""
    if path.absolute().parent != home() / own:
        return None
    for shelf in SHELVES.keys() - {own}:
        if other := on_hand(shelf).get(key_of(path.stem)):
            return f"It would hide {other}. Choose another name."
    return name_fault(path.stem[:LONGEST_NAME])
