"""The keys of a campaign that don't agree with each other."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from skirmish.content import armory
from skirmish.content.campaign_files import entries
from skirmish.content.campaign_tables import (
    CampaignTable,
    Conditional,
    MissionEntry,
    Result,
)
from skirmish.content.loadouts import UnitEntry, with_changes
from skirmish.content.problems import Keys, Problem, quoted, suggestion
from skirmish.content.validation import Entry, key_of, validate
from skirmish.rules.model.units import SIDES

if TYPE_CHECKING:
    from skirmish.content.campaigns import Campaign


def mission_place(number: int, name: object) -> str:
    return f"mission {number + 1} ({quoted(name)})" if name else f"mission {number + 1}"


def conditions_of(entry: Entry) -> Entry:
    return {key: entry[key] for key in Conditional.model_fields if key in entry}


def conditional_parts(mission: MissionEntry) -> Iterator[tuple[Keys, Entry]]:
    """Each of a mission's units, objectives, events and loot, any of which may depend on flags."""
    keys = mission.map_keys
    for title in "objectives", "events", "bystanders", "loot":
        yield from (((title, n), it) for n, it in enumerate(entries(keys, title)))
    for side in SIDES:
        yield from (
            ((side, "units", n), it) for n, it in enumerate(entries(keys.get(side), "units"))
        )


def results(table: CampaignTable) -> Iterator[tuple[Keys, Result]]:
    """Everything in a campaign that can set a flag, with its place in the file."""
    found: list[tuple[Keys, Result | None]] = []
    for n, mission in enumerate(table.missions):
        found += [(("missions", n, key), getattr(mission, key)) for key in ("won", "lost", "left")]
        found += [(("missions", n, "met", name), it) for name, it in mission.met.items()]
    for title in "roster", "recruits":
        found += [((title, n, "death"), it.death) for n, it in enumerate(getattr(table, title))]
    for n, villain in enumerate(table.villains):
        found.append((("villains", n, "finished"), villain.finished))
        found += [(("villains", n, "returns", k), it) for k, it in enumerate(villain.returns)]
    for n, scene in enumerate(table.scenes):
        found += [(("scenes", n, "options", k), it) for k, it in enumerate(scene.options)]
    return ((keys, result) for keys, result in found if result)


def place_of(keys: Keys) -> str:
    """Such as: missions 2, won."""
    words = [f" {key + 1}" if isinstance(key, int) else f", {key}" for key in keys]
    return "".join(words).removeprefix(", ")


def conflicts(campaign: "Campaign", faulty: set[str]) -> Iterator[Problem]:
    """The keys in `faulty` hold stand-ins, and are skipped."""
    table = campaign.table
    for name in table.wares:
        yield from _unknown_ware(campaign, name, "wares", ("wares", name))
    for keys, result in results(table):
        yield from _unknown_ware(campaign, result.prize, place_of((*keys, "prize")), keys)
    if not faulty & {"threat", "troops"}:
        yield from _threat_conflicts(campaign)
    if "roster" not in faulty:
        yield from _roster_conflicts(table)
    yield from _villain_conflicts(campaign)
    for number in range(len(table.missions)):
        yield from _mission_conflicts(campaign, number, faulty)
    if table.threat and "missions" not in faulty and not any(it.finale for it in table.missions):
        yield Problem("missions", "has none with finale = true.", ("missions",))


def _unknown_ware(
    campaign: "Campaign", name: str | None, place: str, keys: Keys
) -> Iterator[Problem]:
    if name is not None and not campaign.ware(name):
        likely = armory.likely(name, campaign.stock.weapons)
        likely = likely or armory.likely(name, campaign.stock.armor)
        yield Problem(place, f"{quoted(name)} is not a known weapon or armor.{likely}", keys)


def _threat_conflicts(campaign: "Campaign") -> Iterator[Problem]:
    table = campaign.table
    if table.threat and not table.troops:
        yield Problem("threat", "needs [[troops]] to spend its points on.", ("threat",))
    if table.troops and not table.threat:
        yield Problem("troops", "needs `threat`, which says how many come.", ("troops",))
    if table.threat and any(battle >= campaign.battles for battle in table.meetings):
        cause = f"should come before the finale, battle {campaign.battles}."
        yield Problem("meetings", cause, ("meetings",))


def _roster_conflicts(table: CampaignTable) -> Iterator[Problem]:
    names = [each.name for each in table.roster]
    keys = set(map(key_of, names))
    if len(keys) < len(names):
        yield Problem("roster", "has two soldiers of one name.", ("roster",))
    if all(each.needs for each in table.roster):
        yield Problem("roster", "has nobody who is there from the start.", ("roster",))
    for n, scene in enumerate(table.scenes):
        for name in scene.who:
            if key_of(name) not in keys:
                cause = f"{quoted(name)} is not on the roster.{suggestion(name, names)}"
                yield Problem(f"scene {n + 1}, who", cause, ("scenes", n, "who"))


def _villain_conflicts(campaign: "Campaign") -> Iterator[Problem]:
    for n, villain in enumerate(campaign.table.villains):
        unit = villain.as_typed
        for k, comeback in enumerate(villain.returns):
            found: list[Problem] = []
            validate(UnitEntry, with_changes(unit, comeback.becomes), found, context=campaign.stock)
            keys = "villains", n, "returns", k, "becomes"
            yield from (Problem(f"{place_of(keys)}, {it.place}", it.cause, keys) for it in found)


def _mission_conflicts(campaign: "Campaign", number: int, faulty: set[str]) -> Iterator[Problem]:
    table = campaign.table
    mission = table.missions[number]

    def problem(key: str, cause: str) -> Problem:
        place = f"{mission_place(number, mission.name)}, {key}"
        return Problem(place, cause, ("missions", number, key))

    place = f"{mission_place(number, mission.name)}, prize"
    yield from _unknown_ware(campaign, mission.prize, place, ("missions", number, "prize"))
    if (
        table.threat
        and not mission.finale
        and mission.first > min(mission.last, campaign.battles - 1)
    ):
        yield problem("first", "is too late, so the mission would never be offered.")
    has_troops = bool(table.threat and mission.threat) or "threat" in faulty
    if mission.generate and not (has_troops or "missions" in faulty):
        yield problem("generate", "needs the campaign's `threat` and [[troops]], and some threat.")
    if mission.generate and mission.map:
        yield problem("generate", "does not go with `map`. Choose one of them.")
    if mission.villain and not (table.villains or "villains" in faulty):
        yield problem("villain", "needs a named enemy in [[villains]].")
    for keys, entry in conditional_parts(mission):
        found: list[Problem] = []
        validate(Conditional, conditions_of(entry), found)
        yield from (problem(str(keys[0]), f"{it.place} {it.cause}") for it in found)
