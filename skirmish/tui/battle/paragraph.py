"""A busy moment told in a few rows: its sentences run on, then shortened, then thinned out."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, Self, get_args

from rich.cells import cell_len, chop_cells

from skirmish import wording
from skirmish.narration.log_lines import LogLine, Predicate, Weight
from skirmish.tui.kit.text import Row, Span, clip_row, width_of

_WEIGHTS = get_args(Weight)
_LEFT_OUT = Span("…", "dim")


class Sentence(NamedTuple):
    """A line of the log as it stands now. The line itself may still grow."""

    text: str
    role: str
    weight: Weight
    time: int
    brief: str
    subjects: tuple[str, ...]
    predicate: Predicate | None

    @classmethod
    def of(cls, line: LogLine) -> Self:
        return cls(
            line.text,
            _role(line),
            line.weight,
            line.time,
            line.brief,
            line.subjects,
            line.predicate,
        )


def _role(line: LogLine) -> str:
    if line.weight in ("heading", "story"):
        return "title"
    if line.weight == "strong":
        return f"{line.side}-strong" if line.side else "strong"
    if line.weight == "quiet":
        return "dim"
    return line.side or "text"


class LogRoom(NamedTuple):
    width: int
    height: int
    kept_free: int
    """The columns at the end of the last row that are not for the text."""

    def leaves_free(self, last: Row) -> bool:
        return not self.kept_free or width_of(last) + self.kept_free < self.width

    def holds(self, rows: list[Row]) -> bool:
        if len(rows) == self.height:
            return self.leaves_free(rows[-1])
        return len(rows) < self.height


def paragraph(sentences: Sequence[Sentence], room: LogRoom) -> list[Row]:
    """The sentences in order, in the fullest form that the room holds."""
    in_full = [Span(_closed(each), each.role) for each in sentences]
    for spans in in_full, _shortened(sentences):
        rows = _run_on(spans, room.width)
        if room.holds(rows):
            return rows
    return _thinned(sentences, room)


def _closed(sentence: Sentence) -> str:
    """A heading needs a mark to part it from what follows."""
    return f"{sentence.text}:" if sentence.weight == "heading" else sentence.text


def _shortened(sentences: Sequence[Sentence]) -> list[Span]:
    """Neighbors that say the same of their units, such as misses, become one sentence."""
    spans = []
    for (predicate, role), alike in groupby(sentences, lambda it: (it.predicate, it.role)):
        if predicate:
            names = list(dict.fromkeys(name for each in alike for name in each.subjects))
            verb = predicate.of_one if len(names) == 1 else predicate.of_many
            spans.append(Span(f"{wording.in_a_list(names)} {verb}.", role))
        else:
            spans += [Span(each.brief or _closed(each), role) for each in alike]
    return spans


def _thinned(sentences: Sequence[Sentence], room: LogRoom) -> list[Row]:
    """Leave out as few as will do, the least important and oldest first. One is always kept."""
    places = range(len(sentences))
    by_weight = sorted(places, key=lambda place: _WEIGHTS.index(sentences[place].weight))

    def without(count: int) -> list[Row]:
        kept = [sentences[place] for place in sorted(by_weight[count:])]
        return _run_on([*_shortened(kept), _LEFT_OUT], room.width)

    rows = without(bisect_left(places[:-1], True, key=lambda count: room.holds(without(count))))
    if room.holds(rows):
        return rows
    *rows, last = rows[: room.height]
    return [*rows, clip_row((*last, _LEFT_OUT), room.width - room.kept_free - 1)]


def _run_on(spans: list[Span], width: int) -> list[Row]:
    """Each word has a blank before it, which at the start of a row is the margin."""
    rows: list[list[Span]] = [[]]
    used = 0
    for span in spans:
        for word in _words(span.text, width - 1):
            length = 1 + cell_len(word)
            if used + length > width:
                rows.append([])
                used = 0
            rows[-1].append(Span(f" {word}", span.role))
            used += length
    return [tuple(each) for each in rows]


def _words(text: str, longest: int) -> list[str]:
    return [piece for word in text.split() for piece in chop_cells(word, longest)]
