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
    """A half-drawn map may lack start squares or marked ones, and its mission may be half made.
    Each key by itself stays valid.

    A .txt grid has an empty `source`. Giving it a setting turns it into a TOML file.
    """

    SHELF = "maps"
    BLANK = map_text({"grid": [_EMPTY] * 7 + [_STARTS] * 4 + [_EMPTY] * 7})

    def _open(self, text: str) -> Version:
        bare = self.place.suffix.lower() == ".txt"
        if bare and text == self.BLANK:
            text = tables(text)["grid"]
        data = {"grid": text} if bare else parse_toml(text, self.place)
        grid = data.get("grid")
        legend = data.get("legend")
        glyphs = {*TERRAIN, *map(composed, legend if isinstance(legend, dict) else ())}
        rows = grid_rows(grid, glyphs, []) if isinstance(grid, str) else ()
        if not rows or not glyphs.issuperset("".join(rows)):
            read_map(self.place)  # Raises BadFile with the cause.
        self._typed = str(grid).replace("\r", "")
        self._first_rows = rows
        version = Version("" if bare else text, rows)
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

    def checked(self, keys: Keys) -> Any:
        """A value as the validator gives it: tidied, or the default. None under a missing table."""
        map_ = self.unfinished
        side = next((side for side in SIDES if keys[:1] == (side,)), None)
        found: Any = map_.sides[side].table if side else map_.table
        for key in keys[bool(side) :]:
            found = found[key] if isinstance(key, int) else found and getattr(found, key)
        return found

    def source_for(self, keys: Keys) -> str:
        """The text, with a side's bare loadout name made a table if the keys lead into it."""
        if keys[1:] and keys[0] in SIDES and isinstance(self.data.get(str(keys[0])), str):
            return toml_edits.nest(self.source, str(keys[0]), "loadout")
        return self.source

    def put(self, keys: Keys, value: object, amend: bool = False) -> None:
        """Set a key at any depth. None removes it."""
        source = self.source_for(keys)
        if toml_edits.value_at(source, keys) != value:
            self.rewrite(toml_edits.put(source, keys, value), amend)

    def append(self, key: str, entry: Mapping[str, Any]) -> Keys:
        """Add an objective or an event, and give its keys."""
        number = len(self.data.get(key, ()))
        self.rewrite(toml_edits.insert(self.source, (key,), number, entry))
        return key, number

    def reshape(self, version: Version, amend: bool) -> None:
        """Change the ground and what stands on it together."""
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
        lines = self._typed.split("\n")
        drawn = [n for n, line in enumerate(lines) if line.strip(" \t")]
        typed = lines[drawn[0] : drawn[-1] + 1]
        indent = " " * min(len(lines[n]) - len(lines[n].lstrip(" ")) for n in drawn)
        kept = dict(zip(enumerate(self._first_rows), typed, strict=True))
        rows = [kept.get((y, row), indent + row) for y, row in enumerate(self.rows)]
        # A kept row may have taken its width or indentation from a row that has changed.
        if grid_rows("\n".join(rows), (), []) != self.rows:
            rows = [indent + row for row in self.rows]
        return "\n".join([*lines[: drawn[0]], *rows, *lines[drawn[-1] + 1 :]])


@lru_cache(maxsize=8)
def _unfinished(version: Version, path: Path) -> Map:
    """Validate all but the grid, by using a stand-in with the squares that the settings need."""
    data = tables(version.source)
    marks = "objective" in data or any(MARKED in row for row in version.rows)
    map_ = make_map(data | {"grid": BLUE_START + RED_START + (MARKED if marks else "")}, path)
    return replace(map_, field=replace(map_.field, rows=version.rows))
