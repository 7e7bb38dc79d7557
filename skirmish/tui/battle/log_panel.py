"""The log as rows: what matters of it under the map, or all of it on a page."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from skirmish.narration.log import Log
from skirmish.narration.log_lines import LogLine
from skirmish.rules.model.view import View
from skirmish.tui.battle.paragraph import LogRoom, Sentence, paragraph
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.keys import Keymap
from skirmish.tui.kit.text import Row, Span, clickable, row, spread, width_of, wrap

_MOST_ROUTINE = 40
"""More routine lines than this would not fit, and a long squad move may make hundreds."""


def latest_rows(log: Log, view: View, width: int, height: int, keymap: Keymap) -> list[Row]:
    """The news since the last order. Routine lines are shown only if there is no other."""
    unread = log.lines[log.news :]
    notable = [line for line in unread if not line.routine]
    news = notable or unread[-_MOST_ROUTINE:]
    read = (log.lines[index] for index in reversed(range(log.news)))
    older = list(islice((line for line in read if not line.routine), height))[::-1]
    hint: Row = ()
    if notable:
        hint += _offer(keymap, Do.AGAIN, "again")
    if any(line.detail for line in older + news):
        hint += _offer(keymap, Do.LOG, "dice")
    room = LogRoom(width, height, kept_free=width_of(hint))
    return _laid_out(_sentences(older), _sentences(news), view.clocked, room, hint)


def _offer(keymap: Keymap, command: Do, label: str) -> Row:
    if key := keymap.key(command):
        return clickable(row(Span(f" {key}", "key"), Span(f" {label} ", "dim")), command)
    return ()


def _sentences(lines: list[LogLine]) -> tuple[Sentence, ...]:
    return tuple(map(Sentence.of, lines))


@lru_cache(maxsize=4)
def _laid_out(
    older: tuple[Sentence, ...], news: tuple[Sentence, ...], clocked: bool, room: LogRoom, hint: Row
) -> list[Row]:
    """A row for each sentence, with older ones in any room that is left; or else a paragraph."""
    if news:
        older = tuple(sentence._replace(role="dim") for sentence in older)
    else:
        news = older[-1:]
        older = older[:-1]
    rows = [each for sentence in news for each in _stamped(sentence, clocked, room.width)]
    if room.holds(rows):
        for sentence in reversed(older):
            longer = _stamped(sentence, clocked, room.width) + rows
            if not room.holds(longer):
                break
            rows = longer
    else:
        rows = paragraph(news, room)
    rows = [clickable(each, Do.LOG) for each in rows]
    if hint:
        if not room.leaves_free(rows[-1]):
            rows.append(())
        rows[-1] = spread(rows[-1], hint, room.width)
    return rows


def log_rows(lines: Sequence[LogLine], view: View, width: int) -> list[Row]:
    """Each line, with its dice under it."""
    rows = []
    for line in lines:
        rows += _stamped(Sentence.of(line), view.clocked, width, line.detail)
    return rows


def _stamped(sentence: Sentence, clocked: bool, width: int, detail: str = "") -> list[Row]:
    """A sentence wrapped, with its time in the margin if there is a clock."""
    stamp = f"{sentence.time / 10:>5.1f} " if clocked else " "
    room = width - len(stamp)
    first, *more = wrap(sentence.text, room, sentence.role, indent=2)
    if detail:
        more += [row("  ", *each) for each in wrap(detail, room - 2, "dim", indent=2)]
    return [row(Span(stamp, "dim"), *first), *(row(" " * len(stamp), *each) for each in more)]
