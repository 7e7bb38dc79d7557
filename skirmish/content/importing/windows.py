"""Telling windows from doors, both of which an export lists as portals."""

from collections import defaultdict

from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR
from skirmish.content.importing.areas import Groups, areas
from skirmish.content.importing.floor_plan import (
    FINE,
    WINDOW,
    FloorPlan,
    Frame,
    Point,
    Portal,
    nearest,
    trace,
)

NARROWEST_DOOR = 0.9
"""Dungeondraft's windows are about three quarters of a square wide, and its doors one or more."""


def portal(hinge: Point, latch: Point, closed: bool) -> Portal:
    """An open portal is one that lets light through, which is how other tools mark a window."""
    is_door = closed and abs(latch - hinge) >= NARROWEST_DOOR
    return Portal(hinge, latch, closed, CLOSED_DOOR if is_door else WINDOW)


def with_ways_in(plan: FloorPlan, frame: Frame) -> FloorPlan:
    """Make a door of each window that is the only way into a room. The widest are tried first."""
    if not any(each.glyph == WINDOW for each in plan.portals):
        return plan
    rooms = _Rooms(plan, frame)
    portals = list(plan.portals)
    for n, each in sorted(enumerate(portals), key=lambda pair: -round(pair[1].width, 1)):
        if each.glyph == WINDOW and rooms.join_by(each):
            portals[n] = each._replace(glyph=CLOSED_DOOR if each.closed else OPEN_DOOR)
    return plan._replace(portals=portals)


class _Rooms:
    """The parts of a plan that no door or archway joins, by number."""

    def __init__(self, plan: FloorPlan, frame: Frame) -> None:
        tracing = trace(plan, frame)
        self.frame = frame
        parts = areas(tracing)
        self.outdoors = {n for n, part in enumerate(parts) if part.touches_edge(tracing)}
        self.groups = Groups(len(parts))
        self.runs: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        for n, part in enumerate(parts):
            for y, start, end in part.runs:
                self.runs[y].append((start, end, n))

    def join_by(self, window: Portal) -> bool:
        """Join the parts on its two sides, if they are apart and it could be a door."""
        a = self._part_at(window.middle + window.across / 2)
        b = self._part_at(window.middle - window.across / 2)
        if a is None or b is None:
            return False
        # An upper floor has windows to the outdoors and no door, and should stay so.
        if window.width < NARROWEST_DOOR and {a, b} & self.outdoors:
            return False
        return self.groups.join(a, b)

    def _part_at(self, point: Point) -> int | None:
        x, y = nearest((point - self.frame.corner) * FINE)
        for start, end, part in self.runs[y]:
            if start <= x < end:
                return part
        return None
