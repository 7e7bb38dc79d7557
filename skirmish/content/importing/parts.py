"""The parts of a grid that a battle can't reach: which are rock, and saying where each is."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, Self

from skirmish.board.squares import Square
from skirmish.board.terrain import WALL
from skirmish.content.drafts.shapes import beside, painted
from skirmish.content.importing.areas import LEAST_FLOOR, FloorArea, areas
from skirmish.content.importing.floor_plan import WINDOW, Frame, nearest
from skirmish.wording import count

LEAST_ROOM = 4
"""A sealed space of fewer squares is taken for the inside of a column or a thick wall."""
MOST_NAMED = 10


class Patch(NamedTuple):
    size: int
    at: Square

    @classmethod
    def of(cls, area: FloorArea, step: int = 1) -> Self:
        """In squares, for an area with `step` cells to the side of a square."""
        y, start, end = area.runs[len(area.runs) // 2]
        return cls(ceil(area.size / step**2), nearest(complex((start + end) // 2, y) / step))


def located(heading: str, patches: list[Patch]) -> list[str]:
    """A note of the patches' size and places, largest first, or no note if there are none."""
    patches = sorted(patches, key=lambda each: (-each.size, each.at))
    places = [f"{x},{y}" for _, (x, y) in patches[:MOST_NAMED]]
    if rest := len(patches[MOST_NAMED:]):
        places.append(f"and {count(rest, 'more place')}")
    size = count(sum(each.size for each in patches), "square")
    return [f"{heading}: {size}, at {'; '.join(places)}."] if patches else []


def rock_filled(rows: tuple[str, ...], picture: Frame) -> tuple[tuple[str, ...], list[str]]:
    """Make wall of what a floor plan leaves empty only because nobody goes there."""
    main, *others = areas(rows, picture) or [FloorArea([], 0)]
    by_windows = _beside_windows(rows)

    def is_rock(area: FloorArea) -> bool:
        if area.doors or not by_windows.isdisjoint(area.squares()):
            return False
        if area.touches_edge(rows):  # With no doors the main area is only a guess.
            return main.doors > 0 or area.size < LEAST_FLOOR
        return area.size < LEAST_ROOM

    rock = list(filter(is_rock, others))
    solid = {square: WALL for area in rock for square in area.squares()}
    notes = located("Filled in as solid, with no way in", [Patch.of(area) for area in rock])
    return painted(rows, solid), notes


def _beside_windows(rows: Sequence[str]) -> set[Square]:
    return {
        square
        for y, row in enumerate(rows)
        for x, glyph in enumerate(row)
        if glyph == WINDOW
        for square in beside((x, y))
    }
