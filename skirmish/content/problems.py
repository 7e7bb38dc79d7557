"""What is wrong with a file, in words for its author."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

MOST_PROBLEMS = 50
_MOST_HINTS = 3
_GAPS = re.compile(r"[\s_.-]+")

UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Control characters, bidirectional overrides and lone surrogates."""

Keys = tuple[int | str, ...]


class Problem(NamedTuple):
    place: str
    """Empty for the file as a whole."""
    cause: str
    keys: Keys = ()
    """The path of keys to the bad value, which is used to find its line."""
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
    """Text with its terminal control characters escaped."""
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(value: object) -> str:
    """A value in quotes for a message, cut short and with invisible characters escaped."""
    text = str(value)
    shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text[:60])
    return f'"{shown}{"..." * (len(text) > 60)}"'


def suggestion(word: object, known: Iterable[str]) -> str:
    """A "Did you mean" question with a space before it, or an empty string."""
    return did_you_mean(near_misses(word, known))


def near_misses(word: object, known: Iterable[str]) -> list[str]:
    """What may have been meant. A wrong hint is worse than none, so a likeness is not enough."""
    typed = _letters(str(word)[:60])
    by_letters = {_letters(each): each for each in known}
    tests: tuple[Callable[[str], bool], ...] = (
        lambda each: each == typed,
        lambda each: _misspelled(typed, each, slips=1),
        lambda each: len(typed) > 2 and each.startswith(typed),
        lambda each: len(typed) > 2 and typed in map(_letters, _GAPS.split(by_letters[each])),
        lambda each: _misspelled(typed, each, slips=2),
    )
    close = next(filter(None, (list(filter(test, by_letters)) for test in tests)), [])
    # Of an id and the shown name that begins with it, the id is enough.
    shortest = [each for each in close if sum(map(each.startswith, close)) == 1]
    return [by_letters[each] for each in shortest]


def did_you_mean(choices: Sequence[str]) -> str:
    if not 1 <= len(choices) <= _MOST_HINTS:
        return ""
    return f" Did you mean {' or '.join(map(quoted, choices))}?"


@lru_cache(maxsize=1024)  # A file may hold thousands of unknown names.
def _letters(name: str) -> str:
    return _GAPS.sub("", name.casefold())


def _misspelled(typed: str, right: str, slips: int) -> bool:
    """Allow `slips` typos, but not at the start of a short word: "mount" is not "count"."""
    longest = max(len(typed), len(right))
    if typed[:slips] != right[:slips] and (slips > 1 or longest < 7):
        return False
    if longest < (3 if slips == 1 else 9) or abs(len(typed) - len(right)) > slips:
        return False
    shared = sum(block.size for block in SequenceMatcher(None, typed, right).get_matching_blocks())
    return longest - shared <= slips
