"""The layout that a battle and a replay share."""

from dataclasses import replace
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from skirmish.narration.log import Log
from skirmish.narration.names import UnitNames
from skirmish.rules.model.units import SIDES
from skirmish.rules.model.view import View
from skirmish.tui.battle import panels
from skirmish.tui.battle.layout import LEAST_LOG, WIDE_PANEL, Layout, share_out
from skirmish.tui.battle.legend import cover_rows, sign_rows
from skirmish.tui.battle.log_panel import latest_rows
from skirmish.tui.battle.roster import roster_rows
from skirmish.tui.battle.timeline import PlannedAction, Timeline
from skirmish.tui.kit.canvas import Bar, Canvas, TextRows
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.keys import Keymap
from skirmish.tui.kit.look import Look
from skirmish.tui.kit.text import Row, at_most, rule
from skirmish.tui.map.board_view import BoardView
from skirmish.tui.map.sizes import fighting_size

_BAR_ROWS = 4
"""The header, the order of play, the status and the keys."""
_COACH_ROWS = 3
_PRIMER_ROWS = 2
_LEAST_LEGEND = 2
_QUIET_ROWS = 9
_FIGHT_ROWS = 22
"""The rows that the objectives and the legend leave for the decision, so that they don't blink."""


class _Lists(NamedTuple):
    """What goes at the foot of the panel, for one view at one size."""

    view: View
    size: Size
    look: Look
    squad: list[Row]
    objectives: list[Row]
    legend: list[Row]


class Panes(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.header = Bar()
        self.order = TextRows(classes="one-row")
        self.coach = Bar("coach")
        self.primer = Bar("primer")
        self.board = BoardView(fighting_size)
        self.panel = TextRows("panel")
        self.log_lines = TextRows("log")
        self.status = TextRows(classes="one-row")
        self.keys = KeyBar()
        self.above_keys: list[TextRows] = []
        """Any more panes of one row."""
        self.badge: Row = ()
        """Between two people, it says whose screen this is."""
        self.for_both = False
        """Whether both players are watching, so that the view must take neither side."""
        self.log_height = LEAST_LOG
        self._layout_now: Layout | None = None
        self._timeline: Timeline | None = None
        self._lists: _Lists | None = None

    def compose(self) -> ComposeResult:
        yield from (self.header, self.order)
        yield Horizontal(self.board, self.panel)
        yield from (
            self.coach,
            self.primer,
            self.log_lines,
            self.status,
            *self.above_keys,
            self.keys,
        )

    def fit(self, view: View) -> bool:
        """Size the panes round the map, and say whether they have those sizes yet.

        A new size takes effect later, and the screen is then drawn again.
        """
        width, height = self.app.size
        height -= _BAR_ROWS + len(self.above_keys)
        if self.coach.display:
            height -= _COACH_ROWS
        layout = share_out(view.board.grid, width, height, self.board.size_for)
        if self.primer.display:  # It comes and goes, so it must not change the size of the squares.
            layout = layout._replace(log=max(LEAST_LOG - 1, layout.log - _PRIMER_ROWS))
        if layout != self._layout_now:
            self._layout_now = layout
            self.board.fixed_size = layout.square
            self.panel.styles.width = layout.panel
            self.panel.set_class(layout.panel >= WIDE_PANEL, "roomy")
            self.log_lines.styles.height = layout.log
            self.log_height = layout.log
        panel_fits = self.panel.outer_size.width == layout.panel
        return panel_fits and self.log_lines.size.height == layout.log

    def show_play(
        self, view: View, names: UnitNames, panel: list[Row], plan: PlannedAction | None = None
    ) -> None:
        """Draw the header, the order of play and the panel, with whatever lists fit under it."""
        width = self.header.size.width
        if self._timeline is None or self._timeline.view is not view:
            self._timeline = Timeline(view, names)
        lists = self._lists_for(view, names)
        self.order.show([self._timeline.strip(plan, width)])
        foot: list[Row] = []
        room = self.panel.size.height - len(panel) - 1
        for rows in lists.squad, lists.objectives, lists.legend:
            if len(foot) + len(rows) <= room:
                foot = rows + foot
        goal_is_listed = view.required(view.side) and any(it in foot for it in lists.objectives[:1])
        with_goal = not (goal_is_listed or self.for_both)
        self.header.show([panels.header(view, width, with_goal, self.badge)])
        gap: list[Row] = [()] * (room + 1 - len(foot))
        self.panel.show([*panel, *gap, *foot])

    def _lists_for(self, view: View, names: UnitNames) -> _Lists:
        size = self.panel.size
        look = self.panel.look
        lists = self._lists
        if lists and lists.view is view and lists.size == size and lists.look is look:
            return lists
        if self.for_both:
            blue, red = (roster_rows(replace(view, side=it), names, size.width) for it in SIDES)
            self._lists = _Lists(view, size, look, blue + red, [], [])
            return self._lists
        assert self.board.picture
        squad = roster_rows(view, names, size.width)
        room = size.height - len(squad) - (_FIGHT_ROWS if view.enemies else _QUIET_ROWS)
        picture = self.board.picture
        legend = at_most(sign_rows(picture, look, size.width), room if room > _LEAST_LEGEND else 0)
        cover = cover_rows(picture.board, picture.land, look, size.width)
        if len(cover + legend) <= room:
            legend = cover + legend
        objectives = panels.objective_rows(view, view.side, size.width)
        # Where they don't fit, the header gives the next of them.
        if 0 < len(objectives) < room - len(legend):
            objectives.insert(0, rule(size.width, "Objectives"))
        else:
            objectives = []
        self._lists = _Lists(view, size, look, squad, objectives, legend)
        return self._lists

    def show_log(self, log: Log, view: View, keymap: Keymap) -> None:
        width, height = self.log_lines.size
        if height:
            self.log_lines.show(latest_rows(log, view, width, height, keymap))

    def wipe(self) -> None:
        """Forget all that was shown, so that no later frame can hold any of it."""
        for canvas in self.query(Canvas):
            canvas.wipe()
        self._timeline = None
        self._lists = None
