"""The roster in a mission: who goes, which part each takes, and what is said of those who don't."""

from collections.abc import Collection
from dataclasses import replace

from skirmish.campaign.bonds import BOND_HIT_POINTS, BOND_MORALE, friends_of
from skirmish.campaign.run import Offer, Run, Soldier
from skirmish.content.battle_setup import people_of
from skirmish.content.campaign_conflicts import conditions_of
from skirmish.content.campaign_files import entries
from skirmish.content.campaign_tables import Conditional, MissionEntry
from skirmish.content.campaigns import Campaign
from skirmish.content.maps import Map
from skirmish.content.missions import labels_used
from skirmish.content.scenario_tables import Person
from skirmish.content.validation import Entry, key_of
from skirmish.rules.deployment import Part
from skirmish.rules.model.units import SIDES, Sheet
from skirmish.rules.ruleset import RULESETS

_HIGHEST_MORALE = 12
MOST_HIT_POINTS = 500
_LISTS = "objectives", "events", "bystanders", "loot"


def squad_for(campaign: Campaign, run: Run, offer: Offer) -> list[Soldier]:
    """Any whom the mission can't do without, and then the chosen, as far as there is room."""
    mission = campaign.table.missions[offer.mission]
    needed = needed_for(mission, run)
    chosen = [each for each in run.squad if each not in needed]
    room = max(0, (mission.squad or campaign.table.squad) - len(needed))
    return [each for each in run.roster if each in needed or each in chosen[:room]]


def needed_for(mission: MissionEntry, run: Run) -> list[Soldier]:
    """The living soldiers whom its required objectives name. They go even if they are wounded."""
    keys = keys_in_force(mission, run.flags)
    required = [it for it in entries(keys, "objectives") if not it.get("optional")]
    named = {name for each in required for name in _names(each.get("who"))} - _own_labels(keys)
    return [each for each in run.roster if key_of(each.role) in named]


def fighting_sheet(campaign: Campaign, soldier: Soldier, squad: list[Soldier]) -> Sheet:
    """A soldier is the better for going with a friend."""
    sheet = campaign.sheet(soldier.unit)
    if not friends_of(soldier, squad):
        return sheet
    hit_points = sheet.hit_points or RULESETS[campaign.table.rules].hit_points(sheet)
    return replace(
        sheet,
        hit_points=min(MOST_HIT_POINTS, hit_points + BOND_HIT_POINTS),
        morale=min(_HIGHEST_MORALE, sheet.morale + BOND_MORALE),
    )


def keys_in_force(mission: MissionEntry, flags: Collection[str]) -> Entry:
    """A mission's map, without the units, objectives, events and loot whose flags don't hold."""
    keys = mission.map_keys
    for title in keys.keys() & _LISTS:
        keys[title] = _in_force(keys[title], flags)
    for side in SIDES:
        if isinstance(keys.get(side), dict) and "units" in keys[side]:
            keys[side] = keys[side] | {"units": _in_force(keys[side]["units"], flags)}
    return keys


def _in_force(listed: object, flags: Collection[str]) -> object:
    if not (isinstance(listed, list) and all(isinstance(each, dict) for each in listed)):
        return listed  # The map's own check reports it.
    return [
        {key: value for key, value in each.items() if key not in Conditional.model_fields}
        for each in listed
        if Conditional.model_validate(conditions_of(each)).holds(flags)
    ]


def keys_for(campaign: Campaign, run: Run, offer: Offer) -> Entry:
    """A mission's map for this battle. Whatever speaks only of those who are absent is left out."""
    mission = campaign.table.missions[offer.mission]
    keys = keys_in_force(mission, run.flags)
    going = {key_of(each.role) for each in squad_for(campaign, run, offer)}
    roles = {key_of(each.name) for each in campaign.table.roster}
    everyone = _own_labels(mission.map_keys) | roles
    absent = everyone - _own_labels(keys) - going
    if not absent and len(entries(keys, "objectives")) == len(
        entries(mission.map_keys, "objectives")
    ):
        return keys
    for title in keys.keys() & {"objectives", "events"}:
        if len(entries(keys, title)) == len(keys[title]):
            keys[title] = [it for each in keys[title] if (it := _without(each, absent))]
    gone = _objective_names(mission.map_keys) - _objective_names(keys)
    for title in keys.keys() & {"objectives", "events"}:
        if len(entries(keys, title)) == len(keys[title]):
            keys[title] = [it for each in keys[title] if (it := _not_waiting_for(each, gone))]
    return keys


