"""Connected areas of floor. Squares join only by their sides, as no step cuts a corner."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from skirmish.board.board import Board
from skirmish.board.paths import rings
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN, OPEN_DOOR, WATER
from skirmish.content.drafts.shapes import flood
from skirmish.content.importing.floor_plan import Frame

DOORS = CLOSED_DOOR + OPEN_DOOR
LEAST_FLOOR = 12
"""The fewest squares that a battle needs."""

_EDGE_PENALTY = 8
"""How much less an area's size counts when it runs along the edge of the picture."""
_WALKABLE = re.compile(f"[{re.escape(OPEN + WATER + DOORS)}]+")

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
        runs = []
        for y, start, end in self.runs:
            cut_start = max(start, frame.left)
            cut_end = min(end, frame.right + 1)
            if frame.top <= y <= frame.bottom and cut_start < cut_end:
                runs.append((y, cut_start, cut_end))
        return FloorArea(runs, self.doors)

    def squares_on_edge(self, frame: Frame) -> int:
        """About how many of its squares lie on a frame's edge."""
        squares = 0
        for y, start, end in self.runs:
            if y in (frame.top, frame.bottom):
                squares += end - start
            if start == frame.left:
                squares += 1
            if end == frame.right + 1:
                squares += 1
        return squares

    def touches_edge(self, rows: Sequence[str]) -> bool:
        return self.squares_on_edge(_whole(rows)) > 0


class Groups:
    """A union-find, which tracks which of some numbered things have been joined."""

    def __init__(self, things: int) -> None:
        self._parents = list(range(things))

    def root(self, n: int) -> int:
        parents = self._parents
        while parents[n] != n:
            parents[n] = parents[parents[n]]
            n = parents[n]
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
    half_perimeter = frame.right - frame.left + frame.bottom - frame.top + 2

    def likelihood(area: FloorArea) -> tuple[int, float]:
        shown = area.within(frame)
        penalty = _EDGE_PENALTY * shown.squares_on_edge(frame) / half_perimeter
        return _doors(rows, shown.runs), shown.size / (1 + penalty)

    found = (FloorArea(runs, _doors(rows, runs)) for runs in _connected(rows))
    return sorted(found, key=likelihood, reverse=True)


def _whole(rows: Sequence[str]) -> Frame:
    return Frame(0, 0, len(rows[0]) - 1, len(rows) - 1)


def _doors(rows: Sequence[str], runs: list[FloorRun]) -> int:
    return sum(rows[y].count(door, start, end) for y, start, end in runs for door in DOORS)


def _connected(rows: Sequence[str]) -> Iterable[list[FloorRun]]:
    """Group the runs of floor, by joining each to those that it touches in the row above."""
    runs = [(y, *run.span()) for y, row in enumerate(rows) for run in _WALKABLE.finditer(row)]
    groups = Groups(len(runs))
    first_above = 0
    for n, (y, start, end) in enumerate(runs):
        while _end_of(runs[first_above]) <= (y - 1, start):
            first_above += 1
        above = first_above
        while _start_of(runs[above]) < (y - 1, end):
            groups.join(above, n)
            above += 1
    found: dict[int, list[FloorRun]] = {}
    for n, run in enumerate(runs):
        found.setdefault(groups.root(n), []).append(run)
    return found.values()


def _start_of(run: FloorRun) -> tuple[int, int]:
    y, start, _ = run
    return y, start


def _end_of(run: FloorRun) -> tuple[int, int]:
    y, _, end = run
    return y, end


def joined(squares: Iterable[Square], is_open: Callable[[Square], bool]) -> bool:
    """Whether there is a way over open squares between all of these."""
    wanted = set(squares)
    return len(wanted) < 2 or wanted <= flood(min(wanted), is_open)


def within_cost(board: Board, start: Mask, highest_cost: int, blocked: Mask = 0) -> Mask:
    """The squares that a walk from `start` reaches in at most this many half-steps."""
    reached = 0
    for cost, ring in rings(board, start, blocked):
        if cost > highest_cost:
            break
        reached |= ring
    return reached
