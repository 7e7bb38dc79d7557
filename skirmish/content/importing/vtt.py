"""Reading Universal VTT files, which Dungeondraft and similar programs export."""

from itertools import pairwise
from math import ceil, floor
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from skirmish.content.importing.areas import areas
from skirmish.content.importing.floor_plan import FINE, Door, FloorPlan, Frame, Point, lines, trace
from skirmish.content.importing.starts_and_marks import ImportedGrid
from skirmish.content.importing.walls import WallGrid
from skirmish.content.problems import BadFile, Problem
from skirmish.rules.model.battlefield import MOST_SQUARES
from skirmish.wording import count

MOST_WALL = MOST_SQUARES**2
"""The limit on total wall length in squares, plus one for each segment. Any maze needs less."""
BEYOND_THE_CROP = 4
"""How many squares past the picture's edge to look for a way between its rooms."""
NOOKS = 0.002
"""The share of a map's floor that may be lost, rather than make the map four times as wide."""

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
    line_of_sight: _Lines
    objects_line_of_sight: _Lines | None = None
    portals: Annotated[list[_Portal], _FIRST_FAULT] | None = None
    lights: list[object] | None = None

    def plan(self) -> FloorPlan:
        """The floor plan, with the picture's top left corner at 0."""
        origin = self.resolution.map_origin.point

        def shifted(polylines: list[list[_Point]]) -> list[list[Point]]:
            return [[each.point - origin for each in line] for line in polylines if line]

        doors = [
            Door(each.bounds[0].point - origin, each.bounds[1].point - origin, each.closed)
            for each in self.portals or []
        ]
        return FloorPlan(
            shifted(self.line_of_sight), doors, shifted(self.objects_line_of_sight or [])
        )


def read_vtt(text: str, path: Path) -> ImportedGrid:
    export = _parse(text, path)
    plan, picture = export.plan(), _picture(export.resolution.map_size, path)
    _check_wall_limit(plan, path)
    frame, notes = _widen(plan, picture)
    built = _build(plan, frame, path)
    notes.insert(
        0,
        "Each square is one of the file's, and walls take a square, so rooms are one narrower."
        if built.scale == 1
        else f"Rescaled: each of the file's squares is {built.scale} x {built.scale}, "
        "to keep its narrow ways open.",
    )
    doors = [door for door in plan.doors if frame.holds(door.middle)]
    if ajar := sum(not door.closed for door in doors):
        notes.append(f"Made open doors of {count(ajar, 'open portal')}. A window is drawn as |.")
    left_out = (
        (len(export.lights or []), "light", ""),
        (len(plan.doors) - len(doors), "door", " outside the picture"),
        (built.doors_lost, "door", " with no floor on one side"),
        (built.objects_lost, "object", " that would bar the way"),
        (built.floor_lost, "square", " of floor too cramped to reach"),
    )
    parts = [count(number, noun) + why for number, noun, why in left_out if number]
    notes.append(f"Left out: {'; '.join(['the picture, and any cover in it', *parts])}.")
    return ImportedGrid(built.rows, notes)


def _parse(text: str, path: Path) -> _Export:
    # Count commas first: parsing takes fifty times the memory of the values. The image has none.
    if text.count(",") > 6 * MOST_WALL:
        raise BadFile(path, _TOO_MANY_WALLS)
    try:
        return _Export.model_validate_json(text)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        place = ", ".join(str(key + 1 if isinstance(key, int) else key) for key in first["loc"])
        cause = f"{first['msg']}. Export the map again as Universal VTT."
        raise BadFile(path, Problem(place, cause)) from None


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


def _widen(plan: FloorPlan, picture: Frame) -> tuple[Frame, list[str]]:
    """A cropped export carries the whole building. Take in enough to join the picture's rooms."""
    points = [point for wall in plan.walls for point in wall] or [0j]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    building = Frame(ceil(min(xs)), ceil(min(ys)), floor(max(xs)), floor(max(ys)))
    frame, notes = picture, []
    for side, way in ("left", -1), ("top", -1), ("right", 1), ("bottom", 1):
        edge = getattr(picture, side) + way * BEYOND_THE_CROP
        wider = frame._replace(**{side: edge})
        if (
            way * getattr(building, side) >= way * edge
            and wider.longest_side < MOST_SQUARES
            and _parts(plan, wider, picture) < _parts(plan, frame, picture)
        ):
            frame = wider
            notes.append(
                f"Took in {BEYOND_THE_CROP} squares past the picture's {side} edge, "
                "where its rooms are joined."
            )
    return frame, notes


def _parts(plan: FloorPlan, frame: Frame, picture: Frame) -> int:
    """How many separate areas of the frame show in the picture, its very edge aside."""
    left, top = (picture.left - frame.left) * FINE, (picture.top - frame.top) * FINE
    right, bottom = (picture.right - frame.left) * FINE, (picture.bottom - frame.top) * FINE
    return sum(
        any(top < y < bottom and start < right and end > left + 1 for y, start, end in area.runs)
        for area in areas(trace(plan, frame))
    )


def _build(plan: FloorPlan, frame: Frame, path: Path) -> WallGrid:
    """Build the grid at the file's scale, unless a larger one keeps more floor or doors."""
    tracing = trace(plan, frame)
    built = WallGrid(plan, frame, tracing, 1)
    nooks = max(2, built.width * built.height * NOOKS)
    for scale, bearable in (2, (0, 0)), (FINE, (nooks, len(plan.doors))):
        if _losses(built) > bearable and scale * frame.longest_side < MOST_SQUARES:
            built = min(built, WallGrid(plan, frame, tracing, scale), key=_losses)
    if built.floor_lost > 6 * nooks:
        cause = (
            "has ways so narrow that it must be drawn larger, which would pass the limit of "
            f"{MOST_SQUARES} squares. Export a part of it."
        )
        raise BadFile(path, Problem("", cause))
    return built


def _losses(built: WallGrid) -> tuple[int, int]:
    return built.floor_lost, built.doors_lost
