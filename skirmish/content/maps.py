"""A map: its schema, and the battlefield that it stands for."""

import dataclasses
import re
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field

from skirmish.board.landscapes import LandscapeId
from skirmish.board.squares import Square
from skirmish.board.terrain import MARKED, TERRAIN, Cover, Terrain
from skirmish.content.error_lines import with_lines
from skirmish.content.file_kinds import has_toml_keys
from skirmish.content.grids import glyph_fault, grid_rows
from skirmish.content.loadouts import FewEnough, stock_of
from skirmish.content.problems import BadFile, Problem, quoted
from skirmish.content.reading import parse_toml, read_text
from skirmish.content.scenario_tables import (
    MOST_AREAS,
    MOST_EVENTS,
    MOST_LOOT,
    MOST_OBJECTIVES,
    AlarmTable,
    Corners,
    EventEntry,
    LootEntry,
    ObjectiveEntry,
    Person,
    PersonEntry,
    PlayedSide,
    SideTable,
)
from skirmish.content.validation import (
    AnyCase,
    Name,
    Prose,
    Table,
    composed,
    key_of,
    named_for,
    table_under,
    validate,
)
from skirmish.rules.model.battlefield import (
    START_GLYPHS,
    Alarm,
    Area,
    Battlefield,
    ObjectiveId,
    Points,
    RoundLimit,
    SightLimit,
    TickLimit,
)
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import MOST_UNITS, SIDES, Side

TICKS_A_ROUND_OF_LIMIT = Battlefield.ticks / Battlefield.rounds
"""Turns a time limit in rounds into one in ticks, for a map that gives only one of the two."""
BREAKTHROUGH_UNITS = 2
NEED_MARKS = ("hold", "breakthrough")
"""The objectives that need marked squares in the grid."""


class MapSide(NamedTuple):
    """What a map says of one side."""

    table: SideTable
    people: tuple[Person, ...] = ()
    """Those written in the map itself, who follow any from a loadout."""


@dataclass(frozen=True)
class Map:
    """A map as it is written. `battle_setup` checks that its parts fit together."""

    field: Battlefield
    path: Path
    table: "MapTable"
    """Its keys, except the grid and the sides."""
    sides: dict[Side, MapSide]
    bystanders: tuple[Person, ...]
    text: str = dataclasses.field(default="", compare=False)
    """The file, for the line numbers of errors."""

    @property
    def rules(self) -> RulesId:
        return self.table.rules

    @property
    def kind(self) -> str:
        """What is fought for, in a word or a few."""
        goals = [each.goal for each in self.table.objectives if not (each.optional or each.secret)]
        words: list[str] = []
        if self.field.objective != "eliminate" or not goals:
            words.append(self.field.objective)
        main_goals = [goal for goal in goals if goal not in ("protect", "story")]
        words += main_goals or goals
        return ", ".join(dict.fromkeys(words))


def _own_glyph(glyph: str) -> str:
    glyph = composed(glyph)
    if glyph in MapTable.model_fields:
        raise ValueError("is part of the legend here. Move it above [legend]")
    if glyph in TERRAIN:
        raise ValueError(f"{quoted(glyph)} is already {TERRAIN[glyph].name}. Choose another glyph")
    if cause := glyph_fault(glyph):
        raise ValueError(cause)
    return glyph


class TerrainEntry(Table):
    name: Name | None = None
    enter: Annotated[Literal["normal", "double", "no"], AnyCase] = "normal"
    opaque: bool = False
    cover: Annotated[Literal["none", "light", "heavy"], AnyCase] = "none"

    def terrain(self, glyph: str) -> Terrain:
        """Blasts break this terrain as easily as built-in terrain with the same cover."""
        cover = Cover[self.cover.upper()]
        toughness = {Cover.NONE: 0, Cover.LIGHT: 1, Cover.HEAVY: 3}[cover]
        return Terrain(self.name or glyph, self.enter, self.opaque, cover, toughness)


