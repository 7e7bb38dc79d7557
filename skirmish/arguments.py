"""Checks on the arguments that programs pass in, so that an error names its cause."""

from collections.abc import Collection
from types import UnionType
from typing import TypeVar

Word = TypeVar("Word", bound=str)


def expect(what: str, value: object, kind: type | UnionType, in_words: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{what} should be {in_words}, not {value!r:.60}.")


def one_of(
    known: Collection[Word], word: object, what: str, error: type[Exception] = ValueError
) -> Word:
    """The known word that matches in any letter case, as on the command line."""
    for each in known:
        if each == str(word).lower():
            return each
    raise error(f"{what} should be one of {', '.join(known)}, not {word!r}.")
