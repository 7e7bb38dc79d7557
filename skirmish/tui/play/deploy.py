"""Arranging a squad on its start squares, before the battle."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from skirmish.board.squares import Square
from skirmish.narration.names import UnitNames, names_in
from skirmish.narration.objectives import description, goal
from skirmish.rules.deployment import arranged, movable, open_starts
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import Side
from skirmish.rules.model.view import View
from skirmish.tui.battle import info_pages, panels
from skirmish.tui.battle.curtain import Curtain
from skirmish.tui.battle.map_picture import picture_of
from skirmish.tui.kit.canvas import Bar, TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.keys import BATTLE, COMMON, STEPS, KeyBinding, stepped
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, at_most, row, rule, wrap
from skirmish.tui.map.board_view import LEFT_BUTTON, BoardView
from skirmish.tui.map.picture import Tint
from skirmish.tui.map.sizes import fighting_size


class DeployScreen(BaseScreen[Setup | None]):
    """The result is the setup as arranged, or None if the player backs out."""

    KEYS = {
        **COMMON,
        Do.CONFIRM: KeyBinding(("enter",), "Put the unit on this square"),
        Do.NEXT: KeyBinding(("tab",), "Next unit"),
        Do.PREVIOUS: KeyBinding(("shift+tab",), "Previous unit"),
        Do.END: KeyBinding(("space",), "Begin the battle"),
        Do.QUIT: KeyBinding(("q",), "Quit"),
        **{each: BATTLE[each] for each in (Do.BRIEFING, Do.INSPECT, Do.TAKE_OVER)},
    }

    def __init__(
        self, setup: Setup, side: Side, secret: bool, *more: TextRows, name: str = ""
    ) -> None:
        """If `secret`, a curtain comes first. `more` is any rows to show above the keys.

        `name` is the player's, in a battle between two people.
        """
        super().__init__()
        self._setup = setup
        self._side = side
        self._player = name or side.title()
        self._badge = panels.player_badge(side, name) if name else ()
        self._behind_curtain = secret
        self._starts = open_starts(setup, side)
        self._unit_index = 0
        self._complaint = ""
        self._cursor = self._squares[0]
        self._header = Bar()
        self._board = BoardView(fighting_size)
        self._panel = TextRows("panel")
        self._story = TextRows(classes="caption")
        self._status = TextRows(classes="one-row")
        self._keys = KeyBar()
        self._curtain = Curtain()
        middle = Horizontal(self._board, self._panel)
        self._panes = Vertical(self._header, middle, self._story, self._status, *more, self._keys)
        self._panes.display = not secret
        self._curtain.display = secret

    def parts(self) -> ComposeResult:
        yield from (self._panes, self._curtain)

    @property
    def _squares(self) -> list[Square]:
        return [each.at for each in movable(self._setup, self._side)]

    @property
    def _view(self) -> View:
        unit = movable(self._setup, self._side)[self._unit_index]
        return replace(self._setup.first_state().view(self._side), actor=unit.id)

    def handle_command(self, command: Command) -> None:
        self._complaint = ""
        if self._behind_curtain and command not in (Do.QUIT, Do.BACK):
            if command is Do.TAKE_OVER:
                self._behind_curtain = False
                self._panes.display = True
                self._curtain.display = False
        elif command in STEPS:
            self._cursor = stepped(self._cursor, command, self._setup.field.board.grid)
        elif command in (Do.NEXT, Do.PREVIOUS):
            self._select_next(1 if command is Do.NEXT else -1)
        elif command is Do.CONFIRM:
            self._place_unit()
        elif command is Do.END:
            self.dismiss(self._setup)
        elif command is Do.BRIEFING:
            self.app.push_screen(info_pages.briefing(self._view))
        elif command is Do.INSPECT:
            view = self._view
            self.app.push_screen(info_pages.inspection(view, names_in(view), view.me))
        else:
            super().handle_command(command)

    def _select_next(self, by: int) -> None:
        self._unit_index = (self._unit_index + by) % len(self._squares)
        self._cursor = self._squares[self._unit_index]

    def _place_unit(self) -> None:
        """A unit that stands there already takes the square that this one leaves."""
        squares = self._squares
        if self._cursor not in self._starts:
            self._complaint = "Choose one of the shaded start squares."
            return
        if self._cursor in squares:
            squares[squares.index(self._cursor)] = squares[self._unit_index]
        squares[self._unit_index] = self._cursor
        self._setup = arranged(self._setup, self._side, squares)
        self._select_next(1)

    def on_board_view_pointed(self, message: BoardView.Pointed) -> None:
        self._cursor = message.square
        if message.how == "release" and message.button == LEFT_BUTTON:
            self.perform(Do.CONFIRM)
        elif self.is_active:
            self.redraw()

    def redraw(self) -> None:
        if self._behind_curtain:
            self._curtain.announce(self._side, self._player, self.keymap.keys(Do.TAKE_OVER))
            return
        view = self._view
        width = self._panel.size.width
        names = names_in(view)
        picture = replace(picture_of(view, names), cursor=self._cursor)
        picture.tints.append(Tint(view.board.grid.mask(self._starts), "path", "•"))
        self._board.show(picture, self._cursor)
        title = row(Span(f" {view.field.name}", "title"), Span("  arrange your squad", "dim"))
        self._header.show([(*self._badge, *title)])
        self._panel.show(self._squad_rows(view, names, width))
        about = f"{view.briefing}\n{description(view.field.description, view.side)}".strip()
        story = [
            *wrap(goal(view, view.side), self._story.size.width, "strong"),
            *wrap(about, self._story.size.width),
        ]
        self._story.show(at_most(story, self._story.size.height))
        if self._complaint:
            status = Span(f" {self._complaint}", "bad")
        else:
            status = Span(f" Choose where {names.full[view.me.id]} starts, or begin the battle.")
        self._status.show([row(status)])
        offers = [
            (Do.END, "Begin"),
            (Do.CONFIRM, "Put here"),
            (Do.NEXT, "Next unit"),
            (Do.BRIEFING, "Briefing"),
            (Do.INSPECT, "Inspect"),
        ]
        self._keys.offer(self.keymap, offers, [(Do.BACK, "Back")])

    def _squad_rows(self, view: View, names: UnitNames, width: int) -> list[Row]:
        traits = ", ".join(view.me.sheet.traits)
        rows = [*panels.unit_rows(view, names, view.me, width), *wrap(traits, width, "dim")]
        others = (panels.name_row(names, it, width) for it in view.friends if it.id != view.actor)
        return [*rows, (), rule(width, "The rest of your squad"), *others]
