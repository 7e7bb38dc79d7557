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
    written = keys
    while written and not within(text, written):
        written = written[:-1]
    if not written:
        return 0
    values = [span for span in within(text, written) if span.kind != "header"]
    if not values:
        return 0
    span = values[0]
    line = text.count("\n", 0, span.value) + 1
    value = text[span.value : span.end]
    rest = keys[len(written) :]
    if rest and isinstance(rest[0], int) and "\n" in value:  # It is a row of a grid.
        line += rest[0]
        if value[3:4] == "\n":  # TOML drops a newline that follows the three opening quotes.
            line += 1
    return line
