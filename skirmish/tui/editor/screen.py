"""The map editor's screen."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal

from skirmish.board.terrain import OPEN, WALL
from skirmish.content.drafts.draft import Version
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.tui.battle.map_picture import LOOT
from skirmish.tui.draft_screen import DRAFT_KEYS, DraftScreen
from skirmish.tui.editor import map_dialogs
from skirmish.tui.editor.drawing_tools import DrawingTools
from skirmish.tui.editor.guards import show_guards
from skirmish.tui.editor.map_form import details
from skirmish.tui.editor.map_status import show_sight, sight_key, verdict
from skirmish.tui.editor.mission_form import open_mission
from skirmish.tui.editor.people_and_area_tools import PeopleAndAreaTools
from skirmish.tui.editor.people_and_places import member_at, name_at, show_people_and_places
from skirmish.tui.editor.tool_panel import MIRRORS, TOOLS, ToolPanel, terrain_name, traits
from skirmish.tui.kit.commands import Brush, Command, Do
from skirmish.tui.kit.fields import choose
from skirmish.tui.kit.form import FormDialog
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.key_names import KEYPAD
from skirmish.tui.kit.keys import COMMON, STEPS, Bindings, KeyBinding, cycled
from skirmish.tui.kit.text import Row, Span, clip, row, spread
from skirmish.tui.map.board_view import LEFT_BUTTON, RIGHT_BUTTON, BoardView
from skirmish.tui.map.land import land_of
from skirmish.tui.map.picture import Picture
from skirmish.tui.setup.screen import SetupScreen

EDITOR: Bindings = {
    **{name: COMMON[name] for name in COMMON if name in STEPS},
    Do.CONFIRM: KeyBinding(("enter",), "Use the tool here"),
    Do.PRESS: KeyBinding(("space",), "Pen down or up, or move someone"),
    Do.ERASE: KeyBinding(("delete", "backspace"), "Clear the square"),
    Do.NEXT: KeyBinding(("tab",), "Next terrain, or type its key"),
    Do.PREVIOUS: KeyBinding(("shift+tab",), "Previous terrain"),
    Do.COPY: KeyBinding(("c",), "Copy a terrain or a person"),
    Do.TERRAIN: KeyBinding(("a",), "Add more kinds of terrain"),
    Do.PEN: KeyBinding(("d",), "Pen: draw freely"),
    Do.LINE: KeyBinding(("i",), "Line"),
    Do.BOX: KeyBinding(("b",), "Box: a room's four walls"),
    Do.BLOCK: KeyBinding(("x",), "Block: a solid box"),
    Do.FILL: KeyBinding(("f",), "Fill: paint all that matches"),
    Do.AREA: KeyBinding(("n",), "Name an area, or label a place"),
    Do.PEOPLE: KeyBinding(("w",), "People: place them on the map"),
    Do.MISSION: KeyBinding(("t",), "Objectives, events, briefings"),
    Do.MIRROR: KeyBinding(("m",), "Mirror"),
    Do.RESIZE: KeyBinding(("r",), "Resize"),
    Do.GENERATE: KeyBinding(("g",), "Generate new terrain"),
    Do.DETAILS: KeyBinding(("e",), "Name, rules and squads"),
    Do.SIGHT: KeyBinding(("v",), "Show sight and cover from here"),
    Do.ZOOM: KeyBinding(("z",), "Large or small squares"),
    **DRAFT_KEYS,
}


class MapEditorScreen(DraftScreen[MapDraft]):
    CSS = """
    MapEditorScreen #palette { width: 24; }
    MapEditorScreen.-wide #palette, MapEditorScreen.-widest #palette { width: 34; padding: 0 1; }
    """
    KEYS = EDITOR
    HEADING = "Map editor"
    NOUN = "map"
    MENU = Do.DETAILS, Do.MISSION, Do.RESIZE, Do.MIRROR, Do.GENERATE, Do.ZOOM

    def __init__(self, path: Path | None) -> None:
        """With no path, or no file there, the map is a new one. Raises BadFile."""
        super().__init__(MapDraft(path))
        self._view = BoardView()
        self._panel = ToolPanel("palette")
        self._sight = False
        self._by_mouse = False
        """The window follows a cursor that keys move, and keeps still under the mouse."""

    def take(self, draft: MapDraft) -> None:
        super().take(draft)
        self.tools = DrawingTools(draft)
        self._people_and_areas = PeopleAndAreaTools(self, self.tools)
        self._verdict: Row = ()
        self._verdict_version: Version | None = None
        """Checking a map is slow, so the verdict is kept until the map changes."""

    def parts(self) -> ComposeResult:
        yield from (self.header, Horizontal(self._view, self._panel), self.status, self.keys)

    def command_for(self, key: str) -> Command | None:
        """A key that is not a command, such as a top-row digit, picks the terrain it stands for."""
        if key.startswith(KEYPAD):
            return super().command_for(key)
        if command := self.keymap.command(key):
            return command
        return Brush(key) if key in self.draft.field.board.kinds else None

    def play(self) -> None:
        self.app.push_screen(SetupScreen(self.draft.finished()))

    def act(self, command: Command) -> bool:
        if (
            self._people_and_areas.act(command)
            or self._draw(command)
            or self._choose_brush(command)
        ):
            return True
        was_busy = self.tools.busy
        tools = self.tools
        draft = self.draft
        tools.release()
        if isinstance(command, Do) and command in TOOLS:
            tools.tool = TOOLS[command]
        elif command == Do.MIRROR:
            choose(self, "Mirror", map_dialogs.mirrors(tools), list(MIRRORS).index(tools.mirror))
        elif command == Do.TERRAIN:
            choose(self, "More terrain", map_dialogs.more_terrain(tools))
        elif command == Do.GENERATE:
            choose(self, "Generate new terrain", map_dialogs.fresh_ground(draft))
        elif command == Do.RESIZE:
            resizer = map_dialogs.Resizer(draft)
            self.app.push_screen(FormDialog("Resize", resizer.fields, lambda: resizer.refused))
        elif command == Do.MISSION:
            open_mission(self, draft)
        elif command == Do.DETAILS:
            self.app.push_screen(FormDialog("Name, rules and squads", partial(details, draft)))
        else:
            return command == Do.BACK and was_busy
        return True

    def _draw(self, command: Command) -> bool:
        tools = self.tools
        if command in STEPS:
            x, y = tools.cursor
            dx, dy = STEPS[command]
            self._by_mouse = False
            tools.go_to((x + dx, y + dy))
        elif command == Do.CONFIRM:
            tools.use()
        elif command == Do.PRESS and tools.pen_down:
            tools.release()
        elif command == Do.PRESS:
            tools.press()
        elif command == Do.ERASE:
            tools.paint_square(OPEN)
        elif command == Do.SIGHT:
            self._sight = not self._sight
        elif command == Do.ZOOM:
            self._view.zoomed = not self._view.zoomed
            self._by_mouse = False
        else:
            return False
        return True

    def _choose_brush(self, command: Command) -> bool:
        tools = self.tools
        board = self.draft.field.board
        glyphs = list(board.kinds)
        if command in (Do.NEXT, Do.PREVIOUS):
            tools.brush = cycled(glyphs, tools.brush, 1 if command == Do.NEXT else -1)
        elif command == Do.COPY:
            tools.copy_terrain()
        elif isinstance(command, Brush) and command.glyph in glyphs:
            tools.brush = command.glyph
        else:
            return False
        if not tools.paints:
            tools.release()
            tools.tool = "pen"
        if said := traits(board.kinds[tools.brush]):
            self.say(f"{terrain_name(board, tools.brush).capitalize()}: {said}.", "dim")
        return True

    def on_board_view_pointed(self, pointed: BoardView.Pointed) -> None:
        """A shape is dragged out, or clicked at each end. The right button copies a terrain."""
        tools = self.tools
        event = (pointed.how, pointed.button)
        if not self.is_active:
            return
        if tools.pen_down and event != ("move", LEFT_BUTTON):
            tools.release()
        self._by_mouse = True
        tools.go_to(pointed.square)
        dragged = tools.anchor not in (None, tools.cursor)
        clicked_somebody = pointed.button == LEFT_BUTTON and self._people_and_areas.carried
        if event == ("press", LEFT_BUTTON):
            self.perform(Do.PRESS)
        elif event == ("press", RIGHT_BUTTON):
            self.perform(Do.BACK if tools.busy else Do.COPY)
        elif pointed.how == "release" and (dragged or clicked_somebody):
            self.perform(Do.CONFIRM)
        else:
            self.redraw()

    def redraw(self) -> None:
        tools = self.tools
        field = self.draft.field
        if tools.brush not in field.board.kinds:  # An undo took it out of the legend.
            tools.brush = WALL
        drawn = replace(field, rows=tools.rows)
        board = drawn.board
        picture = Picture(board, land_of(drawn), cursor=tools.cursor, show_starts=True)
        for loot in self.draft.validated(("loot",)):
            if board.grid.holds((loot.at[0], loot.at[1])):
                picture.pieces[loot.at[0], loot.at[1]] = LOOT
        show_people_and_places(picture, tools, self._people_and_areas.carried)
        walker = self._people_and_areas.walker
        show_guards(picture, self.draft, walker or member_at(self.draft, tools.cursor))
        if self._sight:
            show_sight(picture, tools.cursor)
        follow = [] if self._by_mouse else [tools.cursor]
        self._view.show(picture, *follow)
        width, height = tools.grid
        kind = clip(self.draft.unfinished.kind, 24)
        self.show_header(field.name, row(Span(f"{width}×{height}, {kind} ", "dim")))
        self._panel.show_items(tools, self.keymap, self._sight)
        self.status.show([spread(self._status(), self._under_cursor(), self.size.width)])
        back = "Cancel" if tools.busy else "Menu"
        last = [(Do.BACK, "Done" if walker else back), (Do.HELP, "Help")]
        self.keys.offer(self.keymap, self._offers(), last)

    def _status(self) -> Row:
        if self.said:
            return self.said
        if walker := self._people_and_areas.walker:
            return row(f" Point at each corner of the round of {walker.name}.")
        if self._sight:
            return sight_key()
        if self._verdict_version != self.draft.version:
            self._verdict = verdict(self.draft)
            self._verdict_version = self.draft.version
        return self._verdict

    def _under_cursor(self) -> Row:
        """What is at the cursor, or the size of the shape being drawn, and the coordinates."""
        x, y = self.tools.cursor
        anchor = self.tools.anchor
        board = self.draft.field.board
        what = (name_at(self.draft, (x, y)) or terrain_name(board, board.glyph((x, y))))[:16]
        if anchor and self.tools.tool != "people":
            what = f"{abs(x - anchor[0]) + 1}×{abs(y - anchor[1]) + 1}"
        return row(what, Span(f" {x},{y} ", "dim"))

    def _offers(self) -> Offers:
        tools = self.tools
        if self._people_and_areas.walker:
            return [(Do.CONFIRM, "Add a corner"), (Do.ERASE, "Remove the last")]
        if tools.pen_down:
            return [(Do.PRESS, "Pen up")]
        if tools.anchor:
            return [(Do.CONFIRM, "Put down here" if tools.tool == "people" else "Finish here")]
        first = {
            "pen": [(Do.CONFIRM, "Paint"), (Do.PRESS, "Pen down")],
            "fill": [(Do.CONFIRM, "Fill")],
            "people": self._people_and_areas.offers(),
        }
        return [
            *first.get(tools.tool, [(Do.CONFIRM, "Start here")]),
            (Do.UNDO, "Undo"),
            (Do.PLAY, "Play"),
            (Do.SAVE, "Save"),
            (Do.DETAILS, "Rules"),
            (Do.MISSION, "Mission"),
            (Do.RESIZE, "Resize"),
            (Do.GENERATE, "Generate"),
            (Do.OPEN, "Open"),
        ]
