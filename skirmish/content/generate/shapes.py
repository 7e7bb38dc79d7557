"""The ground for each mission but `hold`, with both sides' start squares."""

from collections.abc import Callable
from itertools import count

from skirmish.board.arcs import gaze
from skirmish.board.paths import route
from skirmish.board.sight import sees
from skirmish.board.squares import Square, compass
from skirmish.board.terrain import BLUE_START, RED_START
from skirmish.content.generate.ambush import draw_ambush, draw_last_stand
from skirmish.content.generate.compound import draw_compound
from skirmish.content.generate.missions import MissionKind
from skirmish.content.generate.places import Places, squares_on
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.scenery import Scenery
from skirmish.content.generate.sketch import Sketch
from skirmish.content.generate.start_squares import START_SQUARES, join_up, open_to_fire
from skirmish.content.generate.street import draw_barricade, draw_street

_SHAPES: dict[MissionKind, Callable[[Sketch, Scenery], Places]] = {
    "rescue": draw_compound,
    "destroy": draw_compound,
    "leader": draw_compound,
    "breakthrough": draw_barricade,
    "eliminate": draw_street,
    "get-out": draw_ambush,
    "survive": draw_last_stand,
}
"""Each draws on a sketch that is at least as wide as it is tall."""

_TRIES_FOR_A_QUIET_WAY = 25
"""On the smallest maps the guards may see every way out of blue's start."""
_SPILL_FEET = 10
"""How far from a post the extra guards of a large squad may stand."""


def draw_shape(
    kind: MissionKind, scenery: Scenery, size: tuple[int, int], rng: Rng
) -> tuple[tuple[str, ...], Places]:
    """The grid and its places. It draws again until the ground is fit for the mission."""
    for tries in count():
        sketch = Sketch(max(size), min(size), rng)
        places = _SHAPES[kind](sketch, scenery)
        join_up(sketch, [places.way_in.middle])
        playable = _sheltered(sketch, places) and _all_usable(sketch, places)
        if playable and (tries >= _TRIES_FOR_A_QUIET_WAY or _has_a_quiet_way(sketch, places)):
            break
    sketch.draw(places.way_in.squares(), BLUE_START)
    sketch.draw(_red_starts(places), RED_START)
    width, height = size
    mirrored = rng.chance(50)
    upside_down = rng.chance(50)

    def move(square: Square) -> Square:
        x, y = square
        x = sketch.box.right - x if mirrored else x
        y = sketch.box.bottom - y if upside_down else y
        return (y, x) if height > width else (x, y)

    glyphs = {move(at): glyph for at, glyph in sketch.glyphs.items()}
    rows = tuple("".join(glyphs[x, y] for x in range(width)) for y in range(height))
    return rows, places.moved(move)


def _red_starts(places: Places) -> list[Square]:
    if not places.camps:
        return [post.at for post in places.posts]
    each = START_SQUARES // len(places.camps)
    return [at for camp in places.camps for at in camp.squares()[:each]]


def _sheltered(sketch: Sketch, places: Places) -> bool:
    board = sketch.board()
    blue = places.way_in.squares()
    if places.camps:
        camps = [at for camp in places.camps for at in camp.squares()]
        return not (open_to_fire(board, blue, camps) or open_to_fire(board, camps, blue))
    # Guards take no turns until they are alerted, so it is enough that none sees blue's start.
    guards = [*_red_starts(places), places.gun.at, places.perch.at]
    guards += [corners[0] for corners in places.patrols]
    return not open_to_fire(board, blue, guards, walk=_SPILL_FEET)


def _has_a_quiet_way(sketch: Sketch, places: Places) -> bool:
    """Where there is a bell, whether blue can get behind the first post unseen by any post."""
    if not places.bell:
        return True
    board = sketch.board()
    watched = 0
    for post in (*places.posts, places.gun, places.perch):
        watched |= gaze(board, post.at, compass(*post))
    guard = board.grid.bit(places.posts[0].at)
    return route(board, places.way_in.middle, guard, watched & ~guard) is not None


def _all_usable(sketch: Sketch, places: Places) -> bool:
    """Whether later drawing has left each place free, and the gun and the perch their views."""
    board = sketch.board()
    views = places.gun, places.perch
    squares = [post.at for post in (*places.posts, *views)]
    squares += filter(None, (places.bell, places.help))
    if len(set(squares)) < len(squares):
        return False
    squares += places.way_in.squares() + places.way_out.squares() + _red_starts(places)
    squares += [at for corners in places.patrols for at in squares_on(corners)]
    free = all(board.grid.has(board.passable, at) for at in squares)
    return free and all(sees(board, *view) for view in views)
