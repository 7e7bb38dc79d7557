"""The tables with which a map places its people and tells its story."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from skirmish.board.squares import Compass
from skirmish.content.loadouts import CountedEntry, FewEnough, Stock
from skirmish.content.validation import AnyCase, Name, Prose, Table, Tidy, key_of, safe_text
from skirmish.rules.deployment import Part
from skirmish.rules.model.battlefield import MOST_SQUARES, AlarmLevel
from skirmish.rules.model.mission import Goal, Trigger, Wanted
from skirmish.rules.model.units import MOST_UNITS, Side

MOST_OBJECTIVES = 20
MOST_EVENTS = 140
"""This leaves room for those that a campaign adds to a mission of a hundred."""
MOST_AREAS = 100
MOST_LOOT = 20
MOST_CORNERS = 20
LONGEST_TEXT = 200

LoadoutName = Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(safe_text), Tidy]
PlayedSide = Annotated[Literal["blue", "red"], AnyCase]
_Text = Annotated[str, Field(max_length=LONGEST_TEXT), AfterValidator(safe_text), Tidy]


def _coordinates(value: object, lengths: tuple[int, ...], example: str) -> object:
    numbers = value if isinstance(value, list) else []
    if len(numbers) not in lengths or not all(type(it) is int for it in numbers):
        raise ValueError(f"should be {example}")
    if not all(0 <= number < MOST_SQUARES for number in numbers):
        raise ValueError(f"should hold numbers from 0 to {MOST_SQUARES - 1}")
    return value


def _square(value: object) -> object:
    return _coordinates(value, (2,), "a square, as [x, y]")


def _corners(value: object) -> object:
    return _coordinates(value, (2, 4), "a square, as [x, y], or two corners, as [x, y, x, y]")


def _area(value: object) -> object:
    if isinstance(value, str):
        return value
    return _coordinates(value, (2, 4), "an area's name, [x, y], or two corners, as [x, y, x, y]")


def _names(value: object) -> object:
    return [value] if isinstance(value, str) else value


_Square = Annotated[list[int], BeforeValidator(_square)]
Corners = Annotated[list[int], BeforeValidator(_corners)]
AreaKey = Annotated[str | list[int], BeforeValidator(_area)]
Names = Annotated[
    list[Name],
    Field(min_length=1, max_length=MOST_UNITS),
    BeforeValidator(_names, json_schema_input_type=str | list[str]),
]


class Person(NamedTuple):
    """A unit in a scenario, with the name and group by which the mission refers to it.

    These stay the same if the player brings another squad, whose unit then takes its place.
    """

    part: Part
    name: str = ""
    group: str = ""
    copies: int = 1
    """Its `count`. For a battle, `battle_setup` makes a person of each copy."""
    role: str = ""
    """In a campaign, the name that its roster gives this soldier."""

    @property
    def labels(self) -> set[str]:
        """The words by which an objective or an event can refer to it."""
        return {key_of(self.name), key_of(self.group), key_of(self.role)} - {""}


class PersonEntry(CountedEntry):
    at: _Square | None = None
    group: Name | None = None
    wounds: Annotated[int, Field(ge=0, le=500)] = 0
    down: bool = False
    rounds: Annotated[int, Field(ge=0, le=1000)] | None = None
    unaware: bool = False
    facing: Annotated[Compass, AnyCase] | None = None
    patrol: Annotated[list[_Square], Field(max_length=MOST_CORNERS)] = []

    def person(self, stock: Stock) -> Person:
        at = (self.at[0], self.at[1]) if self.at else None
        part = Part(
            self.sheet(stock), at, self.wounds, self.down, self.rounds, unaware=self.unaware
        )
        if self.facing or self.patrol:
            corners = tuple((x, y) for x, y in self.patrol)
            part = part._replace(unaware=True, facing=self.facing, patrol=corners)
        return Person(part, self.name, self.group or "", self.count)


class AlarmTable(Table):
    side: PlayedSide = "red"
    full: AlarmLevel = 3
    bell: Corners | None = None


class SideTable(Table):
    name: Name | None = None
    description: Prose | None = None
    loadout: LoadoutName | None = None
    briefing: Prose = ""
    ending: Prose = ""
    unaware: bool = False
    to_the_last: bool = False
    must_finish: bool = False
    units: Annotated[list[PersonEntry], Field(max_length=MOST_UNITS), FewEnough] = []
    # `stock_of` checks these two first, since the units depend on them.
    weapons: Any = None
    armor: Any = None


class TermsEntry(Table):
    # The keys that objectives and events share.
    who: Names | None = None
    area: AreaKey | None = None
    count: Annotated[int, Field(ge=1, le=100)] | None = None
    round: Annotated[int, Field(ge=0, le=1000)] | None = None
    ticks: Annotated[int, Field(ge=0, le=62_500)] | None = None


class ObjectiveEntry(TermsEntry):
    side: PlayedSide
    goal: Annotated[Goal, AnyCase]
    name: Name | None = None
    after: Name | None = None
    text: _Text | None = None
    optional: bool = False
    secret: bool = False
    work: Annotated[int, Field(ge=1, le=100)] | None = None
    loot: Names | None = None
    led: bool = False
    wanted: Annotated[Wanted, AnyCase] | None = None


class LootEntry(Table):
    name: Name
    at: _Square


class SideChangeEntry(Table):
    who: Names
    to: Annotated[Side, AnyCase]


class TerrainChangeEntry(Table):
    area: AreaKey
    to: Annotated[str, Field(min_length=1, max_length=10)]


class PostingEntry(Table):
    who: Names
    to: Annotated[Literal["attack", "guard"], AnyCase]
    area: AreaKey | None = None


class EventEntry(TermsEntry):
    when: Annotated[Trigger, AnyCase]
    objective: Name | None = None
    say: Prose = ""
    tell: PlayedSide | None = None
    arrive: Names | None = None
    change_side: SideChangeEntry | None = None
    change_terrain: TerrainChangeEntry | None = None
    wake: Names | None = None
    flee: Names | None = None
    order: PostingEntry | None = None
    meet: Name | None = None
    fail: Name | None = None
