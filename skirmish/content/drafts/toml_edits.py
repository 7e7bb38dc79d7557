"""Changing one value of a TOML text and nothing else. The text must end with a newline.

tomlkit can edit a document too, but it writes invalid TOML when it appends to a list after a
comment. So the functions here edit the text itself, at the places that `toml_spans` finds. Each
takes a text and the keys that lead to a value, and returns the new text.

An entry's own comments are those within it and at the end of its line. A table with a header also
owns those that touch it from above or below, unless they touch its neighbor too. When two
entries change places, each takes all the comment lines right above it.
"""

import re
import tomllib
from codecs import BOM_UTF8
from collections.abc import Callable, Sequence
from typing import Any

from skirmish.content.drafts.toml_text import dotted, pairs, written
from skirmish.content.problems import Keys
from skirmish.content.toml_spans import TomlSpan, spans, within

_LONGEST_LIST = 88
"""A list that takes more characters than this is given a line for each entry."""
_COMMA = re.compile(r"(?:\s|#.*+)*+,")
"""The next comma, with any space and comments before it."""
_LINE_END = re.compile(r"[ \t]*(#.*)?\n")
_COMMENTS_BELOW = re.compile(r"(?:[ \t]*#.*\n)++(?![ \t]*\[)")
"""Comment lines that have no header right after them."""
_COMMENT_LINE = re.compile(r"[ \t]*#(?!:schema)")
_BLANK = re.compile(r"[ \t]*(\n|\Z)")
_ENTRY_END = re.compile(r"(?:[ \t]*,)?([ \t]*(?:#.*)?)\n")
"""The rest of the line after a list's entry. Its group is what follows the comma."""
_ENTRY_COMMENT = re.compile(r"(?:[ \t]*,)?([ \t]*#.*)")


def put(text: str, keys: Keys, value: Any) -> str:
    """Set a value, changing only the parts that differ. None removes it."""
    old = value_at(text, keys)
    if old == value:
        return text
    if value is None:
        is_named_table = isinstance(old, dict) and isinstance(keys[-1], str)
        return remove_table(text, keys) if is_named_table else remove(text, keys)
    if isinstance(old, dict) and isinstance(value, dict):
        for key in value | old:
            text = put(text, (*keys, key), value.get(key))
        return text
    if isinstance(old, list) and isinstance(value, list):
        # Coordinates never change places, however alike they are.
        if len(old) == len(value) and all(isinstance(each, int) for each in value):
            return put_list(text, keys, value, range(len(old)))
        return put_list(text, keys, value, origins(old, value))
    had_single_quotes = old is not None and text[within(text, keys)[0].value] == "'"
    needs_no_escapes = isinstance(value, str) and value.isprintable() and "'" not in value
    if had_single_quotes and needs_no_escapes:
        return put_typed(text, keys, f"'{value}'")
    return put_typed(text, keys, written(value))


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
        above = lines
    else:
        above = [each for each in found if each.keys == table]  # The table's header, if any.
    if above:
        at = _next_line(text, above[-1].end)
        return f"{text[:at]}{_indent(text, above[-1].start)}{pair}\n{text[at:]}"
    if found and isinstance(found[0].keys[-1], int):  # A header goes above its list of tables.
        return _add_table(text, found[0].keys[:-1], 0, f"[{dotted(table)}]\n{pair}\n")
    return f"{text}\n[{dotted(table)}]\n{pair}\n"


def rename(text: str, keys: Keys, name: str) -> str:
    """Change the last key of a value to `name`, and leave the value where it is."""
    span = within(text, keys)[0]
    end = len(text[: text.rindex("=", 0, span.value)].rstrip(" \t"))
    return text[: span.start] + dotted((*keys[len(span.holder) : -1], name)) + text[end:]


def nest(text: str, key: str, inner: str) -> str:
    """Turn a top-level `key = value` into `key.inner = value`, and keep its comment."""
    span = within(text, (key,))[0]
    typed = text[span.value : _next_line(text, span.end) - 1]
    return put_typed(remove(text, (key,)), (key, inner), typed)


def value_at(text: str, keys: Keys) -> Any:
    return found_in(tomllib.loads(text), keys)


def found_in(data: Any, keys: Keys) -> Any:
    """The value that the keys lead to in parsed TOML, or None if it is not there."""
    try:
        for key in keys:
            data = data[key]
    except KeyError:
        return None
    return data


