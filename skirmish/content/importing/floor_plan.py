"""A floor plan of thin lines, and its tracing on cells much finer than squares."""

from collections.abc import Iterator
from itertools import pairwise
from math import floor
from typing import NamedTuple

from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN, WALL
from skirmish.content.drafts.shapes import line

Point = complex
"""x + yj, in the plan's squares."""

FINE = 4
"""Cells to the side of a square. The plan's grid lines run through the middle of cells."""
OVERSHOOT = 0.12
"""Lines are extended by this much, to close small gaps between hand-drawn walls."""
DOOR_DEPTH = 0.3


class Door(NamedTuple):
    hinge: Point
    latch: Point
    closed: bool

    @property
    def middle(self) -> Point:
        return (self.hinge + self.latch) / 2


class FloorPlan(NamedTuple):
    walls: list[list[Point]]
    doors: list[Door]
    objects: list[list[Point]]
    """Outlines of pillars and the like."""


class Frame(NamedTuple):
    """The part of a plan that is imported, by its grid lines."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def corner(self) -> Point:
        return complex(self.left, self.top)

    @property
    def longest_side(self) -> int:
        return max(self.right - self.left, self.bottom - self.top)

    def holds(self, point: Point) -> bool:
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def clip(self, a: Point, b: Point) -> tuple[Point, Point] | None:
        """The part of a line that falls on the frame's cells."""
        enter, leave, slack = 0.0, 1.0, 0.49 / FINE
        for start, run, low, high in (
            (a.real, (b - a).real, self.left - slack, self.right + slack),
            (a.imag, (b - a).imag, self.top - slack, self.bottom + slack),
        ):
            if run:
                near, far = sorted(((low - start) / run, (high - start) / run))
                enter, leave = max(enter, near), min(leave, far)
            elif not low <= start <= high:
                return None
        return (a + (b - a) * enter, a + (b - a) * leave) if enter <= leave else None

    def cells(self, a: Point, b: Point) -> list[Square]:
        """An unbroken chain of cells along a line."""
        ends = self.clip(a, b) or ()
        return line(*(nearest((end - self.corner) * FINE) for end in ends)) if ends else []


def nearest(point: Point) -> Square:
    return floor(point.real + 0.5), floor(point.imag + 0.5)


def lines(plan: FloorPlan) -> Iterator[tuple[Point, Point]]:
    for wall in plan.walls:
        yield from pairwise(wall)
    for door in plan.doors:
        yield door.hinge, door.latch


def trace(plan: FloorPlan, frame: Frame) -> list[str]:
    """The plan's walls and doors in fine cells, against which the squares are checked."""
    width, height = (frame.right - frame.left) * FINE + 1, (frame.bottom - frame.top) * FINE + 1
    cells = [[OPEN] * width for _ in range(height)]

    for a, b in lines(plan):
        extra = (b - a) / abs(b - a) * OVERSHOOT if a != b else 0
        for x, y in frame.cells(a, b) + frame.cells(a - extra, a) + frame.cells(b, b + extra):
            cells[y][x] = WALL
    for door in plan.doors:
        for x, y in _doorway(door, frame):
            if cells[y][x] == WALL:
                cells[y][x] = CLOSED_DOOR
    return ["".join(row) for row in cells]


def _doorway(door: Door, frame: Frame) -> list[Square]:
    """The door without its posts, and whatever wall runs on under or just beside its middle."""
    across = (door.latch - door.hinge) * 1j
    reach = across / abs(across) * DOOR_DEPTH if across else 0
    leaf = frame.cells(door.hinge, door.latch)[1:-1]
    return leaf + frame.cells(door.middle - reach, door.middle + reach)
