"""The layout that a battle and a replay share."""

from functools import lru_cache

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from skirmish.board.board import Board
from skirmish.narration.log import Log
from skirmish.narration.names import UnitNames
from skirmish.rules.model.view import View
from skirmish.tui.battle import panels
from skirmish.tui.battle.layout import LEAST_LOG, WIDE_PANEL, Layout, share_out
from skirmish.tui.battle.legend import sign_rows, terrain_rows
from skirmish.tui.battle.log_panel import latest_rows
from skirmish.tui.battle.roster import roster_rows
from skirmish.tui.battle.timeline import PlannedAction, Timeline
from skirmish.tui.kit.canvas import Bar, Canvas, TextRows
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.keys import Keymap
from skirmish.tui.kit.text import Row, at_most, rule
from skirmish.tui.map.board_view import BoardView

_BAR_ROWS = 4
"""The header, the order of play, the status and the keys."""
_COACH_ROWS = 3
_LEAST_SQUADS = 6
"""A longer list of units is worth showing even if it must be cut."""
_LEAST_LEGEND = 3
_PANEL_TOP = 22
"""The rows that the legend leaves to the panel, so that it stays put as the cursor moves."""


class Panes(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.header = Bar()
        self.order = TextRows(classes="one-row")
        self.coach = Bar("coach")
        self.squads = TextRows("squads")
        self.board = BoardView()
        self.panel = TextRows("panel")
        self.log_lines = TextRows("log")
        self.status = TextRows(classes="one-row")
        self.keys = KeyBar()
        self.above_keys: list[TextRows] = []
        """Any more panes of one row."""
        self.roster = TextRows("roster")
        self.log_height = LEAST_LOG
        self._layout_now: Layout | None = None
        self._roster_view: View | None = None
        self._roster_width = 0
        self._roster_rows: list[Row] = []
        self._timeline: Timeline | None = None
        self._objectives_key: object = None
        self._objective_rows: list[Row] = []

    def compose(self) -> ComposeResult:
        yield from (self.header, self.order)
        yield Horizontal(self.squads, Vertical(self.board, self.roster), self.panel)
        yield from (self.coach, self.log_lines, self.status, *self.above_keys, self.keys)

    def fit(self, view: View) -> bool:
        """Size the panes round the map, and say whether they have those sizes yet.

        A new size takes effect later, and the screen is then drawn again.
        """
        width, height = self.app.size
        height -= _BAR_ROWS + len(self.above_keys)
        if self.coach.display:
            height -= _COACH_ROWS
        friends = len([unit for unit in view.units.values() if unit.side == view.side])
        layout = share_out(
            view.board.grid, width, height, self.board.zoom, friends, len(view.roster)
        )
        if layout != self._layout_now:
            self._layout_now = layout
            self.panel.styles.width = layout.panel
            self.squads.styles.width = layout.column
            self.squads.display = layout.column > 0
            self.roster.display = layout.roster > 0
            self.panel.set_class(layout.panel == WIDE_PANEL, "roomy")
            self.roster.styles.height = layout.roster
            self.log_lines.styles.height = layout.log
            self.log_height = layout.log
        panel_fits = self.panel.outer_size.width == layout.panel
        return panel_fits and self.log_lines.size.height == layout.log

    def show_play(
        self, view: View, names: UnitNames, panel: list[Row], plan: PlannedAction | None = None
    ) -> None:
        """Draw the header, order and panel. The squads get a column, or go under the panel."""
        width = self.header.size.width
        if self._timeline is None or self._timeline.view is not view:
            self._timeline = Timeline(view, names)
        self.header.show([panels.header(view, width)])
        self.order.show([self._timeline.strip(plan, width)])
        if self.roster.display:
            self._show_roster(view, names)
        column = self.squads if self.squads.display else self.panel
        squads = self._timeline.rows(plan, column.size.width)
        objectives = self._objectives(view, column.size.width)
        room = column.size.height - len(squads)
        if not self.squads.display:
            room -= max(len(panel), _PANEL_TOP // 2)
        if len(objectives) < room:
            squads = [*objectives, *squads]
        if self.squads.display:
            self.squads.show(self._stacked(view, squads, [], self.squads, len(squads) + 1))
        elif self.panel.size.height - len(panel) > min(len(squads), _LEAST_SQUADS):
            panel = self._stacked(view, panel, squads, self.panel, _PANEL_TOP)
        self.panel.show(panel)

    def _objectives(self, view: View, width: int) -> list[Row]:
        captives = [
            (unit.keeper, unit.led, unit.standing) for unit in view.units.values() if unit.keeper
        ]
        key = view.objectives, view.loot, captives, view.side, width
        if self._objectives_key != key:
            rows = panels.objective_rows(view, view.side, width)
            self._objectives_key = key
            self._objective_rows = [rule(width, "Objectives"), *rows, ()] if rows else []
        return self._objective_rows

    def _stacked(
        self, view: View, top: list[Row], bottom: list[Row], pane: TextRows, kept: int
    ) -> list[Row]:
        """Rows for both ends of a pane, with as much of the legend as fits below row `kept`."""
        width, height = pane.size
        room = height - len(bottom) - max(kept, len(top) + 1)
        if room > _LEAST_LEGEND:
            legend = [rule(width, "Legend"), *_legend(view.field.board, pane.look.ascii_only)]
            bottom = [*at_most(legend, room - 1), (), *bottom]
        gap: list[Row] = [()] * max(1, height - len(top) - len(bottom))
        return [*top, *gap, *bottom]

    def _show_roster(self, view: View, names: UnitNames) -> None:
        width = self.roster.size.width
        if self._roster_view is not view or self._roster_width != width:
            self._roster_view = view
            self._roster_width = width
            self._roster_rows = roster_rows(view, names, width)
        self.roster.show(self._roster_rows)

    def show_log(self, log: Log, view: View, keymap: Keymap) -> None:
        width, height = self.log_lines.size
        if height:
            self.log_lines.show(latest_rows(log, view, width, height, keymap))

    def wipe(self) -> None:
        """Forget all that was shown, so that no later frame can hold any of it."""
        for canvas in self.query(Canvas):
            canvas.wipe()
        self._roster_view = None
        self._roster_rows = []


@lru_cache(maxsize=2)
def _legend(board: Board, ascii_only: bool) -> list[Row]:
    drawn = set("".join(board.rows))
    glyphs = (glyph for glyph in board.kinds if glyph in drawn)
    return terrain_rows(glyphs, board.legend, ascii_only) + sign_rows()
