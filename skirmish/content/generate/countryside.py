"""Open country: a lane that crosses a stream or another lane, among fields, woods and farms."""

from skirmish.board.sight import line
from skirmish.board.squares import Square
from skirmish.board.terrain import OPEN
from skirmish.content.generate.boxes import Box, divide, hub_of, quarters
from skirmish.content.generate.buildings import enclose, house, ruin
from skirmish.content.generate.sketch import (
    BRUSH,
    CROPS,
    GRAVE,
    HAY,
    HEDGE,
    LOW_WALL,
    ROAD,
    TREE,
    WATER,
    Sketch,
)

_FORD = "the ford"
# The name of each middle, and the pieces of cover that stand round it.
_LANDMARKS = {
    _FORD: [LOW_WALL * 2, TREE, LOW_WALL, BRUSH * 2],
    "the old sheepfold": [LOW_WALL * 3, LOW_WALL * 2, BRUSH],
    "the burial ground": [GRAVE, GRAVE, GRAVE, TREE],
    "the rickyard": [LOW_WALL * 2, HAY, LOW_WALL * 2],
}


def draw_countryside(sketch: Sketch) -> str:
    rng = sketch.rng
    whole = sketch.box
    green = hub_of(whole, rng)
    parts = quarters(whole, green, across=2, down=3)
    parcels = [parcel for part in parts for parcel in divide(part, rng, least=5, gap=1)]
    uses = [_farm, _wood, _field, _orchard, _pasture, _wood, _field, _pond, _wood, _pasture]
    for number, parcel in enumerate(rng.shuffled(parcels)):
        draw_parcel = uses[number % len(uses)] if parcel.narrowest >= 4 else _wood
        draw_parcel(sketch, parcel)
    name = rng.pick([_FORD, _FORD, *_LANDMARKS])
    north = (green.right - 1, green.top)
    south = (green.left + 1, green.bottom)
    course = [*_winding(sketch, north, -1), *line(north, south), *_winding(sketch, south, 1)]
    sketch.draw(course, WATER if name == _FORD else ROAD)
    sketch.scatter([(x + dx, y) for x, y in course for dx in (-1, 1)], BRUSH, percent=12)
    west = (green.left, green.top)
    east = (green.right, green.bottom - 1)
    lane = [*line((0, west[1]), west), *line(west, east), *line(east, (whole.right, east[1]))]
    sketch.draw([(x, y + dy) for x, y in lane for dy in (0, 1)], ROAD)
    sketch.centerpiece(green, _LANDMARKS[name])
    return name


def draw_parcels(sketch: Sketch, land: Box) -> None:
    for parcel in divide(land, sketch.rng, least=5, gap=1):
        draw_parcel = sketch.rng.pick([_farm, _wood, _wood, _field, _field, _orchard, _pasture])
        draw_parcel(sketch, parcel)


def _winding(sketch: Sketch, source: Square, way: int) -> list[Square]:
    """A nearly straight course to the map's edge. `way` is -1 for north and 1 for south."""
    x, y = source
    middle = x
    course = []
    while sketch.box.holds((x, y)):
        bend = middle + sketch.rng.between(-1, 1) if y % 2 else x
        course += line((x, y), (bend, y))
        x = bend
        y += way
    return course


def _farm(sketch: Sketch, parcel: Box) -> None:
    rng = sketch.rng
    sketch.scatter(parcel.squares(every=2), HAY + LOW_WALL + BRUSH, percent=25)
    width = min(parcel.width, rng.between(6, 8))
    height = min(parcel.height, rng.between(5, 6))
    building = parcel.centered(width, height)
    path_round_it = [square for square in building.inset(-1).rim() if parcel.holds(square)]
    sketch.draw(path_round_it, OPEN)
    draw_building = rng.pick([house, house, ruin])
    draw_building(sketch, building)


def _wood(sketch: Sketch, parcel: Box) -> None:
    checkerboard = [(x, y) for x, y in parcel.squares() if (x + y) % 2]
    sketch.scatter(checkerboard, TREE, percent=45)
    sketch.scatter(parcel.squares(), BRUSH, percent=22)


def _field(sketch: Sketch, parcel: Box) -> None:
    enclose(sketch, parcel, HEDGE)
    sketch.draw(parcel.inset().squares(), CROPS)


def _orchard(sketch: Sketch, parcel: Box) -> None:
    sketch.scatter(parcel.squares(every=2), TREE, percent=90)


def _pasture(sketch: Sketch, parcel: Box) -> None:
    enclose(sketch, parcel, LOW_WALL)
    sketch.scatter(parcel.inset(2).squares(every=2), HAY, percent=50)


def _pond(sketch: Sketch, parcel: Box) -> None:
    water = parcel.inset()
    sketch.draw(water.inset().squares(), WATER)
    for side in water.sides():  # Leaving out the corners makes it round.
        sketch.draw(side, WATER)
    sketch.scatter(parcel.squares(), BRUSH * 3 + TREE, percent=35)
