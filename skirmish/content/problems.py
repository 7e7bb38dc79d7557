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
_LONGEST_QUOTE = 60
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
            problems = (
                *problems[: MOST_PROBLEMS - 1],
                Problem("", "has more problems, which are not shown."),
            )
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
    """Note a bad file and go on, so that the other files' problems are reported too."""
    try:
        yield
    except BadFile as error:
        errors.append(error)


def printable(text: str) -> str:
    """Text with its terminal control characters escaped."""
    return UNSAFE.sub(lambda found: _escaped(found[0]), text)


def _escaped(character: str) -> str:
    """A character as Python writes it in a string, without the quotes."""
    return ascii(character)[1:-1]


def quoted(value: object) -> str:
    """A value in quotes for a message, cut short and with invisible characters escaped."""
    text = str(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    shown = "".join(each if each.isprintable() else _escaped(each) for each in text)
    return f'"{shown}"'


def suggestion(word: object, known: Iterable[str]) -> str:
    """A "Did you mean" question with a space before it, or an empty string."""
    return did_you_mean(near_misses(word, known))


def near_misses(word: object, known: Iterable[str]) -> list[str]:
    """The known names that may have been meant. It is strict: a wrong hint is worse than none."""
    typed = _letters(str(word)[:_LONGEST_QUOTE])
    by_letters = {_letters(each): each for each in known}
    tests: tuple[Callable[[str], bool], ...] = (
        lambda each: each == typed,
        lambda each: _misspelled(typed, each, typos=1),
        lambda each: len(typed) > 2 and each.startswith(typed),
        lambda each: len(typed) > 2 and typed in map(_letters, _GAPS.split(by_letters[each])),
        lambda each: _misspelled(typed, each, typos=2),
    )
    for test in tests:  # From the closest kind of match to the loosest.
        close = [each for each in by_letters if test(each)]
        if close:
            return [by_letters[each] for each in _without_longer_forms(close)]
    return []


def _without_longer_forms(names: list[str]) -> list[str]:
    """Drop any name that begins with another, such as a weapon's shown name after its id."""
    return [name for name in names if not any(name.startswith(it) and name != it for it in names)]


def did_you_mean(choices: Sequence[str]) -> str:
    if not 1 <= len(choices) <= _MOST_HINTS:
        return ""
    return f" Did you mean {' or '.join(map(quoted, choices))}?"


@lru_cache(maxsize=1024)  # A file may hold thousands of unknown names.
def _letters(name: str) -> str:
    return _GAPS.sub("", name.casefold())


def _misspelled(typed: str, right: str, typos: int) -> bool:
    """Allow `typos` typos, but not at the start of a short word: "mount" is not "count"."""
    longest = max(len(typed), len(right))
    starts_differently = typed[:typos] != right[:typos]
    if starts_differently and (typos > 1 or longest < 7):
        return False
    letters_needed = 3 if typos == 1 else 9
    if longest < letters_needed or abs(len(typed) - len(right)) > typos:
        return False
    shared = sum(block.size for block in SequenceMatcher(None, typed, right).get_matching_blocks())
    return longest - shared <= typos
