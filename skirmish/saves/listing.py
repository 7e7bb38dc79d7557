"""The saves on hand, newest first. Only their summaries are read, and only when asked for."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json

from skirmish.content.problems import BadFile, printable
from skirmish.content.reading import read_text
from skirmish.saves import decoding
from skirmish.saves.encoding import MOST_MEGABYTES
from skirmish.saves.errors import Damaged, blaming
from skirmish.saves.store import folder
from skirmish.saves.summary import Summary

_HEAD_BYTES = 512
_TAIL = b"\n]}\n"


class SaveEntry(NamedTuple):
    """A file in the saves folder. It has a summary or else an error."""

    modified_ns: int
    file: str
    size: int

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def name(self) -> str:
        return printable(self.path.stem)

    @property
    def saved(self) -> datetime:
        return datetime.fromtimestamp(self.modified_ns / 1e9)

    @property
    def summary(self) -> Summary | None:
        return found if isinstance(found := _read(self), Summary) else None

    @property
    def error(self) -> BadFile | None:
        return found if isinstance(found := _read(self), BadFile) else None

    @property
    def unfinished(self) -> bool:
        return self.summary is not None and not self.summary.finished


def list_saves() -> list[SaveEntry]:
    entries = []
    with suppress(OSError), os.scandir(folder()) as files:  # A missing folder holds nothing.
        for file in files:
            with suppress(OSError):
                if file.name.lower().endswith(".json") and file.name[0] != "." and file.is_file():
                    entries.append(
                        SaveEntry(file.stat().st_mtime_ns, file.path, file.stat().st_size)
                    )
    return sorted(entries, reverse=True)


def latest_unfinished(on_damaged: Callable[[BadFile], None] = lambda _: None) -> Path | None:
    """The newest unfinished save. `on_damaged` is called for each newer one that can't be read."""
    for entry in list_saves():
        if entry.unfinished:
            return entry.path
        if entry.error:
            on_damaged(entry.error)
    return None


@lru_cache(maxsize=100_000)
def _read(entry: SaveEntry) -> Summary | BadFile:
    """The summary is at the top of a save as the game wrote it. Any other file is read whole."""
    with suppress(OSError, ValueError, Damaged), open(entry.file, "rb") as file:  # noqa: PTH123
        head = from_json(file.read(_HEAD_BYTES), allow_partial=True)
        file.seek(-len(_TAIL), os.SEEK_END)
        match head:
            case {"summary": _, "setup": _} if file.read() == _TAIL:
                no_battle: dict[str, object] = {"setup": {"placements": []}, "steps": []}
                return decoding.summary_of(decoding.upgraded(head | no_battle))
    try:
        with blaming(entry.path):
            return decoding.summary_of(decoding.parse(read_text(entry.path, MOST_MEGABYTES)))
    except BadFile as error:
        return error
