"""The small JSON files that the game keeps for itself, such as the player's grades."""

import json
from os.path import isfile
from pathlib import Path
from typing import TypeVar

from skirmish.atomic_write import write
from skirmish.content.problems import BadFile, Problem
from skirmish.content.reading import read_text
from skirmish.content.validation import Table, validate

T = TypeVar("T", bound=Table)


def read_kept(path: Path, kind: type[T]) -> T | None:
    """Read and validate a file. Returns None if there is no such file yet. Raises BadFile."""
    if not isfile(path):  # noqa: PTH113 - unlike Path.is_file, it never raises
        return None
    problems: list[Problem] = []
    try:
        table = validate(kind, json.loads(read_text(path)), problems)
    except (ValueError, RecursionError) as error:
        raise BadFile(path, Problem("", f"is damaged: {error}.")) from None
    if table is None:
        raise BadFile(path, *problems)
    return table


def keep(path: Path, table: Table) -> None:
    """Write a file that `read_kept` can read. Raises OSError."""
    write(path, table.model_dump_json(indent=1) + "\n")
