"""A map from a seed, as the text of an ordinary map file."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tomllib import loads
from typing import Literal, NamedTuple, get_args

from skirmish.board.board import board_of
from skirmish.board.landscapes import LandscapeId
from skirmish.board.terrain import MARKED
from skirmish.content.drafts import toml_text
from skirmish.content.generate.countryside import draw_countryside
from skirmish.content.generate.interior import draw_interior
from skirmish.content.generate.missions import (
    MEETINGS,
    Ground,
    MissionKind,
    Tables,
    hold_tables,
    mission_tables,
    stakes,
    stations_for,
)
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.scenery import COUNTRYSIDE, INTERIOR, TOWN, Scenery
from skirmish.content.generate.setting_names import landmark_name, map_name
from skirmish.content.generate.shapes import draw_shape
from skirmish.content.generate.sketch import ROAD, WITH_PROPS, Sketch
from skirmish.content.generate.start_squares import (
    join_up,
    open_to_fire,
    place_starts,
    starts_in,
    starts_sheltered,
)
from skirmish.content.generate.stations import LATENESS
from skirmish.content.generate.town import draw_town
from skirmish.content.generate.troops import raise_troops
from skirmish.content.maps import Map, make_map
from skirmish.content.validation import Entry
from skirmish.rules.model.battlefield import MOST_SQUARES
from skirmish.rules.model.equipment import Era

Style = Literal["town", "countryside", "interior"]
STYLES: tuple[Style, ...] = get_args(Style)
DEFAULT_SIZE = 30, 20
DEFAULT_ERA: Era = "pulp"
"""That of blue's default loadout."""
SMALLEST = 16
"""The shortest side that leaves room for a place."""

_DRAW: dict[Style, Callable[[Sketch], str]] = {
    "town": draw_town,
    "countryside": draw_countryside,
    "interior": draw_interior,
}
"""Each draws a place that is at least as wide as it is tall, and names its marked squares."""

_SCENERY: dict[Style, Scenery] = {"town": TOWN, "countryside": COUNTRYSIDE, "interior": INTERIOR}

_NAME_STARTS = "Alder Ash Black Cran Fox Grey Hart King Long Oak Raven Stan Thorn Wex Wolf"
_NAME_ENDS: dict[Style, list[str]] = {
    "town": ["bury", "ton", "wick", "minster", "ham Market", "chester"],
    "countryside": ["brook Farm", "ley Common", "dale", "well Fields", "mere Vale"],
    "interior": ["wood Hall", "more House", "field Manor", "gate Hotel", "stone Priory"],
}
_SQUARES_A_ROUND = 6
_DUSK_FEET = range(150, 30, -10)


class MapTables(NamedTuple):
    """A map without red's units, and where each of those would begin."""

    tables: Tables
    stations: list[Entry]


def generate_map(
    seed: int,
    style: Style | None = None,
    size: tuple[int, int] = DEFAULT_SIZE,
    kind: MissionKind = "hold",
    era: Era = DEFAULT_ERA,
    setting: LandscapeId | None = None,
) -> Map:
    text = map_text(seed, style, size, kind, era, setting)
    return make_map(loads(text), Path(f"generated-{seed}"))


def map_text(
    seed: int,
    style: Style | None = None,
    size: tuple[int, int] = DEFAULT_SIZE,
    kind: MissionKind = "hold",
    era: Era = DEFAULT_ERA,
    setting: LandscapeId | None = None,
) -> str:
    """With no style, the seed chooses one. Raises ValueError for a size out of bounds."""
    style = style or style_of(seed)
    command = f"skirmish generate --seed {seed} --style {style} --size {size[0]}x{size[1]}"
    if kind != "hold":
        command += f" --mission {kind}"
    if setting:
        command += f" --setting {setting}"
    if kind in MEETINGS:
        tables = plan_map(seed, kind, (), style, size, setting).tables
        if kind == "hold":
            tables |= _shelter(tables)
        return toml_text.map_text(tables, comment=command)
    red = raise_troops(kind, era, seed)
    roles = [unit["kind"] for unit in red["units"]]
    tables, stations = plan_map(seed, kind, roles, style, size, setting)
    units = [unit | station for unit, station in zip(red["units"], stations, strict=True)]
    # Another squad takes these parts in order, so those who come late are listed last.
    units.sort(key=lambda unit: LATENESS.get(unit.get("group", ""), 0))
    tables["red"] = tables.get("red", {}) | red | {"units": units}
    tables |= stakes(kind, tables)
    return toml_text.map_text(tables, comment=f"{command} --era {era}")


