"""Rows of text with a role for each span. There is no markup, so players' text stays text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.style import Style

from skirmish.tui.kit.commands import Command, Digit


class Span(NamedTuple):
    text: str
    role: str = "text"
    """A key of `colors.ROLES`."""
    command: Command | None = None
    """What a click on it does."""
    style: Style | None = None
    """In place of the role's, for a sample of the map."""


Row = tuple[Span, ...]


def row(*parts: Span | str) -> Row:
    return tuple(Span(part) if isinstance(part, str) else part for part in parts)


def width_of(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def fit(text: str, width: int) -> str:
    """Padded or cut to exactly so many columns."""
    if cell_len(text) > width > 0:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, max(width, 0))


def clip(text: str, width: int) -> str:
    return fit(text, width) if cell_len(text) > width else text


@lru_cache(maxsize=32)
def clip_apart(names: tuple[str, ...], width: int) -> dict[str, str]:
    """Each name cut to a width, in the first short form that tells it from the others."""
    forms = {
        name: [clip(form, width) for form in _short_forms(name, number, width)]
        for number, name in enumerate(names, 1)
    }
    uses = Counter(form for own in forms.values() for form in set(own))
    clipped = {}
    for name, own in forms.items():
        if cell_len(name) <= width:
            clipped[name] = name
        else:
            unique = [form for form in own if uses[form] == 1]
            clipped[name] = unique[0] if unique else own[-1]
    return clipped


def _short_forms(name: str, number: int, width: int) -> list[str]:
    """Such as "Ann Lee", "A. Lee", "Lee", "…n Lee" and "1:Ann Lee", the most natural first."""
    first, *rest = name.split() or [name]
    surname = [f"{first[0]}. {' '.join(rest)}", rest[-1]] if rest else []
    return [name, *surname, f"…{name[1 - width :]}", f"{number}:{name}"]


def spread(left: Row, right: Row, width: int) -> Row:
    """A row with one part at each edge. The left part is cut if both don't fit."""
    room = width - width_of(right)
    left = clip_row(left, room - 1)
    return (*left, Span(" " * (room - width_of(left))), *right)


def centered(spans: Row, width: int) -> Row:
    return (Span(" " * ((width - width_of(spans)) // 2)), *spans)


def clickable(spans: Row, command: Command) -> Row:
    return tuple(span._replace(command=command) for span in spans)


def highlighted(spans: Row, width: int) -> Row:
    padded = (*spans, Span(" " * (width - width_of(spans)), command=spans[0].command))
    return tuple(span._replace(role="chosen") for span in padded)


def flow(pieces: Iterable[str], width: int, role: str = "text", indent: int = 0) -> list[Row]:
    """Pieces set in as few rows as they need, and broken only if they are wider than a row."""
    lines: list[str] = []
    for piece in _chopped(pieces, max(2, width - indent)):
        if lines and cell_len(lines[-1]) + 1 + cell_len(piece) <= width:
            lines[-1] += f" {piece}"
        elif lines:
            lines.append(" " * indent + piece)
        else:
            lines.append(piece)
    return [row(Span(line, role)) for line in lines]


def wrap(text: str, width: int, role: str = "text", indent: int = 0) -> list[Row]:
    """Text broken between words. Its own line breaks and blank lines are kept."""
    rows: list[Row] = []
    for line in text.split("\n"):
        if words := line.split():
            rows += flow(words, width, role, indent)
        else:
            rows.append(())
    return rows


def at_most(rows: list[Row], height: int) -> list[Row]:
    """Cut to a height, with a sign that there was more."""
    if len(rows) <= height or not height:
        return rows[:height]
    *kept, last = rows[:height]
    if any(span.text.strip() for each in rows[height:] for span in each):
        last = (*last, Span(" …" if last else "…", "dim"))
    return [*kept, last]


def clip_row(spans: Row, width: int) -> Row:
    """Cut to a width, with a sign if more than blanks is lost."""
    if width_of(spans) <= width:
        return spans
    text = "".join(span.text for span in spans)
    sign = "…" if cell_len(text.rstrip()) > width > 0 else ""
    room = max(0, width - len(sign))
    kept = []
    for span in spans:
        if cell_len(span.text) > room:
            kept.append(span._replace(text=set_cell_size(span.text, room) + sign))
            break
        kept.append(span)
        room -= cell_len(span.text)
    return tuple(kept)


def labeled(pairs: Iterable[tuple[str, str]], width: int, gutter: int = 9) -> list[Row]:
    """Labels on the left, each with its text wrapped beside it."""
    rows = []
    for label, text in pairs:
        for n, line in enumerate(wrap(text, width - gutter)):
            margin = fit(label if n == 0 else "", gutter)
            rows.append(row(Span(margin, "dim"), *line))
    return rows


def rule(width: int, title: str = "") -> Row:
    """A horizontal line, with any title near its left end."""
    text = clip(f" {title} ", width - 2) if title else ""
    return row(
        Span("─", "faint"), Span(text, "dim"), Span("─" * (width - 1 - cell_len(text)), "faint")
    )


def meter(share: float, width: int, role: str) -> Row:
    """A bar that is never empty while anything is left."""
    full = max(1, round(share * width)) if share > 0 else 0
    return row(Span("■" * full, role), Span("·" * (width - full), "faint"))


def window(first: int, room: int, count: int) -> range:
    """The entries of a list to show: from as near `first` as still fills the room."""
    first = max(0, min(first, count - room))
    return range(first, min(count, first + room))


def scroll_mark(n: int, shown: range, count: int) -> str:
    """An arrow for an entry at the edge of a window, if there are more beyond it."""
    if n == shown.start and n > 0:
        return "▲"
    if n == shown.stop - 1 and shown.stop < count:
        return "▼"
    return " "


def tabs(names: Iterable[str], chosen: int) -> Row:
    """A row of tabs. Clicking one is the same as typing its number."""
    return tuple(
        Span(f" {name} ", "chosen" if n == chosen else "dim", Digit(n + 1))
        for n, name in enumerate(names)
    )


def _chopped(pieces: Iterable[str], width: int) -> Iterator[str]:
    for piece in pieces:
        if cell_len(piece) > width:
            yield from chop_cells(piece, width)
        else:
            yield piece
