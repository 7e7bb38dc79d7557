"""The log as rows: the last few lines under the map, or all of it on a page."""

from collections.abc import Sequence

from rich.cells import cell_len

from skirmish.narration.log_lines import LogLine
from skirmish.rules.model.view import View
from skirmish.rules.rulesets import RULESETS
from skirmish.tui.kit.text import Row, Span, clip, row, wrap

_MOST_NEWS = 100


def latest(lines: Sequence[LogLine], news: int, height: int) -> list[LogLine]:
    """The last lines. If the unread ones, from index `news`, don't fit, quiet ones are dropped."""
    fresh = list(lines[max(news, len(lines) - _MOST_NEWS) :])
    if len(fresh) <= height:
        return list(lines[-height:])
    for line in [each for each in fresh[:-1] if each.weight == "quiet"][: len(fresh) - height]:
        fresh.remove(line)
    if len(fresh) > height:
        more = f"…{len(fresh) - height + 1} lines before these are in the whole log"
        fresh = [LogLine(more, weight="quiet", time=fresh[-height].time), *fresh[1 - height :]]
    return fresh


def log_rows(lines: Sequence[LogLine], view: View, width: int, whole: bool = False) -> list[Row]:
    """One row for each line, with as much of its arithmetic as fits; with `whole`, all of it."""
    rows: list[Row] = []
    for line in lines:
        stamp = f"{line.time / 10:>5.1f} " if RULESETS[view.rules].CLOCKED else " "
        room = width - len(stamp)
        first, *more = wrap(line.text, room, _role(line))
        fits = not more and cell_len(line.text) + 2 + cell_len(line.detail) <= room
        if line.detail and (fits or not (whole or more)):
            first += (Span(clip(f"  {line.detail}", room - cell_len(line.text)), "dim"),)
        elif line.detail:
            more += [row("  ", *each) for each in wrap(line.detail, room - 2, "dim")]
        rows += [row(Span(stamp, "dim"), *first), *(row(" " * len(stamp), *each) for each in more)]
    return rows


def _role(line: LogLine) -> str:
    if line.weight == "heading":
        return "title"
    if line.weight == "strong":
        return f"{line.side}-strong" if line.side else "strong"
    return "dim" if line.weight == "quiet" else line.side or "text"
