"""The dialogs that change a whole map: resizing, mirroring, more terrain and generating."""

import tomllib
from functools import partial
from typing import Any

from skirmish.board.landscapes import renamed
from skirmish.board.squares import Grid
from skirmish.content import generate
from skirmish.content.drafts import places, shapes, toml_edits
from skirmish.content.drafts.draft import Version
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.places import corner_squares
from skirmish.content.drafts.shapes import Mirror, Rows
from skirmish.content.generate.maps import SMALLEST
from skirmish.content.generate.sketch import LEGEND
from skirmish.content.problems import BadFile, Problem
from skirmish.rules.model.battlefield import MOST_SQUARES
from skirmish.seeds import short_seed
from skirmish.tui.editor.drawing_tools import DrawingTools
from skirmish.tui.editor.tool_panel import MIRRORS, traits
from skirmish.tui.kit.fields import cycle_field, number_field
from skirmish.tui.kit.form import Field
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen

_COPIES: dict[Mirror, str] = {
    "across": "Copy the left half to the right",
    "down": "Copy the top half to the bottom",
    "turned": "Copy the left half to the right, rotated",
}
_AT_COLUMNS = {0: "on the right", 1: "on both sides", 2: "on the left"}
_AT_ROWS = {0: "at the bottom", 1: "at both ends", 2: "at the top"}
"""The key is how many halves of the added or cut squares are at the left or the top."""
_STAYING = " People and areas stay where they are."


class Resizer:
    """Always resizes the original map, so shrinking it and growing it again loses nothing.

    People and areas move with the ground, and a size that would cut one off is refused.
    """

    def __init__(self, draft: MapDraft) -> None:
        self._draft = draft
        self._rows = draft.rows
        self._source = draft.version.source
        self._coordinates = list(places.coordinates(draft))
        self._text = draft.source
        self._settings = {"width": len(draft.rows[0]), "height": len(draft.rows), "x": 0, "y": 0}
        self._changed = False
        self.refused = ""
        """Why the last change was not made, if it was not."""

    def fields(self, screen: BaseScreen[Any]) -> list[Field]:
        now = self._settings
        note = "Each square is 5 feet across. New squares are open ground."
        where = "This is where squares are added or cut off."
        return [
            number_field(screen, "Width", now["width"], partial(self._size, "width"), note),
            number_field(screen, "Height", now["height"], partial(self._size, "height"), note),
            cycle_field("Change columns", now["x"], _AT_COLUMNS, partial(self._set, "x"), where),
            cycle_field("Change rows", now["y"], _AT_ROWS, partial(self._set, "y"), where),
        ]

    def _size(self, key: str, value: object) -> None:
        if not (isinstance(value, int) and 1 <= value <= MOST_SQUARES):
            raise BadFile(self._draft.place, Problem(key, f"should be from 1 to {MOST_SQUARES}."))
        self._set(key, value)

    def _set(self, key: str, value: int) -> None:
        now = self._settings | {key: value}
        self.refused = ""
        wider = now["width"] - len(self._rows[0])
        taller = now["height"] - len(self._rows)
        left = wider * now["x"] // 2
        top = taller * now["y"] // 2
        rows = shapes.resized(self._rows, left, top, wider - left, taller - top)
        version = Version(self._shifted(left, top, rows), rows)
        if version != self._draft.version:
            self._draft.reshape(version, amend=self._changed)
            self._changed = True
        self._settings = now

    def _shifted(self, left: int, top: int, rows: Rows) -> str:
        """The map's text with all its coordinates moved right by `left` and down by `top`."""
        text = self._text
        for name, keys, numbers in self._coordinates:
            moved = []
            for x, y in corner_squares(numbers):
                moved += [x + left, y + top]
            if _inside(numbers, self._rows) and not _inside(moved, rows):
                self.refused = f"Move {name} first, or cut off the other side."
                raise BadFile(self._draft.place, Problem("size", f"would cut off {name}."))
            text = toml_edits.put(text, keys, moved)
        return self._source if text == self._text else text


def _inside(corners: list[int], rows: Rows) -> bool:
    grid = Grid(len(rows[0]), len(rows))
    return all(grid.holds(square) for square in corner_squares(corners))


def mirrors(tools: DrawingTools) -> list[Option]:
    def copy(mirror: Mirror) -> None:
        tools.draft.draw(shapes.symmetric(tools.draft.rows, mirror))

    swapped = " Blue's start squares become red's." + _STAYING
    options: list[Option] = []
    for mirror, words in MIRRORS.items():
        note = "Whatever you draw is mirrored." + swapped if mirror else ""
        choose_mirror = partial(setattr, tools, "mirror", mirror)
        options.append((Item(f"Mirror: {words}", note=note), choose_mirror))
    for mirror, label in _COPIES.items():
        note = "This copies what is already drawn." + swapped
        options.append((Item(label, note=note), partial(copy, mirror)))
    return options


def more_terrain(tools: DrawingTools) -> list[Option]:
    def add(glyph: str) -> None:
        tools.draft.define({glyph: LEGEND[glyph].model_dump(exclude_defaults=True)})
        tools.brush = glyph

    field = tools.draft.field
    on_offer = tuple((glyph, entry.terrain(glyph)) for glyph, entry in LEGEND.items())
    kinds = dict(renamed(on_offer, field.setting)) | field.board.kinds
    options: list[Option] = []
    for glyph in LEGEND:
        terrain = kinds[glyph]
        options.append((Item(terrain.name, traits(terrain)), partial(add, glyph)))
    return options


def fresh_ground(draft: MapDraft) -> list[Option]:
    def draw(style: generate.Style) -> None:
        width, height = (max(side, SMALLEST) for side in draft.field.board.grid)
        made = tomllib.loads(generate.map_text(short_seed(), style, (width, height)))
        before = draft.version
        draft.define(made.get("legend", {}))
        draft.draw(tuple(made["grid"].split()), amend=draft.version != before)

    note = "This replaces all the terrain, but you can undo it." + _STAYING
    return [(Item(style.title(), note=note), partial(draw, style)) for style in generate.STYLES]
