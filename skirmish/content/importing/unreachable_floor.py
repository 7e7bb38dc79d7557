"""Floor that a battle can't reach. Some is filled in as rock, and the notes say where it is."""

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
    """An area as a note describes it: its size in squares, and a square near its middle."""

    size: int
    at: Square

    @classmethod
    def of(cls, area: FloorArea, step: int = 1) -> Self:
        """In squares, for an area with `step` cells to the side of a square."""
        y, start, end = area.runs[len(area.runs) // 2]
        return cls(ceil(area.size / step**2), nearest(complex((start + end) // 2, y) / step))


def patches_note(heading: str, patches: list[Patch]) -> list[str]:
    """A note of the patches' size and places, largest first, or no note if there are none."""
    if not patches:
        return []
    patches = sorted(patches, key=lambda each: (-each.size, each.at))
    places = [f"{x},{y}" for _, (x, y) in patches[:MOST_NAMED]]
    if rest := len(patches[MOST_NAMED:]):
        places.append(f"and {count(rest, 'more place')}")
    size = count(sum(each.size for each in patches), "square")
    return [f"{heading}: {size}, at {'; '.join(places)}."]


def rock_filled(rows: tuple[str, ...], picture: Frame) -> tuple[tuple[str, ...], list[str]]:
    """Fill with wall the spaces that a floor plan leaves empty because they are solid rock."""
    main, *others = areas(rows, picture) or [FloorArea([], 0)]
    by_windows = _beside_windows(rows)

    def is_rock(area: FloorArea) -> bool:
        if area.doors or not by_windows.isdisjoint(area.squares()):
            return False
        if area.touches_edge(rows):  # With no doors the main area is only a guess.
            return main.doors > 0 or area.size < LEAST_FLOOR
        return area.size < LEAST_ROOM

    rock = [area for area in others if is_rock(area)]
    solid = {square: WALL for area in rock for square in area.squares()}
    notes = patches_note("Filled in as solid, with no way in", [Patch.of(area) for area in rock])
    return painted(rows, solid), notes


def _beside_windows(rows: Sequence[str]) -> set[Square]:
    squares: set[Square] = set()
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            if glyph == WINDOW:
                squares.update(beside((x, y)))
    return squares
