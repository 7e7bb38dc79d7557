"""A campaign's file: its schema, and the campaign that it stands for."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from skirmish.content import armory
from skirmish.content.error_lines import with_lines
from skirmish.content.generate.missions import MissionKind
from skirmish.content.loadouts import Stock, UnitEntry, stock_of
from skirmish.content.problems import BadFile, Keys, Problem, quoted
from skirmish.content.reading import parse_toml, read_text
from skirmish.content.validation import (
    AnyCase,
    Entry,
    Name,
    Prose,
    Table,
    key_of,
    named_for,
    validate,
)
from skirmish.rules.model.equipment import Armor, Weapon
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import MOST_UNITS, SIDES, Sheet

LEAST_ROSTER, MOST_ROSTER = 6, 8
LEAST_SQUAD, MOST_SQUAD = 4, 5
MOST_BATTLES, MOST_MISSIONS = 30, 100
NEMESIS = "nemesis"
"""The group by which a mission speaks of the named enemy."""

_Battle = Annotated[int, Field(ge=1, le=MOST_BATTLES)]
_Names = Annotated[list[Name], Field(min_length=1, max_length=200)]


class MissionEntry(Table):
    """Its other keys are a map's."""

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
    opening: Prose = ""
    victory: Prose = ""
    defeat: Prose = ""
    currency: Name = "coins"
    pay: Annotated[int, Field(ge=0, le=10_000)] = 60
    threat: Annotated[
        list[Annotated[int, Field(ge=1, le=5000)]], Field(min_length=2, max_length=MOST_BATTLES)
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
    """Raises BadFile with every problem but those in its missions' maps."""
    data, problems = parse_toml(text, path), list[Problem]()
    stock = stock_of(data, problems)
    table = validate(CampaignTable, named_for(path, data), problems, context=stock)
    with with_lines(text):
        if table is None or problems:
            raise BadFile(path, *problems)
        campaign = Campaign(table, stock, path, text)
        if problems := list(_misfits(campaign)):
            raise BadFile(path, *problems)
    return campaign


def _misfits(campaign: Campaign) -> Iterator[Problem]:
    table = campaign.table
    wanted: dict[Keys, str | None] = {("wares", name): name for name in table.wares}
    wanted |= {("missions", n, "prize"): each.prize for n, each in enumerate(table.missions)}
    for keys, name in wanted.items():
        if name is not None and not campaign.ware(name):
            likely = armory.likely(name, campaign.stock.weapons)
            yield Problem(
                str(keys[-1 if keys[2:] else 0]),
                f"{quoted(name)} is no weapon or armor.{likely}",
                keys,
            )
    if len({key_of(each.name) for each in table.roster}) < len(table.roster):
        yield Problem("roster", "has two soldiers of one name.", ("roster",))
    if any(battle >= campaign.battles for battle in table.meetings):
        yield Problem(
            "meetings", f"should come before the finale, battle {campaign.battles}.", ("meetings",)
        )
    yield from _mission_misfits(campaign)


def _mission_misfits(campaign: Campaign) -> Iterator[Problem]:
    table = campaign.table
    for n, mission in enumerate(table.missions):
        place = f"mission {n + 1} ({quoted(mission.name)})"
        if not mission.finale and mission.first > min(mission.last, campaign.battles - 1):
            yield Problem(
                f"{place}, first",
                "leaves it no battle to be offered for.",
                ("missions", n, "first"),
            )
        for side in SIDES:
            keys = mission.map_keys.get(side, {})
            if not isinstance(keys, dict) or "loadout" in keys:
                cause = "can't name a loadout in a campaign. Write its units here."
                yield Problem(f"{place}, {side}", cause, ("missions", n, side))
    if not any(each.finale for each in table.missions):
        yield Problem("missions", "has none with finale = true.", ("missions",))
    for battle in range(1, campaign.battles):
        if not any(
            it.generate and it.first <= battle <= it.last and not it.finale for it in table.missions
        ):
            cause = (
                f"has none with `generate` for battle {battle}, so a run could be left with none."
            )
            yield Problem("missions", cause, ("missions",))
            return
