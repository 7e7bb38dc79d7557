"""The base of every screen that shows a battle: it draws a view and opens the info pages."""

from typing import NamedTuple

from skirmish.board.squares import Square
from skirmish.narration.log import Log
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.tui.battle import info_pages
from skirmish.tui.battle.aftermath import draw_aftermath
from skirmish.tui.battle.animation import EffectFrame
from skirmish.tui.battle.map_picture import picture_of
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.overlays import OVERLAYS, Overlay, overlay
from skirmish.tui.battle.panes import Panes
from skirmish.tui.kit.commands import Command, Do, UnitCommand
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import BATTLE, cycled
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, clip, spread, width_of
from skirmish.tui.map.board_view import BoardView
from skirmish.tui.map.picture import Picture, Tint


class _Backdrop(NamedTuple):
    """What stays the same from one cursor key to the next, and so is drawn once."""

    view: View
    overlay: Overlay
    picture: Picture
    tints: list[Tint]


class BattleViewScreen(BaseScreen[None]):
    KEYS = BATTLE
    HORIZONTAL_BREAKPOINTS = VERTICAL_BREAKPOINTS = []  # The panes size themselves.

    def __init__(self, view: View) -> None:
        super().__init__()
        self.panes = Panes()
        self.mode = Mode(view)
        self.frame: EffectFrame | None = None
        self.note: Span | None = None
        """Shown in place of the status until the next command."""
        self._overlay: Overlay = ""
        self._backdrop: _Backdrop | None = None

    @property
    def battle_log(self) -> Log:
        raise NotImplementedError

    def status(self, width: int) -> Row:
        """The row above the key bar, when there is no note to show."""
        raise NotImplementedError

    def status_aside(self) -> Row:
        """For the right end of that row, unless a long warning needs the room."""
        return ()

    def offers(self) -> tuple[Offers, Offers]:
        """The keys to show at the left and at the right of the key bar."""
        raise NotImplementedError

    def panel(self, width: int, height: int) -> list[Row]:
        return self.mode.panel(width, height)

    def see(self, view: View) -> None:
        self.mode = Mode(view)

    def tell(self, text: str, role: str = "text") -> None:
        self.note = Span(text, role)
        self.redraw()

    def handle_view_command(self, command: Command) -> bool:
        """Carry out a command that changes nothing in the battle. False for any other command."""
        view = self.mode.shown
        cursor = self.mode.cursor
        push = self.app.push_screen
        match command:
            case Do.OVERLAY:
                self._overlay = cycled(list(OVERLAYS), self._overlay, 1)
                self.note = Span(OVERLAYS[self._overlay])
            case Do.ZOOM:
                self.panes.board.zoomed = not self.panes.board.zoomed
            case UnitCommand(Do.INSPECT, unit_id):
                self._inspect(view.units.get(unit_id))
            case Do.INSPECT:
                self._inspect(view.unit_at(cursor) if cursor else None)
            case Do.OVERVIEW:
                overview = info_pages.OverviewDialog(self._picture(), cursor or self.mode.home)
                push(overview, self.go_to)
            case Do.LOG:
                push(info_pages.log_page("Log", self.battle_log.lines, view, from_end=True))
            case Do.BRIEFING:
                push(info_pages.briefing(view))
            case Do.HELP | Do.SETTINGS | Do.QUIT:
                BaseScreen.handle_command(self, command)
            case _:
                return False
        return True

    def _inspect(self, unit: Unit | None) -> None:
        """Open the page about a unit, by default the one that is deciding."""
        view = self.mode.shown
        if unit is None and view.actor is not None:
            unit = view.me
        if unit:
            self.app.push_screen(info_pages.inspection(view, self.mode.names, unit))
        else:
            self.note = Span("Put the cursor on a unit to inspect it.", "bad")

    def go_to(self, square: Square | None) -> None:
        if square:
            self.mode.point(square)
        self.redraw()

    def on_board_view_pointed(self, message: BoardView.Pointed) -> None:
        if self.is_active and not self.too_small:
            self.pointed(message)

    def pointed(self, message: BoardView.Pointed) -> None:
        self.mode.point(message.square)
        self.redraw(follow=False)

    def _picture(self) -> Picture:
        mode = self.mode
        kind: Overlay = "" if self.panes.for_both else self._overlay
        backdrop = self._backdrop
        if not backdrop or backdrop.view is not mode.shown or backdrop.overlay != kind:
            explored = self.battle_log.explored
            still = picture_of(mode.shown, mode.names, explored, self.panes.for_both)
            backdrop = _Backdrop(mode.shown, kind, still, overlay(mode.view, kind))
            self._backdrop = backdrop
        picture = backdrop.picture.copy()
        picture.tints[:0] = [*mode.ground(), *backdrop.tints]
        draw_aftermath(picture, mode.shown, self.battle_log.traces)
        mode.paint(picture)
        if self.frame:
            self.frame.paint(picture)
        return picture

    def redraw(self, follow: bool = True) -> None:
        panes = self.panes
        mode = self.mode
        if self.too_small or not panes.fit(mode.shown):
            return  # A frame drawn at the old sizes would jump.
        squares = self.frame.follow if self.frame and not mode.cursor else mode.follow()
        if panes.board.picture is None and not squares:
            squares = [mode.home]
        if not follow:
            squares = []
        panes.board.show(self._picture(), *squares)
        panes.show_play(mode.shown, mode.names, self.panel(*panes.panel.size), mode.plan())
        panes.show_log(self.battle_log, mode.shown, self.keymap)
        panes.status.show([self._status_line(panes.status.size.width)])
        panes.keys.offer(self.keymap, *self.offers())

    def _status_line(self, width: int) -> Row:
        status = status_row(self.note, width) if self.note else self.status(width)
        aside = self.status_aside()
        if not aside:
            return status
        may_be_cut = all(span.role == "dim" for span in status)
        if may_be_cut or width_of((*status, *aside)) < width:
            return spread(status, aside, width)
        return status


def status_row(status: Span, width: int) -> Row:
    return (status._replace(text=clip(f" {status.text}", width)),)
