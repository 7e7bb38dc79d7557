"""Keeping a comment with the table that it stands above.

tomlkit files it at the foot of the table before. There a new key would come between it and its
heading, and it would be deleted with the wrong table.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.container import Container
from tomlkit.items import AoT, Comment, Integer, String, Table, Whitespace

_SETTING = String, Integer


def add_setting(document: TOMLDocument, key: str, value: object) -> None:
    """Put a new key under the other settings, and above the grid or the units."""
    keyed = [(n, name.key, item) for n, (name, item) in enumerate(document.body) if name]
    after = [n + 1 for n, name, item in keyed if name != "grid" and isinstance(item, _SETTING)]
    at = max(after) if after else keyed[0][0] if keyed else len(document.body)
    gap = "\n" * (not after and any(isinstance(item, AoT) for *_, item in keyed[:1]))
    document.body.insert(at, (None, Whitespace(tomlkit.dumps({key: value}) + gap)))


@contextmanager
def comments_in_place(tables: object) -> Iterator[None]:
    """Edit an array of tables within this."""
    if not isinstance(tables, AoT):
        yield
        return
    before = list(tables.body)
    *above, below = map(_lift_foot, before)
    heads = {
        id(table): head + table.trivia.indent
        for table, head in zip(before, ["", *above], strict=True)
    }
    yield
    for n, table in enumerate(tables.body):
        head = heads.get(id(table), "\n")
        if n == 0:
            head = head.lstrip("\r\n")
        elif table is before[0]:
            head = "\n" + head
        table.trivia.indent = head
    if tables.body:
        _last_part(tables.body[-1]).body.append((None, Whitespace(below)))


def _lift_foot(table: Table) -> str:
    """Take off what follows a table's last key, but for comments that hang directly under it."""
    body = _last_part(table).body
    start = len(body)
    while start and isinstance(body[start - 1][1], Comment | Whitespace):
        start -= 1
    start = next((n for n in range(start, len(body)) if isinstance(body[n][1], Whitespace)), start)
    foot = "".join(item.as_string() for _, item in body[start:])
    del body[start:]
    return foot


def _last_part(table: Table) -> Container:
    last = table.value.body[-1][1] if table.value.body else None
    return _last_part(last.body[-1]) if isinstance(last, AoT) and last.body else table.value
