"""A campaign's file: its schema, and the campaign that it stands for."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from skirmish.board.landscapes import LandscapeId
from skirmish.content import armory
from skirmish.content.error_lines import with_lines
from skirmish.content.generate.missions import MissionKind
from skirmish.content.loadouts import Stock, UnitEntry, stock_of
from skirmish.content.maps import MapTable
from skirmish.content.problems import MOST_PROBLEMS, BadFile, Keys, Problem, quoted
from skirmish.content.reading import parse_toml, read_text
from skirmish.content.validation import (
    AnyCase,
    Entry,
    Name,
    Prose,
    Table,
    heading,
    key_of,
    keys_meant,
    named_for,
    too_short,
    unknown_key,
    validate,
)
from skirmish.rules.model.equipment import Armor, Weapon
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import MOST_UNITS, SIDES, Sheet

LEAST_ROSTER = 6
MOST_ROSTER = 8
LEAST_SQUAD = 4
MOST_SQUAD = 5
LEAST_BATTLES = 2
MOST_BATTLES = 30
MOST_MISSIONS = 100
VILLAIN_GROUP = "nemesis"
"""The group name that a mission uses for the named enemy."""

_Battle = Annotated[int, Field(ge=1, le=MOST_BATTLES)]
_Names = Annotated[list[Name], Field(min_length=1, max_length=200)]

# Valid values that take the place of faulty ones, so that the rest of a file can be checked.
_STAND_IN_MISSION = {"name": "stand-in", "generate": "eliminate"}
_STAND_INS: Entry = {
    "name": "stand-in",
    "threat": [1] * MOST_BATTLES,
    "names": ["stand-in"],
    "enemy_names": ["stand-in"],
    "roster": [{"name": f"stand-in {n}"} for n in range(LEAST_ROSTER)],
    "recruits": [{"name": "stand-in"}],
    "troops": [{"name": "stand-in"}],
    "villains": [{"name": "stand-in"}],
    "missions": [_STAND_IN_MISSION],
}


class MissionEntry(Table):
    """A mission may also have any of a map's other keys, which `map_keys` gives."""

    model_config = ConfigDict(extra="allow")

    name: Name
    generate: Annotated[MissionKind, AnyCase] | None = None
    first: _Battle = 1
    last: _Battle = MOST_BATTLES
    finale: bool = False
    squad: Annotated[int, Field(ge=LEAST_SQUAD, le=MOST_SQUAD)] = MOST_SQUAD
    threat: Annotated[int, Field(ge=10, le=400)] = 100
    prize: str | None = None
    recruit: bool = False
    heartens: bool = False
    setting: Annotated[LandscapeId, AnyCase] | None = None

    @property
    def map_keys(self) -> Entry:
        return {"name": self.name, **(self.model_extra or {})}


class VillainEntry(UnitEntry):
    met: Prose = ""
    flees: Prose = ""
    felled: Prose = ""


class CampaignTable(Table):
    name: Name
    description: Prose = ""
    rules: Annotated[RulesId, AnyCase] = "d20"
    as_written: bool = False
    setting: Annotated[LandscapeId, AnyCase] | None = None
    opening: Prose = ""
    victory: Prose = ""
    defeat: Prose = ""
    currency: Name = "coins"
    pay: Annotated[int, Field(ge=0, le=10_000)] = 60
    threat: Annotated[
        list[Annotated[int, Field(ge=1, le=5000)]],
        Field(min_length=LEAST_BATTLES, max_length=MOST_BATTLES),
    ]
    meetings: Annotated[list[_Battle], Field(max_length=MOST_BATTLES)] = []
    wares: Annotated[dict[str, Annotated[int, Field(ge=1, le=10_000)]], Field(max_length=200)] = {}
    names: _Names
    enemy_names: _Names
    roster: Annotated[list[UnitEntry], Field(min_length=LEAST_ROSTER, max_length=MOST_ROSTER)]
    recruits: Annotated[list[UnitEntry], Field(min_length=1, max_length=MOST_UNITS)]
    troops: Annotated[list[UnitEntry], Field(min_length=1, max_length=MOST_UNITS)]
    villains: Annotated[list[VillainEntry], Field(min_length=1, max_length=10)]
    missions: Annotated[list[MissionEntry], Field(min_length=1, max_length=MOST_MISSIONS)]
    legend: dict[str, Any] = {}
    # `stock_of` checks these two first, since the units depend on them.
    weapons: Any = None
    armor: Any = None


@dataclass(frozen=True)
class Campaign:
    table: CampaignTable
    stock: Stock
    path: Path
    text: str
    """The whole file, which a run keeps a copy of."""

    @property
    def battles(self) -> int:
        return len(self.table.threat)

    def sheet(self, unit: Entry) -> Sheet:
        """Raises ValueError if it is not a unit."""
        return UnitEntry.model_validate(unit, context=self.stock).sheet(self.stock)

    def ware(self, name: str) -> Weapon | Armor | None:
        return armory.look_up(name, self.stock.weapons) or armory.look_up(name, self.stock.armor)


def as_entry(unit: UnitEntry) -> Entry:
    return unit.model_dump(exclude_unset=True, include=set(UnitEntry.model_fields))


def read_campaign(path: Path) -> Campaign:
    return make_campaign(read_text(path), path)


def make_campaign(text: str, path: Path) -> Campaign:
    """Raises BadFile with every problem, except those in the missions' maps."""
    problems: list[Problem] = []
    campaign = patched_campaign(text, path, problems)
    with with_lines(text):
        if problems:
            raise BadFile(path, *problems)
    return campaign


