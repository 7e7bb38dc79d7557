"""The log as rows: the last few lines under the map, or all of it on a page."""

from collections.abc import Sequence

from skirmish.narration.log import Log
from skirmish.narration.log_lines import LogLine
from skirmish.rules.model.view import View
from skirmish.tui.kit.text import Row, Span, at_most, row, spread, width_of, wrap

_MOST_UNREAD = 100
_WEIGHTS = ("quiet", "heading", "plain", "strong", "story")
"""From the least important kind of line to the most."""
_MINOR_WEIGHTS = ("quiet", "heading")
"""Such lines may be left out without telling the player."""


def latest_rows(log: Log, view: View, width: int, height: int, key: str) -> list[Row]:
    """The end of the log. `key` is the one that opens the whole of it."""
    unread = log.lines[max(log.news, len(log.lines) - _MOST_UNREAD) :]
    kept, left_out = _fit(unread, view, width, height)
    if any(line.weight not in _MINOR_WEIGHTS for line in left_out):
        kept, left_out = _fit(unread, view, width, height - 1)
        more = row(Span(f" …and {len(left_out)} more: {key} shows the whole log", "dim"))
        return [*at_most(log_rows(kept, view, width), height - 1), more]
    rows = at_most(log_rows(kept, view, width), height)
    if not left_out:  # Older lines fill whatever room is left.
        older = log_rows(log.lines[max(0, log.news - height) : log.news], view, width)
        if unread:
            older = [_faded(each) for each in older]
        rows = (older + rows)[-height:]
    has_dice = any(line.detail for line in log.lines[-height:])
    hint = row(Span(key, "key"), Span(" dice ", "dim"))
    if rows and has_dice and width_of(rows[-1]) + width_of(hint) < width:
        rows[-1] = spread(rows[-1], hint, width)
    return rows


def _fit(
    lines: list[LogLine], view: View, width: int, height: int
) -> tuple[list[LogLine], list[LogLine]]:
    """The lines to keep, and those left out to make room.

    The least important and oldest are left out first. One line is always kept.
    """
    heights = [len(log_rows([line], view, width)) for line in lines]
    by_importance = sorted(range(len(lines)), key=lambda index: _WEIGHTS.index(lines[index].weight))
    excess = sum(heights) - height
    left_out = []
    while excess > 0 and len(by_importance) > 1:
        index = by_importance.pop(0)
        left_out.append(lines[index])
        excess -= heights[index]
    return [lines[index] for index in sorted(by_importance)], left_out


def _faded(spans: Row) -> Row:
    return tuple(span._replace(role="dim") for span in spans)


def log_rows(lines: Sequence[LogLine], view: View, width: int, whole: bool = False) -> list[Row]:
    """Each line, wrapped. With `whole`, its dice are under it."""
    rows: list[Row] = []
    for line in lines:
        stamp = f"{line.time / 10:>5.1f} " if view.clocked else " "
        room = width - len(stamp)
        first, *more = wrap(line.text, room, _role(line), indent=2)
        if line.detail and whole:
            more += [row("  ", *each) for each in wrap(line.detail, room - 2, "dim", indent=2)]
        rows.append(row(Span(stamp, "dim"), *first))
        rows += [row(" " * len(stamp), *each) for each in more]
    return rows


def _role(line: LogLine) -> str:
    if line.weight in ("heading", "story"):
        return "title"
    if line.weight == "strong":
        return f"{line.side}-strong" if line.side else "strong"
    if line.weight == "quiet":
        return "dim"
    return line.side or "text"