def encoded_like(original: bytes, text: str) -> bytes:
    """The text with the line ends and the byte-order mark that a file came with."""
    line_end = re.search(rb"\r\n?|\n", original)
    content = text.encode().replace(b"\n", line_end[0] if line_end else b"\n")
    return BOM_UTF8 + content if original.startswith(BOM_UTF8) else content


def has_headers(text: str, keys: Keys) -> bool:
    """Whether a value is written under `[headers]`, rather than inline."""
    return any(span.kind == "header" for span in within(text, keys))


def origins(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """Each new entry's old index, matched by identity, then equality, then position."""
    found: list[int | None] = [None] * len(new)

    def match_up(belong_together: Callable[[int, int], bool]) -> None:
        for now in range(len(new)):
            for was in range(len(old)):
                if found[now] is None and was not in found and belong_together(was, now):
                    found[now] = was

    match_up(lambda was, now: old[was] is new[now])
    match_up(lambda was, now: old[was] == new[now])
    match_up(lambda was, now: was == now)
    return found


def put_list(text: str, keys: Keys, entries: Sequence[Any], sources: Sequence[int | None]) -> str:
    """Set a list's entries. One with an index in `sources` keeps that old entry's comments."""
    # The old index of each entry that the text has at this moment, or None for a new entry.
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
            if was > n:
                text = _move_up(text, keys, was, n)
            text = put(text, (*keys, n), entry)
        order.insert(n, source)
    for _ in order[len(entries) :]:
        text = remove(text, (*keys, len(entries)))
    return text


def insert(text: str, keys: Keys, index: int, entry: Any) -> str:
    """Add an entry to a list, in the form that the list has. A new list gets `[[headers]]`."""
    is_new = not within(text, keys)
    if is_new and _braces_around(text, keys):
        return put(text, keys, [entry])
    if not (is_new or has_headers(text, keys)):
        return _add_inline(text, keys, index, written(entry))
    table = "".join(f"{line}\n" for line in (f"[[{dotted(keys)}]]", *pairs(entry)))
    if not is_new:
        return _add_table(text, keys, index, table)
    at = len(text)
    if len(keys) > 1:
        holder = within(text, keys[:-1])
        if holder and holder[0].kind == "header":
            _, at = _sections(text, keys[:-1])[-1]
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
        elif not before or before.endswith("\n\n"):
            text = before + after.lstrip("\n")
        else:
            text = before + after
    return text


def remove_table(text: str, keys: Keys) -> str:
    """Take a table out, even one that is written as many dotted keys."""
    while within(text, keys):
        text = remove(text, within(text, keys)[0].keys)
    return text


def swap(text: str, keys: Keys, index: int) -> str:
    """Swap a list's entry with the next one. What lies between them stays."""
    are_tables = has_headers(text, keys)
    parts = _table_parts if are_tables else _line_parts
    upper = parts(text, (*keys, index))
    lower = parts(text, (*keys, index + 1))
    if not (upper and lower):
        return _move_up(text, keys, index + 1, index)
    swapped = [text[start:end] for start, end in lower + upper]
    replacements = list(zip(upper + lower, swapped, strict=True))
    for (start, end), typed in reversed(replacements):
        # A table's last comment would pass to the next table if it came to touch that one.
        ends_in_comment = _COMMENT_LINE.match(typed, _line_start(typed, len(typed) - 1))
        if are_tables and ends_in_comment and not _BLANK.match(text, end):
            typed += "\n"
        text = text[:start] + typed + text[end:]
    return text


def wrapped(text: str, keys: Keys) -> str:
    """Split a long one-line list into one entry a line."""
    found = within(text, keys)
    if not found:
        return text
    span = found[0]
    typed = text[span.value : span.end]
    if span.kind != "line" or "\n" in typed or len(typed) <= _LONGEST_LIST:
        return text
    indent = _indent(text, span.start)
    lines = [f"{indent}  {text[entry.start : entry.end]},\n" for entry in _entries(text, keys)]
    return put_typed(text, keys, f"[\n{''.join(lines)}{indent}]")


def _move_up(text: str, keys: Keys, was: int, to: int) -> str:
    """Move a list's entry, with its comments, from the index `was` to the lower index `to`."""
    moved = (*keys, was)
    if has_headers(text, keys):
        table = "".join(text[start:end] for start, end in _sections(text, moved))
        return _add_table(remove(text, moved), keys, to, table)
    span = within(text, moved)[0]
    typed = text[span.start : span.end]
    comment = _comment(text, span)
    return _add_inline(remove(text, moved), keys, to, typed, comment)


def _table_parts(text: str, keys: Keys) -> list[tuple[int, int]]:
    """The start and end of a table with its subtables and its comments, as a list of one."""
    found = within(text, keys)
    last = _next_line(text, max(span.end for span in found))
    return [(_comments_above(text, found[0].start), _skip(_COMMENTS_BELOW, text, last))]


def _line_parts(text: str, keys: Keys) -> list[tuple[int, int]]:
    """The start and end of an entry with the comments above it, then of the one after its comma.

    The list is empty if the entry shares its line with another.
    """
    span = within(text, keys)[0]
    end = _ENTRY_END.match(text, span.end)
    if not end or text[_line_start(text, span.start) : span.start].strip():
        return []
    return [(_comments_above(text, span.start), span.end), end.span(1)]


def _comments_above(text: str, at: int) -> int:
    """The start of the comment lines right above a line, or else of the line."""
    top = _line_start(text, at)
    limit = _end_of_value_before(text, top)
    while top > 0:
        above = _line_start(text, top - 1)
        if above < limit or not _COMMENT_LINE.match(text, above):
            break
        top = above
    return top


def _end_of_value_before(text: str, at: int) -> int:
    return max((span.end for span in spans(text) if span.end < at), default=0)


def _braces_around(text: str, keys: Keys) -> Keys:
    """The keys of the innermost inline table that a new key would be in; none if there is none."""
    written_out = {span.keys for span in spans(text) if span.kind != "header"}
    for depth in range(len(keys), 0, -1):
        if keys[:depth] in written_out:
            return keys[:depth]
    return ()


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
    elif found:
        at = _section_start(text, found[0].start)
        if found[0].kind == "header":
            pair += "\n"
    else:
        at = len(text)
    return f"{text[:at]}{pair}\n{text[at:]}"


def _add_table(text: str, keys: Keys, index: int, table: str) -> str:
    if index:
        _, at = _sections(text, (*keys, index - 1))[-1]
        return f"{text[:at]}\n{table}{text[at:]}"
    at, _ = _sections(text, (*keys, 0))[0]
    return f"{text[:at]}{table}\n{text[at:]}"


def _sections(text: str, keys: Keys) -> list[tuple[int, int]]:
    """Where a table and each of its subtables start and end. Other tables may lie between."""
    ends: dict[int, int] = {}
    for span in within(text, keys):
        if span.kind == "header":
            start = _section_start(text, span.start)
        if span.kind != "inline":
            ends[start] = _skip(_COMMENTS_BELOW, text, _next_line(text, span.end))
    return list(ends.items())


def _section_start(text: str, at: int) -> int:
    """The start of a line, or of the comments above it if a blank line comes before them."""
    start = _line_start(text, at)
    limit = _end_of_value_before(text, start)
    top = start
    while top > limit:
        above = _line_start(text, top - 1)
        if not text[above:top].strip():
            return top
        top = above
    return start


def _add_inline(text: str, keys: Keys, index: int, typed: str, comment: str = "") -> str:
    """Add an entry between the brackets of a list, or the braces of an inline table."""
    holder = within(text, keys)[0]
    entries = _entries(text, keys)
    at = holder.value + 1
    is_last = index >= len(entries)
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
    elif index == 0:
        added = typed if is_last else f"{typed}, "
    else:
        added = f" {typed}" if is_last else f" {typed},"
    return text[:at] + added + text[at:]


def _remove_inline(text: str, span: TomlSpan) -> str:
    start = span.start
    end = span.end
    if comma := _COMMA.match(text, end):
        text = text[: comma.end() - 1] + text[comma.end() :]
    top = _line_start(text, start)
    lead = text[:start].rstrip(" \t")
    line_end = _LINE_END.match(text, end)
    if len(lead) == top and line_end:  # The entry has the line to itself.
        return text[:top] + text[line_end.end() :]
    if not comma:
        return lead.removesuffix(",") + text[end:]
    return text[:start] + text[end:].lstrip(" \t")


def _comment(text: str, span: TomlSpan) -> str:
    """The comment at the end of an entry's line, if the entry has the line to itself."""
    found = _ENTRY_COMMENT.match(text, span.end)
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
