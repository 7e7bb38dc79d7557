"""Saving after every action, without holding up the screen."""

import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from skirmish import atomic_write
from skirmish.content.problems import printable
from skirmish.match.game import FileVersion, Game
from skirmish.saves.encoding import Encoder, Snapshot, snapshot_of
from skirmish.saves.errors import SaveError
from skirmish.saves.store import AUTO, folder, not_saved, save_as

PATIENCE = 0.5
"""The most seconds that play waits for a write. Most writes take a few thousandths of a second."""
_LONGEST_STEM = 30


class Notice(NamedTuple):
    """Something about saving that the player should know."""

    title: str
    text: str


Tell = Callable[[Notice], object]
"""A function that shows a notice to the player."""


def failure_notice(error: SaveError) -> Notice:
    return Notice("Not saved", f"{error}\nYou can play on.")


class AutosaveFile:
    """The file that one battle or run is kept in. It never writes over another game's progress."""

    RESUMED_BY = "skirmish load"
    """The command that resumes a game from this kind of file."""

    def __init__(self, folder: Path, stem: str, version: FileVersion | None) -> None:
        self.folder = folder
        self.version = version
        """The file as this game last read or wrote it."""
        self._stem = stem

    @property
    def path(self) -> Path | None:
        """None until the file has been written."""
        return Path(self.version.path) if self.version else None

    @property
    def changed_elsewhere(self) -> bool:
        """Whether the file now holds something other than this game last saw."""
        with suppress(OSError):  # The next write will say what is wrong.
            if self.version and self.path and self.path.exists():
                return _text_of(self.path) != self.version.text
        return False

    def write(self, text: str, tell: Tell) -> Path:
        """Write to this game's file, or to a new one if that would lose data. Raises OSError."""
        if not self.version:
            return self._write_new(text)
        path = Path(self.version.path)
        known = self.version.text
        try:
            atomic_write.write(path, text, partial(_may_replace, (known, text)))
        except FileExistsError:
            if text == known:
                return path  # Nothing has happened here, so a copy would only be out of date.
            copy = self._write_new(text)
            tell(_copy_notice(path, copy))
            return copy
        self.version = FileVersion(str(path), text)
        return path

    def _write_new(self, text: str) -> Path:
        """Write to the first numbered name that is free."""
        number = 0
        while True:
            number += 1
            path = self.folder / f"{self._stem}-{number}.json"
            with suppress(FileExistsError):
                atomic_write.write(path, text, may_replace=lambda _: False)
                self.version = FileVersion(str(path), text)
                return path


def _may_replace(texts: tuple[str, ...], path: Path) -> bool:
    return atomic_write.is_writable(path) and _text_of(path) in texts


def _text_of(path: Path) -> str | None:
    if not path.is_file():
        return None
    return path.read_text("utf-8-sig", errors="replace")


def _copy_notice(old: Path, new: Path) -> Notice:
    why = "was changed by another window or program"
    with suppress(OSError):
        if not atomic_write.is_writable(old):
            why = "is read-only"
    text = f'"{old.stem}" {why}, so it is left as it is. This game goes on in "{new.stem}".'
    return Notice("Saved as a copy", printable(text))


def stem_for(name: str) -> str:
    """The start of a file name for a map or campaign: "The Ford" gives "the-ford"."""
    words = re.findall(r"\w+", name.lower())
    stem = "-".join(words)[:_LONGEST_STEM].strip("-")
    return stem or "battle"


class Autosaver:
    """Saves a battle in a background thread.

    That thread calls `tell` when a write fails in a new way, or when the game moves to a copy.
    """

    def __init__(self, game: Game, tell: Tell, file: AutosaveFile | None = None) -> None:
        """Give `file` to keep the battle in a run's file, and not in an autosave of its own."""
        self._game = game
        self._tell = tell
        self._flushing = False
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._latest: Future[Path | SaveError] | None = None
        self._asked_at = 0.0
        self._closed = False
        self._last_error = ""
        stem = AUTO + stem_for(game.match.setup.field.name)
        self._file = file or AutosaveFile(folder(), stem, game.autosave)
        self.resumed_by = self._file.RESUMED_BY

    def catch_up(self) -> None:
        """Wait briefly for the last save. Call it before an action or undo, so no saves pile up."""
        if self._latest:
            seconds_left = max(0, self._asked_at + PATIENCE - monotonic())
            with suppress(TimeoutError):
                self._latest.result(seconds_left)  # This re-raises the thread's unexpected errors.

    def save(self) -> None:
        """Begin to write the battle as it stands. Call it after every action and undo."""
        if self._closed:
            return
        self.catch_up()
        if self._latest:
            self._latest.cancel()  # If that save has not started, this one replaces it.
        self._asked_at = monotonic()
        self._latest = self._writer.submit(self._try_write, snapshot_of(self._game))

    def save_as(self, name: str, overwrite: bool) -> Path:
        return save_as(self._game, name, overwrite)

    def flush(self) -> Path | SaveError:
        """Save once more and wait. Returns the path, or else the error, without calling `tell`."""
        self._flushing = True
        self.save()
        assert self._latest
        saved = self._latest.result()
        self._flushing = False
        return saved

    def close(self) -> Path | SaveError:
        """Flush for the last time."""
        saved = self.flush()
        self._closed = True
        self._writer.shutdown()
        return saved

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._game.match.setup)

    def _try_write(self, snapshot: Snapshot) -> Path | SaveError:
        try:
            path = self._file.write(self._encoder.encode(snapshot), self._tell)
        except OSError as error:
            return self._failed(not_saved(self._file.folder, error))
        except SaveError as error:
            return self._failed(error)
        self._game.autosave = self._file.version
        self._last_error = ""
        return path

    def _failed(self, error: SaveError) -> SaveError:
        """Tell the player of a failure, unless it is the same as the last one."""
        if str(error) != self._last_error and not self._flushing:
            self._tell(failure_notice(error))
        self._last_error = str(error)
        return error
