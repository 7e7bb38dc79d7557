"""Where files live, and the one way in which they are written."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent


def shipped() -> Path:
    """The folder that holds the game's own `maps/` and `loadouts/`."""
    return _checkout() or _PACKAGE / "shipped"


def home() -> Path:
    """The folder that holds the player's `maps/`, `loadouts/` and `saves/`."""
    if chosen := os.environ.get("SKIRMISH_HOME"):
        return Path(chosen).expanduser().absolute()
    return _checkout() or user_data_path("skirmish", appauthor=False)


def _checkout() -> Path | None:
    """Only a wheel has its content packed inside the package."""
    return None if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent


def write(
    path: Path, content: str | bytes, may_replace: Callable[[Path], bool] = lambda _: True
) -> None:
    """Write a file whole or not at all, making its folder if need be. Raises OSError.

    That is FileExistsError if a file is there and `may_replace` says no.
    """
    path = Path(os.path.realpath(path))  # A link is written through, not replaced.
    draft = path.parent / f".{path.name}.tmp"
    with suppress(FileExistsError):  # A file in the folder's place is reported as that, below.
        path.parent.mkdir(parents=True)
    with _turn_at(path.parent):
        if path.exists() and not may_replace(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _turn_at(folder: Path) -> Iterator[None]:
    """Games that run at once take turns at a folder. The lock dies with a killed process."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        with suppress(OSError):  # Some network drives have no locks.
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
