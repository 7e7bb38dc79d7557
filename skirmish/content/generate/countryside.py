"""Open country: a lane that crosses a stream, among fields, woods and farms."""

from skirmish.board.squares import Square
from skirmish.board.terrain import OPEN
from skirmish.content.generate.boxes import Box, divide, quarters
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

_LANDMARKS = {
    "the old sheepfold": [LOW_WALL * 3, LOW_WALL * 2, BRUSH],
    "the burial ground": [GRAVE, GRAVE, GRAVE, TREE],
    "the rickyard": [HAY, LOW_WALL * 2, LOW_WALL * 2],
}


def draw_countryside(sketch: Sketch) -> str:
    luck, whole = sketch.luck, sketch.box
    green = whole.centered(8, 6 if whole.height < 18 else 8)
    parts = quarters(whole, green, across=2, down=3)
    parcels = [parcel for part in parts for parcel in divide(part, luck, least=5, gap=1)]
    uses = [_farm, _wood, _field, _orchard, _pasture, _wood, _field, _pond, _wood, _pasture]
    for number, parcel in enumerate(luck.shuffled(parcels)):
        (uses[number % len(uses)] if parcel.narrowest >= 4 else _wood)(sketch, parcel)
    _stream(sketch, (green.right - 1, green.top), -1)
    _stream(sketch, (green.left + 1, green.bottom), 1)
    _lane(sketch, green)
    name = luck.pick(list(_LANDMARKS))
    sketch.centerpiece(green, _LANDMARKS[name])
    return name


def _lane(sketch: Sketch, green: Box) -> None:
    sketch.draw(Box(0, green.top, green.left, green.top + 1).squares(), ROAD)
    sketch.draw(Box(green.right, green.bottom - 1, sketch.box.right, green.bottom).squares(), ROAD)


def _stream(sketch: Sketch, source: Square, way: int) -> None:
    """It winds to the map's edge, with a footbridge now and then."""
    (middle, y), x = source, source[0]
    while sketch.box.holds((x, y)):
        bend = middle + sketch.luck.between(-1, 1) if y % 2 else x
        reach = Box(min(x, bend), y, max(x, bend), y)
        sketch.draw(reach.squares(), ROAD if (y - source[1]) * way % 9 == 4 else WATER)
        sketch.scatter(Box(middle - 1, y, middle + 1, y).squares(), BRUSH, 20)
        x, y = bend, y + way


def _farm(sketch: Sketch, parcel: Box) -> None:
    luck = sketch.luck
    sketch.scatter(parcel.squares(every=2), HAY + LOW_WALL + BRUSH, 25)
    size = min(parcel.width, luck.between(6, 8)), min(parcel.height, luck.between(5, 6))
    sketch.draw(parcel.centered(*size).inset(-1).rim(), OPEN)
    luck.pick([house, house, ruin])(sketch, parcel.centered(*size))


def _wood(sketch: Sketch, parcel: Box) -> None:
    sketch.scatter([(x, y) for x, y in parcel.squares() if (x + y) % 2], TREE, 45)
    sketch.scatter(parcel.squares(), BRUSH, 22)


def _field(sketch: Sketch, parcel: Box) -> None:
    enclose(sketch, parcel, HEDGE)
    sketch.draw(parcel.inset().squares(), CROPS)


def _orchard(sketch: Sketch, parcel: Box) -> None:
    sketch.scatter(parcel.squares(every=2), TREE, 90)


def _pasture(sketch: Sketch, parcel: Box) -> None:
    enclose(sketch, parcel, LOW_WALL)
    sketch.scatter(parcel.inset(2).squares(every=2), HAY, 50)


def _pond(sketch: Sketch, parcel: Box) -> None:
    water = parcel.inset()
    sketch.draw([*water.inset().squares(), *(at for side in water.sides() for at in side)], WATER)
    sketch.scatter(parcel.squares(), BRUSH * 3 + TREE, 35)
