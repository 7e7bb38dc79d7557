"""A road with a wagon halted on it: one that blue falls on, or one that blue must stand by."""

from skirmish.board.terrain import OPEN
from skirmish.content.generate.boxes import Box
from skirmish.content.generate.places import Places, Post, squares_on
from skirmish.content.generate.scenery import (
    Scenery,
    best_view,
    clear,
    fill_round,
    hut,
    nook_at,
    screen,
)
from skirmish.content.generate.sketch import LOW_WALL, ROAD, WAGON, Sketch


def draw_ambush(sketch: Sketch, scenery: Scenery) -> Places:
    """Blue comes from the west end, and red's help comes down a track from the north."""
    rng = sketch.rng
    whole = sketch.box
    x = min(whole.right - 5, whole.width * rng.between(56, 66) // 100)
    y = whole.height // 2 + rng.between(-1, 1)
    nook = nook_at(sketch, y + rng.pick((-9, 5, 7)))
    track_x = x + rng.between(-2, 3)
    track = Box(track_x, 0, track_x, y)
    places = _halt(sketch, scenery, x, y, nook, [nook.inset(-2)], track)
    screen(sketch, scenery, nook)
    return places._replace(help=(track_x, 0))


def draw_last_stand(sketch: Sketch, scenery: Scenery) -> Places:
    """Blue starts in a hut by the wagon. Red comes from both ends, if the map is long enough."""
    rng = sketch.rng
    whole = sketch.box
    surrounded = whole.width >= 28
    x = whole.width // 2 + rng.between(-1, 0) if surrounded else 4
    y = whole.height // 2 + rng.between(0, 1)
    shelter = Box(x - 2, y - 6, x + 2, y - 3)
    camps = [nook_at(sketch, y + dy, east=True) for dy in (-rng.between(8, 10), rng.between(6, 8))]
    if surrounded:
        camps.insert(1, nook_at(sketch, y + rng.pick((-6, 5))))
    kept = [shelter.inset(-1), *(camp.inset(-2) for camp in camps)]
    track_x = x + rng.between(2, 4)
    track = Box(track_x, y, track_x, whole.bottom)
    places = _halt(sketch, scenery, x, y, shelter.inset(), kept, track)
    for camp in camps:
        screen(sketch, scenery, camp)
    door_x = x + rng.between(-1, 1) if surrounded else x - 1
    hut(sketch, shelter, (door_x, shelter.top), (door_x, shelter.bottom))
    sketch.draw(Box(x - 2, y - 2, x + 2, y - 2).squares(), OPEN)
    for side in (-1, 1):  # Breastworks, which face each way along the road.
        sketch.draw([(x + 3 * side, y - 3), (x + 3 * side, y - 2)], LOW_WALL)
    sketch.draw([(x - 1, y + 3), (x, y + 3), (x + 1, y + 3)], LOW_WALL)
    return places._replace(camps=tuple(camps))


def _halt(
    sketch: Sketch, scenery: Scenery, x: int, y: int, start: Box, kept: list[Box], track: Box
) -> Places:
    """The road, which bends on each side of the wagon at (x, y), and the country round it."""
    rng = sketch.rng
    whole = sketch.box
    west = max(0, x - rng.between(7, 9))
    east = min(whole.right - 1, x + rng.between(6, 8))
    west_y = y + rng.pick((-2, -1, 1, 2))
    east_y = y + rng.pick((-2, -1, 1, 2))
    stretch = Box(west, y, east + 1, y + 1)
    road = [
        stretch,
        Box(0, west_y, west + 1, west_y + 1),
        Box(east, east_y, whole.right, east_y + 1),
        track,
    ]
    clearing = Box(x - 4, y - 2, x + 4, y + 3)
    for part in road:
        sketch.draw(part.squares(), ROAD)
    fill_round(sketch, scenery, [stretch.inset(-1), *road[1:], clearing, *kept])
    wagon = Box(x, y, x + 1, y)
    beside = wagon.inset(-1)
    sketch.draw(wagon.squares(), WAGON)
    verge = [at for at in clearing.squares() + stretch.inset(-1).rim() if not beside.holds(at)]
    sketch.scatter([at for at in verge if at[0] % 3 == 0], scenery.clutter, percent=25)
    sketch.scatter(verge, scenery.scrub, percent=20)

    gun = Post((x - 1, y - 1), (west, y))
    posts = (
        Post((x - 1, y), (west, y)),
        Post((x + 1, y + 2), (x + 1, whole.bottom)),
        Post((x, y - 1), (x, 0)),
        Post((x + 4, y), (east, y)),
        Post((x - 3, y + 2), (west, y + 2)),
        Post((x + 2, y), (west, y)),
    )
    beat = (x + 4, y + 1), (x - 4, y + 1)
    taken = [gun.at, *(post.at for post in posts), *squares_on(beat)]
    clear(sketch, [*taken, *Box(west, y - 1, x, y - 1).squares()])
    sketch.draw([(x - 2, y - 1)], LOW_WALL)
    return Places(
        landmark="the wagon",
        prize=(x, y),
        room=beside,
        posts=posts,
        patrols=(beat,),
        way_in=start,
        way_out=start,
        perch=best_view(sketch, Box(x + 4, y - 4, x + 9, y + 5), taken),
        gun=gun,
        labels={"the wagon": wagon},
    )
