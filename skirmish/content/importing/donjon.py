"""Reading donjon's dungeon export: a tab-separated table with one cell for each square."""

import csv
from collections import Counter
from pathlib import Path

from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN, WALL
from skirmish.content.exports import AS_TABS, DONJON_CELLS
from skirmish.content.importing.floor_plan import Frame
from skirmish.content.importing.starts_and_marks import ImportedGrid
from skirmish.content.problems import BadFile, Problem, quoted
from skirmish.rules.model.battlefield import MOST_SQUARES
from skirmish.wording import count

_LONGEST_TEXT = 8 * MOST_SQUARES**2
"""This is more than the largest map needs, even with every cell in quotes."""
_TOO_LARGE = Problem("", f"is larger than the limit of {MOST_SQUARES} x {MOST_SQUARES} squares.")


def read_donjon(text: str, path: Path) -> ImportedGrid:
    if len(text) > _LONGEST_TEXT:
        raise BadFile(path, _TOO_LARGE)
    cells = _cells(text, path)
    columns = _span({x for x, _ in cells}, path)
    lines = _span({y for _, y in cells}, path)
    glyphs = {
        at: OPEN if kind in ("floor", "stairs") else CLOSED_DOOR for at, kind in cells.items()
    }
    rows = tuple("".join(glyphs.get((x, y), WALL) for x in columns) for y in lines)
    everywhere = Frame(-1, -1, len(columns), len(lines))
    return ImportedGrid(rows, everywhere, _notes(Counter(cells.values())), {"setting": "dungeon"})


def _cells(text: str, path: Path) -> dict[Square, str]:
    """What is in each cell that isn't rock."""
    try:
        table = list(csv.reader(text.translate(AS_TABS).splitlines(), delimiter="\t"))
    except csv.Error as error:
        raise BadFile(path, Problem("", f"is not a table: {error}.")) from None
    cells = {}
    for y, row in enumerate(table):
        for x, cell in enumerate(row):
            if kind := DONJON_CELLS.get(cell.strip().upper()):
                cells[x, y] = kind
            elif cell.strip():
                cause = (
                    f"{quoted(cell)} is not one of donjon's cells, such as F or DL with tabs "
                    "between. Use its TSV download as it is."
                )
                raise BadFile(path, Problem(f"line {y + 1}, cell {x + 1}", cause))
    drawn = [y for _, y in cells]
    for y in range(min(drawn), max(drawn)):
        if len(table[y]) < 2 and (0, y) not in cells:
            cause = "is blank, and would cut the dungeon in two. Remove it."
            raise BadFile(path, Problem(f"line {y + 1}", cause))
    return cells


def _span(used: set[int], path: Path) -> range:
    """The columns or lines in use, with one of rock on each side where the limit allows."""
    first = min(used)
    length = max(used) - min(used) + 1
    if length > MOST_SQUARES:
        raise BadFile(path, _TOO_LARGE)
    border = 1 if length + 2 <= MOST_SQUARES else 0
    return range(first - border, first + length + border)


def _notes(kinds: Counter[str]) -> list[str]:
    notes = []
    if secret := kinds["secret door"]:
        notes.append(f"Made plain doors of {count(secret, 'secret door')}.")
    if gates := kinds["portcullis"]:
        notes.append(f"Made plain doors of {count(gates, 'portcullis', 'portcullises')}.")
    if stairs := kinds["stairs"]:
        notes.append(f"Made open ground of {count(stairs, 'square')} of stairs.")
    return notes