def _without(entry: Entry, absent: set[str]) -> Entry | None:
    """The entry with some people's names taken out; None if that leaves one of its lists empty."""
    kept = dict(entry)
    for key, value in entry.items():
        if key in ("who", "arrive", "wake", "flee") and set(_names(value)) & absent:
            names = [value] if isinstance(value, str) else value
            kept[key] = [name for name in names if key_of(str(name)) not in absent]
        elif key in ("order", "change_side") and isinstance(value, dict) and value:
            kept[key] = _without(value, absent)
        else:
            continue
        if not kept[key]:
            return None
    return kept


def _not_waiting_for(entry: Entry, gone: set[str]) -> Entry | None:
    """An objective no longer waits for one that is gone, and an event about one is left out."""
    if any(key_of(str(entry.get(key))) in gone for key in ("objective", "meet", "fail")):
        return None
    return {key: it for key, it in entry.items() if key != "after" or key_of(str(it)) not in gone}


def _objective_names(keys: Entry) -> set[str]:
    return {key_of(str(each["name"])) for each in entries(keys, "objectives") if "name" in each}


def _names(value: object) -> list[str]:
    names = value if isinstance(value, list) else [value]
    return [key_of(name) for name in names if isinstance(name, str)]


def _own_labels(keys: Entry) -> set[str]:
    """The names and groups of a mission's own people. A blue unit's name may be a soldier's."""
    blue = entries(keys.get("blue"), "units")
    others = [*entries(keys.get("red"), "units"), *entries(keys, "bystanders")]
    labels = [each.get("group") for each in (*blue, *others)] + [it.get("name") for it in others]
    labels += [each.get("name") for each in blue if each.keys() & {"weapons", "kind", "level"}]
    return set(_names(labels))


def blue_people(campaign: Campaign, run: Run, offer: Offer, map_: Map) -> list[Person]:
    """The soldiers, each in the part that has its name or else in the next of its map's parts.

    The mission's other blue units follow them.
    """
    squad = squad_for(campaign, run, offer)
    roles = {key_of(each.name) for each in campaign.table.roster}
    written = map_.sides["blue"].people
    named = {key_of(each.name): each for each in written if key_of(each.name) in roles}
    of_the_map = written[: campaign.parts.get(offer.mission, 0)]
    is_late = [bool(each.labels & map_.table.awaited or each.part.down) for each in of_the_map]
    spare = [it for it, late in zip(of_the_map, is_late, strict=True) if not late]
    spare = [
        it._replace(copies=1) for it in spare for _ in range(it.copies) if it not in named.values()
    ]
    soldiers = []
    for soldier in squad:
        sheet = fighting_sheet(campaign, soldier, squad)
        person = named.get(key_of(soldier.role)) or (spare.pop(0) if spare else Person(Part(sheet)))
        sheet = replace(sheet, leader=sheet.leader or person.part.sheet.leader)
        role = "" if key_of(soldier.role) in _other_labels(map_) else soldier.role
        soldiers.append(
            person._replace(part=person.part._replace(sheet=sheet), role=role, copies=1)
        )
    still_needed = labels_used(map_).difference(*(each.labels for each in soldiers))
    extras = [it for it in spare if it.labels & still_needed]
    extras += [it for it, late in zip(of_the_map, is_late, strict=True) if late]
    extras += written[len(of_the_map) :]
    extras = [each for each in extras if key_of(each.name) not in roles]
    sides = map_.sides.copy()
    sides["blue"] = sides["blue"]._replace(people=tuple(extras))
    return people_of(replace(map_, sides=sides), "blue", soldiers)


def _other_labels(map_: Map) -> set[str]:
    """A name that the mission gives to one of its own people means that person."""
    people = *map_.sides["red"].people, *map_.bystanders
    return {label for person in people for label in person.labels}
