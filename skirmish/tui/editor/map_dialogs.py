"""The dialogs that change a whole map: its size, its mirror, its legend, or all its ground."""

import tomllib
from functools import partial
from typing import Any, get_args

from skirmish.board.squares import Grid
from skirmish.content import generate
from skirmish.content.drafts import places, shapes, toml_edits
from skirmish.content.drafts.draft import Version
from skirmish.content.drafts.map_draft import MapDraft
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
    "turned": "Copy the left half, turned round",
}
_AT_COLUMNS = {0: "the right", 1: "both sides", 2: "the left"}
_AT_ROWS = {0: "the bottom", 1: "both ends", 2: "the top"}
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
        self._pinned = list(places.coordinates(draft))
        self._text = draft.source
        self._figures = {"width": len(draft.rows[0]), "height": len(draft.rows), "x": 0, "y": 0}
        self._changed = False
        self.refused = ""
        """Why the last change was not made, if it was not."""

    def fields(self, screen: BaseScreen[Any]) -> list[Field]:
        now = self._figures
        note = "Squares are 5' across. New ones are open ground."
        where = "Where squares are added or cut."
        return [
            number_field(screen, "Width", now["width"], partial(self._size, "width"), note),
            number_field(screen, "Height", now["height"], partial(self._size, "height"), note),
            cycle_field("Columns at", now["x"], _AT_COLUMNS, partial(self._set, "x"), where),
            cycle_field("Rows at", now["y"], _AT_ROWS, partial(self._set, "y"), where),
        ]

    def _size(self, key: str, value: object) -> None:
        if not (isinstance(value, int) and 1 <= value <= MOST_SQUARES):
            raise BadFile(self._draft.place, Problem(key, f"should be from 1 to {MOST_SQUARES}."))
        self._set(key, value)

    def _set(self, key: str, value: int) -> None:
        now = self._figures | {key: value}
        self.refused = ""
        wider = now["width"] - len(self._rows[0])
        taller = now["height"] - len(self._rows)
        left, top = wider * now["x"] // 2, taller * now["y"] // 2
        rows = shapes.resized(self._rows, left, top, wider - left, taller - top)
        version = Version(self._shifted(left, top, rows), rows)
        if version != self._draft.version:
            self._draft.reshape(version, amend=self._changed)
            self._changed = True
        self._figures = now

    def _shifted(self, left: int, top: int, rows: Rows) -> str:
        text = self._text
        for name, keys, numbers in self._pinned:
            moved = [number + (left, top)[n % 2] for n, number in enumerate(numbers)]
            if _inside(numbers, self._rows) and not _inside(moved, rows):
                self.refused = f"Move {name} first, or cut at the other side."
                raise BadFile(self._draft.place, Problem("size", f"would cut off {name}."))
            text = toml_edits.put(text, keys, moved)
        return self._source if text == self._text else text


def _inside(corners: list[int], rows: Rows) -> bool:
    squares = zip(corners[::2], corners[1::2], strict=True)
    return all(map(Grid(len(rows[0]), len(rows)).holds, squares))


def mirrors(tools: DrawingTools) -> list[Option]:
    def copy(mirror: Mirror) -> None:
        tools.draft.draw(shapes.symmetric(tools.draft.rows, mirror))

    live = "All that you draw is drawn twice."
    once = "Done once, to what is drawn already."
    swapped = " Blue's start squares become red's." + _STAYING
    return [
        *(
            (
                Item(f"Mirror: {words}", note=(live + swapped) * bool(mirror)),
                partial(setattr, tools, "mirror", mirror),
            )
            for mirror, words in MIRRORS.items()
        ),
        *(
            (Item(_COPIES[mirror], note=once + swapped), partial(copy, mirror))
            for mirror in get_args(Mirror)
        ),
    ]


def more_terrain(tools: DrawingTools) -> list[Option]:
    def add(glyph: str) -> None:
        tools.draft.define({glyph: LEGEND[glyph].model_dump(exclude_defaults=True)})
        tools.brush = glyph

    kinds = tools.draft.field.board.kinds
    terrains = {glyph: kinds.get(glyph) or entry.terrain(glyph) for glyph, entry in LEGEND.items()}
    return [
        (Item(terrain.name, traits(terrain)), partial(add, glyph))
        for glyph, terrain in terrains.items()
    ]


def fresh_ground(draft: MapDraft) -> list[Option]:
    def draw(style: generate.Style) -> None:
        width, height = (max(side, SMALLEST) for side in draft.field.board.grid)
        made = tomllib.loads(generate.map_text(short_seed(), style, (width, height)))
        before = draft.version
        draft.define(made.get("legend", {}))
        draft.draw(tuple(made["grid"].split()), amend=draft.version != before)

    note = "It takes the place of all that is drawn. Undo brings that back." + _STAYING
    return [(Item(style.title(), note=note), partial(draw, style)) for style in generate.STYLES]
