"""The panel beside the map: tools, terrain and switches, each of which can be clicked."""

from skirmish.board.board import Board, board_of
from skirmish.board.terrain import BLUE_START, MARKED, RED_START, Terrain
from skirmish.content.drafts.shapes import Mirror
from skirmish.tui.drawing.terrain import tile_at
from skirmish.tui.editor.easel import Easel, Tool
from skirmish.tui.keys import Keymap
from skirmish.tui.text import Row, Span, clickable, fit, row, rule

TOOLS: tuple[Tool, ...] = "pen", "line", "fill", "box", "block"
MIRRORS: dict[Mirror | None, str] = {
    None: "off",
    "across": "left-right",
    "down": "top-bottom",
    "turned": "half turn",
}

_STARTS = {BLUE_START: "blue start", RED_START: "red start"}
_ROOMY = 28
"""The width of a row from which its terrain's cover is shown."""


def terrain_name(board: Board, glyph: str) -> str:
    return _STARTS.get(glyph) or board.kinds[glyph].name


def traits(terrain: Terrain) -> str:
    cover = f"{terrain.cover.word} cover" * bool(terrain.cover)
    ways = {"normal": "", "double": "slow", "no": "solid"}
    return ", ".join(filter(None, (cover, "hides" * terrain.opaque, ways[terrain.enter])))


def palette(
    easel: Easel, board: Board, keymap: Keymap, sight: bool, ascii_only: bool, size: tuple[int, int]
) -> list[Row]:
    width, height = size

    def button(command: str, label: str, columns: int, on: bool = False) -> Row:
        key, text = f" {keymap.key(command):1}", fit(f" {label}", columns - 2)
        spans = row(Span(key + text, "chosen")) if on else row(Span(key, "key"), text)
        return clickable(spans, command)

    tools = [button(tool, tool.title(), 8, tool == easel.tool) for tool in TOOLS]
    top = [rule(width, "Tool"), sum(tools[:3], ()), sum(tools[3:], ()), rule(width, "Terrain")]
    bottom = [
        button("terrain", "More terrain…", width),
        rule(width),
        button("mirror", f"Mirror: {MIRRORS[easel.mirror]}", width),
        button("sight", f"Sight: {'on' if sight else 'off'}", width),
    ]
    if height > 24:
        bottom += [button("resize", "Resize…", width), button("details", "Name and rules…", width)]
    glyphs, room = list(board.kinds), max(3, height - len(top) - len(bottom))
    first = max(0, min(glyphs.index(easel.brush) - room // 2, len(glyphs) - room))
    brushes = []
    for n, glyph in list(enumerate(glyphs))[first : first + room]:
        more = Span(" ")
        if n == first > 0:
            more = Span("▲", "key", f"brush {glyphs[n - 1]}")
        elif n == first + room - 1 < len(glyphs) - 1:
            more = Span("▼", "key", f"brush {glyphs[n + 1]}")
        # A terrain can't be typed if its character is a command's key.
        key = Span(f"{glyph} ", "faint" if keymap.command(glyph) else "key", f"brush {glyph}")
        brush = _brush(board, glyph, glyph == easel.brush, ascii_only, width - 4)
        brushes.append(row(Span("▸" if glyph == easel.brush else " ", "key"), key, *brush, more))
    return top + brushes + bottom


def _brush(board: Board, glyph: str, chosen: bool, ascii_only: bool, width: int) -> Row:
    tile = tile_at(board_of(("...", f"#{glyph}#", "..."), board.legend), 1, 1, ascii_only, True)
    kind = board.kinds[glyph]
    aside = "objective" if glyph == MARKED else kind.cover.word * bool(kind.cover)
    aside = f"{aside} " * (width >= _ROOMY)
    name = fit(f" {terrain_name(board, glyph)}", width - 3 - len(aside))
    spans = row(
        Span(tile.text, tile.role),
        " ",
        Span(name, "chosen" if chosen else "text"),
        Span(aside, "chosen" if chosen else "dim"),
    )
    return clickable(spans, f"brush {glyph}")