def plan_map(
    seed: int,
    kind: MissionKind,
    roles: Sequence[str],
    style: Style | None = None,
    size: tuple[int, int] = DEFAULT_SIZE,
    setting: LandscapeId | None = None,
) -> MapTables:
    """`roles` has one for each of red's units. The ground depends on neither them nor `setting`."""
    if min(size) < SMALLEST or max(size) > MOST_SQUARES:
        raise ValueError(f"each side should be from {SMALLEST} to {MOST_SQUARES} squares")
    style = style or style_of(seed)
    rng = Rng(seed, style)
    name = rng.pick(_NAME_STARTS.split()) + rng.pick(_NAME_ENDS[style])
    extra_rounds = max(0, (max(size) - DEFAULT_SIZE[0]) // (2 * _SQUARES_A_ROUND))
    stations: list[Entry] = []
    if kind == "hold":
        rows, landmark = _draw(style, size, rng)
        mission = hold_tables(landmark_name(landmark, setting), extra_rounds)
    else:
        rng = Rng(seed, f"{style} {kind}")
        rows, places = draw_shape(kind, _SCENERY[style], size, rng)
        places = places._replace(landmark=landmark_name(places.landmark, setting))
        stations = stations_for(kind, places, roles)
        mission = mission_tables(kind, Ground(rows, places, extra_rounds, rng, stations))
    legend = {
        glyph: entry.model_dump(exclude_defaults=True)
        for glyph, entry in WITH_PROPS.items()
        if any(glyph in row for row in rows)
    }
    if style == "interior" and ROAD in legend:
        legend[ROAD] = {"name": "passage"}
    tables: Tables = {"name": map_name(name, seed, style, setting), "grid": rows} | mission
    if setting:
        tables["setting"] = setting
    tables["legend"] = legend | mission.get("legend", {})
    return MapTables(tables, stations)


def style_of(seed: int) -> Style:
    return Rng(seed, "style").pick(STYLES)


def _shelter(hold: Tables) -> Tables:
    """The keys that keep anyone from firing first, since the grid of a hold can't change."""
    board = make_map({"grid": "\n".join(hold["grid"]), "legend": hold["legend"]}).field.board
    if starts_sheltered(board):
        return {}
    for feet in _DUSK_FEET:
        if starts_sheltered(board_of(board.rows, board.legend, feet)):
            dusk = f"The light is failing, and nobody can see past {feet}'."
            return {"sight_feet": feet, "description": f"{hold['description']} {dusk}"}
    if not open_to_fire(board, *starts_in(board)):
        return {}
    # The starts are too near for that. On the clock both sides give orders at once anyway.
    wake = {"when": "time", "round": 1, "ticks": 0, "wake": "red"}
    return {"red": {"unaware": True}, "events": [wake]}


def _draw(style: Style, size: tuple[int, int], rng: Rng) -> tuple[tuple[str, ...], str]:
    """The grid, and the name of its middle. It draws again until the starts are fair."""
    while True:
        sketch = Sketch(max(size), min(size), rng)
        landmark = _DRAW[style](sketch)
        join_up(sketch, [at for at, glyph in sketch.glyphs.items() if glyph == MARKED])
        if place_starts(sketch):
            break
    rows = sketch.rows()
    upside_down = rng.pick((False, True))
    if upside_down:
        rows = rows[::-1]
    width, height = size
    if height > width:  # It was drawn lying on its side.
        rows = tuple("".join(column) for column in zip(*rows, strict=True))
    return rows, landmark
