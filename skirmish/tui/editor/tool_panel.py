"""The panel beside the map: tools, terrain and switches, each of which can be clicked."""

from collections.abc import Iterator

from skirmish import wording
from skirmish.board.board import Board
from skirmish.board.terrain import BLUE_START, RED_START, Terrain
from skirmish.content.drafts.shapes import Mirror
from skirmish.narration import labels
from skirmish.rules.model.battlefield import Battlefield
from skirmish.tui.editor.drawing_tools import DrawingTools, Tool
from skirmish.tui.kit.commands import Brush, Do
from skirmish.tui.kit.keys import Keymap
from skirmish.tui.kit.menu import ScrollingRows
from skirmish.tui.kit.text import Row, Span, clickable, fit, row, rule, scroll_mark, window
from skirmish.tui.map.land import land_of
from skirmish.tui.map.samples import terrain_sample

TOOLS: dict[Do, Tool] = {
    Do.PEN: "pen", Do.LINE: "line", Do.FILL: "fill", Do.BOX: "box", Do.BLOCK: "block",
    Do.AREA: "area", Do.PEOPLE: "people",
}  # fmt: skip
MIRRORS: dict[Mirror | None, str] = {
    None: "off",
    "across": "left-right",
    "down": "top-bottom",
    "turned": "rotated",
}

_STARTS = {BLUE_START: "blue start", RED_START: "red start"}
_ROOMY = 30
"""The width from which each terrain's cover is shown."""


def terrain_name(board: Board, glyph: str) -> str:
    return _STARTS.get(glyph) or board.kinds[glyph].name


def traits(terrain: Terrain) -> str:
    return wording.listed(*labels.traits(terrain), "solid" if terrain.enter == "no" else "")


class ToolPanel(ScrollingRows):
    WHEEL = Do.PREVIOUS, Do.NEXT

    _first = 0
    """The first terrain in view."""

    def show_items(self, tools: DrawingTools, keymap: Keymap, sight: bool) -> None:
        width, height = self.size

        def button(command: Do, label: str, columns: int = width, on: bool = False) -> Row:
            key = f" {keymap.key(command):1}"
            text = fit(f" {label}", columns - 2)
            spans = row(Span(key + text, "chosen")) if on else row(Span(key, "key"), text)
            return clickable(spans, command)

        pen, line, fill, box, block, area, people = [
            button(do, tool.title(), max(8, len(tool) + 3), tool == tools.tool)
            for do, tool in TOOLS.items()
        ]
        top = [
            rule(width, "Tool"),
            row(*pen, *line, *fill),
            row(*box, *block, *area),
            row(*people, *button(Do.MISSION, "Mission…", 12)),
            rule(width, "Terrain"),
        ]
        bottom = [
            button(Do.TERRAIN, "More terrain…"),
            rule(width),
            button(Do.MIRROR, f"Mirror: {MIRRORS[tools.mirror]}"),
            button(Do.SIGHT, f"Sight: {'on' if sight else 'off'}"),
        ]
        brushes = self._brushes(tools, keymap, max(3, height - len(top) - len(bottom)))
        self.show([*top, *brushes, *bottom])

    def _brushes(self, tools: DrawingTools, keymap: Keymap, room: int) -> Iterator[Row]:
        field = tools.draft.field
        glyphs = [*field.board.kinds]
        chosen = glyphs.index(tools.brush)
        first = min(max(self._first, chosen + 1 - room), chosen)  # Keep the chosen one in view.
        shown = window(first, room, len(glyphs))
        self._first = shown.start
        for n in shown:
            mark = scroll_mark(n, shown, len(glyphs))
            if mark == " ":
                more = Span(mark)
            else:  # A click on the arrow picks the next terrain that is out of view.
                hidden = n - 1 if mark == "▲" else n + 1
                more = Span(mark, "key", Brush(glyphs[hidden]))
            yield row(*self._brush(field, glyphs[n], keymap, n == chosen), more)

    def _brush(self, field: Battlefield, glyph: str, keymap: Keymap, chosen: bool) -> Row:
        board = field.board
        land = land_of(field)
        width = self.size.width
        cover = board.kinds[glyph].cover
        aside = f"{cover.word} " if cover and width >= _ROOMY else ""
        can_be_typed = glyph.isascii() and not keymap.command(glyph)
        pointer = "▸" if chosen else " "
        key = glyph if can_be_typed else " "
        spans = row(
            Span(f"{pointer}{key} ", "key"),
            *terrain_sample(board, glyph, land, self.look),
            " ",
            Span(
                fit(f" {terrain_name(board, glyph)}", width - 7 - len(aside)),
                "chosen" if chosen else "text",
            ),
            Span(aside, "chosen" if chosen else "dim"),
        )
        return clickable(spans, Brush(glyph))
