"""From a file to text, and from text to TOML tables."""

import re
import stat
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from skirmish.content.exports import Export, export_kind
from skirmish.content.problems import BadFile, Problem
from skirmish.content.toml_slips import syntax_problem

MEGABYTE = 1024 * 1024
MOST_VALUES = 20_000
"""Far more than the largest loadout needs, and few enough to validate quickly."""

# Matches a TOML string or comment. An unclosed string matches too, so no text is searched twice.
STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*'?"
    r"|#[^\n]*",
    re.DOTALL,
)

# A key of many parts takes tomllib minutes and gigabytes, and a vast number can't be printed.
_TOO_COSTLY = {
    r"(?:\.[ \t]*+[\w-]++[ \t]*+){8}": "is nested too deeply.",
    r"\b\w{100}": "has a key or a number of 100 characters or more.",
}


def read_text(path: Path, megabytes: int = 1) -> str:
    """The text of one of the game's own files."""
    with _reading(path):
        if kind := export_kind(path):
            cause = f"is {kind.value}. Make a map of it with `skirmish import FILE -o NAME`."
            raise BadFile(path, Problem("", cause))
        return _text(path, megabytes)


def read_export(path: Path, megabytes: int) -> tuple[Export, str]:
    """The kind and the text of another program's map."""
    with _reading(path):
        if kind := export_kind(path):
            return kind, _text(path, megabytes)
    cause = (
        "is not a kind of file that can be imported. "
        "Use a Universal VTT export (.dd2vtt, .uvtt, .df2vtt), One Page Dungeon's JSON "
        "or donjon's TSV download."
    )
    raise BadFile(path, Problem("", cause))


def _text(path: Path, megabytes: int) -> str:
    if path.stat().st_size > megabytes * MEGABYTE:
        raise BadFile(path, Problem("", f"is larger than the limit of {megabytes} MB."))
    return path.read_text("utf-8-sig")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Raise BadFile for a file that can't be read as text."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # A pipe or a device may never end.
            raise BadFile(path, Problem("", "is not a plain file."))
        yield
    except OSError as error:
        raise BadFile(path, Problem("", f"can't be read: {error.strerror}.")) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFile(path, Problem("", "is not UTF-8. Save it as UTF-8.", line=line)) from None


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    # Each string and comment is blanked, with its newlines kept for the line numbers.
    bare = STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), text)
    for pattern, cause in _TOO_COSTLY.items():
        if found := re.search(pattern, bare):
            raise BadFile(path, Problem("", cause, line=bare.count("\n", 0, found.start()) + 1))
    values = bare.count("=") + bare.count(",") + bare.count("]")  # Near enough, for a limit.
    if values > MOST_VALUES:
        raise BadFile(path, Problem("", f"holds more than the limit of {MOST_VALUES:,} values."))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadFile(path, syntax_problem(str(error), text)) from None
    except RecursionError:
        raise BadFile(path, Problem("", "is nested too deeply.")) from None