def patched_campaign(text: str, path: Path, problems: list[Problem]) -> Campaign:
    """The campaign with a stand-in for each part at fault, so that the rest can be checked.

    All that is wrong is added to `problems`. Raises BadFile if there is too much to go on.
    """
    data = named_for(path, parse_toml(text, path))
    stock = stock_of(data, problems)
    table = validate(CampaignTable, data, problems, context=stock)
    _add_unknown_mission_keys(data.get("missions"), problems)
    if problems:
        problems += _short_lists(data, problems)
        table = validate(CampaignTable, _patched(data, problems), [], context=stock)
    with with_lines(text):
        if table is None:
            raise BadFile(path, *problems)
    campaign = Campaign(table, stock, path, text)
    problems += list(_conflicts(campaign, faulty_keys(problems)))
    return campaign


def faulty_keys(problems: list[Problem]) -> set[str]:
    """The top-level keys that are at fault, or were meant by one that is misspelled."""
    typed = {str(each.keys[0]) for each in problems if each.keys}
    meant = {it for key in typed for it in keys_meant(key, CampaignTable.model_fields)}
    return typed | meant


def mission_place(number: int, name: object) -> str:
    return f"mission {number + 1} ({quoted(name)})" if name else f"mission {number + 1}"


def _add_unknown_mission_keys(missions: object, problems: list[Problem]) -> None:
    if not isinstance(missions, list):
        return
    known = [*MissionEntry.model_fields, *MapTable.model_fields]
    for n, mission in enumerate(missions):
        if not isinstance(mission, dict):
            continue
        for key in mission:
            if key in known or len(problems) > MOST_PROBLEMS:
                continue
            # A key that is misspelled should not be reported as missing too.
            meant = [("missions", n, it) for it in keys_meant(key, known) if it not in mission]
            problems[:] = [it for it in problems if it.keys not in meant]
            place = f"{mission_place(n, mission.get('name'))}, {heading((key,))}"
            cause = unknown_key(key, known, CampaignTable.model_fields)
            problems.append(Problem(place, cause, ("missions", n, key)))


def _short_lists(data: Entry, problems: list[Problem]) -> list[Problem]:
    """Check the length of lists that have a bad entry, since pydantic stops before doing so."""
    unmeasured = {each.keys[0] for each in problems if each.keys[1:]}
    return [
        Problem(key, too_short(len(data[key]), least), (key,))
        for key, least in (("roster", LEAST_ROSTER), ("threat", LEAST_BATTLES))
        if key in unmeasured and len(data[key]) < least
    ]


def _patched(data: Entry, problems: list[Problem]) -> Entry:
    """Put in the stand-ins. Missions are replaced singly, so that good ones keep their numbers."""
    faulty = faulty_keys(problems)
    patched = _STAND_INS | {key: value for key, value in data.items() if key not in faulty}
    places = {each.keys[:2] for each in problems}
    if ("missions",) not in places and "missions" in data:
        patched["missions"] = [
            _STAND_IN_MISSION if ("missions", n) in places else mission
            for n, mission in enumerate(data["missions"])
        ]
    return patched


def _conflicts(campaign: Campaign, faulty: set[str]) -> Iterator[Problem]:
    """Keys that don't agree with each other. Those in `faulty` hold stand-ins, and are skipped."""
    table = campaign.table
    for name in table.wares:
        yield from _unknown_ware(campaign, name, "wares", ("wares", name))
    if len({key_of(each.name) for each in table.roster}) < len(table.roster):
        yield Problem("roster", "has two soldiers of one name.", ("roster",))
    if "threat" not in faulty and any(battle >= campaign.battles for battle in table.meetings):
        yield Problem(
            "meetings", f"should come before the finale, battle {campaign.battles}.", ("meetings",)
        )
    for number in range(len(table.missions)):
        yield from _mission_conflicts(campaign, number)
    if not faulty & {"threat", "missions"}:
        yield from _battles_without_a_mission(campaign)


def _unknown_ware(campaign: Campaign, name: str, place: str, keys: Keys) -> Iterator[Problem]:
    if not campaign.ware(name):
        likely = armory.likely(name, campaign.stock.weapons)
        likely = likely or armory.likely(name, campaign.stock.armor)
        yield Problem(place, f"{quoted(name)} is not a known weapon or armor.{likely}", keys)


def _mission_conflicts(campaign: Campaign, number: int) -> Iterator[Problem]:
    mission = campaign.table.missions[number]
    place = mission_place(number, mission.name)
    keys = "missions", number
    if mission.prize is not None:
        yield from _unknown_ware(campaign, mission.prize, f"{place}, prize", (*keys, "prize"))
    if not mission.finale and mission.first > min(mission.last, campaign.battles - 1):
        cause = "is too late, so the mission would never be offered."
        yield Problem(f"{place}, first", cause, (*keys, "first"))
    for side in SIDES:
        table = mission.map_keys.get(side, {})
        if not isinstance(table, dict) or "loadout" in table:
            cause = "can't name a loadout in a campaign. Write its units here."
            yield Problem(f"{place}, {side}", cause, (*keys, side))


def _battles_without_a_mission(campaign: Campaign) -> Iterator[Problem]:
    missions = campaign.table.missions
    if not any(each.finale for each in missions):
        yield Problem("missions", "has none with finale = true.", ("missions",))
    generated = [each for each in missions if each.generate and not each.finale]
    for battle in range(1, campaign.battles):
        if not any(each.first <= battle <= each.last for each in generated):
            cause = f"has none with `generate` for battle {battle}, so a run could get stuck."
            yield Problem("missions", cause, ("missions",))
            return
