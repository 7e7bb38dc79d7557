"""Making a map from another program's export."""

from pathlib import Path
from typing import NamedTuple

from skirmish.content.drafts.toml_text import map_text
from skirmish.content.exports import Export
from skirmish.content.importing.donjon import read_donjon
from skirmish.content.importing.one_page import read_one_page
from skirmish.content.importing.starts_and_marks import add_starts_and_marks
from skirmish.content.importing.vtt import read_vtt
from skirmish.content.maps import make_map
from skirmish.content.problems import printable
from skirmish.content.reading import read_export
from skirmish.content.validation import LONGEST_NAME

MOST_MEGABYTES = 200

_READERS = {Export.VTT: read_vtt, Export.DONJON: read_donjon, Export.ONE_PAGE: read_one_page}


class Imported(NamedTuple):
    text: str
    """A map file that has passed the check."""
    notes: list[str]
    """What was added, left out or rescaled."""


def import_map(path: Path) -> Imported:
    kind, text = read_export(path, MOST_MEGABYTES)
    ground = _READERS[kind](text, path)
    rows, notes = add_starts_and_marks(ground, path)
    name = printable(path.stem).removesuffix("(tsv)").strip()[:LONGEST_NAME]
    tables = {"name": name or "Imported map", **ground.keys, "grid": "\n".join(rows)}
    make_map(tables, path)  # Raises BadFile if the map is not valid.
    comment = "\n".join([*notes, "", *ground.comments]).strip()
    return Imported(map_text(tables, comment), notes)
