"""From a file to text, and from text to TOML tables."""

import tomllib
from pathlib import Path
from typing import Any

from skirmish.content.problems import BadFile, Problem

MEGABYTE = 1024 * 1024


def read_text(path: Path, megabytes: int = 1) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
        if len(data) > megabytes * MEGABYTE:
            raise BadFile(path, Problem("", f"is larger than the limit of {megabytes} MB."))
        return data.decode("utf-8-sig")
    except OSError as error:
        raise BadFile(path, Problem("", f"can't be read: {error.strerror}.")) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadFile(path, Problem(f"line {line}", "is not UTF-8. Save it as UTF-8.")) from None


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise BadFile(path, Problem("", f"is not valid TOML: {error}.")) from None
    except RecursionError:
        raise BadFile(path, Problem("", "is nested too deeply.")) from None
