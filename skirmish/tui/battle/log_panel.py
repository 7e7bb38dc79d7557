"""The log as rows: the last few lines under the map, or all of it on a page."""

from collections.abc import Sequence

from skirmish.narration.log import Log
from skirmish.narration.log_lines import LogLine
from skirmish.rules.model.view import View
from skirmish.tui.kit.text import Row, Span, at_most, row, spread, width_of, wrap

_MOST_NEWS = 100
_WEIGHTS = "quiet", "heading", "plain", "strong", "story"


def latest_rows(log: Log, view: View, width: int, height: int, key: str) -> list[Row]:
    """The end of the log. `key` is the one that opens the whole of it."""
    unread = log.lines[max(log.news, len(log.lines) - _MOST_NEWS) :]
    blocks = [log_rows([line], view, width) for line in unread]
    kept = _weightiest(unread, blocks, height)
    rows = at_most([each for n in kept for each in blocks[n]], height)
    if any(line.weight in _WEIGHTS[2:] for n, line in enumerate(unread) if n not in kept):
        kept = _weightiest(unread, blocks, height - 1)
        more = row(Span(f" …and {len(unread) - len(kept)} more: {key} shows the whole log", "dim"))
        return [*at_most([each for n in kept for each in blocks[n]], height - 1), more]
    if len(kept) == len(unread):
        read = log_rows(log.lines[max(0, log.news - height) : log.news], view, width)
        rows = [*(map(_faded, read) if unread else read), *rows][-height:]
    hint = row(Span(key, "key"), Span(" dice ", "dim"))
    if (
        rows
        and any(line.detail for line in log.lines[-height:])
        and width_of((*rows[-1], *hint)) < width
    ):
        rows[-1] = spread(rows[-1], hint, width)
    return rows


def _weightiest(lines: list[LogLine], blocks: list[list[Row]], height: int) -> list[int]:
    """Which lines to keep, if their rows don't all fit. The slightest and oldest go first."""
    kept = sorted(range(len(lines)), key=lambda n: _WEIGHTS.index(lines[n].weight))
    excess = sum(map(len, blocks)) - height
    while excess > 0 and kept[1:]:
        excess -= len(blocks[kept.pop(0)])
    return sorted(kept)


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
        rows += [row(Span(stamp, "dim"), *first), *(row(" " * len(stamp), *each) for each in more)]
    return rows


def _role(line: LogLine) -> str:
    if line.weight in ("heading", "story"):
        return "title"
    if line.weight == "strong":
        return f"{line.side}-strong" if line.side else "strong"
    return "dim" if line.weight == "quiet" else line.side or "text"
