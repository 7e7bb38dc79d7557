"""The maps and loadouts that a campaign's missions name.

They are read from disk once, and added to the campaign's text as `[[files]]`. A run keeps that
text, and `pack` writes it, so neither needs any other file.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from tomllib import TOMLDecodeError, loads

from skirmish.content import library
from skirmish.content.drafts.toml_text import map_text
from skirmish.content.error_lines import with_lines
from skirmish.content.loadouts import read_loadout
from skirmish.content.maps import read_map
from skirmish.content.packing import side_table
from skirmish.content.problems import BadFile, Keys, Problem, quoted
from skirmish.content.reading import MEGABYTE, parse_toml, read_text
from skirmish.content.validation import Entry
from skirmish.rules.model.units import SIDES

FILE_HEADING = "\n[[files]]\n"


def entries(table: object, key: str) -> list[Entry]:
    """The tables listed under a key. A mission's keys are not checked yet, and may be anything."""
    listed = table.get(key) if isinstance(table, dict) else None
    return [it for it in listed if isinstance(it, dict)] if isinstance(listed, list) else []


def merged(under: Entry, over: Entry) -> Entry:
    """Tables are merged, and lists are joined."""
    both = under | over
    for key in under.keys() & over.keys():
        if isinstance(under[key], dict) and isinstance(over[key], dict):
            both[key] = under[key] | over[key]
        elif isinstance(under[key], list) and isinstance(over[key], list):
            both[key] = under[key] + over[key]
    return both


def with_its_files(path: Path) -> str:
    """A campaign's text, with every file that it names. Raises BadFile."""
    text = read_text(path)
    data = parse_toml(text, path)
    held = set(_files_in(data))
    problems = []
    whole = text
    for number, mission in enumerate(entries(data, "missions")):
        for key, kind, name in _named_by(mission):
            if (kind, name) in held:
                continue
            held.add((kind, name))
            try:
                read = _map_file(name, path) if key == "map" else _loadout_file(name, path)
            except BadFile as error:
                problems.append(_problem(number, key, str(error)))
            else:
                whole += f'{FILE_HEADING}name = {_string(name)}\nkind = "{kind}"\n'
                whole += f"text = {_string(read)}\n"
    if len(whole.encode()) > MEGABYTE:
        problems.append(Problem("", "is larger than the limit of 1 MB, with the files it names."))
    with with_lines(text):
        if problems:
            raise BadFile(path, *problems)
    return whole


def _files_in(data: Entry) -> dict[tuple[str, str], str]:
    """Each text by its kind and name, since a map and a loadout may share a name."""
    return {
        (str(each.get("kind", "map")), str(each.get("name"))): str(each.get("text"))
        for each in entries(data, "files")
    }


def _named_by(mission: Entry) -> Iterator[tuple[str, str, str]]:
    """Each key of a mission that names a file, with the file's kind and name."""
    if isinstance(mission.get("map"), str):
        yield "map", "map", mission["map"]
    for side in SIDES:
        table = mission.get(side)
        name = table.get("loadout") if isinstance(table, dict) else table
        if isinstance(name, str):
            yield side, "loadout", name


def _map_file(name: str, campaign: Path) -> str:
    """The map with the loadouts that it names written out in it."""
    map_ = read_map(library.find("maps", name, [campaign.parent]))
    data = loads(map_.text) if map_.text else {"grid": map_.field.rows}
    data |= {side: side_table(map_, side) for side in SIDES if side in data}
    if map_.table.alarm:  # A table with no keys would not be written.
        data["alarm"] = data["alarm"] or {"side": map_.table.alarm.side}
    return map_text({"name": map_.field.name} | data)


def _loadout_file(name: str, campaign: Path) -> str:
    path = library.find("loadouts", name, [campaign.parent])
    read_loadout(path)  # This reports any errors in it.
    return read_text(path)


def _string(text: str) -> str:
    """As TOML. JSON's escapes are TOML's too."""
    is_plain = all(it.isprintable() or it == "\n" for it in text) and '"""' not in text
    if is_plain and "\n" in text:
        return '"""\n' + text.replace("\\", "\\\\") + '\n"""'
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _problem(number: int, key: str, cause: str) -> Problem:
    keys: Keys = "missions", number, key
    return Problem(f"mission {number + 1}, {key}", cause, keys)


def with_files_written_out(data: Entry, problems: list[Problem]) -> tuple[Entry, dict[int, int]]:
    """A campaign's tables with each mission's files merged into it.

    Also returns, by mission, how many of its first blue units came from its map.
    """
    if entries(data, "missions") != data.get("missions"):
        return data, {}
    files = _files_in(data)
    missions = []
    parts = {}
    for number, mission in enumerate(entries(data, "missions")):
        named = {}
        for key, kind, name in _named_by(mission):
            try:
                named[key] = loads(files[kind, name])
            except (KeyError, TOMLDecodeError, RecursionError):
                problems.append(_problem(number, key, f"{quoted(name)} is not in [[files]]."))
        parts[number] = len(entries(named.get("map", {}).get("blue"), "units"))
        missions.append(_written_out(mission, named))
    return (data | {"missions": missions} if missions else data), parts


def _written_out(mission: Entry, named: dict[str, Entry]) -> Entry:
    map_ = {
        key: it for key, it in named.get("map", {}).items() if key not in ("rules", "as_written")
    }
    if entries(map_.get("red"), "units"):
        map_["threat"] = 0  # It has its own enemy, so it needs no troops.
    whole = merged(map_, mission)
    for side in SIDES:
        own = mission.get(side, {})
        if side in named:
            own = own if isinstance(own, dict) else {}
            own = merged(named[side], {key: it for key, it in own.items() if key != "loadout"})
        if own and isinstance(own, dict) and isinstance(map_.get(side, {}), dict):
            whole[side] = merged(map_.get(side, {}), own)
    return whole
