"""The notes that tell the player what became of a Universal VTT export's walls and portals."""

from itertools import pairwise

from skirmish.content.importing.floor_plan import WINDOW, FloorPlan, Frame, Portal
from skirmish.content.importing.walls import WallGrid
from skirmish.wording import count


def walls_note(plan: FloorPlan, grid: WallGrid) -> str:
    if _walls_outside(plan, grid.frame) == len(plan.walls):
        where = " inside its picture" if plan.walls else ""
        return f"The file has no walls{where}. Draw them with `skirmish edit`."
    if grid.scale == 1:
        return (
            "Each square is one of the file's, and walls take a square, so rooms are one narrower."
        )
    return (
        f"Rescaled: each of the file's squares is {grid.scale} x {grid.scale}, "
        "to keep its narrow ways open."
    )


def window_notes(drawn: FloorPlan, plan: FloorPlan, grid: WallGrid) -> list[str]:
    """`drawn` is the plan as exported, and `plan` is that with some windows made into doors."""
    notes = []
    shown = [each for each in plan.portals if grid.frame.holds(each.middle)]
    if windows := _windows(shown) - grid.windows_lost:
        notes.append(f"Made windows of {count(windows, 'narrow or open portal')}.")
    if doors := _windows(drawn.portals) - _windows(plan.portals):
        notes.append(
            f"Made doors of {count(doors, 'narrow or open portal')}, as the only way into a room."
        )
    return notes


def left_out(plan: FloorPlan, grid: WallGrid, lights: int) -> str:
    outside = [each for each in plan.portals if not grid.frame.holds(each.middle)]
    kinds = (
        (lights, "light", ""),
        (_walls_outside(plan, grid.frame), "wall", " outside the picture"),
        (len(outside) - _windows(outside), "door", " outside the picture"),
        (_windows(outside), "window", " outside the picture"),
        (grid.doors_lost, "door", " with no floor on one side"),
        (grid.windows_lost, "window", " with no floor on one side"),
        (grid.objects_lost, "object", " that would bar the way"),
    )
    parts = [count(number, noun) + why for number, noun, why in kinds if number]
    return f"Left out: {'; '.join(['the picture, and any cover in it', *parts])}."


def _windows(portals: list[Portal]) -> int:
    return [each.glyph for each in portals].count(WINDOW)


def _walls_outside(plan: FloorPlan, frame: Frame) -> int:
    inside = [wall for wall in plan.walls if any(frame.clip(a, b) for a, b in pairwise(wall))]
    return len(plan.walls) - len(inside)
