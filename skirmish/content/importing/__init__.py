"""Maps from the files that tabletop players already have."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from skirmish.content.drafts.toml_text import map_text
from skirmish.content.importing.donjon import read_donjon
from skirmish.content.importing.starts_and_marks import ImportedGrid, add_starts_and_marks
from skirmish.content.importing.vtt import read_vtt
from skirmish.content.maps import make_map
from skirmish.content.problems import BadFile, Problem, printable
from skirmish.content.reading import read_text
from skirmish.content.validation import LONGEST_NAME

MOST_MEGABYTES = 200

_READERS: dict[str, Callable[[str, Path], ImportedGrid]] = {
    **dict.fromkeys((".dd2vtt", ".uvtt", ".df2vtt"), read_vtt),
    **dict.fromkeys((".txt", ".tsv"), read_donjon),
}


class Imported(NamedTuple):
    text: str
    """A map file that has passed the check."""
    notes: list[str]
    """What was added, left out or rescaled."""


def import_map(path: Path) -> Imported:
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        cause = (
            "is not a kind of file that can be imported. "
            "Use a Universal VTT export (.dd2vtt, .uvtt, .df2vtt) or donjon's (tsv).txt."
        )
        raise BadFile(path, Problem("", cause))
    rows, notes = add_starts_and_marks(reader(read_text(path, MOST_MEGABYTES), path), path)
    name = printable(path.stem).removesuffix("(tsv)").strip()[:LONGEST_NAME]
    tables = {"name": name or "Imported map", "grid": "\n".join(rows)}
    make_map(tables, path)
    return Imported(map_text(tables, "\n".join(notes)), notes)
