"""Recognizing a map from another program by its content, whatever its name or size."""

import re
from enum import Enum
from pathlib import Path

DONJON_CELLS = {
    "F": "floor",
    **{f"D{side}": "door" for side in "LRTB"},
    **{f"DS{side}": "secret door" for side in "LRTB"},
    **{f"DP{side}": "portcullis" for side in "LRTB"},
    **dict.fromkeys(("SU", "SUU", "SD", "SDD"), "stairs"),
}
AS_TABS = str.maketrans(",;", "\t\t")
"""A spreadsheet may save donjon's table with these between its cells."""

_SAMPLE_BYTES = 64 * 1024
_VTT_KEY = r'"((objects_)?line_of_sight|portals)"\s*:\s*\[|"map_size"\s*:\s*\{\s*"[xy]"'
_ONE_PAGE_KEY = r'"rects"\s*:\s*\['


class Export(Enum):
    VTT = "a Universal VTT export"
    DONJON = "a donjon export"
    ONE_PAGE = "a One Page Dungeon export"


def export_kind(path: Path) -> Export | None:
    """None for any other file. A damaged export still counts. Raises OSError."""
    head = _sample(path, 0)
    if head.lstrip().startswith("{"):
        # The picture, which is nearly all of the file, may come before the walls.
        ends = both_ends(path)
        if re.search(_VTT_KEY, ends):
            return Export.VTT
        return Export.ONE_PAGE if re.search(_ONE_PAGE_KEY, ends) else None
    return Export.DONJON if _is_donjon(head) else None


def both_ends(path: Path) -> str:
    """Enough of the start and the end of a file to recognize it by. Raises OSError."""
    return _sample(path, 0) + _sample(path, max(0, path.stat().st_size - _SAMPLE_BYTES))


def _sample(path: Path, start: int) -> str:
    """Part of a file, with only its ASCII characters, which are enough to recognize it."""
    with path.open("rb") as file:
        file.seek(start)
        return file.read(_SAMPLE_BYTES).decode("ascii", "ignore").replace("\0", "")


def _is_donjon(text: str) -> bool:
    if "=" in text:  # TOML, whose legend may give F a meaning of its own.
        return False
    cells = text.translate(AS_TABS).replace('"', "").upper().split()
    known = [cell for cell in cells if cell in DONJON_CELLS]
    return len(known) > len(cells) / 2
