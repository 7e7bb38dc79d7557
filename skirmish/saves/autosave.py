"""Saving after every action, without holding up the screen."""

import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from time import monotonic

from skirmish.match.game import FileVersion, Game
from skirmish.saves.encoding import Encoder, Snapshot, snapshot_of
from skirmish.saves.errors import SaveError
from skirmish.saves.growing_file import GrowingFile
from skirmish.saves.store import AUTO, folder, not_saved, save_as

PATIENCE = 0.5
"""The seconds that a write may take before play goes on without it. Most take a few thousandths."""


class AutosaveFile:
    """The file that one battle or run is kept in. It never writes over what it did not write."""

    RESUMED_BY = "skirmish load"

    def __init__(self, folder: Path, stem: str, version: FileVersion | None) -> None:
        self.folder, self._stem = folder, stem
        self._file = version and GrowingFile(version)

    def write(self, data: bytes) -> FileVersion:
        """Write its own file, or a new one if it has none or another game changed it."""
        numbers = count(1)
        while True:
            if self._file:
                with suppress(FileExistsError):
                    self._file.write(data)
                    return self._file.version
            path = self.folder / f"{self._stem}-{next(numbers)}.json"
            self._file = GrowingFile(FileVersion(str(path), None))

    def drop_twin(self) -> None:
        if self._file:
            self._file.drop_twin()


def stem_for(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))[:30].strip("-") or "battle"


class Autosaver:
    """Saves in a thread, which calls `on_error` once for each new failure. Play may go on."""

    def __init__(
        self, game: Game, on_error: Callable[[str], object], file: AutosaveFile | None = None
    ) -> None:
        """`file` is where the battle goes, if not in an autosave of its own."""
        self._game = game
        self._on_error = on_error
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
        """Save once more and wait. Returns the path, or the error without calling `on_error`."""
        on_error, self._on_error = self._on_error, lambda _: None
        self.save()
        assert self._latest
        saved = self._latest.result()
        self._on_error = on_error
        return saved

    def close(self) -> Path | SaveError:
        """Flush for the last time."""
        saved, self._closed = self.flush(), True
        self._writer.shutdown()
        self._file.drop_twin()
        return saved

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._game.match.setup)

    def _attempt(self, snapshot: Snapshot) -> Path | SaveError:
        try:
            data = self._encoder.encode(snapshot)
            version = self._file.write(data)
        except (OSError, SaveError) as error:
            failure = not_saved(self._file.folder, error) if isinstance(error, OSError) else error
            if str(failure) != self._last_error:
                self._last_error = str(failure)
                self._on_error(self._last_error)
            return failure
        self._game.autosave, self._last_error = version, ""
        return Path(version.path)
