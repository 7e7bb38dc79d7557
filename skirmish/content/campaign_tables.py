"""The tables of a campaign's file."""

from collections.abc import Callable, Collection
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from skirmish.board.landscapes import LandscapeId
from skirmish.content.generate.missions import MissionKind
from skirmish.content.loadouts import UnitEntry
from skirmish.content.scenario_tables import LoadoutName, Names
from skirmish.content.validation import AnyCase, Entry, Name, Prose, Table, key_of
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import MOST_UNITS

MOST_ROSTER = 20
MOST_SQUAD = 12
MOST_HOPE = 9
LEAST_BATTLES = 2
MOST_BATTLES = 30
MOST_MISSIONS = 100

_Battle = Annotated[int, Field(ge=1, le=MOST_BATTLES)]
_Squad = Annotated[int, Field(ge=1, le=MOST_SQUAD)]
_NamePool = Annotated[list[Name], Field(max_length=200)]
Flags = Annotated[Names, AfterValidator(lambda flags: [key_of(flag) for flag in flags])]


class Conditional(Table):
    """Something that is in the run only while some flags are set, and others are not."""

    needs: Flags = []
    unless: Flags = []

    def holds(self, flags: Collection[str]) -> bool:
        return all(it in flags for it in self.needs) and not any(it in flags for it in self.unless)


class Result(Table):
    """What comes of a battle, an objective, a death or a choice."""

    sets: Flags = []
    say: Prose = ""
    card: Prose = ""
    money: Annotated[int, Field(ge=-10_000, le=10_000)] = 0
    hope: Annotated[int, Field(ge=-MOST_HOPE, le=MOST_HOPE)] = 0
    prize: str | None = None


def _flags_as_table(value: object) -> object:
    return {"sets": value} if isinstance(value, str | list) else value


_Result = Annotated[
    Result, BeforeValidator(_flags_as_table, json_schema_input_type=str | list[str] | Result)
]


class Voice(Table):
    """What a soldier says. Each line is said once in a run, at most."""

    sets_out: Prose = ""
    hurt: Prose = ""
    last_words: Prose = ""
    boasts: Prose = ""
    thanks: Prose = ""
    avenges: Prose = ""
    mourns: Prose = ""


class SoldierEntry(UnitEntry, Conditional):
    past: Prose = ""
    voice: Voice = Field(default_factory=Voice)
    epilogue: Prose = ""
    death: _Result | None = None


class TroopEntry(UnitEntry, Conditional):
    first: _Battle = 1
    announce: Prose = ""


Encounter = Literal["felled", "wounded", "beaten", "won"]
"""How a battle went for the named enemy, the worst first."""


class ReturnEntry(Result):
    """How a named enemy comes back from one kind of encounter."""

    after: Annotated[Encounter, AnyCase]
    met: Prose = ""
    becomes: Entry = {}


class VillainEntry(UnitEntry):
    met: Prose = ""
    flees: Prose = ""
    felled: Prose = ""
    finished: _Result | None = None
    returns: Annotated[list[ReturnEntry], Field(max_length=10)] = []
    _typed: Entry

    @model_validator(mode="wrap")
    @classmethod
    def _keeps_what_was_typed(cls, unit: Entry, read: Callable[[Entry], Self]) -> Self:
        villain = read(unit)
        villain._typed = {key: unit[key] for key in unit if key in UnitEntry.model_fields}
        return villain

    @property
    def as_typed(self) -> Entry:
        """Its unit without what its kind fills in, since it may come back as another kind."""
        return self._typed


class OptionEntry(Result, Conditional):
    label: Name


class SceneEntry(Conditional):
    """Something that is told in camp, once, and may ask for a choice."""

    say: Prose
    name: Name | None = None
    who: Names = []
    first: _Battle = 1
    last: _Battle = MOST_BATTLES
    options: Annotated[list[OptionEntry], Field(max_length=6)] = []


class EndingEntry(Conditional):
    say: Prose
    after: Annotated[Literal["victory", "defeat"], AnyCase] = "victory"


class MissionEntry(Conditional):
    """A mission may also have any of a map's keys, which `map_keys` gives."""

    model_config = ConfigDict(extra="allow")

    name: Name
    map: LoadoutName | None = None
    generate: Annotated[MissionKind, AnyCase] | None = None
    first: _Battle = 1
    last: _Battle = MOST_BATTLES
    fork: Name | None = None
    finale: bool = False
    must_win: bool = False
    villain: bool | None = None
    squad: _Squad | None = None
    threat: Annotated[int, Field(ge=0, le=400)] = 100
    prize: str | None = None
    recruit: bool = False
    heartens: bool = False
    setting: Annotated[LandscapeId, AnyCase] | None = None
    won: _Result | None = None
    lost: _Result | None = None
    left: _Result | None = None
    met: Annotated[dict[Name, _Result], Field(max_length=20)] = {}

    @property
    def map_keys(self) -> Entry:
        return {"name": self.name, **(self.model_extra or {})}


class FileEntry(Table):
    """A map or a loadout that a mission names, held in the campaign's own file."""

    name: LoadoutName
    kind: Literal["map", "loadout"] = "map"
    text: str


class CampaignTable(Table):
    name: Name
    description: Prose = ""
    rules: Annotated[RulesId, AnyCase] = "d20"
    as_written: bool = False
    setting: Annotated[LandscapeId, AnyCase] | None = None
    opening: Prose = ""
    victory: Prose = ""
    defeat: Prose = ""
    endings: Annotated[list[EndingEntry], Field(max_length=100)] = []
    hope: Annotated[int, Field(ge=1, le=MOST_HOPE)] = 3
    squad: _Squad = 5
    most_soldiers: Annotated[int, Field(ge=1, le=MOST_ROSTER)] = 8
    currency: Name = "coins"
    pay: Annotated[int, Field(ge=0, le=10_000)] = 60
    threat: Annotated[
        list[Annotated[int, Field(ge=1, le=5000)]],
        Field(min_length=LEAST_BATTLES, max_length=MOST_BATTLES),
    ] = []
    meetings: Annotated[list[_Battle], Field(max_length=MOST_BATTLES)] = []
    wares: Annotated[dict[str, Annotated[int, Field(ge=1, le=10_000)]], Field(max_length=200)] = {}
    names: _NamePool = []
    enemy_names: _NamePool = []
    roster: Annotated[list[SoldierEntry], Field(min_length=1, max_length=MOST_ROSTER)]
    recruits: Annotated[list[SoldierEntry], Field(max_length=MOST_UNITS)] = []
    troops: Annotated[list[TroopEntry], Field(max_length=MOST_UNITS)] = []
    villains: Annotated[list[VillainEntry], Field(max_length=10)] = []
    scenes: Annotated[list[SceneEntry], Field(max_length=100)] = []
    missions: Annotated[list[MissionEntry], Field(min_length=1, max_length=MOST_MISSIONS)]
    files: Annotated[list[FileEntry], Field(max_length=3 * MOST_MISSIONS)] = []
    legend: dict[str, Any] = {}
    # `stock_of` checks these two first, since the units depend on them.
    weapons: Any = None
    armor: Any = None


def as_entry(unit: UnitEntry) -> Entry:
    return unit.model_dump(exclude_unset=True, include=set(UnitEntry.model_fields))
