"""A map while it is edited."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from skirmish.board.terrain import BLUE_START, MARKED, OPEN, RED_START, TERRAIN
from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.draft import Draft, Version, tables
from skirmish.content.drafts.shapes import Rows
from skirmish.content.drafts.toml_text import grid_text, map_text
from skirmish.content.grids import grid_rows
from skirmish.content.maps import Map, make_map, read_map
from skirmish.content.problems import Keys
from skirmish.content.reading import parse_toml
from skirmish.content.validation import composed
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.units import SIDES

_EMPTY = OPEN * 26
_STARTS = f"{OPEN}{BLUE_START}{OPEN * 22}{RED_START}{OPEN}"


class MapDraft(Draft):
    """Each key stays valid, but the map may still lack start squares or have an unfinished mission.

    A .txt grid has an empty `source`. Giving it any key turns it into a TOML file.
    """

    SHELF = "maps"
    BLANK = map_text({"grid": [_EMPTY] * 7 + [_STARTS] * 4 + [_EMPTY] * 7})

    def _open(self, text: str) -> Version:
        if self.place.suffix.lower() == ".txt":
            source = ""
            data = {"grid": tables(text)["grid"] if text == self.BLANK else text}
        else:
            source = text
            data = parse_toml(text, self.place)
        rows = _rows_in(data)
        if not rows:
            read_map(self.place)  # Raises BadFile with the cause.
        self._typed_grid = str(data.get("grid")).replace("\r", "")
        self._first_rows = rows
        version = Version(source, rows)
        self._check(version)
        return version

    def _check(self, version: Version) -> None:
        _unfinished(version, self.place)

    @property
    def rows(self) -> Rows:
        return self.version.rows

    @property
    def unfinished(self) -> Map:
        """The map as it is now, even if it can't be played yet."""
        return _unfinished(self.version, self.place)

    @property
    def field(self) -> Battlefield:
        return self.unfinished.field

    def finished(self) -> Map:
        """The playable map. Raises BadFile with everything that prevents a battle."""
        return make_map(self.data | {"grid": "\n".join(self.rows)}, self.place)

    def draw(self, rows: Rows, amend: bool = False) -> None:
        self._keep(self.version._replace(rows=rows), amend)

    def validated(self, keys: Keys) -> Any:
        """A value after validation, which fills in defaults. It is None if its table is missing."""
        found: Any = self.unfinished.table
        for side in SIDES:
            if keys[:1] == (side,):
                found = self.unfinished.sides[side].table
                keys = keys[1:]
                break
        for key in keys:
            if found is None:
                return None
            found = found[key] if isinstance(key, int) else getattr(found, key)
        return found

    def source_for(self, keys: Keys) -> str:
        """The text, made ready for an edit at these keys.

        To hold a key such as `blue.briefing`, `blue = "posse"` has to become a table.
        """
        top = str(keys[0])
        if len(keys) > 1 and top in SIDES and isinstance(self.data.get(top), str):
            return toml_edits.nest(self.source, top, "loadout")
        return self.source

    def put(self, keys: Keys, value: object, amend: bool = False) -> None:
        """Set a key at any depth. None removes it."""
        source = self.source_for(keys)
        if toml_edits.value_at(source, keys) != value:
            self.rewrite(toml_edits.put(source, keys, value), amend)

    def append(self, key: str, entry: Mapping[str, Any]) -> Keys:
        """Add an objective or an event, and return its keys."""
        number = len(self.data.get(key, ()))
        self.rewrite(toml_edits.insert(self.source, (key,), number, entry))
        return key, number

    def reshape(self, version: Version, amend: bool) -> None:
        """Change the rows and the text together, as resizing must."""
        self._check(version)
        self._keep(version, amend)

    def define(self, legend: Mapping[str, Mapping[str, Any]], amend: bool = False) -> None:
        """Add terrain of the author's own. A glyph that has a meaning already keeps it."""
        source = self.source
        for glyph, terrain in legend.items():
            if glyph not in self.field.board.kinds:
                source = toml_edits.put(source, ("legend", glyph), terrain)
        self.rewrite(source, amend)

    @property
    def suffix(self) -> str:
        return ".toml" if self.version.source else ".txt"

    @property
    def text(self) -> str:
        source = self.version.source
        if not source:
            return self._grid()
        if self.rows == self._first_rows and "grid" in self.data:
            return source
        return toml_edits.put_typed(self.source, ("grid",), grid_text(self._grid()))

    def _grid(self) -> str:
        """The grid as text. Unchanged rows keep their spaces and indentation."""
        lines = self._typed_grid.split("\n")
        not_blank = [n for n, line in enumerate(lines) if line.strip(" \t")]
        first = not_blank[0]
        end = not_blank[-1] + 1
        typed_rows = lines[first:end]
        indent = " " * min(len(lines[n]) - len(lines[n].lstrip(" ")) for n in not_blank)
        rows = []
        for y, row in enumerate(self.rows):
            unchanged = y < len(self._first_rows) and row == self._first_rows[y]
            rows.append(typed_rows[y] if unchanged else indent + row)
        # An unchanged row may have taken its width or indentation from a row that has changed.
        if grid_rows("\n".join(rows), (), []) != self.rows:
            rows = [indent + row for row in self.rows]
        return "\n".join([*lines[:first], *rows, *lines[end:]])


def _rows_in(data: Mapping[str, Any]) -> Rows:
    """The rows of a map's grid, or none if it is missing or has an unknown character."""
    grid = data.get("grid")
    if not isinstance(grid, str):
        return ()
    glyphs = set(TERRAIN)
    if isinstance(data.get("legend"), dict):
        glyphs.update(composed(glyph) for glyph in data["legend"])
    rows = grid_rows(grid, glyphs, [])
    return rows if glyphs.issuperset("".join(rows)) else ()


@lru_cache(maxsize=8)
def _unfinished(version: Version, path: Path) -> Map:
    """Validate all but the grid, by using a tiny grid with the squares that the keys need."""
    data = tables(version.source)
    tiny_grid = BLUE_START + RED_START
    if "objective" in data or any(MARKED in row for row in version.rows):
        tiny_grid += MARKED
    map_ = make_map(data | {"grid": tiny_grid}, path)
    return replace(map_, field=replace(map_.field, rows=version.rows))
