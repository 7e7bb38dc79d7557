"""A walled compound, with a watched gate in the west and a back door behind its house."""

from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN, WALL, WINDOW
from skirmish.content.generate.boxes import Box, divide
from skirmish.content.generate.buildings import clear_of_doors
from skirmish.content.generate.places import Places, Post
from skirmish.content.generate.scenery import (
    Scenery,
    best_view,
    clear,
    fill_round,
    hut,
    nook_at,
    screen,
)
from skirmish.content.generate.sketch import BARREL, LOW_WALL, ROAD, TABLE, Sketch


def draw_compound(sketch: Sketch, scenery: Scenery) -> Places:
    rng = sketch.rng
    walls = _site(sketch)
    house = _house_site(sketch, walls)
    gate_y = house.bottom + 2 + (walls.height > 15 and rng.chance(50))
    gate = Box(walls.left, gate_y, walls.left, gate_y + 1)
    road = gate._replace(left=0)
    outside = walls.inset(-1)
    nook = nook_at(sketch, rng.pick((gate_y + 4, walls.bottom + 1)))  # Far from the back door.
    fill_round(sketch, scenery, [outside, road, nook.inset(-2)])
    screen(sketch, scenery, nook)
    sketch.draw(walls.rim(), scenery.fence)
    _outbuildings(sketch, walls, house, gate)
    cell, door = _house(sketch, house)
    back_door = rng.pick(
        [(house.right - rng.between(0, 2), walls.top), (walls.right, house.top + rng.between(0, 2))]
    )
    sketch.draw([back_door], CLOSED_DOOR)
    sketch.draw(road._replace(right=door[0]).squares(), ROAD)
    sketch.draw([(walls.left, gate_y - 2)], WINDOW)

    gun = Post((walls.left + 5, gate_y + 1), (0, gate_y + 1))
    bell = (walls.right - 2, gate_y + 1)
    posts = (
        # The first and last are in the house. They have their backs to its back door.
        Post((cell.left - 2, cell.top), (cell.left - 2, house.bottom)),
        Post((walls.left + 1, gate_y - 1), (walls.left - 3, gate_y + 1)),
        Post((door[0] + 1, door[1] + 2), (walls.left, door[1] + 2)),
        Post((walls.left + 1, gate_y + 1), gun.toward),
        Post((bell[0] + 1, bell[1]), gun.at),
        Post((house.left + 1, house.bottom - 1), (house.left, house.bottom - 1)),
    )
    beat = house.inset(-1)
    taken = [gun.at, bell, *(post.at for post in posts)]
    yard = [at for at in clear_of_doors(sketch, walls.inset()) if not beat.holds(at)]
    sketch.scatter([(x, y) for x, y in yard if x % 2 == y % 2 == 0], scenery.clutter, percent=35)
    sketch.scatter(yard, scenery.scrub, percent=12)
    sketch.scatter(outside.rim(), scenery.scrub, percent=15)
    sketch.scatter(Box(*back_door, *back_door).inset(-1).rim(), scenery.scrub, percent=50)
    clear(sketch, [*taken, (walls.left + 1, gate_y - 2)])
    sketch.draw([(gun.at[0] - 1, gun.at[1])], LOW_WALL)
    return Places(
        landmark=scenery.compound,
        prize=(cell.right, cell.top),
        room=cell,
        posts=posts,
        patrols=(beat.corners(), (*outside.corners()[1:], outside.corners()[0])),
        bell=bell,
        help=(0, gate_y),
        way_in=nook,
        way_out=nook,
        perch=best_view(sketch, walls._replace(right=walls.left + 2), taken + beat.rim()),
        gun=gun,
        labels={"the gate": gate, "the back door": Box(*back_door, *back_door)},
    )


def _site(sketch: Sketch) -> Box:
    """Toward the east end, with room to walk all round."""
    rng = sketch.rng
    whole = sketch.box
    width = min(whole.width - 6, rng.between(15, 18) + min(6, whole.width // 40 * 3))
    height = min(whole.height - 4, rng.between(15, 16))
    right = whole.right - 1 - max(0, whole.width - 26) // 4
    top = (whole.height - height) // 2 + rng.between(-1, 1)
    return Box(right - width + 1, top, right, top + height - 1)


def _house_site(sketch: Sketch, walls: Box) -> Box:
    """In the north-east corner, with an alley behind it."""
    rng = sketch.rng
    width = min(walls.width - 4, rng.between(7, 9))
    height = 5 if walls.height > 12 else 4
    right = walls.right - 2 - (walls.width - width > 8 and rng.chance(50))
    return Box(right - width + 1, walls.top + 2, right, walls.top + 1 + height)


def _house(sketch: Sketch, house: Box) -> tuple[Box, Square]:
    """A guardroom with a door at front and back, and a cell. Gives the cell and the front door."""
    rng = sketch.rng
    floor = house.inset()
    partition = house.right - (3 if house.width > 7 else 2)
    front = (rng.between(floor.left, partition - 1), house.bottom)
    back = (rng.between(floor.left, partition - 2), house.top)
    hut(sketch, house, front, back)
    sketch.draw(floor._replace(left=partition, right=partition).squares(), WALL)
    sketch.draw([(partition, floor.bottom)], CLOSED_DOOR)
    sketch.draw([(house.left, floor.bottom)], WINDOW)
    if house.height > 4:
        sketch.scatter([(floor.left, floor.top + 1)], TABLE, percent=100 * (front[0] > floor.left))
    return floor._replace(left=partition + 1), front


def _outbuildings(sketch: Sketch, walls: Box, house: Box, gate: Box) -> None:
    """Sheds along the south wall and one in the north-west corner, as far as there is room."""
    rng = sketch.rng
    strip = walls._replace(top=max(gate.bottom + 2, walls.bottom - 4))
    sheds = rng.shuffled(divide(strip, rng, least=4, gap=2))[:2] if strip.height >= 4 else []
    for shed in sheds:
        hut(sketch, shed, (rng.between(shed.left + 1, shed.right - 1), shed.top))
    corner = Box(walls.left, walls.top, min(house.left - 2, walls.left + 5), walls.top + 3)
    if corner.width >= 4 and rng.chance(70):
        hut(sketch, corner, (corner.right - 1, corner.bottom))
        sheds.append(corner)
    for shed in sheds:
        back = [at for at in clear_of_doors(sketch, shed.inset()) if at[0] == shed.left + 1]
        sketch.scatter(back, BARREL + TABLE + OPEN, percent=60)
