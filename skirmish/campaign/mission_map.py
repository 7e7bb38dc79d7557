"""A mission's map: the keys that its author wrote, joined to those that the generator adds."""

from functools import lru_cache
from tomllib import loads
from typing import Any

from skirmish.board.landscapes import LandscapeId
from skirmish.campaign.cast import keys_for, squad_by_label
from skirmish.campaign.generated_names import giving_way, mentions_objective, pointed_at
from skirmish.campaign.mission_keys import VILLAIN_NAME
from skirmish.campaign.own_grid import LAY, legend_for, plain_mission
from skirmish.campaign.results import with_their_names
from skirmish.campaign.run import Offer, Run
from skirmish.campaign.villains import villain_of, villain_unit
from skirmish.campaign.voices import battle_lines
from skirmish.content.campaign_files import entries, merged
from skirmish.content.campaigns import VILLAIN_GROUP, Campaign
from skirmish.content.drafts.toml_text import map_text
from skirmish.content.generate.maps import MapTables, plan_map
from skirmish.content.generate.missions import MissionKind
from skirmish.content.generate.stations import NAMED_ENEMY
from skirmish.content.maps import Map, make_map
from skirmish.content.scenario_tables import LONGEST_TEXT
from skirmish.content.validation import LONGEST_PROSE, Entry, key_of
from skirmish.rules.model.units import SIDES

# Before the finale, the named enemy runs after this round, when this many of its side are down,
# or when it is badly hurt.
_VILLAIN_FLEES_AT_ROUND = 4
_VILLAIN_FLEES_AT_LOSSES = 2
_PROSE = dict.fromkeys(("description", "briefing", "ending", "say"), LONGEST_PROSE)
_PROSE["text"] = LONGEST_TEXT
"""The keys whose values the player reads, and how long each may be."""


def map_and_enemies(campaign: Campaign, run: Run, offer: Offer) -> tuple[Map, list[Entry]]:
    """The map, and the troops and then any named enemy, each at its station. Raises BadFile."""
    mission = campaign.table.missions[offer.mission]
    own = _with_campaigns_stock(campaign, _renamed(run, keys_for(campaign, run, offer)))
    villain = villain_of(campaign, run, offer.mission)
    units = [*offer.enemies, villain_unit(campaign, run)] if villain else offer.enemies
    setting = mission.setting or campaign.table.setting
    base: Entry = {
        "legend": campaign.table.legend,
        "rules": campaign.table.rules,
        "as_written": run.as_written,
        "setting": setting,
    }
    plan = MapTables({}, [])
    roles = [each.role for each in run.everyone]
    if mission.generate and "grid" in own:
        base = merged({"legend": legend_for(own["grid"])}, base)
        drawn = make_map(merged(base, own), campaign.path)
        plan = MapTables(plain_mission(mission.generate, drawn, offer.seed), [])
        plan = giving_way(plan, own, roles)
    elif mission.generate:
        kinds = [campaign.sheet(unit).kind or "" for unit in offer.enemies]
        named = [NAMED_ENEMY] if villain else []
        plan = _generated(offer.seed, mission.generate, (*kinds, *named), setting)
        plan = giving_way(plan, own, roles)
        plan, own = _as_the_author_asks(mission.generate, plan, own, units, bool(villain))
    data = merged(merged(base, plan.tables), own)
    events = _renamed(run, _villain_events(campaign, run, offer))
    events += battle_lines(campaign, run, squad_by_label(campaign, run, offer))
    map_ = make_map(merged(data, {"events": events} if events else {}), campaign.path)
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


def objective_names(campaign: Campaign, run: Run, offer: Offer) -> list[str]:
    """The `name` of each of a battle's objectives, in order; empty for one that has none."""
    map_, _ = map_and_enemies(campaign, run, offer)
    return [key_of(each.name or "") for each in map_.table.objectives]


def _renamed(run: Run, value: Any, key: str = "") -> Any:
    """A mission's keys, with the soldiers' present names in all that the player reads."""
    if isinstance(value, dict):
        return {each: _renamed(run, it, each) for each, it in value.items()}
    if isinstance(value, list):
        return [_renamed(run, it, key) for it in value]
    if not (isinstance(value, str) and key in _PROSE):
        return value
    # A longer name must not put a text over its limit, though the author's own excess is an error.
    return with_their_names(run, value)[: max(len(value), _PROSE[key])]


def _with_campaigns_stock(campaign: Campaign, own: Entry) -> Entry:
    """A mission's own units may carry the campaign's weapons and armor."""
    stock = {key: it for key in ("weapons", "armor") if (it := getattr(campaign.table, key))}
    sides = [side for side in SIDES if entries(own.get(side), "units")]
    return own | {side: merged(stock, own[side]) for side in sides}


def _villain_events(campaign: Campaign, run: Run, offer: Offer) -> list[Entry]:
    """The events that make the named enemy run away from a battle before the finale."""
    villain = villain_of(campaign, run, offer.mission)
    if not villain or campaign.is_finale(offer.mission):
        return []
    losses: Entry = {"when": "down", "who": "red", "count": _VILLAIN_FLEES_AT_LOSSES}
    parting = villain.flees or f"{villain.name} makes a run for it."
    # The parting words are tied to the villain, so that they are not said once the villain is down.
    events: list[Entry] = [
        losses | {"flee": VILLAIN_NAME, "say": parting},
        losses | {"flee": VILLAIN_GROUP},
        {"when": "hurt", "who": VILLAIN_NAME, "flee": VILLAIN_NAME},
    ]
    if campaign.table.missions[offer.mission].generate == "leader" and villain.leader:
        return events  # A target who left on time would lose to anyone who waited.
    return [{"when": "time", "round": _VILLAIN_FLEES_AT_ROUND, "flee": VILLAIN_GROUP}, *events]
