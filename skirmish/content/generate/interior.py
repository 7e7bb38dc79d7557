"""One floor of a large building: a hall, four corridors, and wings of furnished rooms."""

from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR, RUBBLE, WALL, WINDOW
from skirmish.content.generate.boxes import Box, divide, hub_of, quarters
from skirmish.content.generate.buildings import clear_of_doors, gaps, hang_door
from skirmish.content.generate.sketch import BARREL, LOW_WALL, PILLAR, SHELVES, TABLE, Sketch


def draw_interior(sketch: Sketch) -> str:
    rng = sketch.rng
    whole = sketch.box
    hall = hub_of(whole, rng)
    sketch.draw(whole.rim(), WALL)
    wings = [
        wing
        for quarter in quarters(whole, hall, across=2, down=2)
        for wing in divide(quarter, rng, least=11, gap=2)
    ]
    rooms = [room for wing in wings for room in divide(wing, rng, least=rng.between(5, 6), gap=-1)]
    _build(sketch, rooms)
    for side in whole.sides():
        sketch.draw([square for square in side[1::3] if _faces_a_room(sketch, square)], WINDOW)
    corridor_ends = [at for at in whole.rim() if not any(wing.holds(at) for wing in wings)]
    sketch.draw(corridor_ends, CLOSED_DOOR)
    sketch.centerpiece(hall, [LOW_WALL * 2, PILLAR, rng.pick([TABLE * 2, LOW_WALL])])
    return "the great hall"


def draw_rooms(sketch: Sketch, wing: Box) -> None:
    _build(sketch, list(divide(wing, sketch.rng, least=5, gap=-1)))


def _build(sketch: Sketch, rooms: list[Box]) -> None:
    for room in rooms:
        sketch.draw(room.rim(), WALL)
    for room in rooms:
        _doors(sketch, room)
    for room in rooms:
        _furnish(sketch, room.inset())


def _doors(sketch: Sketch, room: Box) -> None:
    """Give a room two doors where possible, so that few rooms are dead ends."""
    blank = [side for side in room.sides() if not any(map(sketch.walkable, side))]
    sides_with_a_door = 4 - len(blank)
    wanted = 2 - sides_with_a_door
    walls = [side for side in sketch.rng.shuffled(blank) if gaps(sketch, side)]
    for side in walls[: max(0, wanted)]:
        hang_door(sketch, side)


def _furnish(sketch: Sketch, floor: Box) -> None:
    free = clear_of_doors(sketch, floor)
    inner = floor.inset()
    use = sketch.rng.pick(["store", "store", "library", "dining", "office", "office", "lumber"])
    if use == "store":
        sketch.scatter(free, LOW_WALL * 2 + BARREL, percent=22)
    elif use == "library":
        stacks = [(x, y) for x, y in inner.squares() if (x - inner.left) % 2 == 0]
        sketch.scatter(stacks, SHELVES, percent=100)
    elif use == "dining":
        sketch.scatter(
            [at for at in inner.squares() if at[1] == floor.middle[1]], TABLE, percent=100
        )
    elif use == "office":
        sketch.scatter(inner.squares(every=2), TABLE, percent=80)
        sketch.scatter([at for at in free if not inner.holds(at)], SHELVES, percent=10)
    else:
        sketch.scatter(free, RUBBLE * 2 + BARREL, percent=20)


def _faces_a_room(sketch: Sketch, square: Square) -> bool:
    x, y = square
    inside = sketch.box.inset()
    nearest_x = min(max(x, inside.left), inside.right)
    nearest_y = min(max(y, inside.top), inside.bottom)
    return sketch.walkable((nearest_x, nearest_y))
