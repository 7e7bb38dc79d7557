"""Reading Universal VTT files, which Dungeondraft and similar programs export."""

from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from skirmish.content.importing.crops import widened
from skirmish.content.importing.floor_plan import (
    FINE,
    FloorPlan,
    Frame,
    Point,
    lines,
    trace,
)
from skirmish.content.importing.json_export import parsed
from skirmish.content.importing.lost_floor import LostFloor
from skirmish.content.importing.starts_and_marks import ImportedGrid
from skirmish.content.importing.unreachable_floor import patches_note, rock_filled
from skirmish.content.importing.vtt_notes import left_out, walls_note, window_notes
from skirmish.content.importing.walls import WallGrid
from skirmish.content.importing.windows import portal, with_ways_in
from skirmish.content.problems import BadFile, Problem
from skirmish.rules.model.battlefield import MOST_SQUARES

MOST_WALL = MOST_SQUARES**2
"""The limit on total wall length in squares, plus one for each segment. Any maze needs less."""
_BEARABLE_LOSS = 0.002
"""The share of a map's floor that may be lost, rather than make the map four times as wide."""
_REFUSED_LOSS = 6
"""A map is refused if it loses more than this many times the bearable amount."""

_TOO_MANY_WALLS = Problem("", "has more walls and objects than the largest map holds.")
_FIRST_FAULT = Field(fail_fast=True)
_Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]


class _Point(BaseModel):
    x: _Coordinate
    y: _Coordinate

    @property
    def point(self) -> Point:
        return complex(round(self.x, 4), round(self.y, 4))


_Lines = Annotated[list[Annotated[list[_Point], _FIRST_FAULT]], _FIRST_FAULT]


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Export(BaseModel):
    resolution: _Resolution
    line_of_sight: _Lines | None = None
    objects_line_of_sight: _Lines | None = None
    portals: Annotated[list[_Portal], _FIRST_FAULT] | None = None
    lights: list[object] | None = None

    def plan(self) -> FloorPlan:
        """The floor plan, with the picture's top left corner at 0."""
        origin = self.resolution.map_origin.point

        def shifted(polylines: list[list[_Point]]) -> list[list[Point]]:
            return [[each.point - origin for each in line] for line in polylines if line]

        portals = [
            portal(each.bounds[0].point - origin, each.bounds[1].point - origin, each.closed)
            for each in self.portals or []
        ]
        return FloorPlan(
            shifted(self.line_of_sight or []), portals, shifted(self.objects_line_of_sight or [])
        )


def read_vtt(text: str, path: Path) -> ImportedGrid:
    export = _parse(text, path)
    drawn = export.plan()
    picture = _picture(export.resolution.map_size, path)
    _check_wall_limit(drawn, path)
    frame, margins = widened(drawn, picture)
    plan = with_ways_in(drawn, frame)
    lost = _build(plan, frame, picture, path)
    shown = picture.placed(frame, lost.grid.scale)
    rows, filled = rock_filled(lost.grid.rows, shown)
    notes = [
        walls_note(plan, lost.grid),
        *margins,
        *window_notes(drawn, plan, lost.grid),
        left_out(plan, lost.grid, len(export.lights or [])),
        *patches_note("Walled up, as too cramped", lost.walled_up()),
        *filled,
    ]
    return ImportedGrid(rows, shown, notes)


def _parse(text: str, path: Path) -> _Export:
    # Count commas first: parsing takes fifty times the memory of the values. The image has none.
    if text.count(",") > 6 * MOST_WALL:
        raise BadFile(path, _TOO_MANY_WALLS)
    return parsed(_Export, text, path, "Export the map again as Universal VTT.")


def _picture(size: _Point, path: Path) -> Frame:
    if not (1 <= size.x <= MOST_SQUARES and 1 <= size.y <= MOST_SQUARES):
        cause = f"is {size.x:g} x {size.y:g}; each side should be from 1 to {MOST_SQUARES} squares."
        raise BadFile(path, Problem("resolution, map_size", cause))
    # There is a square for each grid line, which is one more than the picture has.
    return Frame(0, 0, min(ceil(size.x), MOST_SQUARES - 1), min(ceil(size.y), MOST_SQUARES - 1))


def _check_wall_limit(plan: FloorPlan, path: Path) -> None:
    length = sum(1 + min(abs(b - a), 2 * MOST_SQUARES) for a, b in lines(plan))
    for outline in plan.objects:
        reach = min(max(abs(point - outline[0]) for point in outline), MOST_SQUARES)
        length += reach**2 + sum(min(abs(b - a), MOST_SQUARES) for a, b in pairwise(outline))
    if length > 2 * MOST_WALL:
        raise BadFile(path, _TOO_MANY_WALLS)


def _build(plan: FloorPlan, frame: Frame, picture: Frame, path: Path) -> LostFloor:
    """Build the grid at the file's scale, unless a larger one keeps more floor or doors."""
    tracing = trace(plan, frame)

    def built(scale: int) -> LostFloor:
        return LostFloor(WallGrid(plan, frame, tracing, scale), picture)

    def fits(scale: int) -> bool:
        return scale * frame.longest_side < MOST_SQUARES

    best = built(1)
    bearable = max(2, best.grid.width * best.grid.height * _BEARABLE_LOSS)
    if (best.out_of_reach or best.grid.doors_lost) and fits(2):
        best = min(best, built(2), key=_losses)
    if best.out_of_reach > bearable and fits(FINE):
        best = min(best, built(FINE), key=_losses)
    if best.out_of_reach > _REFUSED_LOSS * bearable:
        cause = (
            "has ways so narrow that it must be drawn larger, which would pass the limit of "
            f"{MOST_SQUARES} squares. Export a part of it."
        )
        raise BadFile(path, Problem("", cause))
    return best


def _losses(lost: LostFloor) -> tuple[int, int]:
    return lost.out_of_reach, lost.grid.doors_lost
