"""Writing a scenario as one file, with its squads in it."""

from dataclasses import replace
from tomllib import loads
from typing import Any

from skirmish.content import library
from skirmish.content.drafts.toml_text import map_text
from skirmish.content.loadouts import read_loadout
from skirmish.content.maps import Map, make_map
from skirmish.content.problems import BadFile, Problem
from skirmish.content.reading import MEGABYTE, parse_toml, read_text
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES, Side


def packed(map_: Map) -> str:
    """The text of a map that needs no other file. Raises BadFile."""
    data = loads(map_.text) if map_.text else {"grid": map_.field.rows}
    data = {"name": map_.field.name} | data | {side: side_table(map_, side) for side in SIDES}
    if map_.table.alarm:  # A table with no keys would not be written.
        data["alarm"] = data["alarm"] or {"side": map_.table.alarm.side}
    text = map_text(data)
    parse_toml(text, map_.path)  # The map and its loadouts together may be over a limit.
    if len(text.encode()) > MEGABYTE:
        raise BadFile(map_.path, Problem("", "would be larger than the limit of 1 MB."))
    if _battle(make_map(loads(text), map_.path)) != _battle(map_):
        cause = "gives a weapon or armor the id of one that its loadout uses. Rename it."
        raise BadFile(map_.path, Problem("", cause))
    return text


def side_table(map_: Map, side: Side) -> dict[str, Any]:
    """A side's table, with any loadout that it names written out in it."""
    written = loads(map_.text).get(side)
    table = dict(written) if isinstance(written, dict) else {}
    table.pop("loadout", None)
    path = library.loadout_path(map_, side)
    if not path:
        return table
    name = read_loadout(path).name
    loadout = parse_toml(read_text(path), path)
    merged = {"name": name} | loadout | table
    for key in ("weapons", "armor"):
        if key in loadout and key in table:
            merged[key] = loadout[key] | table[key]
    merged["units"] = loadout["units"] + table.get("units", [])
    return merged


def _battle(map_: Map) -> Setup:
    blue = library.open_loadout(map_, "blue")
    red = library.open_loadout(map_, "red")
    return replace(library.make_setup(map_, blue, red), scenario="")
