"""What a battle and a replay both let the player do: look at a view, and look things up."""

from dataclasses import replace
from typing import NamedTuple

from skirmish.board.squares import Square
from skirmish.narration.feed import Feed
from skirmish.rules.units import Unit
from skirmish.rules.view import View
from skirmish.tui.battle import dossiers
from skirmish.tui.battle.effects import Effect
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.scenery import OVERLAYS, Overlay, overlay, scenery
from skirmish.tui.battle.stage import Stage
from skirmish.tui.drawing.picture import Picture, Wash
from skirmish.tui.keys import BATTLE, beside
from skirmish.tui.screens.base import Base
from skirmish.tui.text import Row, Span, clip
from skirmish.tui.widgets.board import BoardView
from skirmish.tui.widgets.keybar import Offers


class _Backdrop(NamedTuple):
    """What stays the same from one cursor key to the next, and so is drawn once."""

    view: View
    overlay: Overlay
    scenery: Picture
    washes: list[Wash]


class Watching(Base[None]):
    KEYS = BATTLE

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.stage = Stage()
        self.feed = feed
        self.mode = Mode(feed.reel.view(), feed.roster)
        self.effect: Effect | None = None
        self.note: Span | None = None
        """Shown in place of the status until the next command."""
        self._overlay: Overlay = ""
        self._backdrop: _Backdrop | None = None

    def status(self, width: int) -> Row:
        """The row above the key bar, when there is no note to show."""
        raise NotImplementedError

    def offers(self) -> tuple[Offers, Offers]:
        """For the left and the right of the key bar."""
        raise NotImplementedError

    def see(self, view: View) -> None:
        self.mode = Mode(view, self.feed.roster)

    def tell(self, text: str, role: str = "text") -> None:
        self.note = Span(text, role)
        self.redraw()

    def look_about(self, command: str) -> bool:
        """Carry out a command that changes nothing in the battle. False if it is no such one."""
        view, cursor, push = self.mode.view, self.mode.cursor, self.app.push_screen
        match command.split():
            case ["overlay"]:
                self._overlay = beside(list(OVERLAYS), self._overlay, 1)
                self.note = Span(OVERLAYS[self._overlay])
            case ["zoom"]:
                self.stage.board.zoom = not self.stage.board.large
            case ["inspect", number]:
                self._inspect(view.units.get(int(number)))
            case ["inspect"]:
                self._inspect(view.unit_at(cursor) if cursor else None)
            case ["overview"]:
                push(dossiers.Overview(self._picture(), cursor or self.mode.home), self.go_to)
            case ["log"]:
                push(dossiers.log_page("Log", self.feed.lines, view, from_end=True))
            case ["briefing"]:
                push(dossiers.briefing(view))
            case ["help" | "settings" | "quit"]:
                Base.obey(self, command)
            case _:
                return False
        return True

    def _inspect(self, unit: Unit | None) -> None:
        """With no unit, the one that is deciding."""
        view = self.mode.view
        if unit is None and view.actor is not None:
            unit = view.me
        if unit:
            self.app.push_screen(dossiers.inspection(view, self.feed.roster, unit))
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
        mode, kind, backdrop = self.mode, self._overlay, self._backdrop
        if not backdrop or backdrop.view is not mode.view or backdrop.overlay != kind:
            backdrop = self._backdrop = _Backdrop(
                mode.view, kind, scenery(mode.view, mode.roster), overlay(mode.view, kind)
            )
        still = backdrop.scenery
        washes = [*mode.ground(), *backdrop.washes, *still.washes]
        picture = replace(still, washes=washes, pieces=still.pieces.copy())
        mode.paint(picture)
        if self.effect:
            self.effect.paint(picture)
        return picture

    def redraw(self, follow: bool = True) -> None:
        stage, mode = self.stage, self.mode
        if self.too_small or not stage.panel.size:
            return
        stage.fit_log(mode.view.board.grid)
        squares = self.effect.follow if self.effect and not mode.cursor else mode.follow()
        if stage.board.picture is None and not squares:
            squares = [mode.home]
        stage.board.show(self._picture(), *(squares if follow else ()))
        stage.show_play(mode.view, mode.roster, mode.panel(*stage.panel.size), mode.plan())
        stage.show_log(self.feed, mode.view)
        width = stage.size.width
        stage.status.show([status_row(self.note, width) if self.note else self.status(width)])
        stage.keys.offer(self.keymap, *self.offers())


def status_row(status: Span, width: int) -> Row:
    return (status._replace(text=clip(f" {status.text}", width)),)
