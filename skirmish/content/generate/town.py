"""A town: a market square, four streets that leave it, and blocks of houses between."""

from skirmish.board.terrain import OPEN
from skirmish.content.generate.boxes import Box, divide, quarters
from skirmish.content.generate.buildings import enclose, house, ruin
from skirmish.content.generate.sketch import (
    BARREL,
    BRUSH,
    CROPS,
    GRAVE,
    LOW_WALL,
    TREE,
    Sketch,
)


def draw_town(sketch: Sketch) -> str:
    luck, whole = sketch.luck, sketch.box
    square = whole.centered(min(12, whole.width // 6 * 2), min(10, max(6, whole.height // 5 * 2)))
    for quarter in quarters(whole, square, across=3, down=2):
        for block in divide(quarter, luck, least=11, gap=3):
            for lot in divide(block, luck, least=5, gap=1):
                _build(sketch, lot)
            _clutter(sketch, block)
    sketch.draw(square.squares(), OPEN)
    sketch.centerpiece(square, [LOW_WALL * 2, TREE, luck.pick([LOW_WALL, BARREL * 2]), BARREL])
    return "the market square"


def _build(sketch: Sketch, lot: Box) -> None:
    if lot.narrowest < 4:
        sketch.scatter(lot.squares(), TREE + BRUSH + BRUSH, 30)
    else:
        sketch.luck.pick([house] * 9 + [ruin, _garden, _graveyard, _yard])(sketch, lot)


def _garden(sketch: Sketch, lot: Box) -> None:
    enclose(sketch, lot, LOW_WALL)
    sketch.scatter(lot.inset().squares(every=2), TREE, 40)
    sketch.scatter(lot.inset().squares(), CROPS, 60)


def _graveyard(sketch: Sketch, lot: Box) -> None:
    enclose(sketch, lot, LOW_WALL)
    sketch.scatter(lot.inset(2).squares(every=2), GRAVE * 5 + TREE, 90)


def _yard(sketch: Sketch, lot: Box) -> None:
    """A carter's yard: a shed, and goods stacked beside it."""
    shed = Box(lot.left, lot.top, lot.left + 3, lot.top + 3)
    sketch.scatter(lot.squares(every=2), LOW_WALL + BARREL, 60)
    house(sketch, shed)


def _clutter(sketch: Sketch, block: Box) -> None:
    """Something to duck behind along the street, never in front of a door."""
    for x, y in block.inset(-1).rim()[::3]:
        around = Box(x, y, x, y).inset(-1).squares()
        if sum(map(sketch.walkable, around)) == 6:
            sketch.scatter([(x, y)], BARREL + LOW_WALL + LOW_WALL + TREE, 40)
