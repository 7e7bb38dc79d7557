"""What commands print. Whatever players wrote stays text."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import NoReturn

import typer

from skirmish.content.problems import printable


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_table(rows: Iterable[Sequence[object]], right: Sequence[int] = ()) -> None:
    """Rows with their columns in line. Those numbered in `right` are set flush right."""
    from rich.cells import cell_len

    table = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [gaps[n] + cell if n in right else cell + gaps[n] for n, cell in enumerate(row)]
        print("  " + "  ".join(cells).rstrip())


def fail(message: str) -> NoReturn:
    print(printable(message), file=sys.stderr)
    raise typer.Exit(1)
