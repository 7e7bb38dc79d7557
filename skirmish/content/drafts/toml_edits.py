"""Changing one value of a TOML text and nothing else. The text must end with a newline.

An entry's own comments are those within it and at the end of its line. A table with a header also
owns those that touch it from above or below, unless they touch its neighbor too. When two
entries change places, each takes all the comment lines right above it.
"""

import re
import tomllib
from codecs import BOM_UTF8
from collections.abc import Callable, Sequence
from functools import reduce
from operator import getitem
from typing import Any

from skirmish.content.drafts.toml_text import dotted, pairs, written
from skirmish.content.problems import Keys
from skirmish.content.toml_spans import TomlSpan, spans, within

_LONGEST_LIST = 88
_COMMA = re.compile(r"(?:\s|#.*+)*+,")
_LINE_END = re.compile(r"[ \t]*(#.*)?\n")
_COMMENTS_BELOW = re.compile(r"(?:[ \t]*#.*\n)++(?![ \t]*\[)")
_COMMENT_LINE = re.compile(r"[ \t]*#(?!:schema)")
_BLANK = re.compile(r"[ \t]*(\n|\Z)")
_ENTRY_END = re.compile(r"(?:[ \t]*,)?([ \t]*(?:#.*)?)\n")


def put(text: str, keys: Keys, value: Any) -> str:
    """Set a value, changing only the parts that differ. None removes it."""
    old = value_at(text, keys)
    if old == value:
        return text
    if value is None:
        dotted_too = isinstance(old, dict) and isinstance(keys[-1], str)
        return remove_table(text, keys) if dotted_too else remove(text, keys)
    if isinstance(old, dict) and isinstance(value, dict):
        for key in value | old:
            text = put(text, (*keys, key), value.get(key))
        return text
    if isinstance(old, list) and isinstance(value, list):
        # Coordinates never change places, however alike they are.
        fixed = len(old) == len(value) and all(isinstance(each, int) for each in value)
        return put_list(text, keys, value, range(len(old)) if fixed else origins(old, value))
    quoted = old is not None and text[within(text, keys)[0].value] == "'"
    plain = isinstance(value, str) and value.isprintable() and "'" not in value
    return put_typed(text, keys, f"'{value}'" if quoted and plain else written(value))


def put_typed(text: str, keys: Keys, typed: str) -> str:
    """Set a key to a value that is already TOML text."""
    if found := within(text, keys):
        return text[: found[0].value] + typed + text[found[0].end :]
    table = keys[:-1]
    pair = f"{dotted(keys[-1:])} = {typed}"
    if not table:
        return _add_setting(text, pair)
    if braces := _braces_around(text, keys):
        pair = f"{dotted(keys[len(braces) :])} = {typed}"
        return _add_inline(text, braces, len(_entries(text, braces)), pair)
    found = within(text, table)
    lines = [each for each in found if each.kind == "line" and len(each.holder) <= len(table)]
    if lines:
        pair = f"{dotted(keys[len(lines[-1].holder) :])} = {typed}"
    if above := lines or [each for each in found if each.keys == table]:
        at = _next_line(text, above[-1].end)
        return f"{text[:at]}{_indent(text, above[-1].start)}{pair}\n{text[at:]}"
    if found and isinstance(found[0].keys[-1], int):  # A header goes above its list of tables.
        return _add_table(text, found[0].keys[:-1], 0, f"[{dotted(table)}]\n{pair}\n")
    return f"{text}\n[{dotted(table)}]\n{pair}\n"


def rename(text: str, keys: Keys, name: str) -> str:
    """Give a value another key, where it stands."""
    span = within(text, keys)[0]
    end = len(text[: text.rindex("=", 0, span.value)].rstrip(" \t"))
    return text[: span.start] + dotted((*keys[len(span.holder) : -1], name)) + text[end:]


def nest(text: str, key: str, inner: str) -> str:
    """Make a top-level value a table, in which it has the key `inner` and keeps its comment."""
    span = within(text, (key,))[0]
    typed = text[span.value : _next_line(text, span.end) - 1]
    return put_typed(remove(text, (key,)), (key, inner), typed)


def value_at(text: str, keys: Keys) -> Any:
    return found_in(tomllib.loads(text), keys)


def found_in(data: Any, keys: Keys) -> Any:
    try:
        return reduce(getitem, keys, data)
    except KeyError:
        return None


def encoded_like(original: bytes, text: str) -> bytes:
    """The text with the line ends and the byte-order mark that a file came with."""
    line_end = re.search(rb"\r\n?|\n", original)
    content = text.encode().replace(b"\n", line_end[0] if line_end else b"\n")
    return BOM_UTF8 + content if original.startswith(BOM_UTF8) else content


def has_headers(text: str, keys: Keys) -> bool:
    return any(span.kind == "header" for span in within(text, keys))


