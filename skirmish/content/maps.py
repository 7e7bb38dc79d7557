"""A map: its schema, and the battlefield that it stands for."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from skirmish.board.terrain import MARKED, TERRAIN, Cover, Terrain
from skirmish.content.grids import glyph_fault, grid_rows
from skirmish.content.problems import BadFile, Problem, printable, quoted
from skirmish.content.reading import parse_toml, read_text
from skirmish.content.schema import LONGEST_NAME, AnyCase, Name, Prose, Table, safe_text, validate
from skirmish.rules import battlefield
from skirmish.rules.battlefield import Battlefield, ObjectiveId
from skirmish.rules.scene import RulesId
from skirmish.rules.units import Side

TICKS_A_ROUND_OF_LIMIT = Battlefield.ticks / Battlefield.rounds
BREAKTHROUGH_UNITS = 2


@dataclass(frozen=True)
class Map:
    field: Battlefield
    path: Path
    rules: RulesId
    blue: str | None
    red: str | None


def _own_glyph(glyph: str) -> str:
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
        """A blast breaks it as it does the built-in terrain with like cover."""
        cover = Cover[self.cover.upper()]
        toughness = {Cover.NONE: 0, Cover.LIGHT: 1, Cover.HEAVY: 3}[cover]
        return Terrain(self.name or glyph, self.enter, self.opaque, cover, toughness)


class MapTable(Table):
    name: Name
    description: Prose = ""
    rules: Annotated[RulesId, AnyCase] = "d20"
    blue: Annotated[str, AfterValidator(safe_text)] | None = None
    red: Annotated[str, AfterValidator(safe_text)] | None = None
    objective: Annotated[ObjectiveId, AnyCase] | None = None
    attacker: Annotated[Side, AnyCase] | None = None
    points: battlefield.Points | None = None
    rounds: battlefield.RoundLimit | None = None
    ticks: battlefield.TickLimit | None = None
    sight_feet: battlefield.SightLimit | None = None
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
    return make_map(
        {"grid": text} if path.suffix.lower() == ".txt" else parse_toml(text, path), path
    )


def make_map(data: dict[str, Any], path: Path = Path("map")) -> Map:
    """From a map's tables. Raises BadFile with all that is wrong."""
    problems: list[Problem] = []
    table = validate(MapTable, {"name": printable(path.stem)[:LONGEST_NAME]} | data, problems)
    # The grid is checked even when a key is at fault, so that the author hears of both at once.
    grid, legend = data.get("grid"), data.get("legend")
    rows: tuple[str, ...] = ()
    if isinstance(grid, str):
        rows = grid_rows(grid, [*TERRAIN, *(legend if isinstance(legend, dict) else ())], problems)
        objective = str(data.get("objective")).lower()
        if objective in ("hold", "breakthrough") and MARKED not in grid:
            problems.append(Problem("objective", f"{objective} needs squares drawn as {MARKED}."))
    if table is None or problems:
        raise BadFile(path, *problems)
    return Map(table.battlefield(rows), path, table.rules, table.blue, table.red)
