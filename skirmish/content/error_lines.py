"""The line of a TOML file on which each problem lies."""

from collections.abc import Iterator
from contextlib import contextmanager

from skirmish.content.problems import BadFile, Keys
from skirmish.content.toml_spans import within


@contextmanager
def with_lines(text: str) -> Iterator[None]:
    """Add line numbers to the problems found in a valid TOML text, and sort them by line."""
    try:
        yield
    except BadFile as error:
        problems = (each._replace(line=_line(text, each.keys)) for each in error.problems)
        raise BadFile(error.file, *sorted(problems, key=lambda each: each.line)) from None


def _line(text: str, keys: Keys) -> int:
    """A value's line number. For a missing value, that of its table's first key; or else 0."""
    for depth in range(len(keys), 0, -1):
        if found := within(text, keys[:depth]):
            break
    else:
        return 0
    span = next((each for each in found if each.kind != "header"), None)
    if span is None:
        return 0
    line = text.count("\n", 0, span.value) + 1
    value = text[span.value : span.end]
    if depth < len(keys) and isinstance(row := keys[depth], int) and "\n" in value:
        line += row + (value[3:4] == "\n")  # A line within a grid.
    return line
