"""Houses, ruins and walled yards, for town and country alike."""

from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN, OPEN_DOOR, RUBBLE, WALL, WINDOW
from skirmish.content.drafts.shapes import beside
from skirmish.content.generate.boxes import Box, divide
from skirmish.content.generate.sketch import BARREL, LOW_WALL, TABLE, Sketch


def house(sketch: Sketch, box: Box) -> None:
    rng = sketch.rng
    sketch.draw(box.squares(), OPEN)
    rooms = list(divide(box, rng, least=5, gap=-1))
    for room in rooms:
        sketch.draw(room.rim(), WALL)
    for room in rooms:
        _, south, _, east = room.sides()
        for side in (south, east):
            hang_door(sketch, [square for square in side if box.inset().holds(square)])
    fronts = [side for side in rng.shuffled(box.sides()) if gaps(sketch, side)]
    for side in fronts[:2]:
        hang_door(sketch, side)
    for side in fronts:
        add_windows(sketch, side)
    for room in rooms:
        sketch.scatter(clear_of_doors(sketch, room.inset()), TABLE + TABLE + BARREL, percent=12)


def ruin(sketch: Sketch, box: Box) -> None:
    """A house with its corners standing and not much else."""
    sketch.draw(box.squares(), OPEN)
    sketch.draw(box.rim(), WALL)
    for side in box.sides():
        for square in side:
            sketch.draw([square], sketch.rng.pick(WALL * 3 + LOW_WALL * 2 + RUBBLE))
        sketch.draw([sketch.rng.pick(side)], RUBBLE)
    sketch.scatter(box.inset().squares(), RUBBLE, percent=25)


def enclose(sketch: Sketch, box: Box, glyph: str) -> None:
    """A wall or hedge with a gate in each side that can be reached."""
    sketch.draw(box.rim(), glyph)
    for side in box.sides():
        if gates := gaps(sketch, side):
            sketch.draw([sketch.rng.pick(gates)], OPEN)


def hang_door(sketch: Sketch, wall: list[Square]) -> None:
    if places := gaps(sketch, wall):
        sketch.draw([sketch.rng.pick(places)], sketch.rng.pick(CLOSED_DOOR + OPEN_DOOR))


def add_windows(sketch: Sketch, wall: list[Square]) -> None:
    for square in sketch.rng.shuffled(gaps(sketch, wall))[: 1 + len(wall) // 4]:
        neighbors = [sketch.glyphs[near] for near in beside(square)]
        if neighbors.count(WALL) == 2:  # So it is not next to a door or another window.
            sketch.draw([square], WINDOW)


def gaps(sketch: Sketch, wall: list[Square]) -> list[Square]:
    """The squares of a wall that have walkable ground on both sides, so could be a door."""
    return [square for square in wall if _could_be_a_door(sketch, square)]


def _could_be_a_door(sketch: Sketch, square: Square) -> bool:
    if sketch.walkable(square):
        return False
    x, y = square
    ways_in = {near for near in beside(square) if sketch.walkable(near)}
    return ways_in in ({(x - 1, y), (x + 1, y)}, {(x, y - 1), (x, y + 1)})


def clear_of_doors(sketch: Sketch, box: Box) -> list[Square]:
    return [
        square
        for square in box.squares()
        if all(sketch.glyphs.get(near) not in (CLOSED_DOOR, OPEN_DOOR) for near in beside(square))
    ]
