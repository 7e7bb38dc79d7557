"""The line of a TOML file on which each problem lies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from skirmish.content.problems import BadFile, Keys

LONGEST_TEXT = 50_000
"""tomlkit is slow, so a longer file's problems go by their place alone."""

_MARK = "the value that is sought"


@contextmanager
def with_lines(text: str) -> Iterator[None]:
    """Put line numbers to the problems found in a valid TOML text, and sort them so."""
    try:
        yield
    except BadFile as error:
        if len(text) > LONGEST_TEXT:
            raise
        import tomlkit

        problems = error.problems
        with suppress(ValueError, RecursionError):  # It allows less nesting than tomllib does.
            document = tomlkit.parse(text)
            if document.as_string() == text:
                problems = tuple(
                    each._replace(line=_line(document, each.keys)) for each in problems
                )
        raise BadFile(error.file, *sorted(problems, key=lambda each: each.line)) from None


def _line(document: Any, keys: Keys) -> int:
    """tomlkit keeps a file's layout but not its positions, so this swaps a mark for the value."""
    from tomlkit.items import AoT, InlineTable, String

    holder, key, item, rest = None, None, document, list(keys)
    while rest and _holds(item, rest[0]):
        holder, key = item, rest.pop(0)
        item = holder[key]
    while holder is not None and isinstance(item, dict | AoT) and not isinstance(item, InlineTable):
        if not item:
            return 0
        holder, key = item, 0 if isinstance(item, AoT) else next(iter(item))
        item = holder[key]
    if holder is None:
        return 0
    holder[key] = _MARK
    before = document.as_string().partition(_MARK)[0]
    holder[key] = item
    line: int = before.count("\n") + 1
    if isinstance(item, String) and rest and isinstance(rest[0], int) and "\n" in item.as_string():
        line += rest[0] + (item.as_string()[3] in "\r\n")  # A line within a grid.
    return line


def _holds(item: object, key: int | str) -> bool:
    if isinstance(item, list):
        return isinstance(key, int) and key < len(item)
    return isinstance(item, dict) and key in item
