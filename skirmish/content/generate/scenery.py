"""What the missions' shapes share: each style's materials, hiding places and lookouts."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from skirmish.board.sight import sees
from skirmish.board.squares import Square, feet
from skirmish.board.terrain import CLOSED_DOOR, OPEN, RUBBLE, WALL, WINDOW
from skirmish.content.generate.boxes import Box, without
from skirmish.content.generate.countryside import draw_parcels
from skirmish.content.generate.interior import draw_rooms
from skirmish.content.generate.places import Post
from skirmish.content.generate.sketch import (
    BARREL,
    BRUSH,
    HAY,
    HEDGE,
    LOW_WALL,
    PILLAR,
    ROAD,
    SHELVES,
    TREE,
    Sketch,
)
from skirmish.content.generate.town import draw_lots

_CRAMPED = 24
"""On a shorter map the enemy is so near that a nook needs doors."""


class Scenery(NamedTuple):
    fill: Callable[[Sketch, Box], None]
    fence: str
    """Nobody sees through it."""
    scrub: str
    """Cover that can be walked through."""
    clutter: str
    compound: str
    street: str


TOWN = Scenery(draw_lots, WALL, BRUSH, LOW_WALL * 2 + BARREL + TREE, "the depot", "the high street")
COUNTRYSIDE = Scenery(
    draw_parcels, HEDGE, BRUSH, LOW_WALL * 2 + HAY + TREE, "the farm", "the long lane"
)
INTERIOR = Scenery(
    draw_rooms,
    WALL,
    RUBBLE,
    LOW_WALL * 2 + SHELVES + PILLAR,
    "the locked wing",
    "the long gallery",
)


def fill_round(sketch: Sketch, scenery: Scenery, kept: Iterable[Box]) -> None:
    """Fill the map with the style's houses, fields or rooms, but for the boxes that are kept."""
    parts = [sketch.box]
    for hole in kept:
        parts = [piece for part in parts for piece in without(part, hole)]
    for part in parts:
        if part.narrowest >= 4:
            scenery.fill(sketch, part)
        else:
            sketch.scatter(part.squares(every=2), scenery.clutter, percent=25)
            sketch.scatter(part.squares(), scenery.scrub, percent=20)


def nook_at(sketch: Sketch, top: int, east: bool = False) -> Box:
    """Six squares at one end of the map, for a side to start in."""
    left = sketch.box.right - 1 if east else 0
    top = max(0, min(top, sketch.box.bottom - 2))
    return Box(left, top, left + 1, top + 2)


def screen(sketch: Sketch, scenery: Scenery, nook: Box) -> None:
    """Hide a nook from the rest of the map, and leave a way round each end."""
    x = nook.right + 1 if nook.left == 0 else nook.left - 1
    sketch.draw(Box(x, nook.top - 1, x, nook.bottom + 1).squares(), scenery.fence)
    if sketch.box.width < _CRAMPED:
        edge = nook.left if nook.left == 0 else nook.right
        sketch.draw(nook.inset(-1).rim(), scenery.fence)
        sketch.draw([(edge, nook.top - 1), (edge, nook.bottom + 1)], CLOSED_DOOR)


def hut(sketch: Sketch, box: Box, *doors: Square) -> None:
    sketch.draw(box.squares(), OPEN)
    sketch.draw(box.rim(), WALL)
    sketch.draw(doors, CLOSED_DOOR)


def clear(sketch: Sketch, squares: Iterable[Square]) -> None:
    """Take away whatever would keep someone from standing on these squares."""
    sketch.draw([at for at in squares if not sketch.walkable(at)], OPEN)


def best_view(sketch: Sketch, box: Box, taken: Iterable[Square]) -> Post:
    """The square in a box that sees the most road, with cover beside it if any has."""
    board = sketch.board()
    grid = board.grid
    near = grid.box(*box.inset(-16))
    road = list(grid.squares(board.drawn_with(ROAD) & near))
    free = grid.box(*box) & board.passable & ~grid.mask(taken)
    covered = free & grid.around(board.drawn_with(LOW_WALL + WINDOW)) & ~board.drawn_with(ROAD)
    views = {at: [to for to in road if sees(board, at, to)] for at in grid.squares(covered or free)}
    perch = max(views, key=lambda at: sum(feet(at, to) for to in views[at]))
    return Post(perch, max(views[perch], key=lambda to: feet(perch, to), default=box.middle))
