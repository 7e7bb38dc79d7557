"""A kind of generated mission on a grid that the campaign's author drew.

Such a grid has no barricade, wagon or guard posts, so these goals suit any ground.
"""

from skirmish.board.paths import rings
from skirmish.board.squares import Mask
from skirmish.content.generate.missions import (
    CAPTIVES,
    POINTS_TO_HOLD,
    POWDER_STORE,
    POWDER_STORE_TERRAIN,
    ROUNDS_TO_SURVIVE,
    MissionKind,
)
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.sketch import LEGEND
from skirmish.content.maps import Map
from skirmish.content.validation import Entry

LAY: Entry = {"side": "blue", "name": "lay", "goal": "hold", "area": "the powder yard", "count": 2}
"""The first step of a `destroy` that has two."""
_ROUNDS = 16
_HOME = "the way home"


def legend_for(grid: object) -> Entry:
    """The generator's glyphs that a grid uses."""
    legend = {glyph: entry.model_dump(exclude_defaults=True) for glyph, entry in LEGEND.items()}
    legend[POWDER_STORE] = POWDER_STORE_TERRAIN
    return {glyph: terrain for glyph, terrain in legend.items() if glyph in str(grid)}


def plain_mission(kind: MissionKind, map_: Map, seed: int) -> Entry:
    """The keys to add to `map_`. Its own areas take the place of these."""
    match kind:
        case "hold":
            return {"points": POINTS_TO_HOLD}
        case "eliminate":
            return {}
        case "leader":
            return {"objective": "leader"}
        case "survive":
            return _mission({}, {"goal": "survive", "round": ROUNDS_TO_SURVIVE})
        case "breakthrough":
            areas = {"red's rear": _corners(map_, map_.field.starts["red"])}
            return _mission(areas, {"goal": "reach", "area": "red's rear", "count": 2})
        case "rescue":
            return _rescue(map_, Rng(seed, "captive").pick(CAPTIVES.split()))
        case "destroy":
            return _destroy(map_)
        case "get-out":
            return _get_out(map_)


def _mission(areas: Entry, *goals: Entry) -> Entry:
    objectives = [{"side": "blue"} | goal for goal in goals]
    return {"rounds": _ROUNDS, "areas": areas, "objectives": objectives}


def _rescue(map_: Map, name: str) -> Entry:
    captive = {"name": name, "at": _corners(map_, _site(map_))[:2], "morale": 11}
    mission = _mission(
        {_HOME: _corners(map_, map_.field.starts["blue"])},
        {"name": "free", "goal": "rescue", "who": name},
        {"goal": "get-out", "who": name, "area": _HOME, "after": "free"},
    )
    return mission | {"red": {"unaware": True}, "bystanders": [captive]}


def _destroy(map_: Map) -> Entry:
    board = map_.field.board
    drawn = board.drawn_with(POWDER_STORE)
    store = drawn or _site(map_)
    areas = {
        "the powder store": _corners(map_, store),
        "the powder yard": _corners(map_, board.grid.around(store)),
    }
    job = {"goal": "destroy", "area": "the powder store", "after": "lay"}
    if not drawn and job["area"] not in map_.table.areas:  # Bare floor can't be destroyed.
        job |= {"goal": "use", "text": "Set fire to the powder store"}
    return _mission(areas, LAY, job) | {"red": {"unaware": True}}


def _get_out(map_: Map) -> Entry:
    areas = {
        "the hiding place": _corners(map_, map_.field.marked or _site(map_)),
        _HOME: _corners(map_, map_.field.starts["blue"]),
    }
    return _mission(
        areas,
        {"name": "plant", "goal": "hold", "area": "the hiding place", "count": 1},
        {"goal": "get-out", "area": _HOME, "after": "plant"},
    )


def _corners(map_: Map, squares: Mask) -> list[int]:
    xs, ys = zip(*map_.field.board.grid.squares(squares), strict=True)
    return [min(xs), min(ys), max(xs), max(ys)]


def _site(map_: Map) -> Mask:
    """The free square nearest to red's start, or else one of red's start squares."""
    board = map_.field.board
    starts = map_.field.starts
    people = [*map_.bystanders, *map_.sides["blue"].people, *map_.sides["red"].people]
    placed = [it.part.at for it in people if it.part.at and board.grid.holds(it.part.at)]
    free = board.passable & ~(starts["blue"] | starts["red"] | board.grid.mask(placed))
    nearest = next((ring & free for _, ring in rings(board, starts["red"]) if ring & free), 0)
    return board.grid.bit(next(board.grid.squares(nearest or starts["red"])))
