"""A file that is replaced again and again by a slightly longer one, at little cost each time.

Appending to it would leave it broken if the game were killed in mid-write, and writing it all anew
would cost the square of its length. So it has a hidden twin, which holds the version before. The
twin is given the blocks that differ, and then the two change places.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from skirmish.atomic_write import folder_lock, is_writable, rename_over
from skirmish.match.game import FileVersion

_BLOCK = 1024


def version_of(path: Path) -> FileVersion:
    try:
        status = path.stat()
    except OSError:
        return FileVersion(str(path), None)
    return FileVersion(str(path), (status.st_ino, status.st_mtime_ns, status.st_size))


def twin_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.twin")


class GrowingFile:
    def __init__(self, version: FileVersion) -> None:
        self.version, self.path = version, Path(version.path)
        self._twin = twin_of(self.path)
        self._twin_version: FileVersion | None = None
        self._content = self._twin_content = b""

    def write(self, content: bytes) -> None:
        """Raises FileExistsError if something else has changed the file, or it is read-only."""
        with suppress(FileExistsError):  # A file in the folder's place is reported as that, below.
            self.path.parent.mkdir(parents=True)
        with folder_lock(self.path.parent):
            ours = version_of(self.path) == self.version
            if self.path.exists() and not (ours and is_writable(self.path)):
                raise FileExistsError
            self._fill_twin(content)
            self._swap_with_twin()
            self.version, self._twin_version = version_of(self.path), version_of(self._twin)
            self._content, self._twin_content = content, self._content

    def drop_twin(self) -> None:
        with suppress(OSError), folder_lock(self.path.parent):
            self._twin.unlink()

    def _fill_twin(self, content: bytes) -> None:
        known, self._twin_version = self._twin_version, None  # Unknown if this write fails.
        # A twin with a second hard link is someone's backup, so it must not be edited in place.
        kept = known == version_of(self._twin) and known.stamp and self._twin.stat().st_nlink == 1
        old = self._twin_content if kept else b""
        if not kept:
            self._twin.unlink(missing_ok=True)
        with self._twin.open("r+b" if kept else "wb") as file:
            with suppress(OSError):  # The file may be new, and some drives have no modes.
                shutil.copymode(self.path, self._twin)
            for start in range(0, len(content), _BLOCK):
                if (block := content[start : start + _BLOCK]) != old[start : start + _BLOCK]:
                    file.seek(start)
                    file.write(block)
            file.truncate(len(content))
            file.flush()
            os.fsync(file.fileno())

    def _swap_with_twin(self) -> None:
        """On a drive with no hard links the old version is lost, and each write is a whole one."""
        link = self.path.with_name(f".{self.path.name}.tmp")
        link.unlink(missing_ok=True)
        try:
            with suppress(OSError):
                link.hardlink_to(self.path)
            rename_over(self._twin, self.path)
            with suppress(OSError):
                link.replace(self._twin)
        finally:
            link.unlink(missing_ok=True)
