"""A draft is a file that is being edited. It keeps every earlier version, for undo."""

import tomllib
from collections.abc import Callable
from errno import EEXIST
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from skirmish.atomic_write import is_writable, write
from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.protected_files import check_place, is_shipped
from skirmish.content.drafts.toml_edits import encoded_like
from skirmish.content.error_lines import with_lines
from skirmish.content.library import Shelf, home_path, name_fault, on_hand
from skirmish.content.problems import BadFile, Problem
from skirmish.content.reading import parse_toml, read_text
from skirmish.content.validation import LONGEST_NAME, key_of
from skirmish.home import home

LONGEST_STEM = LONGEST_NAME - 5
"""This leaves room in a name for a number after it."""


class Version(NamedTuple):
    source: str
    rows: tuple[str, ...] = ()
    """A map's squares. They go into the text only when it is saved, so painting is quick."""


class Draft:
    """A draft keeps the file's text, so whatever isn't edited stays as it was typed.

    An edit that would make the file invalid raises BadFile and changes nothing.
    """

    SHELF: ClassVar[Shelf]
    """The folder of the home in which this kind of file is saved."""
    BLANK: ClassVar[str]
    """The text of a new file."""

    def __init__(self, path: Path | None = None, text: str = "") -> None:
        """Open the file at the path, or else begin a new one from any text. Raises BadFile."""
        self.path = path
        text = text or self.BLANK
        self._on_disk = b""
        if path and path.exists():
            text = read_text(path)
            self._on_disk = path.read_bytes()
        self._as_opened = self._on_disk
        self._versions = [self._open(text)]
        self._position = 0
        self._saved = self.version

    def _open(self, text: str) -> Version:
        parse_toml(text, self.place)
        with with_lines(text):
            self._check(Version(text))
        return Version(text)

    def _check(self, version: Version) -> None:
        """Raises BadFile if the version is not valid."""
        raise NotImplementedError

    @property
    def version(self) -> Version:
        return self._versions[self._position]

    @property
    def text(self) -> str:
        return self.version.source

    @property
    def data(self) -> dict[str, Any]:
        return tables(self.version.source)

    @property
    def suffix(self) -> str:
        return ".toml"

    @property
    def place(self) -> Path:
        """The draft's path, or a default one if it has none yet."""
        return self.path or home() / self.SHELF / "Untitled.toml"

    @property
    def changed(self) -> bool:
        return self.version != self._saved

    @property
    def needs_a_name(self) -> bool:
        """Whether it can be saved only under a new name."""
        path = self.path
        return path is None or is_shipped(path) or path.suffix.lower() != self.suffix

    def undo(self) -> bool:
        return self._go_to(self._position - 1)

    def redo(self) -> bool:
        return self._go_to(self._position + 1)

    def _go_to(self, position: int) -> bool:
        """Returns False if there is no version at that position."""
        if not 0 <= position < len(self._versions):
            return False
        self._position = position
        return True

    def _keep(self, version: Version, amend: bool = False) -> None:
        """With `amend`, one undo takes back both this and the change before."""
        if version != self.version:
            if not amend or self._position == 0:
                self._position += 1
            self._versions[self._position :] = [version]

    @property
    def source(self) -> str:
        """The text with a final newline, which `toml_edits` needs."""
        source = self.version.source
        return source if source.endswith("\n") or not source else f"{source}\n"

    def rewrite(self, source: str, amend: bool = False) -> None:
        """Replace the whole text, as one step of undo."""
        if source != self.source:
            version = self.version._replace(source=source)
            parse_toml(source, self.place)
            self._check(version)
            self._keep(version, amend)

    def set(self, key: str, value: object) -> None:
        """Set a top-level key. None removes it."""
        self.rewrite(toml_edits.put(self.source, (key,), value))

    def path_for(self, name: str) -> Path:
        """The file in the home that a typed name stands for. Raises BadFile."""
        name = name.strip().removesuffix(self.suffix).strip()
        if cause := name_fault(name):
            raise BadFile(name, Problem("", cause))
        path = home_path(self.SHELF, name, self.suffix)
        check_place(path)
        return path

    def free_name(self, wanted: str) -> str:
        """The wanted name, with a number added if a file has it already."""
        stem = "untitled" if name_fault(wanted) else wanted[:LONGEST_STEM]
        taken = on_hand(self.SHELF)
        return numbered(stem, "-", lambda name: key_of(name) in taken)

    def save(self, path: Path, overwrite: bool = False) -> None:
        """Raises FileExistsError rather than replace anything but this draft's own last save.

        A read-only file raises it too. The error's `strerror` is the reason to show the author.
        """

        def may_replace(there: Path) -> bool:
            reasons = []
            if path != self.path:
                reasons.append("is there already")
            elif there.read_bytes() != self._on_disk:
                reasons.append("has changed since it was opened")
            if not is_writable(there):
                reasons.append("is read-only")
            if reasons:
                raise FileExistsError(EEXIST, " and ".join(reasons), str(path))
            return True

        check_place(path)
        content = self._encoded()
        write(path, content, lambda there: overwrite or may_replace(there))
        self.path = path
        self._on_disk = content
        self._saved = self.version

    def _encoded(self) -> bytes:
        """The text as bytes, with the line endings and byte-order mark that the file came with."""
        opened = self._as_opened
        if opened and self.version == self._versions[0]:
            return opened
        return encoded_like(opened, self.text)


@lru_cache(maxsize=8)
def tables(source: str) -> dict[str, Any]:
    """The parsed text. The result is shared, so callers must not change it."""
    return tomllib.loads(source)


def numbered(stem: str, separator: str, is_taken: Callable[[str], bool]) -> str:
    """The first name that is free, of the stem itself, then the stem with 2, 3 and so on."""
    name = stem
    number = 1
    while is_taken(name):
        number += 1
        name = f"{stem}{separator}{number}"
    return name
