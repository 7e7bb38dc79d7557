"""Where each header and value stands in a valid TOML text."""

import re
import tomllib
from collections import Counter
from functools import lru_cache
from typing import Literal, NamedTuple

from skirmish.content.problems import Keys
from skirmish.content.reading import STRING_OR_COMMENT

_TOKEN = re.compile(
    STRING_OR_COMMENT.pattern + r"|\n(?:\s|#[^\n]*)*+|[][{},=]|[^][{},=\s#'\"]+", re.DOTALL
)
"""A string or a comment; a newline with the gap after it; a sign; a bare word."""


class TomlSpan(NamedTuple):
    kind: Literal["header", "line", "inline"]
    """A `line` is a key and its value under a header; what is `inline` is between brackets."""
    keys: Keys
    holder: Keys
    """The table or list under whose header, or between whose brackets, it is written."""
    start: int
    value: int
    end: int


@lru_cache(maxsize=4)
def spans(text: str) -> tuple[TomlSpan, ...]:
    """Every header and value, in the order in which they begin."""
    return tuple(sorted(_Scanner(text).scan(), key=lambda span: span.start))


def within(text: str, keys: Keys) -> list[TomlSpan]:
    """The spans of one value and of everything inside it."""
    depth = len(keys)
    return [span for span in spans(text) if span.keys[:depth] == keys]


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        tokens = [each for each in _TOKEN.finditer(text) if not each[0].startswith("#")]
        self._ahead = tokens[::-1]
        """The tokens still to be read. The next one is last, so that it can be popped."""
        self._found: list[TomlSpan] = []
        self._tables: Counter[Keys] = Counter()
        """How many [[headers]] each list of tables has had so far."""

    def scan(self) -> list[TomlSpan]:
        table: Keys = ()
        while first := self._peek():
            if first[0] == "[":
                table = self._header(first.start())
            else:
                self._value("line", table, self._key("="), first.start())
        return self._found

    def _peek(self) -> re.Match[str] | None:
        """Skip commas and newlines, and return the next token without taking it."""
        while self._ahead and self._next_character() in ",\n":
            self._ahead.pop()
        return self._ahead[-1] if self._ahead else None

    def _next_character(self) -> str:
        return self._text[self._ahead[-1].start()]

    def _key(self, closer: str) -> Keys:
        """Read a key up to and including `closer`. A dotted key has several parts."""
        typed = ""
        while (token := self._ahead.pop()[0]) != closer:
            typed += token.strip("[")
        if typed.isidentifier():  # Most keys are plain, so skip tomllib, which is slow.
            return (typed,)
        keys = []
        nest = tomllib.loads(f"{typed} = 0")
        while nest:
            key, nest = nest.popitem()
            keys.append(key)
        return tuple(keys)

    def _header(self, start: int) -> Keys:
        *outer, last = self._key("]")
        keys: Keys = ()
        for key in outer:
            keys += (key,)
            if keys in self._tables:
                keys += (self._tables[keys] - 1,)
        keys += (last,)
        if self._text.startswith("[[", start):
            self._ahead.pop()
            self._tables[keys] += 1
            keys += (self._tables[keys] - 1,)
        end = self._ahead[-1].start() if self._ahead else len(self._text)
        self._found.append(TomlSpan("header", keys, keys[:-1], start, start, end))
        return keys

    def _value(self, kind: Literal["line", "inline"], holder: Keys, key: Keys, start: int) -> None:
        keys = holder + key
        first = self._ahead.pop()
        last = first
        count = 0
        if first[0] in "[{":
            while (entry := self._peek()) and entry[0] not in "]}":
                inner = (count,) if first[0] == "[" else self._key("=")
                self._value("inline", keys, inner, entry.start())
                count += 1
            last = self._ahead.pop()
        while self._ahead and self._next_character() not in ",]}\n":  # A date may hold a space.
            last = self._ahead.pop()
        self._found.append(TomlSpan(kind, keys, holder, start, first.start(), last.end()))
