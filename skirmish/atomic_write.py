"""Writing a file so that it is never seen, or left, half written."""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep

_IN_USE = 5, 32
"""Windows' errors for a file that another program, such as a virus scanner, has open."""
_PAUSES = 0.01, 0.03, 0.1, 0.3, 0.6
"""The seconds to wait before each new try at replacing such a file."""


def is_writable(path: Path) -> bool:
    """Whether a file may be written. A read-only mode counts even for root."""
    return bool(path.stat().st_mode & stat.S_IWUSR) and os.access(path, os.W_OK)


def write(
    path: Path, content: str | bytes, may_replace: Callable[[Path], bool] = is_writable
) -> None:
    """Write a file whole or not at all, making its folder if need be. Raises OSError.

    If the file exists and `may_replace` says no, the error is FileExistsError. A file that is
    replaced keeps its mode.
    """
    path = Path(os.path.realpath(path))  # A link is written through, not replaced.
    draft = path.parent / f".{path.name}.tmp"
    if isinstance(content, str):
        content = content.encode()
    with suppress(FileExistsError):  # If it is a file and not a folder, locking it will say so.
        path.parent.mkdir(parents=True)
        _sync_folder(path.parent.parent)
    with _folder_lock(path.parent):
        if path.exists() and not may_replace(path):
            why = os.strerror(errno.EEXIST) if is_writable(path) else "The file is read-only"
            raise FileExistsError(errno.EEXIST, why, str(path))
        try:
            draft.unlink(missing_ok=True)  # One that a killed game left may be read-only.
            with _replaceable(path):
                _write_draft(draft, content, mode_from=path)
                _rename_over(draft, path)
            _sync_folder(path.parent)
        except OSError as error:
            error.filename = str(path)
            del error.filename2  # The player doesn't know the temporary file.
            raise
        finally:
            with suppress(OSError):
                draft.unlink()


def _write_draft(draft: Path, content: bytes, mode_from: Path) -> None:
    with draft.open("wb") as file:
        with suppress(OSError):  # The file may be new, and some drives have no modes.
            shutil.copymode(mode_from, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _rename_over(draft: Path, path: Path) -> None:
    for pause in _PAUSES:
        try:
            draft.replace(path)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            sleep(pause)
        else:
            return
    draft.replace(path)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut."""
    with suppress(OSError):  # Windows and some network drives can't sync a folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@contextmanager
def _replaceable(path: Path) -> Iterator[None]:
    """Make the file writable for a moment, since Windows can't replace a read-only file."""
    read_only = sys.platform == "win32" and path.exists() and not is_writable(path)
    if read_only:
        path.chmod(stat.S_IWRITE)
    try:
        yield
    finally:
        if read_only:
            path.chmod(stat.S_IREAD)


@contextmanager
def _folder_lock(folder: Path) -> Iterator[None]:
    """Lock a folder, so that running games write in turn. A killed process releases the lock."""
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
