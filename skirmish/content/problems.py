"""What is wrong with a file, in words for its author."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple


class Problem(NamedTuple):
    place: str
    """Empty for the file as a whole."""
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class BadFile(Exception):
    """A file can't be used. It holds every problem found."""

    def __init__(self, file: Path | str, *problems: Problem) -> None:
        super().__init__(file, *problems)
        self.file = file
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(printable(f"{self.file}: {problem}") for problem in self.problems)


def printable(text: str) -> str:
    """Text with whatever could command a terminal spelled out instead."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def quoted(value: object) -> str:
    text = str(value)
    return f'"{printable(text[:60])}{"..." * (len(text) > 60)}"'


def suggestion(word: object, known: Iterable[str]) -> str:
    """A question that names the likely spelling, with a space before it; or nothing."""
    by_fold = {each.casefold(): each for each in known}
    close = get_close_matches(str(word)[:60].casefold(), by_fold, n=1, cutoff=0.55)
    return f" Did you mean {quoted(by_fold[close[0]])}?" if close else ""
