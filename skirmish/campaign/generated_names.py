"""Keeping the generator's names apart from those that a campaign's author chose."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from skirmish.content.campaign_files import entries
from skirmish.content.generate.maps import MapTables
from skirmish.content.validation import Entry, key_of
from skirmish.rules.model.units import SIDES

_SHARED = {
    *("red's rear", "the way home", "the hiding place", "the powder store", "the powder yard"),
    *("free", "lay", "plant"),
}
"""These never give way, since stored campaigns use them to move the generator's own areas."""
_NAMING_KEYS = "name", "group", "who", "area", "after", "loot", "objective", "meet", "fail"
_PEOPLE_KEYS = "who", "arrive", "wake", "flee"
_NAMED_TABLES = "bystanders", "loot", "objectives", "events"


def giving_way(plan: MapTables, own: Entry, soldiers: Collection[str]) -> MapTables:
    """The plan with a new name for whatever has that of a soldier or the mission's `own` things."""
    taken = {(sort, key_of(name)) for sort, name in _names(own, [])}
    taken |= {("people", key_of(name)) for name in soldiers}
    new_names = {}
    for sort, name in _names(*plan):
        new = name
        while (sort, key_of(new)) in taken and name not in _SHARED:
            new = f"the other {new.removeprefix('the ')}"
        new_names[key_of(name)] = new
    keys = *_NAMING_KEYS, *_PEOPLE_KEYS
    tables = dict(plan.tables)
    for title in tables.keys() & _NAMED_TABLES:
        tables[title] = _renamed(tables[title], new_names, keys)
    for title in tables.keys() & {"areas", "labels"}:
        tables[title] = {new_names[key_of(name)]: box for name, box in tables[title].items()}
    return MapTables(tables, _renamed(plan.stations, new_names, keys))


def pointed_at(tables: Entry, old: str, new: str) -> Entry:
    """A map's keys, in which the objectives and events that spoke of one unit speak of another."""
    titles = tables.keys() & {"objectives", "events"}
    return tables | {it: _renamed(tables[it], {key_of(old): new}, _PEOPLE_KEYS) for it in titles}


def mentions_objective(own: Entry, name: str) -> bool:
    return any(
        key_of(str(entry.get(key))) == name
        for entry in (*entries(own, "objectives"), *entries(own, "events"))
        for key in ("after", "objective", "meet", "fail")
    )


def _names(tables: Entry, stations: list[Entry]) -> Iterator[tuple[str, str]]:
    """Each name that is given, after the sort of thing that has it. Only like things clash."""
    for title in "areas", "labels":
        if isinstance(tables.get(title), dict):
            yield from (("places", name) for name in tables[title])
    units = [unit for side in SIDES for unit in entries(tables.get(side), "units")]
    sorts = {
        "people": [*stations, *units, *entries(tables, "bystanders")],
        "objectives": entries(tables, "objectives"),
        "loot": entries(tables, "loot"),
    }
    for sort, things in sorts.items():
        yield from ((sort, str(it[key])) for it in things for key in ("name", "group") if key in it)


def _renamed(value: Any, names: Mapping[str, str], keys: tuple[str, ...], key: str = "") -> Any:
    """A copy in which `names` are replaced wherever they stand under one of `keys`."""
    if isinstance(value, dict):
        return {each: _renamed(it, names, keys, each) for each, it in value.items()}
    if isinstance(value, list):
        return [_renamed(it, names, keys, key) for it in value]
    if isinstance(value, str) and key in keys:
        return names.get(key_of(value), value)
    return value
