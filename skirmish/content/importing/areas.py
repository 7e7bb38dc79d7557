"""Connected areas of floor. Squares join only by their sides, as no step cuts a corner."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN, OPEN_DOOR
from skirmish.content.drafts.shapes import flood

DOORS = CLOSED_DOOR + OPEN_DOOR

_WALKABLE = re.compile(f"[{re.escape(OPEN + DOORS)}]+")


@dataclass
class Area:
    runs: list[tuple[int, int, int]]
    """Each stretch of a row: y, its first x, and the x just past it."""
    doors: int

    @property
    def size(self) -> int:
        return sum(end - start for _, start, end in self.runs)

    def squares(self) -> Iterator[Square]:
        return ((x, y) for y, start, end in self.runs for x in range(start, end))


def areas(rows: Sequence[str]) -> list[Area]:
    """Every area, with the likeliest one for play first: the most doors, then the largest.

    Size alone would choose the rock round a dungeon, which an export leaves as empty as a hall.
    So an area's size counts for less the more of the map's edge it runs along.
    """
    runs = [(y, *run.span()) for y, row in enumerate(rows) for run in _WALKABLE.finditer(row)]
    parents = list(range(len(runs)))

    def root(n: int) -> int:
        while parents[n] != n:
            parents[n] = n = parents[parents[n]]
        return n

    first_above = 0
    for n, (y, start, end) in enumerate(runs):
        while (runs[first_above][0], runs[first_above][2]) <= (y - 1, start):
            first_above += 1
        above = first_above
        while runs[above][:2] < (y - 1, end):
            parents[root(above)] = root(n)
            above += 1
    found: dict[int, Area] = {}
    for n, (y, start, end) in enumerate(runs):
        area = found.setdefault(root(n), Area([], 0))
        area.runs.append((y, start, end))
        area.doors += end - start - rows[y].count(OPEN, start, end)
    width, height = len(rows[0]), len(rows)

    def likelihood(area: Area) -> tuple[int, float]:
        edge = sum(
            (end - start) * (y in (0, height - 1)) + (start == 0) + (end == width)
            for y, start, end in area.runs
        )
        return area.doors, area.size / (1 + 8 * edge / (width + height))

    return sorted(found.values(), key=likelihood, reverse=True)


def joined(squares: Iterable[Square], is_open: Callable[[Square], bool]) -> bool:
    wanted = set(squares)
    return len(wanted) < 2 or wanted <= flood(min(wanted), is_open)
