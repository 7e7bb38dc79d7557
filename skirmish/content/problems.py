"""What is wrong with a file, in words for its author."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

MOST_PROBLEMS = 50

UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control and bidirectional-override characters, and the halves of one that can't be printed."""

Keys = tuple[int | str, ...]


class Problem(NamedTuple):
    place: str
    """Empty for the file as a whole."""
    cause: str
    keys: Keys = ()
    """The way to the value at fault through the file's tables, from which its line is found."""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class BadFile(Exception):
    """A file can't be used. It holds every problem found, up to a screenful or two."""

    def __init__(self, file: Path | str, *problems: Problem) -> None:
        if len(problems) > MOST_PROBLEMS:
            problems = (*problems[: MOST_PROBLEMS - 1], Problem("", "has more problems besides."))
        super().__init__(file, *problems)
        self.file = file
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(
            printable(f"{self.file}:{each.line}: {each}" if each.line else f"{self.file}: {each}")
            for each in self.problems
        )


class BadFiles(BadFile):
    """Several files that one battle needs can't be used. `file` and `problems` are the first's."""

    def __init__(self, first: BadFile, *others: BadFile) -> None:
        super().__init__(first.file, *first.problems)
        self.args = first, *others

    def __str__(self) -> str:
        return "\n".join(dict.fromkeys(map(str, self.args)))


@contextmanager
def collecting(errors: list[BadFile]) -> Iterator[None]:
    """Note a bad file and go on, so that the other files' problems are heard of too."""
    try:
        yield
    except BadFile as error:
        errors.append(error)


def printable(text: str) -> str:
    """Text with whatever could command a terminal spelled out instead."""
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(value: object) -> str:
    """A value for a message: cut short, and with what can't be seen spelled out."""
    text = str(value)
    shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text[:60])
    return f'"{shown}{"..." * (len(text) > 60)}"'


def suggestion(word: object, known: Iterable[str]) -> str:
    """A question that names the likely spelling, with a space before it; or nothing."""
    by_fold = {each.casefold(): each for each in known}
    word = str(word)[:60].casefold()
    begun = [each for each in by_fold if len(word) > 2 and each.startswith(word)]
    close = (
        get_close_matches(word, by_fold, n=1, cutoff=0.8)
        or begun
        or get_close_matches(word, by_fold, n=1, cutoff=0.55)
    )
    return f" Did you mean {quoted(by_fold[close[0]])}?" if close else ""
