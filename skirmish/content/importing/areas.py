"""Connected areas of floor. Squares join only by their sides, as no step cuts a corner."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN, OPEN_DOOR
from skirmish.content.drafts.shapes import flood
from skirmish.content.importing.floor_plan import Frame

DOORS = CLOSED_DOOR + OPEN_DOOR
LEAST_FLOOR = 12
"""The fewest squares that a battle needs."""

_WALKABLE = re.compile(f"[{re.escape(OPEN + DOORS)}]+")

FloorRun = tuple[int, int, int]
"""A stretch of a row: y, its first x, and the x just past it."""


@dataclass
class FloorArea:
    runs: list[FloorRun]
    doors: int

    @property
    def size(self) -> int:
        return sum(end - start for _, start, end in self.runs)

    def squares(self) -> Iterator[Square]:
        return ((x, y) for y, start, end in self.runs for x in range(start, end))

    def within(self, frame: Frame) -> "FloorArea":
        """The part of it in a frame. The count of doors stays that of the whole."""
        rows = (run for run in self.runs if frame.top <= run[0] <= frame.bottom)
        cut = ((y, max(start, frame.left), min(end, frame.right + 1)) for y, start, end in rows)
        return FloorArea([(y, start, end) for y, start, end in cut if start < end], self.doors)

    def along(self, frame: Frame) -> int:
        """About how many of its squares lie on a frame's edge."""
        return sum(
            (end - start) * (y in (frame.top, frame.bottom))
            + (start == frame.left)
            + (end == frame.right + 1)
            for y, start, end in self.runs
        )

    def touches_edge(self, rows: Sequence[str]) -> bool:
        return self.along(_whole(rows)) > 0


class Groups:
    """Which of some numbered things have been joined."""

    def __init__(self, things: int) -> None:
        self._parents = list(range(things))

    def root(self, n: int) -> int:
        parents = self._parents
        while parents[n] != n:
            parents[n] = n = parents[parents[n]]
        return n

    def join(self, a: int, b: int) -> bool:
        """Returns whether they were apart."""
        a = self.root(a)
        b = self.root(b)
        self._parents[a] = b
        return a != b


def areas(rows: Sequence[str], picture: Frame | None = None) -> list[FloorArea]:
    """Every area, with the likeliest one for play first: the most doors, then the largest.

    Only what shows in the picture counts. Size alone would choose the rock round a dungeon, which
    an export leaves as empty as a hall, so it counts for less the more of the edge it runs along.
    """
    frame = picture or _whole(rows)
    half_round = frame.right - frame.left + frame.bottom - frame.top + 2

    def likelihood(area: FloorArea) -> tuple[int, float]:
        shown = area.within(frame)
        return _doors(rows, shown.runs), shown.size / (1 + 8 * shown.along(frame) / half_round)

    found = (FloorArea(runs, _doors(rows, runs)) for runs in _connected(rows))
    return sorted(found, key=likelihood, reverse=True)


def _whole(rows: Sequence[str]) -> Frame:
    return Frame(0, 0, len(rows[0]) - 1, len(rows) - 1)


def _doors(rows: Sequence[str], runs: list[FloorRun]) -> int:
    return sum(end - start - rows[y].count(OPEN, start, end) for y, start, end in runs)


def _connected(rows: Sequence[str]) -> Iterable[list[FloorRun]]:
    runs = [(y, *run.span()) for y, row in enumerate(rows) for run in _WALKABLE.finditer(row)]
    groups = Groups(len(runs))
    first_above = 0
    for n, (y, start, end) in enumerate(runs):
        while (runs[first_above][0], runs[first_above][2]) <= (y - 1, start):
            first_above += 1
        above = first_above
        while runs[above][:2] < (y - 1, end):
            groups.join(above, n)
            above += 1
    found: dict[int, list[FloorRun]] = {}
    for n, run in enumerate(runs):
        found.setdefault(groups.root(n), []).append(run)
    return found.values()


def joined(squares: Iterable[Square], is_open: Callable[[Square], bool]) -> bool:
    wanted = set(squares)
    return len(wanted) < 2 or wanted <= flood(min(wanted), is_open)
