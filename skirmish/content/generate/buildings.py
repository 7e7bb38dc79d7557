"""Houses, ruins and walled yards, for town and country alike."""

from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN, OPEN_DOOR, RUBBLE, WALL
from skirmish.content.drafts.shapes import beside
from skirmish.content.generate.boxes import Box, divide
from skirmish.content.generate.sketch import BARREL, LOW_WALL, TABLE, WINDOW, Sketch


def house(sketch: Sketch, box: Box) -> None:
    rng = sketch.rng
    sketch.draw(box.squares(), OPEN)
    rooms = list(divide(box, rng, least=5, gap=-1))
    for room in rooms:
        sketch.draw(room.rim(), WALL)
    for room in rooms:
        for side in room.sides()[1::2]:
            hang_door(sketch, [square for square in side if box.inset().holds(square)])
    fronts = [side for side in rng.shuffled(box.sides()) if gaps(sketch, side)]
    for side in fronts[:2]:
        hang_door(sketch, side)
    for side in fronts:
        glaze(sketch, side)
    for room in rooms:
        sketch.scatter(clear_of_doors(sketch, room.inset()), TABLE + TABLE + BARREL, 12)


def ruin(sketch: Sketch, box: Box) -> None:
    """A house with its corners standing and not much else."""
    sketch.draw(box.squares(), OPEN)
    sketch.draw(box.rim(), WALL)
    for side in box.sides():
        for square in side:
            sketch.draw([square], sketch.rng.pick(WALL * 3 + LOW_WALL * 2 + RUBBLE))
        sketch.draw([sketch.rng.pick(side)], RUBBLE)
    sketch.scatter(box.inset().squares(), RUBBLE, 25)


def enclose(sketch: Sketch, box: Box, glyph: str) -> None:
    """A wall or hedge with a gate in each side that can be reached."""
    sketch.draw(box.rim(), glyph)
    for side in box.sides():
        if gates := gaps(sketch, side):
            sketch.draw([sketch.rng.pick(gates)], OPEN)


def hang_door(sketch: Sketch, wall: list[Square]) -> None:
    if places := gaps(sketch, wall):
        sketch.draw([sketch.rng.pick(places)], sketch.rng.pick(CLOSED_DOOR + OPEN_DOOR))


def glaze(sketch: Sketch, wall: list[Square]) -> None:
    for square in sketch.rng.shuffled(gaps(sketch, wall))[: 1 + len(wall) // 4]:
        if sum(sketch.glyphs[near] == WALL for near in beside(square)) == 2:
            sketch.draw([square], WINDOW)


def gaps(sketch: Sketch, wall: list[Square]) -> list[Square]:
    """The squares of a wall that have walkable ground on both sides, so could be a door."""
    return [
        square
        for square in wall
        if not sketch.walkable(square)
        and [*map(sketch.walkable, beside(square))]
        in ([True, True, False, False], [False, False, True, True])
    ]


def clear_of_doors(sketch: Sketch, box: Box) -> list[Square]:
    return [
        square
        for square in box.squares()
        if all(sketch.glyphs.get(near) not in (CLOSED_DOOR, OPEN_DOOR) for near in beside(square))
    ]