class MapTable(Table):
    name: Name
    description: Prose = ""
    rules: Annotated[RulesId, AnyCase] = "d20"
    as_written: bool = False
    blue: Any = None  # A loadout's name or a `SideTable`, which `_read_side` checks.
    red: Any = None
    objective: Annotated[ObjectiveId, AnyCase] | None = None
    attacker: PlayedSide | None = None
    points: Points | None = None
    rounds: RoundLimit | None = None
    ticks: TickLimit | None = None
    setting: Annotated[LandscapeId, AnyCase] | None = None
    sight_feet: SightLimit | None = None
    quiet_markers: bool = True
    grid: str
    legend: dict[Annotated[str, AfterValidator(_own_glyph)], TerrainEntry] = {}
    areas: Annotated[dict[Name, Corners], Field(max_length=MOST_AREAS)] = {}
    labels: Annotated[dict[Name, Corners], Field(max_length=MOST_AREAS)] = {}
    loot: Annotated[list[LootEntry], Field(max_length=MOST_LOOT)] = []
    alarm: AlarmTable | None = None
    bystanders: Annotated[list[PersonEntry], Field(max_length=MOST_UNITS), FewEnough] = []
    objectives: Annotated[list[ObjectiveEntry], Field(max_length=MOST_OBJECTIVES)] = []
    events: Annotated[list[EventEntry], Field(max_length=MOST_EVENTS)] = []

    @property
    def awaited(self) -> set[str]:
        """The names and groups of those who arrive later, through an event."""
        return {key_of(name) for event in self.events for name in event.arrive or ()}

    def first_square(self, side: MapSide) -> Square | None:
        """Where a side's first placed unit begins. A late arrival's square is a secret."""
        for person in side.people:
            if person.part.at and not person.labels & self.awaited:
                return person.part.at
        return None

    def battlefield(self, rows: tuple[str, ...], sides: dict[Side, MapSide]) -> Battlefield:
        drawn = "".join(rows)
        has_a_mission = not all(each.optional for each in self.objectives)
        objective = self.objective
        if objective is None:
            objective = "hold" if MARKED in drawn and not has_a_mission else "eliminate"
        blue, red = (
            None if START_GLYPHS[side] in drawn else self.first_square(sides[side])
            for side in SIDES
        )
        breakthrough = objective == "breakthrough"
        rounds = self.rounds or ceil((self.ticks or Battlefield.ticks) / TICKS_A_ROUND_OF_LIMIT)
        return Battlefield(
            name=self.name,
            rows=rows,
            description=self.description,
            legend=tuple((glyph, entry.terrain(glyph)) for glyph, entry in self.legend.items()),
            objective=objective,
            attacker=self.attacker or ("blue" if breakthrough else None),
            points=self.points or (BREAKTHROUGH_UNITS if breakthrough else Battlefield.points),
            rounds=rounds,
            ticks=self.ticks or int(rounds * TICKS_A_ROUND_OF_LIMIT),
            sight_feet=self.sight_feet,
            labels=tuple(area_of(name, corners) for name, corners in self.labels.items()),
            quiet_markers=self.quiet_markers,
            undrawn_starts=(blue, red),
            to_the_last=tuple(side for side in SIDES if sides[side].table.to_the_last),
            must_finish=tuple(side for side in SIDES if sides[side].table.must_finish),
            alarm=_alarm_of(self.alarm) if self.alarm else None,
            setting=self.setting,
        )


def _alarm_of(table: AlarmTable) -> Alarm:
    return Alarm(table.side, table.full, area_of("the bell", table.bell) if table.bell else None)


def area_of(name: str, corners: list[int]) -> Area:
    """`corners` is x and y, once or twice. Either corner may come first."""
    xs = corners[::2]
    ys = corners[1::2]
    return Area(name, (min(xs), min(ys)), (max(xs), max(ys)))


def read_map(path: Path) -> Map:
    text = read_text(path)
    if path.suffix.lower() == ".txt":
        if has_toml_keys(text):
            cause = "holds TOML, but a .txt map is only a grid. Rename it to end in .toml."
            raise BadFile(path, Problem("", cause))
        return make_map({"grid": text}, path)
    data = parse_toml(text, path)
    with with_lines(text):
        map_ = make_map(data, path)
        # In double quotes, a backslash that ends a row would silently join it to the next.
        if "\\" in data.get("legend", ()) and re.search(r'grid\s*=\s*"""', text):
            cause = "needs ''' round it, not \"\"\", when a backslash is a terrain."
            raise BadFile(path, Problem("grid", cause, ("grid",)))
        return replace(map_, text=text)


def make_map(data: dict[str, Any], path: Path = Path("map")) -> Map:
    """Build a map from parsed TOML. Raises BadFile with every problem."""
    problems: list[Problem] = []
    stock = stock_of({}, problems)
    table = validate(MapTable, named_for(path, data), problems, context=stock)
    sides = {side: _read_side(side, data.get(side), problems) for side in SIDES}
    # The grid is checked even when a key is at fault, so that the author hears of both at once.
    grid = data.get("grid")
    legend = table_under(data, "legend")
    rows: tuple[str, ...] = ()
    if isinstance(grid, str):
        own = map(composed, legend) if isinstance(legend, dict) else ()
        placed = [side for side in SIDES if _has_a_table(data, side)]
        if table and not problems:
            placed = [side for side in placed if table.first_square(sides[side])]
        rows = grid_rows(grid, [*TERRAIN, *own], problems, placed)
        objective = str(data.get("objective")).strip().lower()
        if objective in NEED_MARKS and MARKED not in grid:
            cause = f"{objective} needs squares drawn as {MARKED}."
            problems.append(Problem("objective", cause, ("objective",)))
    if table is None or problems:
        raise BadFile(path, *problems)
    bystanders = tuple(each.person(stock) for each in table.bystanders)
    settings = table.model_copy(update={"grid": "", "blue": None, "red": None})
    return Map(table.battlefield(rows, sides), path, settings, sides, bystanders)


def _has_a_table(data: dict[str, Any], side: Side) -> bool:
    table = table_under(data, side)
    return isinstance(table, dict) and bool(table)


def _read_side(side: Side, data: object, problems: list[Problem]) -> MapSide:
    found: list[Problem] = []
    if not isinstance(data, dict):
        table = validate(SideTable, {"loadout": data}, found)
        if not isinstance(data, str | None):
            found = [Problem("", f"should be a loadout's name in quotes, or a table: [{side}].")]
        problems += [Problem(side, each.cause, (side,)) for each in found]
        return MapSide(table or SideTable())
    stock = stock_of(data, found)
    table = validate(SideTable, data, found, context=stock, whole=MapTable)
    problems += [Problem(f"{side}, {it.place}", it.cause, (side, *it.keys)) for it in found]
    if table is None:
        return MapSide(SideTable())
    return MapSide(table, tuple(unit.person(stock) for unit in table.units))
