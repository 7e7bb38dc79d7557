"""Reading a campaign's file."""

from dataclasses import dataclass
from pathlib import Path

from skirmish.content import armory
from skirmish.content.campaign_conflicts import conflicts, mission_place
from skirmish.content.campaign_files import with_files_written_out, with_its_files
from skirmish.content.campaign_tables import (
    LEAST_BATTLES,
    MOST_BATTLES,
    CampaignTable,
    MissionEntry,
)
from skirmish.content.error_lines import with_lines
from skirmish.content.loadouts import Stock, UnitEntry, stock_of
from skirmish.content.maps import MapTable
from skirmish.content.problems import MOST_PROBLEMS, BadFile, Problem
from skirmish.content.reading import parse_toml
from skirmish.content.validation import (
    Entry,
    heading,
    keys_meant,
    named_for,
    too_short,
    unknown_key,
    validate,
)
from skirmish.rules.model.equipment import Armor, Weapon
from skirmish.rules.model.units import Sheet
from skirmish.wording import count

VILLAIN_GROUP = "nemesis"
"""The group name that a mission uses for the named enemy."""

# Valid values that take the place of faulty ones, so that the rest of a file can be checked.
_STAND_IN_MISSION = {"name": "stand-in", "grid": "1#2"}
_STAND_INS: Entry = {
    "name": "stand-in",
    "threat": [1] * MOST_BATTLES,
    "roster": [{"name": "stand-in"}],
    "troops": [{"name": "stand-in"}],
    "villains": [{"name": "stand-in"}],
    "missions": [_STAND_IN_MISSION],
}


@dataclass(frozen=True)
class Campaign:
    table: CampaignTable
    stock: Stock
    path: Path
    text: str
    """The whole file with every file that it names, which a run keeps a copy of."""
    parts: dict[int, int]
    """By mission, how many of its first blue units came from its map, as parts for the roster."""

    @property
    def in_order(self) -> bool:
        """Whether its missions are fought as they are listed, and not drawn for each battle."""
        return not self.table.threat

    @property
    def battles(self) -> int:
        """The most that a run can have, apart from those that are fought again."""
        forks = {each.fork or number for number, each in enumerate(self.table.missions)}
        return len(forks) if self.in_order else len(self.table.threat)

    @property
    def most_soldiers(self) -> int:
        return max(self.table.most_soldiers, len(self.table.roster))

    @property
    def has_money(self) -> bool:
        """Whether there is ever anything to spend it on."""
        table = self.table
        has_a_price = any(it.money < 0 for scene in table.scenes for it in scene.options)
        return bool(table.wares or table.recruits or has_a_price)

    @property
    def length_varies(self) -> bool:
        """Where flags choose among missions in order, a run may have fewer than `battles`."""
        return self.in_order and any(it.needs or it.unless for it in self.table.missions)

    @property
    def length_in_words(self) -> str:
        battles = count(self.battles, "battle")
        return f"at most {battles}" if self.length_varies else battles

    def is_finale(self, mission: int) -> bool:
        """If none is marked as one, it is the last mission, with any others of its fork."""
        missions = self.table.missions
        if any(each.finale for each in missions):
            return missions[mission].finale
        fork = missions[-1].fork
        return mission == len(missions) - 1 or (fork is not None and missions[mission].fork == fork)

    def must_be_won(self, mission: int) -> bool:
        """Whether it is fought again if it is lost."""
        return self.is_finale(mission) or self.table.missions[mission].must_win

    def sheet(self, unit: Entry) -> Sheet:
        """Raises ValueError if it is not a unit."""
        return UnitEntry.model_validate(unit, context=self.stock).sheet(self.stock)

    def ware(self, name: str) -> Weapon | Armor | None:
        return armory.look_up(name, self.stock.weapons) or armory.look_up(name, self.stock.armor)


def read_campaign(path: Path) -> Campaign:
    return make_campaign(with_its_files(path), path)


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
    data, parts = with_files_written_out(data, problems)
    stock = stock_of(data, problems)
    table = validate(CampaignTable, data, problems, context=stock)
    _add_unknown_mission_keys(data.get("missions"), problems)
    if problems:
        problems += _short_threat(data, problems)
        table = validate(CampaignTable, _patched(data, problems), [], context=stock)
    with with_lines(text):
        if table is None:
            raise BadFile(path, *problems)
    campaign = Campaign(table, stock, path, text, parts)
    problems += list(conflicts(campaign, faulty_keys(problems)))
    return campaign


def faulty_keys(problems: list[Problem]) -> set[str]:
    """The top-level keys that are at fault, or were meant by one that is misspelled."""
    typed = {str(each.keys[0]) for each in problems if each.keys}
    meant = {it for key in typed for it in keys_meant(key, CampaignTable.model_fields)}
    return typed | meant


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


def _short_threat(data: Entry, problems: list[Problem]) -> list[Problem]:
    """Check its length if it has a bad entry, since pydantic stops before doing so."""
    has_bad_entry = any(each.keys[:1] == ("threat",) and each.keys[1:] for each in problems)
    if has_bad_entry and len(data["threat"]) < LEAST_BATTLES:
        return [Problem("threat", too_short(len(data["threat"]), LEAST_BATTLES), ("threat",))]
    return []


def _patched(data: Entry, problems: list[Problem]) -> Entry:
    """Put in the stand-ins. Missions are replaced singly, so that good ones keep their numbers."""
    faulty = faulty_keys(problems)
    patched = {key: value for key, value in data.items() if key not in faulty}
    patched |= {key: _STAND_INS[key] for key in faulty & _STAND_INS.keys()}
    places = {each.keys[:2] for each in problems}
    if ("missions",) not in places and "missions" in data:
        patched["missions"] = [
            _STAND_IN_MISSION if ("missions", n) in places else mission
            for n, mission in enumerate(data["missions"])
        ]
    return patched
