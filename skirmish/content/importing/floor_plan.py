"""A floor plan made of thin lines, and its tracing.

A tracing is the plan drawn on a grid of cells, which are much smaller than the map's squares.
"""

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
"""A doorway is cut through any wall that is within this many squares of its middle."""
WINDOW = "|"


class Portal(NamedTuple):
    """A door or a window, as a line from its hinge to its latch."""

    hinge: Point
    latch: Point
    closed: bool
    glyph: str
    """A closed door, an open door or a window."""

    @property
    def middle(self) -> Point:
        return (self.hinge + self.latch) / 2

    @property
    def width(self) -> float:
        return abs(self.latch - self.hinge)

    @property
    def across(self) -> Point:
        """A step of one square at right angles to it."""
        return (self.latch - self.hinge) * 1j / (self.width or 1)

    @property
    def traced(self) -> str:
        """Its glyph in a tracing, where all doors are alike."""
        return WINDOW if self.glyph == WINDOW else CLOSED_DOOR


class FloorPlan(NamedTuple):
    walls: list[list[Point]]
    portals: list[Portal]
    objects: list[list[Point]]
    """Outlines of pillars and the like."""


class Frame(NamedTuple):
    """A part of a plan by its grid lines, or of a grid by its outermost squares."""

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

    @property
    def inside(self) -> "Frame":
        """Without the squares that its edge runs through."""
        return Frame(self.left + 1, self.top + 1, self.right - 1, self.bottom - 1)

    def placed(self, frame: "Frame", scale: int) -> "Frame":
        """Where this lies in a grid of `frame` that has `scale` squares to each of the plan's."""
        return Frame(
            (self.left - frame.left) * scale,
            (self.top - frame.top) * scale,
            (self.right - frame.left) * scale,
            (self.bottom - frame.top) * scale,
        )

    def holds(self, point: Point) -> bool:
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def clip(self, a: Point, b: Point) -> tuple[Point, Point] | None:
        """The part of a line that falls on the frame's cells."""
        enter = 0.0
        leave = 1.0
        slack = 0.49 / FINE  # Just under half a cell, so that the ends round to cells inside.
        for start, run, low, high in (
            (a.real, (b - a).real, self.left - slack, self.right + slack),
            (a.imag, (b - a).imag, self.top - slack, self.bottom + slack),
        ):
            if run:
                near, far = sorted(((low - start) / run, (high - start) / run))
                enter = max(enter, near)
                leave = min(leave, far)
            elif not low <= start <= high:
                return None
        return (a + (b - a) * enter, a + (b - a) * leave) if enter <= leave else None

    def cells(self, a: Point, b: Point) -> list[Square]:
        """An unbroken chain of cells along a line."""
        ends = self.clip(a, b)
        if ends is None:
            return []
        first, last = ends
        return line(nearest((first - self.corner) * FINE), nearest((last - self.corner) * FINE))


def nearest(point: Point) -> Square:
    return floor(point.real + 0.5), floor(point.imag + 0.5)


def lines(plan: FloorPlan) -> Iterator[tuple[Point, Point]]:
    for wall in plan.walls:
        yield from pairwise(wall)
    for portal in plan.portals:
        yield portal.hinge, portal.latch


def trace(plan: FloorPlan, frame: Frame) -> list[str]:
    """The plan's walls and portals in fine cells, against which the squares are checked."""
    width = (frame.right - frame.left) * FINE + 1
    height = (frame.bottom - frame.top) * FINE + 1
    cells = [[OPEN] * width for _ in range(height)]

    for a, b in lines(plan):
        extra = (b - a) / abs(b - a) * OVERSHOOT if a != b else 0
        for x, y in frame.cells(a, b) + frame.cells(a - extra, a) + frame.cells(b, b + extra):
            cells[y][x] = WALL
    for portal in doors_first(plan.portals):
        for x, y in _opening(portal, frame):
            if cells[y][x] == WALL:
                cells[y][x] = portal.traced
    return ["".join(row) for row in cells]


def doors_first(portals: list[Portal]) -> list[Portal]:
    """The order to draw them in, so that a window never takes a door's place."""
    return sorted(portals, key=lambda each: each.glyph == WINDOW)


def _opening(portal: Portal, frame: Frame) -> list[Square]:
    """The portal without its posts, and whatever wall runs on under or just beside its middle."""
    reach = portal.across * DOOR_DEPTH
    leaf = frame.cells(portal.hinge, portal.latch)[1:-1]
    return leaf + frame.cells(portal.middle - reach, portal.middle + reach)
