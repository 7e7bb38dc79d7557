"""Where an error in a mission's battle was written.

A battle numbers its lists with the named files merged in, and without the parts that don't apply.
"""

from functools import lru_cache
from tomllib import loads

from skirmish.content.campaign_conflicts import mission_place
from skirmish.content.campaign_files import entries
from skirmish.content.campaigns import Campaign
from skirmish.content.problems import Keys, Problem, quoted
from skirmish.content.validation import Entry
from skirmish.wording import listed

_tables_of = lru_cache(maxsize=4)(loads)


def where_written(campaign: Campaign, number: int, staged: Entry, problem: Problem) -> Problem:
    """`staged` holds the mission's keys as the battle had them."""
    mission = campaign.table.missions[number]
    own = _tables_of(campaign.text)["missions"][number]
    texts = [it.text for it in campaign.table.files if (it.kind, it.name) == ("map", mission.map)]
    map_ = _tables_of(texts[-1]) if texts else {}
    place, keys = problem.place, problem.keys
    is_the_maps = bool(keys) and keys[0] in map_ and keys[0] not in own
    depth = next((n for n, key in enumerate(keys) if isinstance(key, int)), 0)
    path = keys[:depth]
    index = int(keys[depth]) if depth else 0
    if not mission.generate and index < len(kept := _list_at(staged, path)):
        whole = _list_at(mission.map_keys, path)
        true = max(range(index, len(whole)), key=lambda n: _likeness(whole[n], kept[index]))
        is_the_maps = true < len(_list_at(map_, path))
        from_files = len(whole) - len(_list_at(own, path))
        if true >= from_files:
            true -= from_files
        place = place.replace(f" {index + 1}", f" {true + 1}", 1)
        keys = (*path, true, *keys[depth + 1 :])
    if is_the_maps:
        place, keys = listed(f"map {quoted(mission.map)}", place), ("map",)
    place = listed(mission_place(number, mission.name), place)
    return Problem(place, problem.cause, ("missions", number, *keys))


def _list_at(table: Entry, path: Keys) -> list[Entry]:
    if len(path) == 2:
        return entries(table.get(str(path[0])), str(path[1]))
    return entries(table, str(path[0])) if len(path) == 1 else []


def _likeness(written: Entry, kept: Entry) -> int:
    return sum(written.get(key) == value for key, value in kept.items())
