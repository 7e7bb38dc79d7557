"""The saves folder: reading, naming, listing and deleting saves."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json

from skirmish.atomic_write import write
from skirmish.content.library import name_fault, on_hand
from skirmish.content.problems import BadFile, printable
from skirmish.content.reading import read_text
from skirmish.content.validation import composed, key_of
from skirmish.home import home
from skirmish.match.game import FileVersion, Game, hide_the_dice
from skirmish.match.match import Match
from skirmish.saves import decoding
from skirmish.saves.consistency import check_drafts, check_series, check_setup, check_steps
from skirmish.saves.encoding import MOST_MEGABYTES, Summary, encode, summarize
from skirmish.saves.errors import Damaged, SaveError, naming_file, require

AUTO = "auto-"
"""The name of every autosave begins with this, and that of no other save does."""
_HEAD_BYTES = 512
"""Enough of the start of a save to hold its summary."""
_TAIL = b"\n]}\n"
"""How a save ends if the game wrote it and it is whole."""


def folder() -> Path:
    return home() / "saves"


def read_save(path: Path) -> Game:
    """Raises BadFile, and leaves the file as it is, unless it holds a battle that can go on."""
    text = read_text(path, MOST_MEGABYTES)
    with naming_file(path):
        game = game_of(decoding.parse(text))
    if path.name.startswith(AUTO) and path.resolve().parent == folder().resolve():
        game.autosave = FileVersion(str(path.resolve()), text)
    return game


def game_of(document: decoding.Document) -> Game:
    """Check a save's document and make its game. Raises Damaged."""
    summary = decoding.summary_of(document)
    setup = decoding.setup_of(document)
    check_setup(setup)
    steps = list(decoding.steps_of(document))
    check_steps(setup, steps)
    game = Game(Match(setup, steps), summary.players, series=decoding.series_of(document))
    check_series(game)
    require(summarize(game) == summary, "summary", "it does not match the battle")
    if drafts := decoding.drafts_of(document):
        check_drafts(game.match, drafts)
        game.drafts.update(drafts)
    return game


def delete_save(path: Path) -> None:
    """Raises OSError."""
    path.unlink(missing_ok=True)
    path.with_name(f".{path.name}.twin").unlink(missing_ok=True)  # Older versions kept this copy.


def save_as(game: Game, name: str, overwrite: bool = False) -> Path:
    """Keep the battle as it stands under a name. Playing on never changes this file.

    Raises FileExistsError if the name is taken, and SaveError if it is bad or the write fails.
    """
    name = composed(name).strip().removesuffix(".json").strip()
    if fault := name_fault(name):
        raise SaveError(fault)
    if key_of(name).startswith(AUTO):
        raise SaveError(f'Names that begin with "{AUTO}" are kept for autosaves.')
    path = on_hand("saves").get(key_of(name), folder() / f"{name}.json")
    if game.in_run:  # Playing the copy must not show what the run's dice will do.
        game = replace(game)
        hide_the_dice(game)
    write_save(game, path, overwrite)
    return path


def write_save(game: Game, path: Path, overwrite: bool = False) -> None:
    """Save to any path. Raises FileExistsError or SaveError."""
    data = encode(game)
    try:
        write(path, data, may_replace=lambda _: overwrite)
    except FileExistsError:
        raise
    except OSError as error:
        raise not_saved(path.parent, error) from None


def not_saved(where: Path, error: OSError) -> SaveError:
    return SaveError(printable(f"Can't save in {where}: {error.strerror}."))


class SaveEntry(NamedTuple):
    """A file in the saves folder. It has a summary or else an error, and is read when asked."""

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
        found = _read_summary(self)
        return found if isinstance(found, Summary) else None

    @property
    def error(self) -> BadFile | None:
        found = _read_summary(self)
        return found if isinstance(found, BadFile) else None

    @property
    def unfinished(self) -> bool:
        return self.summary is not None and not self.summary.finished


def list_saves() -> list[SaveEntry]:
    """Newest first."""
    entries = []
    with suppress(OSError), os.scandir(folder()) as files:  # A missing folder holds nothing.
        for file in files:
            if file.name.startswith(".") or not file.name.lower().endswith(".json"):
                continue
            with suppress(OSError):  # Another window may have just deleted it.
                if file.is_file():
                    status = file.stat()
                    entries.append(SaveEntry(status.st_mtime_ns, file.path, status.st_size))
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
def _read_summary(entry: SaveEntry) -> Summary | BadFile:
    if summary := _summary_at_top(entry.path):
        return summary
    try:
        with naming_file(entry.path):
            return decoding.summary_of(decoding.parse(read_text(entry.path, MOST_MEGABYTES)))
    except BadFile as error:
        return error


def _summary_at_top(path: Path) -> Summary | None:
    """Read only the two ends of a save. Returns None unless they are as the game writes them."""
    with suppress(OSError, ValueError, Damaged), path.open("rb") as file:
        head = from_json(file.read(_HEAD_BYTES), allow_partial=True)
        file.seek(-len(_TAIL), os.SEEK_END)
        match head:
            case {"summary": _, "setup": _} if file.read() == _TAIL:
                # The migrations need a whole document, so they are given one with an empty battle.
                empty_battle: dict[str, object] = {"setup": {"placements": []}, "steps": []}
                return decoding.summary_of(decoding.upgraded(head | empty_battle))
    return None
