"""Saving after every action, without holding up the screen."""

import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from time import monotonic

from skirmish.home import is_writable, write
from skirmish.match.match import Step
from skirmish.saves.encoding import Encoder, SaveError
from skirmish.saves.game import Autosave, Game
from skirmish.saves.store import AUTO, folder, not_saved
from skirmish.saves.summary import Summary, summarize

PATIENCE = 0.5
"""The seconds that a write may take before play goes on without it. Most take a few thousandths."""


class Autosaver:
    """`on_error` hears of each new kind of failure, on the writing thread. Play may go on."""

    def __init__(self, game: Game, on_error: Callable[[str], None]) -> None:
        self._game = game
        self._on_error = on_error
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._latest: Future[Path | SaveError] | None = None
        self._asked = 0.0
        self._closed = False
        self._told = ""

    def catch_up(self) -> None:
        """Call it before an action or undo, so that play is never two ahead of the disk."""
        if self._latest:
            with suppress(TimeoutError):
                # This also raises any error that nobody foresaw.
                self._latest.result(max(0, self._asked + PATIENCE - monotonic()))

    def save(self) -> None:
        """Begin to write the battle as it stands. Call it after every action and undo."""
        if self._closed:
            return
        self.catch_up()
        if self._latest:
            self._latest.cancel()  # If it has yet to start, this save stands in for it.
        game, self._asked = self._game, monotonic()
        self._latest = self._writer.submit(self._attempt, summarize(game), game.match.steps[:])

    def flush(self) -> Path | SaveError:
        """Save once more and wait. Gives the file, or the failure in place of telling it."""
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
        return saved

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._game.match.setup)

    def _attempt(self, summary: Summary, steps: list[Step]) -> Path | SaveError:
        try:
            data = self._encoder.encode(summary, steps)
            path = self._write(data)
        except (OSError, SaveError) as error:
            failure = not_saved(folder(), error) if isinstance(error, OSError) else error
            if str(failure) != self._told:
                self._told = str(failure)
                self._on_error(self._told)
            return failure
        self._game.autosave, self._told = Autosave(path, hash(data)), ""
        return path

    def _write(self, data: bytes) -> Path:
        """To the battle's own file; or to a new one if it has none or another game has taken it."""
        if own := self._game.autosave:
            with suppress(FileExistsError):
                write(
                    own.path,
                    data,
                    lambda at: is_writable(at) and hash(at.read_bytes()) == own.digest,
                )
                return own.path
        words = re.findall(r"\w+", self._game.match.setup.field.name.lower())
        stem, number = AUTO + ("-".join(words)[:30].strip("-") or "battle"), 1
        while True:
            with suppress(FileExistsError):
                write(path := folder() / f"{stem}-{number}.json", data, lambda _: False)
                return path
            number += 1
