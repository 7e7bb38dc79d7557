"""The layout that a battle and a replay share."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from skirmish.board.squares import Grid
from skirmish.narration.log import Line
from skirmish.narration.roster import Roster
from skirmish.rules.view import View
from skirmish.tui.battle import panels
from skirmish.tui.text import Row, clickable
from skirmish.tui.widgets.board import SMALL, BoardView, largest_squares
from skirmish.tui.widgets.keybar import KeyBar
from skirmish.tui.widgets.lines import Bar, Canvas, Lines

_LEAST_LOG, _MOST_LOG = 4, 12
_COACH_ROWS = 3


class Stage(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.header, self.order = Bar(), Lines(classes="one-row")
        self.coach, self.squads = Bar("coach"), Lines("squads")
        self.board, self.panel = BoardView(), Lines("panel")
        self.log_lines, self.status = Lines("log"), Lines(classes="one-row")
        self.keys = KeyBar()
        self.log_rows = _LEAST_LOG

    def compose(self) -> ComposeResult:
        yield from (self.header, self.order)
        yield Horizontal(self.squads, self.board, self.panel)
        yield from (self.coach, self.log_lines, self.status, self.keys)

    def fit_log(self, grid: Grid) -> None:
        """Give the log its rows: fewer, if the map can then have large squares."""
        width = self.board.size.width
        shared = self.size.height - 4 - _COACH_ROWS * self.coach.display
        rows = max(_LEAST_LOG, shared // 4 - 1, min(_MOST_LOG, shared - grid.height - 12))
        if largest_squares(grid, width, shared - _LEAST_LOG) != SMALL:
            rows = min(_MOST_LOG, shared - 2 * grid.height)
        if rows != self.log_rows:
            self.log_lines.styles.height = self.log_rows = rows

    def show_play(
        self, view: View, roster: Roster, panel: list[Row], plan: panels.Plan | None = None
    ) -> None:
        """The squads get a column of their own if there is one, and else what the panel leaves."""
        width = self.size.width
        self.header.show([panels.header(view, width)])
        self.order.show([panels.order_strip(view, roster, plan, width)])
        size = self.panel.size
        if self.squads.display:
            self.squads.show(panels.squads(view, roster, plan, self.squads.size.width))
        elif size.height > 20 or not panel:
            squads = panels.squads(view, roster, plan, size.width)
            gap = max(1, size.height - len(panel) - len(squads)) if panel else 0
            panel = [*panel, *[()] * gap, *squads]
        self.panel.show(panel)

    def show_log(self, lines: Sequence[Line], view: View) -> None:
        width, height = self.log_lines.size
        if height:
            rows = panels.log_rows(lines[-height:], view, width, whole=height > 4)
            self.log_lines.show([clickable(row, "log") for row in rows[-height:]])

    def wipe(self) -> None:
        """Forget all that was shown, so that no later frame can hold any of it."""
        for canvas in self.query(Canvas):
            canvas.paint([])
