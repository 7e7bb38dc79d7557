"""What a battle and a replay both let the player do: look at a view, and look things up."""

from dataclasses import replace

from skirmish.board.squares import Square
from skirmish.narration.feed import Feed
from skirmish.rules.view import View
from skirmish.tui.battle import dossiers
from skirmish.tui.battle.effects import Effect
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.scenery import OVERLAYS, Overlay, overlay, scenery
from skirmish.tui.battle.stage import Stage
from skirmish.tui.drawing.picture import Picture, Wash
from skirmish.tui.keys import BATTLE
from skirmish.tui.screens.base import Base
from skirmish.tui.text import Row, Span, clip
from skirmish.tui.widgets.board import BoardView
from skirmish.tui.widgets.keybar import Offers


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
        self._backdrop: tuple[View, Overlay, Picture, list[Wash]] | None = None

    def status(self) -> Span:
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
        view, push = self.mode.view, self.app.push_screen
        match command.split():
            case ["overlay"]:
                kinds = list(OVERLAYS)
                self._overlay = kinds[(kinds.index(self._overlay) + 1) % len(kinds)]
                self.note = Span(OVERLAYS[self._overlay])
            case ["zoom"]:
                self.stage.board.zoom = not self.stage.board.large
            case ["inspect", *number]:
                self._inspect(int(number[0]) if number else None)
            case ["overview"]:
                push(
                    dossiers.Overview(self._picture(), self.mode.cursor or self.mode.home),
                    self.go_to,
                )
            case ["log"]:
                push(dossiers.whole_log("Log", self.feed.lines, view))
            case ["briefing"]:
                push(dossiers.briefing(view))
            case ["help" | "settings" | "quit"]:
                Base.obey(self, command)
            case _:
                return False
        return True

    def _inspect(self, number: int | None) -> None:
        view, cursor = self.mode.view, self.mode.cursor
        unit = (
            view.units.get(number)
            if number is not None
            else view.unit_at(cursor)
            if cursor
            else None
        )
        if unit := unit or (None if view.actor is None else view.me):
            self.app.push_screen(dossiers.inspection(view, self.feed.roster, unit))
        else:
            self.note = Span("Put the cursor on a unit to inspect it.", "bad")

    def go_to(self, square: Square | None) -> None:
        if square:
            self.mode.point(square)
        self.redraw()

    def on_board_view_pointed(self, message: BoardView.Pointed) -> None:
        if self.is_active and not self.too_small:
            self.pointed(message.square, message)

    def pointed(self, square: Square, message: BoardView.Pointed) -> None:
        self.mode.point(square)
        self.redraw(follow=False)

    def _picture(self) -> Picture:
        """What stays the same from one cursor key to the next is drawn once."""
        mode = self.mode
        if (
            not self._backdrop
            or self._backdrop[0] is not mode.view
            or self._backdrop[1] != self._overlay
        ):
            self._backdrop = (
                mode.view,
                self._overlay,
                scenery(mode.view, mode.roster),
                overlay(mode.view, self._overlay),
            )
        _, _, still, over = self._backdrop
        picture = replace(
            still, washes=[*mode.ground(), *over, *still.washes], pieces=still.pieces.copy()
        )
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
        stage.status.show([self.status_row(stage.size.width)])
        stage.keys.offer(self.keymap, *self.offers())

    def status_row(self, width: int) -> Row:
        status = self.note or self.status()
        return (status._replace(text=clip(f" {status.text}", width)),)
