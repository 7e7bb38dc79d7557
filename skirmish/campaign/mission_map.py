"""A mission's map: the keys that its author wrote, joined to those that the generator adds."""

from functools import lru_cache
from tomllib import loads

from skirmish.board.landscapes import LandscapeId
from skirmish.campaign.generated_names import entries, giving_way, mentions_objective, pointed_at
from skirmish.campaign.offers import is_finale, villain_of
from skirmish.campaign.own_grid import LAY, legend_for, plain_mission
from skirmish.campaign.run import Offer, Run
from skirmish.content.campaigns import VILLAIN_GROUP, Campaign, as_entry
from skirmish.content.drafts.toml_text import map_text
from skirmish.content.generate.maps import MapTables, plan_map
from skirmish.content.generate.missions import MissionKind
from skirmish.content.generate.stations import NAMED_ENEMY
from skirmish.content.maps import Map, make_map
from skirmish.content.validation import Entry

VILLAIN_NAME = "the named enemy"
"""The name by which events mean the villain only. `VILLAIN_GROUP` may hold other units too."""
# Before the finale, the named enemy runs after this round, or when this many of its side are down.
_VILLAIN_FLEES_AT_ROUND = 4
_VILLAIN_FLEES_AT_LOSSES = 2


def map_and_enemies(campaign: Campaign, run: Run, offer: Offer) -> tuple[Map, list[Entry]]:
    """The map, and the troops and then any named enemy, each at its station. Raises BadFile."""
    mission = campaign.table.missions[offer.mission]
    own = mission.map_keys
    villain = villain_of(campaign, run)
    units = [*offer.enemies, as_entry(villain)] if villain else offer.enemies
    setting = mission.setting or campaign.table.setting
    base: Entry = {
        "legend": campaign.table.legend,
        "rules": campaign.table.rules,
        "as_written": run.as_written,
        "setting": setting,
    }
    plan = MapTables({}, [])
    if mission.generate and "grid" in own:
        base = _merged({"legend": legend_for(own["grid"])}, base)
        drawn = make_map(_merged(base, own), campaign.path)
        plan = giving_way(MapTables(plain_mission(mission.generate, drawn, offer.seed), []), own)
    elif mission.generate:
        roles = [campaign.sheet(unit).kind or "" for unit in offer.enemies]
        named = [NAMED_ENEMY] if villain else []
        plan = giving_way(_generated(offer.seed, mission.generate, (*roles, *named), setting), own)
        plan, own = _as_the_author_asks(mission.generate, plan, own, units, bool(villain))
    data = _merged(_merged(base, plan.tables), own)
    map_ = make_map(_merged(data, _villain_events(campaign, run, mission.generate)), campaign.path)
    stations = plan.stations or [{}] * len(units)
    return map_, [unit | station for unit, station in zip(units, stations, strict=True)]


@lru_cache(maxsize=8)
def _generated(
    seed: int, kind: MissionKind, roles: tuple[str, ...], setting: LandscapeId | None
) -> MapTables:
    tables, stations = plan_map(seed, kind, roles, setting=setting)
    return MapTables(loads(map_text(tables)), stations)


def _as_the_author_asks(
    kind: MissionKind, plan: MapTables, own: Entry, units: list[Entry], has_villain: bool
) -> tuple[MapTables, Entry]:
    """The plan and the mission's own keys, each changed to agree with the other."""
    tables, stations = plan
    if isinstance(own.get("red"), dict) and own["red"].get("unaware") is False:
        # Whoever has a post or a round is unaware.
        stations = [_without(it, "facing", "patrol") for it in stations]
    if kind == "destroy" and mentions_objective(own, LAY["name"]):
        # Whatever follows `lay` needs a battle left to happen in.
        (job,) = tables["objectives"]
        tables = tables | {"objectives": [LAY, _without(job, "name") | {"after": LAY["name"]}]}
    if kind == "leader":
        return _with_marked_leader(MapTables(tables, stations), own, units, has_villain)
    return MapTables(tables, stations), own


def _with_marked_leader(
    plan: MapTables, own: Entry, units: list[Entry], has_villain: bool
) -> tuple[MapTables, Entry]:
    """Make the first red unit with `leader = true` the one to defeat, in the chief's room."""
    written = entries(own.get("red"), "units")
    everyone = [*units, *written]
    marked = next((n for n, unit in enumerate(everyone) if unit.get("leader") is True), None)
    if marked is None:
        return plan, own
    (goal,) = plan.tables["objectives"]
    chief = goal["who"]
    stations = plan.stations + [{} for _ in written]
    usual = next(n for n, station in enumerate(stations) if station.get("group") == chief)
    stations[usual], stations[marked] = stations[marked], stations[usual]
    leader = everyone[marked]
    label = chief
    if marked >= len(units):
        if "group" in leader:  # A unit is in only one group.
            label = str(leader.get("name"))
        station = {"group": chief} if "at" in leader else stations[marked]
        red = [station | leader if unit is leader else unit for unit in own["red"]["units"]]
        own = own | {"red": own["red"] | {"units": red}}
    elif has_villain and marked == len(units) - 1:
        label = VILLAIN_NAME
    # Its author may have it run, as a named enemy does, so driving it off is enough.
    tables = plan.tables | {"objectives": [_without(goal, "wanted") | {"who": label}]}
    return MapTables(tables, stations[: len(units)]), pointed_at(own, chief, label)


def _without(entry: Entry, *keys: str) -> Entry:
    return {key: value for key, value in entry.items() if key not in keys}


def _merged(under: Entry, over: Entry) -> Entry:
    """Tables are merged, and lists of tables are joined."""
    merged = under | over
    for key in under.keys() & over.keys():
        if isinstance(under[key], dict) and isinstance(over[key], dict):
            merged[key] = under[key] | over[key]
        elif isinstance(under[key], list) and isinstance(over[key], list):
            merged[key] = under[key] + over[key]
    return merged


def _villain_events(campaign: Campaign, run: Run, kind: MissionKind | None) -> Entry:
    """The events that make the named enemy run away from a battle before the finale."""
    villain = villain_of(campaign, run)
    if not villain or is_finale(campaign, run):
        return {}
    losses = {"who": "red", "count": _VILLAIN_FLEES_AT_LOSSES}
    parting = villain.flees or f"{villain.name} makes a run for it."
    # The parting words are tied to the villain, so that they are not said once the villain is down.
    events = [
        {"when": "down", **losses, "flee": VILLAIN_NAME, "say": parting},
        {"when": "down", **losses, "flee": VILLAIN_GROUP},
    ]
    if kind == "leader" and as_entry(villain).get("leader"):
        return {"events": events}  # A target who left on time would lose to anyone who waited.
    on_time = {"when": "time", "round": _VILLAIN_FLEES_AT_ROUND, "flee": VILLAIN_GROUP}
    return {"events": [on_time, *events]}
