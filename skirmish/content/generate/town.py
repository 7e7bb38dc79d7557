"""A town: a market square, four streets that leave it, and blocks of houses between."""

from skirmish.board.terrain import OPEN, RUBBLE
from skirmish.content.generate.boxes import Box, divide, hub_of, quarters
from skirmish.content.generate.buildings import enclose, house, ruin
from skirmish.content.generate.sketch import (
    BARREL,
    BRUSH,
    CROPS,
    GRAVE,
    LOW_WALL,
    ROAD,
    TREE,
    Sketch,
    around,
)

# The name of each kind of square, and the pieces of cover that stand in it.
_SQUARES = {
    "the market square": [LOW_WALL * 2, LOW_WALL * 2, BARREL * 2, BARREL],
    "the town square": [LOW_WALL * 2, TREE, TREE, LOW_WALL],
    "the barricades": [LOW_WALL * 3, LOW_WALL * 2, RUBBLE * 2, BARREL],
}


def draw_town(sketch: Sketch) -> str:
    rng = sketch.rng
    whole = sketch.box
    square = hub_of(whole, rng)
    blocks = [
        block
        for quarter in quarters(whole, square, across=rng.between(2, 3), down=2)
        for block in divide(quarter, rng, least=11, gap=3)
    ]
    sketch.draw(whole.squares(), ROAD)
    for block in blocks:
        sketch.draw(block.squares(), OPEN)
        draw_lots(sketch, block)
    for block in blocks:
        _clutter(sketch, block)
    name = rng.pick(list(_SQUARES))
    sketch.draw(square.squares(), ROAD)
    sketch.centerpiece(square, _SQUARES[name])
    return name


def draw_lots(sketch: Sketch, block: Box) -> None:
    for lot in divide(block, sketch.rng, least=sketch.rng.pick((5, 5, 6)), gap=1):
        _build(sketch, lot)


def _build(sketch: Sketch, lot: Box) -> None:
    if lot.narrowest < 4:
        sketch.scatter(lot.squares(), TREE + BRUSH + BRUSH, percent=30)
    else:
        draw_lot = sketch.rng.pick([house] * 9 + [ruin, _garden, _graveyard, _yard])
        draw_lot(sketch, lot)


def _garden(sketch: Sketch, lot: Box) -> None:
    enclose(sketch, lot, LOW_WALL)
    sketch.scatter(lot.inset().squares(every=2), TREE, percent=40)
    sketch.scatter(lot.inset().squares(), CROPS, percent=60)


def _graveyard(sketch: Sketch, lot: Box) -> None:
    enclose(sketch, lot, LOW_WALL)
    sketch.scatter(lot.inset(2).squares(every=2), GRAVE * 5 + TREE, percent=90)


def _yard(sketch: Sketch, lot: Box) -> None:
    """A carter's yard: a shed, and goods stacked beside it."""
    shed = Box(lot.left, lot.top, lot.left + 3, lot.top + 3)
    sketch.scatter(lot.squares(every=2), LOW_WALL + BARREL, percent=60)
    house(sketch, shed)


def _clutter(sketch: Sketch, block: Box) -> None:
    """Something to duck behind along the street, never in front of a door."""
    for square in block.inset(-1).rim()[::3]:
        free = [near for near in around(square) if sketch.walkable(near)]
        against_a_blank_wall = len(free) == 6
        if against_a_blank_wall and sketch.rng.chance(40):
            sketch.draw([square], sketch.rng.pick(BARREL + LOW_WALL + LOW_WALL + TREE))
