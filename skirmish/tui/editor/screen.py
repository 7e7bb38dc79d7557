"""The map editor's screen."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal

from skirmish.board.terrain import OPEN, WALL
from skirmish.content.drafts.draft import Version
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.tui.authoring.desk import DESK, Desk
from skirmish.tui.authoring.fields import choose
from skirmish.tui.authoring.form import FormDialog
from skirmish.tui.drawing.picture import Picture
from skirmish.tui.editor import reshaping
from skirmish.tui.editor.details import details
from skirmish.tui.editor.easel import Easel
from skirmish.tui.editor.palette import MIRRORS, TOOLS, Palette, terrain_name, traits
from skirmish.tui.editor.survey import SIGHT_KEY, show_sight, verdict
from skirmish.tui.key_names import KEYPAD
from skirmish.tui.keys import COMMON, STEPS, Command, Commands, beside
from skirmish.tui.screens.setup import SetupScreen
from skirmish.tui.text import Row, Span, row, spread
from skirmish.tui.widgets.board import LEFT_BUTTON, RIGHT_BUTTON, BoardView
from skirmish.tui.widgets.keybar import Offers

EDITOR: Commands = {
    **{name: COMMON[name] for name in COMMON if name in STEPS},
    "confirm": Command(("enter",), "Paint, or set a shape's end"),
    "press": Command(("space",), "Pen down or up"),
    "erase": Command(("delete", "backspace"), "Clear the square"),
    "next": Command(("tab",), "Next terrain, or type its key"),
    "previous": Command(("shift+tab",), "Previous terrain"),
    "copy": Command(("c",), "Take the square's terrain"),
    "terrain": Command(("a",), "Add more kinds of terrain"),
    "pen": Command(("d",), "Pen: draw freely"),
    "line": Command(("i",), "Line"),
    "box": Command(("b",), "Box: a room's four walls"),
    "block": Command(("x",), "Block: a solid box"),
    "fill": Command(("f",), "Fill an area"),
    "mirror": Command(("m",), "Mirror"),
    "resize": Command(("r",), "Resize"),
    "generate": Command(("g",), "Generate new ground"),
    "details": Command(("e",), "Name, rules and squads"),
    "sight": Command(("v",), "Sight and cover from here"),
    "zoom": Command(("z",), "Large or small squares"),
    **DESK,
}


class MapEditorScreen(Desk[MapDraft]):
    CSS = """
    MapEditorScreen #palette { width: 24; }
    MapEditorScreen.-wide #palette, MapEditorScreen.-widest #palette { width: 34; padding: 0 1; }
    """
    KEYS = EDITOR
    TITLE_WORDS, NOUN = "Map editor", "map"
    MENU = "details", "resize", "mirror", "generate", "zoom"

    def __init__(self, path: Path | None) -> None:
        """With no path, or no file there, the map is a new one. Raises BadFile."""
        super().__init__(MapDraft(path))
        self._view, self._palette = BoardView(), Palette("palette")
        self._sight = False
        self._by_mouse = False
        """The window follows a cursor that keys move, and keeps still under the mouse."""

    def take(self, draft: MapDraft) -> None:
        super().take(draft)
        self.easel = Easel(draft)
        self._verdict: tuple[Version | None, Row] = None, ()

    def parts(self) -> ComposeResult:
        yield from (self.header, Horizontal(self._view, self._palette), self.status, self.keys)

    def command_for(self, key: str) -> str | None:
        """The top row's digits are terrain, as any character that is no command may be."""
        if key.startswith(KEYPAD):
            return super().command_for(key)
        is_terrain = key in self.draft.field.board.kinds
        return self.keymap.command(key) or (f"brush {key}" if is_terrain else None)

    def play(self) -> None:
        self.app.push_screen(SetupScreen(self.draft.finished()))

    def act(self, command: str) -> bool:
        if self._draw(command) or self._choose_brush(command):
            return True
        was_busy, easel, draft = self.easel.busy, self.easel, self.draft
        easel.lift()
        if command in TOOLS:
            easel.tool = command
        elif command == "mirror":
            choose(self, "Mirror", reshaping.mirrors(easel), list(MIRRORS).index(easel.mirror))
        elif command == "terrain":
            choose(self, "More terrain", reshaping.more_terrain(easel))
        elif command == "generate":
            choose(self, "Generate new ground", reshaping.fresh_ground(draft))
        elif command == "resize":
            self.app.push_screen(FormDialog("Resize", reshaping.Resizer(draft).fields))
        elif command == "details":
            self.app.push_screen(FormDialog("Name, rules and squads", partial(details, draft)))
        else:
            return command == "back" and was_busy
        return True

    def _draw(self, command: str) -> bool:
        easel = self.easel
        if command in STEPS:
            (x, y), (dx, dy), self._by_mouse = easel.cursor, STEPS[command], False
            easel.go_to((x + dx, y + dy))
        elif command == "confirm":
            easel.use()
        elif command == "press" and easel.pen_down:
            easel.lift()
        elif command == "press":
            easel.press()
        elif command == "erase":
            easel.dab(OPEN)
        elif command == "sight":
            self._sight = not self._sight
        elif command == "zoom":
            self._view.zoom, self._by_mouse = not self._view.large, False
        else:
            return False
        return True

    def _choose_brush(self, command: str) -> bool:
        easel, board = self.easel, self.draft.field.board
        glyphs = list(board.kinds)
        if command in ("next", "previous"):
            easel.brush = beside(glyphs, easel.brush, 1 if command == "next" else -1)
        elif command == "copy":
            easel.pick_up()
        elif command.startswith("brush ") and command[-1] in glyphs:
            easel.brush = command[-1]
        else:
            return False
        if said := traits(board.kinds[easel.brush]):
            self.say(f"{terrain_name(board, easel.brush).capitalize()}: {said}.", "dim")
        return True

    def on_board_view_pointed(self, pointed: BoardView.Pointed) -> None:
        """A shape is dragged out, or clicked at each end. The right button takes a terrain."""
        easel, event = self.easel, (pointed.how, pointed.button)
        if not self.is_active:
            return
        if easel.pen_down and event != ("move", LEFT_BUTTON):
            easel.lift()
        self._by_mouse = True
        easel.go_to(pointed.square)
        if event == ("press", LEFT_BUTTON):
            self.perform("press")
        elif event == ("press", RIGHT_BUTTON):
            self.perform("back" if easel.busy else "copy")
        elif pointed.how == "release" and easel.anchor not in (None, easel.cursor):
            self.perform("confirm")
        else:
            self.redraw()

    def redraw(self) -> None:
        easel, field = self.easel, self.draft.field
        if easel.brush not in field.board.kinds:  # An undo took it out of the legend.
            easel.brush = WALL
        board = replace(field, rows=easel.rows).board
        picture = Picture(board, cursor=easel.cursor, show_starts=True)
        if self._sight:
            show_sight(picture, easel.cursor)
        follow = [] if self._by_mouse else [easel.cursor]
        self._view.show(picture, *follow)
        width, height = easel.grid
        self.show_header(field.name, row(Span(f"{width}×{height}, {field.objective} ", "dim")))
        self._palette.list(easel, self.keymap, self._sight)
        self.status.show([spread(self._status(), self._whereabouts(), self.size.width)])
        last = [("back", "Cancel" if easel.busy else "Menu"), ("help", "Help")]
        self.keys.offer(self.keymap, self._offers(), last)

    def _status(self) -> Row:
        if self.said or self._sight:
            return self.said or SIGHT_KEY
        if self._verdict[0] != self.draft.version:
            self._verdict = self.draft.version, verdict(self.draft)
        return self._verdict[1]

    def _whereabouts(self) -> Row:
        (x, y), anchor, board = self.easel.cursor, self.easel.anchor, self.draft.field.board
        what = terrain_name(board, board.glyph((x, y)))[:16]
        if anchor:
            what = f"{abs(x - anchor[0]) + 1}×{abs(y - anchor[1]) + 1}"
        return row(what, Span(f" {x},{y} ", "dim"))

    def _offers(self) -> Offers:
        easel = self.easel
        if easel.pen_down:
            return [("press", "Pen up")]
        if easel.anchor:
            return [("confirm", "End it here")]
        first = {
            "pen": [("confirm", "Paint"), ("press", "Pen down")],
            "fill": [("confirm", "Fill")],
        }
        return [
            *first.get(easel.tool, [("confirm", "Begin here")]),
            ("undo", "Undo"),
            ("play", "Play"),
            ("save", "Save"),
            ("details", "Rules"),
            ("resize", "Resize"),
            ("generate", "Generate"),
            ("open", "Open"),
        ]
