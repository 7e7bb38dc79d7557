"""Saving after every action, without holding up the screen."""

import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property, partial
from itertools import count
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
"""The seconds that a write may take before play goes on without it. Most take a few thousandths."""


class Notice(NamedTuple):
    """Something about saving that the player should know."""

    title: str
    text: str


Tell = Callable[[Notice], object]


def failure_notice(error: SaveError) -> Notice:
    return Notice("Not saved", f"{error}\nYou can play on.")


class AutosaveFile:
    """The file that one battle or run is kept in. It never writes over another game's progress."""

    RESUMED_BY = "skirmish load"

    def __init__(self, folder: Path, stem: str, version: FileVersion | None) -> None:
        self.folder = folder
        self.version = version
        self._stem = stem

    @property
    def path(self) -> Path | None:
        """None until it has been written."""
        return Path(self.version.path) if self.version else None

    @property
    def changed_elsewhere(self) -> bool:
        """Whether the file now holds something other than this game last saw."""
        with suppress(OSError):  # The next write will say what is wrong.
            if self.version and self.path and self.path.exists():
                return _text_of(self.path) != self.version.text
        return False

    def write(self, text: str, tell: Tell) -> Path:
        """Write its own file or, if that would lose something, a new one. Raises OSError."""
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
            tell(_fork_notice(path, copy))
            return copy
        self.version = FileVersion(str(path), text)
        return path

    def _write_new(self, text: str) -> Path:
        numbers = count(1)
        while True:
            path = self.folder / f"{self._stem}-{next(numbers)}.json"
            with suppress(FileExistsError):
                atomic_write.write(path, text, lambda _: False)
                self.version = FileVersion(str(path), text)
                return path


def _may_replace(texts: tuple[str, ...], path: Path) -> bool:
    return atomic_write.is_writable(path) and _text_of(path) in texts


def _text_of(path: Path) -> str | None:
    return path.read_text("utf-8-sig", errors="replace") if path.is_file() else None


def _fork_notice(old: Path, new: Path) -> Notice:
    why = "was changed by another window or program"
    with suppress(OSError):
        if not atomic_write.is_writable(old):
            why = "is read-only"
    text = f'"{old.stem}" {why}, so it is left as it is. This game goes on in "{new.stem}".'
    return Notice("Saved as a copy", printable(text))


def stem_for(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))[:30].strip("-") or "battle"


class Autosaver:
    """Saves in a thread, which calls `tell` for each new failure or move to a copy."""

    def __init__(self, game: Game, tell: Tell, file: AutosaveFile | None = None) -> None:
        """`file` is where the battle goes, if not in an autosave of its own."""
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
        """Wait briefly for the last save. Call before an action or undo, so the disk keeps up."""
        if self._latest:
            with suppress(TimeoutError):
                # This also raises any error that nobody foresaw.
                self._latest.result(max(0, self._asked_at + PATIENCE - monotonic()))

    def save(self) -> None:
        """Begin to write the battle as it stands. Call it after every action and undo."""
        if self._closed:
            return
        self.catch_up()
        if self._latest:
            self._latest.cancel()  # If it has yet to start, this save stands in for it.
        self._asked_at = monotonic()
        self._latest = self._writer.submit(self._attempt, snapshot_of(self._game))

    def save_as(self, name: str, overwrite: bool) -> Path:
        return save_as(self._game, name, overwrite)

    def flush(self) -> Path | SaveError:
        """Save once more and wait. Returns the path, or the error without telling of it."""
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

    def _attempt(self, snapshot: Snapshot) -> Path | SaveError:
        try:
            path = self._file.write(self._encoder.encode(snapshot), self._tell)
        except (OSError, SaveError) as error:
            failure = not_saved(self._file.folder, error) if isinstance(error, OSError) else error
            if str(failure) != self._last_error and not self._flushing:
                self._tell(failure_notice(failure))
            self._last_error = str(failure)
            return failure
        self._game.autosave = self._file.version
        self._last_error = ""
        return path