def origins(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """Each new entry's old index, matched by identity, then equality, then position."""
    tests: tuple[Callable[[int, int], bool], ...] = (
        lambda was, now: old[was] is new[now],
        lambda was, now: old[was] == new[now],
        lambda was, now: was == now,
    )
    found: list[int | None] = [None] * len(new)
    for test in tests:
        for now in range(len(new)):
            if found[now] is None:
                free = (was for was in range(len(old)) if was not in found)
                found[now] = next((was for was in free if test(was, now)), None)
    return found


def put_list(text: str, keys: Keys, entries: Sequence[Any], sources: Sequence[int | None]) -> str:
    """Set a list's entries. One with an index in `sources` keeps that old entry's comments."""
    order: list[int | None] = list(range(len(value_at(text, keys))))
    for n, (entry, source) in enumerate(zip(entries, sources, strict=True)):
        while n < len(order) and order[n] not in sources and source is not None:
            text = remove(text, (*keys, n))
            del order[n]
        if source is None:
            text = insert(text, keys, n, entry)
        else:
            was = order.index(source)
            del order[was]
            text = put(_move_up(text, keys, was, n) if was > n else text, (*keys, n), entry)
        order.insert(n, source)
    for _ in order[len(entries) :]:
        text = remove(text, (*keys, len(entries)))
    return text


def insert(text: str, keys: Keys, index: int, entry: Any) -> str:
    """Add an entry to a list, in the form that the list has. A new list is one of tables."""
    is_new = not within(text, keys)
    if is_new and _braces_around(text, keys):
        return put(text, keys, [entry])
    if not (is_new or has_headers(text, keys)):
        return _add_inline(text, keys, index, written(entry))
    table = "".join(f"{line}\n" for line in (f"[[{dotted(keys)}]]", *pairs(entry)))
    if not is_new:
        return _add_table(text, keys, index, table)
    holder = within(text, keys[:-1]) if keys[1:] else []
    at = _sections(text, keys[:-1])[-1][1] if holder and holder[0].kind == "header" else len(text)
    return f"{text[:at]}\n{table}{text[at:]}"


def remove(text: str, keys: Keys) -> str:
    """Take an entry out, with its own comments."""
    span = within(text, keys)[0]
    if span.kind == "inline":
        return _remove_inline(text, span)
    if span.kind == "line":
        return text[: _line_start(text, span.start)] + text[_next_line(text, span.end) :]
    for start, end in reversed(_sections(text, keys)):
        before = text[:start]
        after = text[end:]
        if not after.strip():
            text = before.rstrip("\n") + "\n"
        else:
            spaced = not before or before.endswith("\n\n")
            text = before + (after.lstrip("\n") if spaced else after)
    return text


def remove_table(text: str, keys: Keys) -> str:
    """Take a table out, even one that is written as many dotted keys."""
    while within(text, keys):
        text = remove(text, within(text, keys)[0].keys)
    return text


def swap(text: str, keys: Keys, index: int) -> str:
    """Have a list's entry and the next change places. What lies between them stays."""
    parts = _table_parts if has_headers(text, keys) else _line_parts
    upper = parts(text, (*keys, index))
    lower = parts(text, (*keys, index + 1))
    if not (upper and lower):
        return _move_up(text, keys, index + 1, index)
    moves = zip(upper + lower, [text[start:end] for start, end in lower + upper], strict=True)
    for (start, end), typed in reversed(list(moves)):
        # A table's last comment would pass to the next table if it came to touch that one.
        ends_in_comment = _COMMENT_LINE.match(typed, _line_start(typed, len(typed) - 1))
        touches = parts is _table_parts and ends_in_comment and not _BLANK.match(text, end)
        text = text[:start] + typed + "\n" * bool(touches) + text[end:]
    return text


def wrapped(text: str, keys: Keys) -> str:
    """Split a long one-line list into one entry a line."""
    for span in within(text, keys)[:1]:
        typed = text[span.value : span.end]
        indent = _indent(text, span.start)
        if span.kind == "line" and "\n" not in typed and len(typed) > _LONGEST_LIST:
            lines = (f"{indent}  {text[it.start : it.end]},\n" for it in _entries(text, keys))
            return put_typed(text, keys, f"[\n{''.join(lines)}{indent}]")
    return text


def _move_up(text: str, keys: Keys, was: int, to: int) -> str:
    moved = (*keys, was)
    if has_headers(text, keys):
        table = "".join(text[start:end] for start, end in _sections(text, moved))
        return _add_table(remove(text, moved), keys, to, table)
    span = within(text, moved)[0]
    typed = text[span.start : span.end]
    comment = _comment(text, span)
    return _add_inline(remove(text, moved), keys, to, typed, comment)


def _table_parts(text: str, keys: Keys) -> list[tuple[int, int]]:
    """One stretch: a table with its subtables and its comments."""
    found = within(text, keys)
    last = _next_line(text, max(span.end for span in found))
    return [(_comments_above(text, found[0].start), _skip(_COMMENTS_BELOW, text, last))]


def _line_parts(text: str, keys: Keys) -> list[tuple[int, int]]:
    """An entry with the comments above, and the one after its comma; none if it shares a line."""
    span = within(text, keys)[0]
    end = _ENTRY_END.match(text, span.end)
    if not end or text[_line_start(text, span.start) : span.start].strip():
        return []
    return [(_comments_above(text, span.start), span.end), end.span(1)]


def _comments_above(text: str, at: int) -> int:
    """The start of the comment lines right above a line, or else of the line."""
    top = _line_start(text, at)
    floor = max((span.end for span in spans(text) if span.end < top), default=0)
    while (
        top and (above := _line_start(text, top - 1)) >= floor and _COMMENT_LINE.match(text, above)
    ):
        top = above
    return top


def _braces_around(text: str, keys: Keys) -> Keys:
    """The keys of the innermost inline table that a new key would be in; none if there is none."""
    written_out = {span.keys for span in spans(text) if span.kind != "header"}
    return next((keys[:n] for n in range(len(keys), 0, -1) if keys[:n] in written_out), ())


def _add_setting(text: str, pair: str) -> str:
    """Add a top-level key below the other settings, and above the grid or the units."""
    found = spans(text)
    settings = [
        span
        for span in found
        if len(span.keys) == 1 and span.keys != ("grid",) and text[span.value] not in "[{"
    ]
    if settings:
        at = _next_line(text, settings[-1].end)
    else:
        at = _head(text, found[0].start) if found else len(text)
        pair += "\n" * any(span.kind == "header" for span in found[:1])
    return f"{text[:at]}{pair}\n{text[at:]}"


def _add_table(text: str, keys: Keys, index: int, table: str) -> str:
    if index:
        at = _sections(text, (*keys, index - 1))[-1][1]
        return f"{text[:at]}\n{table}{text[at:]}"
    at = _sections(text, (*keys, 0))[0][0]
    return f"{text[:at]}{table}\n{text[at:]}"


def _sections(text: str, keys: Keys) -> list[tuple[int, int]]:
    """Where a table and each of its subtables start and end. Other tables may lie between."""
    ends: dict[int, int] = {}
    for span in within(text, keys):
        if span.kind == "header":
            start = _head(text, span.start)
        if span.kind != "inline":
            ends[start] = _skip(_COMMENTS_BELOW, text, _next_line(text, span.end))
    return list(ends.items())


def _head(text: str, at: int) -> int:
    """The start of a line, or of the comments above it if a blank line comes before them."""
    start = top = _line_start(text, at)
    floor = max((span.end for span in spans(text) if span.end < start), default=0)
    while top > floor and (line := text[_line_start(text, top - 1) : top]).strip():
        top -= len(line)
    return top if top > floor else start


def _add_inline(text: str, keys: Keys, index: int, typed: str, comment: str = "") -> str:
    holder = within(text, keys)[0]
    entries = _entries(text, keys)
    at = holder.value + 1
    more = index < len(entries)
    if not entries and text[holder.value] == "{":
        return put_typed(text, keys, f"{{ {typed} }}")
    if index:
        at = entries[index - 1].end
        if not _COMMA.match(text, at):
            text = f"{text[:at]},{text[at:]}"
        at = _skip(_COMMA, text, at)
    indent = _indent(text, holder.start) + "  "
    if entries and "\n" in text[holder.value : entries[-1].start]:
        indent = _indent(text, entries[max(index - 1, 0)].start)
    if line_end := _LINE_END.match(text, at):
        at = line_end.end()
        added = f"{indent}{typed},{comment}\n"
    elif comment:
        added = f"\n{indent}{typed},{comment}\n{indent}"
    else:
        added = f" {typed}{',' * more}" if index else typed + ", " * more
    return text[:at] + added + text[at:]


def _remove_inline(text: str, span: TomlSpan) -> str:
    start, end = span.start, span.end
    if comma := _COMMA.match(text, end):
        text = text[: comma.end() - 1] + text[comma.end() :]
    top = _line_start(text, start)
    lead = text[:start].rstrip(" \t")
    if len(lead) == top and (line_end := _LINE_END.match(text, end)):
        return text[:top] + text[line_end.end() :]
    if not comma:
        return lead.removesuffix(",") + text[end:]
    return text[:start] + text[end:].lstrip(" \t")


def _comment(text: str, span: TomlSpan) -> str:
    """The comment at the end of an entry's line, if the entry has the line to itself."""
    found = re.compile(r"(?:[ \t]*,)?([ \t]*#.*)").match(text, span.end)
    alone = not text[_line_start(text, span.start) : span.start].strip()
    return found[1] if found and alone else ""


def _entries(text: str, keys: Keys) -> list[TomlSpan]:
    return [span for span in spans(text) if span.holder == keys]


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _next_line(text: str, at: int) -> int:
    return text.index("\n", at) + 1


def _indent(text: str, at: int) -> str:
    line = text[_line_start(text, at) : at]
    return line.removesuffix(line.lstrip(" \t"))
