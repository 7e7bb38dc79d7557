"""The roster in a mission: who goes, what the mission calls them, and which part each takes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from skirmish.campaign.bonds import BOND_HIT_POINTS, BOND_MORALE, friends_of
from skirmish.campaign.mission_keys import (
    RESERVED,
    awaited,
    keys_in_force,
    labels_in,
    own_labels,
    with_all_there,
    with_counts_that_fit,
    without,
    without_the_uncalled,
)
from skirmish.campaign.run import Offer, Run, Soldier
from skirmish.content.battle_setup import people_of
from skirmish.content.campaign_files import entries
from skirmish.content.campaign_tables import MissionEntry
from skirmish.content.campaigns import Campaign
from skirmish.content.maps import Map
from skirmish.content.missions import labels_used
from skirmish.content.scenario_tables import Person
from skirmish.content.validation import Entry, key_of
from skirmish.rules.deployment import Part
from skirmish.rules.model.units import Sheet
from skirmish.rules.ruleset import RULESETS

_HIGHEST_MORALE = 12
MOST_HIT_POINTS = 500


def squad_for(campaign: Campaign, run: Run, offer: Offer) -> list[Soldier]:
    """Any whom the mission can't do without, and then the chosen, as far as there is room.

    A mission that takes more than the usual squad has the rest from those who are fit.
    """
    mission = campaign.table.missions[offer.mission]
    size = mission.squad or campaign.table.squad
    needed = needed_for(mission, run)
    bench = [each for each in run.fit if not each.going and each not in needed]
    chosen = [each for each in run.squad if each not in needed]
    chosen += bench[: max(0, size - campaign.table.squad)]
    going = {each.role for each in needed + chosen[: max(0, size - len(needed))]}
    return [each for each in run.roster if each.role in going]


def squad_in(campaign: Campaign, run: Run, offer: Offer, names: Sequence[str]) -> list[Soldier]:
    """The soldiers in a battle that has begun, whose blue units have these names."""
    squad = squad_for(campaign, run, offer)
    if [each.name for each in squad] == list(names[: len(squad)]):
        return squad
    # In a run of format 1, the battle began with those whom the player chose, and nobody else.
    return run.squad[: campaign.table.missions[offer.mission].squad]


def needed_for(mission: MissionEntry, run: Run) -> list[Soldier]:
    """The living soldiers whom its required objectives name. They go even if they are wounded."""
    roles = {key_of(each.role) for each in run.roster if each.origin is None}
    objectives = entries(keys_in_force(mission, run.flags), "objectives")
    named = labels_in([it.get("who") for it in objectives if not it.get("optional")])
    named &= roles - _taken(mission, roles)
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


def squad_by_label(campaign: Campaign, run: Run, offer: Offer) -> dict[str, Soldier]:
    """The squad in order, each under its role, unless the mission means somebody else by that."""
    taken = _taken(campaign.table.missions[offer.mission], _roles(campaign))
    labelled = {}
    for number, soldier in enumerate(squad_for(campaign, run, offer), 1):
        label = f"soldier {number} of the squad" if key_of(soldier.role) in taken else soldier.role
        labelled[label] = soldier
    return labelled


def _roles(campaign: Campaign) -> set[str]:
    return {key_of(each.name) for each in campaign.table.roster}


def _taken(mission: MissionEntry, roles: Collection[str]) -> set[str]:
    return own_labels(mission.map_keys, roles) | RESERVED


def keys_for(campaign: Campaign, run: Run, offer: Offer) -> Entry:
    """A mission's map for this battle. Whatever speaks only of those who are absent is left out."""
    mission = campaign.table.missions[offer.mission]
    keys = keys_in_force(mission, run.flags)
    roles = _roles(campaign)
    going = set(map(key_of, squad_by_label(campaign, run, offer)))
    everyone = roles | own_labels(mission.map_keys, roles, going=roles)
    before = None
    while keys != before:  # To leave an event out may leave out people, and then their events.
        before = keys
        keys = without_the_uncalled(keys, mission.map_keys, roles)
        present = going | own_labels(keys, roles, going) | RESERVED
        keys = without(everyone - present, keys, mission.map_keys)
    if going <= awaited(keys):
        keys = with_all_there(going, keys)
    return with_counts_that_fit(going, keys)


def is_place(campaign: Campaign, person: Person) -> bool:
    """Whether a blue unit only says where a soldier stands."""
    sheet = person.part.sheet
    return key_of(person.name) in _roles(campaign) and not (sheet.gear or sheet.kind)


def blue_people(campaign: Campaign, run: Run, offer: Offer, map_: Map) -> list[Person]:
    """The soldiers, each in its own place or one of its map's parts, and then any allies."""
    written = map_.sides["blue"].people
    from_its_map = campaign.parts.get(offer.mission, 0)
    places = {key_of(it.name): it for it in written if is_place(campaign, it)}
    parts = [it for it in written[:from_its_map] if not is_place(campaign, it)]
    parts = people_of(_with_blue(map_, parts), "blue", [])
    spare = [it for it in parts if not (it.part.late or it.part.down)]
    allies = [it for it in parts if it.part.late or it.part.down]
    allies += [it for it in written[from_its_map:] if not is_place(campaign, it)]

    soldiers = _cast(campaign, squad_by_label(campaign, run, offer), places, spare)
    for person in spare:  # A part that nobody took stays only if the mission speaks of it.
        if person.labels & labels_used(map_).difference(*(it.labels for it in soldiers + allies)):
            allies.append(person)
    return people_of(_with_blue(map_, allies), "blue", soldiers)


def _cast(
    campaign: Campaign, squad: dict[str, Soldier], places: dict[str, Person], spare: list[Person]
) -> list[Person]:
    """Parts are taken out of `spare`: first by soldiers who have their names, and then in order."""
    parts = {label: places[key_of(label)] for label in squad if key_of(label) in places}
    for label, soldier in squad.items():
        namesakes = [it for it in spare if key_of(it.name) == key_of(soldier.role)]
        if namesakes and label not in parts:
            parts[label] = namesakes[0]
            spare.remove(namesakes[0])
    people = []
    for label, soldier in squad.items():
        sheet = fighting_sheet(campaign, soldier, list(squad.values()))
        person = parts.get(label) or (spare.pop(0) if spare else Person(Part(sheet)))
        sheet = replace(sheet, leader=sheet.leader or person.part.sheet.leader)
        people.append(person._replace(part=person.part._replace(sheet=sheet), role=label, copies=1))
    return people


def _with_blue(map_: Map, people: list[Person]) -> Map:
    blue = map_.sides["blue"]._replace(people=tuple(people))
    return replace(map_, sides={**map_.sides, "blue": blue})
