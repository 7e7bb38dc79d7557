"""Printing JSON, tables and errors, with any control characters escaped."""

import json
import sys
from collections.abc import Container, Iterable, Sequence
from itertools import zip_longest
from typing import NoReturn

import typer

from skirmish.content.problems import printable


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_table(rows: Iterable[Sequence[object]], right: Container[int] = ()) -> None:
    """Rows with their columns in line; those numbered in `right` are set flush right.

    A short row's last cell runs on across the columns that it lacks.
    """
    from rich.cells import cell_len

    table = [[printable(str(cell)) for cell in row] for row in rows]
    count = max(map(len, table), default=0)
    measured = [row if len(row) == count else row[:-1] for row in table]
    widths = [max(map(cell_len, column)) for column in zip_longest(*measured, fillvalue="")]
    for row in table:
        gaps = [" " * (widths[n] - cell_len(cell)) for n, cell in enumerate(row)]
        cells = [gaps[n] + cell if n in right else cell + gaps[n] for n, cell in enumerate(row)]
        print("  " + "  ".join(cells).rstrip())


def chances(hits: Sequence[float]) -> str:
    """The chance of each attack or bullet: 35%, 3x15%, or 4x45..30% from the first to the last."""
    from skirmish.wording import percent

    first, last = percent(hits[0]), percent(hits[-1])
    span = first if first == last else f"{first[:-1]}..{last}"
    return f"{len(hits)}x{span}" if len(hits) > 1 else span


def fail(message: str) -> NoReturn:
    print(printable(message), file=sys.stderr)
    raise typer.Exit(1)
