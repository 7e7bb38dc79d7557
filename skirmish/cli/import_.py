"""`skirmish import`."""

from pathlib import Path
from typing import Annotated

import typer

from skirmish.cli.map_output import Force, Output, write_new
from skirmish.content.importing import import_map
from skirmish.content.problems import printable


def import_(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A Universal VTT export, One Page Dungeon's JSON or donjon's TSV."
        ),
    ],
    output: Output,
    force: Force = False,
) -> None:
    """Make a map from another program's export."""
    text, notes = import_map(file)
    path = write_new(output, text, force)
    print(printable(f"Wrote {path}."))
    for note in notes:
        print(f"  {note}")
