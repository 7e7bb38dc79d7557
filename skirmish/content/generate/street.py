"""A long street with a barricade across it, and back ways that lead round."""

from skirmish.board.terrain import RUBBLE
from skirmish.content.generate.boxes import Box
from skirmish.content.generate.buildings import clear_of_doors
from skirmish.content.generate.places import Places, Post
from skirmish.content.generate.scenery import (
    Scenery,
    best_view,
    clear,
    fill_round,
    nook_at,
    screen,
)
from skirmish.content.generate.sketch import BARREL, HEDGE, LOW_WALL, ROAD, Sketch


def draw_barricade(sketch: Sketch, scenery: Scenery) -> Places:
    """The same street, with red at its posts."""
    return draw_street(sketch, scenery)._replace(camps=())


def draw_street(sketch: Sketch, scenery: Scenery) -> Places:
    rng = sketch.rng
    whole = sketch.box
    top = whole.height // 2 - 2 + rng.between(0, 1)
    street = Box(0, top, whole.right, top + rng.between(2, 3))
    x = whole.width * rng.between(50, 62) // 100
    barricade = street._replace(left=x, right=x)
    # The back lane leaves the street well short of the barricade, and comes out behind it.
    loop = Box(
        max(4, x - rng.between(7, 11)),
        max(0, top - rng.between(6, 7)),
        min(whole.right - 4, x + rng.between(5, 7)),
        top,
    )
    back_lane = [
        loop._replace(bottom=loop.top),
        loop._replace(right=loop.left),
        loop._replace(left=loop.right),
    ]
    beside_street = (top - 4, street.bottom + 2)
    nook = nook_at(sketch, rng.pick(beside_street))
    camp = nook_at(sketch, rng.pick(beside_street), east=True)
    sketch.draw(street.squares(), ROAD)
    fill_round(sketch, scenery, [street, nook.inset(-2), camp.inset(-2), *back_lane])
    sketch.draw(loop.rim(), ROAD)
    if scenery.fence == HEDGE:
        north, south, _, _ = street._replace(left=3, right=whole.right - 3).inset(-1).sides()
        sketch.scatter([at for at in north + south if at[0] % 5], HEDGE, percent=90)
    screen(sketch, scenery, nook)
    screen(sketch, scenery, camp)
    _street_cover(sketch, scenery, street, loop, x)
    for square in barricade.squares():
        sketch.draw([square], rng.pick(LOW_WALL * 3 + BARREL))
    sketch.draw([(x, top)], RUBBLE)

    gun = Post((x + 1, top + 1), (0, top + 1))
    sketch.draw([(x, top + 1)], LOW_WALL)
    posts = (
        Post((x + 1, top), (0, top)),
        Post((x + 1, street.bottom), (0, street.bottom)),
        Post((loop.right, top), (loop.right, loop.top)),
        Post((x + 2, street.bottom), (x + 2, whole.bottom)),
        Post((x + 2, top), (0, top)),
        Post((loop.right, top - 3), (loop.right, top)),
    )
    behind = street._replace(left=x + 1, right=x + 2)
    taken = [gun.at, *(post.at for post in posts)]
    clear(sketch, taken)
    return Places(
        landmark=scenery.street,
        prize=(x + 2, top + 1),
        room=behind,
        posts=posts,
        patrols=(((loop.right, loop.top), (loop.left, loop.top)),),
        way_in=nook,
        way_out=street._replace(left=whole.right - 1),
        perch=best_view(sketch, Box(x + 1, top - 2, x + 7, street.bottom + 2), taken),
        gun=gun,
        labels={"the barricade": barricade},
        camps=(camp,),
        watched=street._replace(left=3, right=x - 1),
    )


def _street_cover(sketch: Sketch, scenery: Scenery, street: Box, loop: Box, barricade: int) -> None:
    """Something to dash to every few squares, on alternate sides. The gun's lane stays clear."""
    free = set(clear_of_doors(sketch, street)) - set(loop.rim())
    for number, x in enumerate(range(3, street.right - 3, 3)):
        at = (x + sketch.rng.between(0, 1), street.top if number % 2 else street.bottom)
        if abs(at[0] - barricade) < 3:
            continue
        if at in free:
            sketch.draw([at], sketch.rng.pick(scenery.clutter))
        elif at[1] == street.top:
            sketch.draw([at], scenery.scrub)
