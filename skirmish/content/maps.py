"""A map: its schema, and the battlefield that it stands for."""

import re
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from skirmish.board.terrain import MARKED, TERRAIN, Cover, Terrain
from skirmish.content.error_lines import with_lines
from skirmish.content.grids import glyph_fault, grid_rows
from skirmish.content.problems import BadFile, Problem, quoted
from skirmish.content.reading import parse_toml, read_text
from skirmish.content.validation import (
    AnyCase,
    Name,
    Prose,
    Table,
    Tidy,
    composed,
    named_for,
    safe_text,
    validate,
)
from skirmish.rules.model.battlefield import (
    Battlefield,
    ObjectiveId,
    Points,
    RoundLimit,
    SightLimit,
    TickLimit,
)
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import Side

TICKS_A_ROUND_OF_LIMIT = Battlefield.ticks / Battlefield.rounds
BREAKTHROUGH_UNITS = 2
NEED_MARKS = ("hold", "breakthrough")

LoadoutName = Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(safe_text), Tidy]


@dataclass(frozen=True)
class Map:
    field: Battlefield
    path: Path
    rules: RulesId
    blue: str | None
    red: str | None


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
    blue: LoadoutName | None = None
    red: LoadoutName | None = None
    objective: Annotated[ObjectiveId, AnyCase] | None = None
    attacker: Annotated[Side, AnyCase] | None = None
    points: Points | None = None
    rounds: RoundLimit | None = None
    ticks: TickLimit | None = None
    sight_feet: SightLimit | None = None
    grid: str
    legend: dict[Annotated[str, AfterValidator(_own_glyph)], TerrainEntry] = {}

    def battlefield(self, rows: tuple[str, ...]) -> Battlefield:
        marked = any(MARKED in row for row in rows)
        objective = self.objective or ("hold" if marked else "eliminate")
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
        )


def read_map(path: Path) -> Map:
    text = read_text(path)
    if path.suffix.lower() == ".txt":
        return make_map({"grid": text}, path)
    data = parse_toml(text, path)
    with with_lines(text):
        map_ = make_map(data, path)
        # In double quotes, a backslash that ends a row would silently join it to the next.
        if "\\" in data.get("legend", ()) and re.search(r'grid\s*=\s*"""', text):
            cause = "needs ''' round it, not \"\"\", when a backslash is a terrain."
            raise BadFile(path, Problem("grid", cause, ("grid",)))
        return map_


def make_map(data: dict[str, Any], path: Path = Path("map")) -> Map:
    """Build a map from parsed TOML. Raises BadFile with every problem."""
    problems: list[Problem] = []
    table = validate(MapTable, named_for(path, data), problems)
    # The grid is checked even when a key is at fault, so that the author hears of both at once.
    grid, legend = data.get("grid"), data.get("legend")
    rows: tuple[str, ...] = ()
    if isinstance(grid, str):
        own = map(composed, legend) if isinstance(legend, dict) else ()
        rows = grid_rows(grid, [*TERRAIN, *own], problems)
        objective = str(data.get("objective")).strip().lower()
        if objective in NEED_MARKS and MARKED not in grid:
            cause = f"{objective} needs squares drawn as {MARKED}."
            problems.append(Problem("objective", cause, ("objective",)))
    if table is None or problems:
        raise BadFile(path, *problems)
    return Map(table.battlefield(rows), path, table.rules, table.blue, table.red)
