"""Choosing how much of a cropped export to import.

Its picture shows part of a building, but its walls are those of the whole building.
"""

from math import ceil, floor

from skirmish.content.importing.areas import areas
from skirmish.content.importing.floor_plan import FINE, FloorPlan, Frame, trace
from skirmish.rules.model.battlefield import MOST_SQUARES

BEYOND_THE_CROP = 4
"""How many squares past the picture's edge to look for a way between its rooms."""


def widened(plan: FloorPlan, picture: Frame) -> tuple[Frame, list[str]]:
    """The picture, with a margin on each side that the battle needs to reach all its rooms."""
    frame = _widest(plan, picture)
    if frame == picture:
        return frame, []
    reached = _reached(plan, frame, picture)
    notes = []
    for side, edge in picture._asdict().items():
        narrower = frame._replace(**{side: edge})
        # A margin is dropped if less than one square of the picture depends on it.
        if narrower == frame or _reached(plan, narrower, picture) > reached - FINE**2:
            frame = narrower
        else:
            notes.append(
                f"Took in {BEYOND_THE_CROP} squares past the picture's {side} edge, "
                "where its rooms are joined."
            )
    return frame, notes


def _widest(plan: FloorPlan, picture: Frame) -> Frame:
    """The picture with a margin on every side where the building goes on."""
    points = [point for wall in plan.walls for point in wall] or [0j]
    xs = [point.real for point in points]
    ys = [point.imag for point in points]
    building = Frame(ceil(min(xs)), ceil(min(ys)), floor(max(xs)), floor(max(ys)))
    frame = picture
    for side, outward in ("left", -1), ("top", -1), ("right", 1), ("bottom", 1):
        edge = getattr(picture, side) + outward * BEYOND_THE_CROP
        wider = frame._replace(**{side: edge})
        building_goes_on = outward * (getattr(building, side) - edge) >= 0
        if building_goes_on and wider.longest_side < MOST_SQUARES:
            frame = wider
    return frame


def _reached(plan: FloorPlan, frame: Frame, picture: Frame) -> int:
    """How many cells inside the picture belong to the area where the battle would be."""
    shown = picture.placed(frame, FINE)
    found = areas(trace(plan, frame), shown)
    return found[0].within(shown.inside).size if found else 0
