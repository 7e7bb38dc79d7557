"""The layout that a battle and a replay share."""

from functools import lru_cache

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from skirmish.board.board import Board
from skirmish.board.squares import Grid
from skirmish.narration.log import Log
from skirmish.narration.names import UnitNames
from skirmish.rules.model.view import View
from skirmish.tui.battle import panels
from skirmish.tui.battle.legend import sign_rows, terrain_rows
from skirmish.tui.battle.log_panel import latest, log_rows
from skirmish.tui.battle.timeline import PlannedAction, Timeline
from skirmish.tui.kit.canvas import Bar, Canvas, TextRows
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.text import Row, clickable, rule
from skirmish.tui.map.board_view import SMALL, BoardView, largest_squares

_BAR_ROWS = 4
"""The header, the order of play, the status and the keys."""
_LEAST_LOG = 4
_COACH_ROWS = 3
_LEAST_SQUADS = 10
"""A longer list of units is worth showing even if it must be cut."""


class Panes(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.header, self.order = Bar(), TextRows(classes="one-row")
        self.coach, self.squads = Bar("coach"), TextRows("squads")
        self.board, self.panel = BoardView(), TextRows("panel")
        self.log_lines, self.status = TextRows("log"), TextRows(classes="one-row")
        self.keys = KeyBar()
        self.log_height = _LEAST_LOG
        self._timeline: Timeline | None = None

    def compose(self) -> ComposeResult:
        yield from (self.header, self.order)
        yield Horizontal(self.squads, self.board, self.panel)
        yield from (self.coach, self.log_lines, self.status, self.keys)

    def fit_log(self, grid: Grid) -> None:
        """Set the log's height. It shrinks if that lets the map have large squares."""
        width = self.board.size.width
        shared = self.size.height - _BAR_ROWS - (_COACH_ROWS if self.coach.display else 0)
        rows = max(_LEAST_LOG, shared // 4 - 1)
        if largest_squares(grid, width, shared - _LEAST_LOG) != SMALL:
            rows = min(rows, shared - 2 * grid.height)
        if rows != self.log_height:
            self.log_lines.styles.height = self.log_height = rows

    def show_play(
        self, view: View, names: UnitNames, panel: list[Row], plan: PlannedAction | None = None
    ) -> None:
        """Draw the header, order and panel. The squads get a column, or go under the panel."""
        width = self.size.width
        if self._timeline is None or self._timeline.view is not view:
            self._timeline = Timeline(view, names)
        self.header.show([panels.header(view, width)])
        self.order.show([self._timeline.strip(plan, width)])
        column = self.squads if self.squads.display else self.panel
        squads = self._timeline.rows(plan, column.size.width)
        if self.squads.display:
            self._show_column(view, squads)
        elif (spare := self.panel.size.height - len(panel)) > min(len(squads), _LEAST_SQUADS):
            panel = [*panel, *[()] * max(1, spare - len(squads)), *squads]
        self.panel.show(panel)

    def _show_column(self, view: View, squads: list[Row]) -> None:
        width, height = self.squads.size
        key = [rule(width, "Legend"), *_legend(view.field.board, self.squads.look.ascii_only)]
        key += sign_rows()[: max(0, height - len(squads) - len(key) - 2)]
        self.squads.show([*squads, *[()] * max(1, height - len(squads) - len(key) - 1), *key])

    def show_log(self, log: Log, view: View) -> None:
        width, height = self.log_lines.size
        if height:
            little_news = len(log.lines) - log.news <= height // 2
            rows = log_rows(latest(log.lines, log.news, height), view, width, whole=little_news)
            self.log_lines.show([clickable(row, Do.LOG) for row in rows[-height:]])

    def wipe(self) -> None:
        """Forget all that was shown, so that no later frame can hold any of it."""
        for canvas in self.query(Canvas):
            canvas.wipe()


@lru_cache(maxsize=2)
def _legend(board: Board, ascii_only: bool) -> list[Row]:
    drawn = set("".join(board.rows))
    return terrain_rows(
        (glyph for glyph in board.kinds if glyph in drawn), board.legend, ascii_only
    )
