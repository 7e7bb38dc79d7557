"""Printing JSON, tables and errors, with any control characters escaped."""

import json
import sys
from collections.abc import Container, Iterable, Sequence
from itertools import zip_longest
from typing import NoReturn

import typer
from rich.cells import cell_len

from skirmish.content.problems import printable
from skirmish.wording import percent


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_table(rows: Iterable[Sequence[object]], right: Container[int] = ()) -> None:
    """Print rows with their columns lined up. `right` holds the numbers of right-aligned columns.

    If a row is short, its last cell may spread across the missing columns.
    """
    table = [[printable(str(cell)) for cell in row] for row in rows]
    columns = max(map(len, table), default=0)
    measured = [row if len(row) == columns else row[:-1] for row in table]
    widths = [max(map(cell_len, column)) for column in zip_longest(*measured, fillvalue="")]
    for row in table:
        cells = []
        for column, cell in enumerate(row):
            padding = " " * (widths[column] - cell_len(cell))
            cells.append(padding + cell if column in right else cell + padding)
        print("  " + "  ".join(cells).rstrip())


def chances(hits: Sequence[float]) -> str:
    """The chance of each attack or bullet: 35%, 3x15%, or 4x45..30% from the first to the last."""
    first = percent(hits[0])
    last = percent(hits[-1])
    span = first if first == last else f"{first.removesuffix('%')}..{last}"
    return f"{len(hits)}x{span}" if len(hits) > 1 else span


def fail(message: str) -> NoReturn:
    print(printable(message), file=sys.stderr)
    raise typer.Exit(1)
