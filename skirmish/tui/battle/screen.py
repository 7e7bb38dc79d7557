"""The battle screen: it shows events, asks for orders and hands over between players."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

from textual.app import ComposeResult

from skirmish.content.problems import printable
from skirmish.narration.log import Log
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.events import Event, Exploded, Rolled, Sighted
from skirmish.rules.model.mission_events import Said
from skirmish.rules.model.units import OTHER, Side
from skirmish.saves.errors import SaveError
from skirmish.seats.seat import Saver, Seat, Turn
from skirmish.tui.battle import coach, dialogs, info_pages
from skirmish.tui.battle.animation import frames_of
from skirmish.tui.battle.curtain import Curtain
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.order_entry import OrderEntry
from skirmish.tui.battle.phases import (
    BehindCurtain,
    Deciding,
    Paused,
    Phase,
    PlayingEvents,
    Waiting,
    now,
)
from skirmish.tui.battle.routine_screen import RoutineScreen
from skirmish.tui.battle.signs import enemy_near
from skirmish.tui.battle.view_screen import status_row
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import confirm_loss
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.key_names import shown
from skirmish.tui.kit.settings import PAUSES
from skirmish.tui.kit.text import Row, Span, wrap
from skirmish.tui.map.board_view import RIGHT_BUTTON, BoardView

_REACTION_SECONDS = 0.25
"""The seconds that a player takes to see that an animation has ended."""


class BattleScreen(RoutineScreen):
    MENU = dialogs.GAME_MENU

    def __init__(
        self, seat: Seat, saver: Saver | None, coached: bool, briefed: Iterable[Side] = ()
    ) -> None:
        """A guest has no `saver`. `briefed` is the sides that have read their briefing already."""
        super().__init__(seat.view())
        self.seat = seat
        self._saver = saver
        self._curtain = Curtain()
        self._leaving_unsaved = False
        self._briefed = set(briefed)
        self._left_seat: Seat | None = None
        self._showing_again = False
        self._unread: dict[Side, int] = {}
        """Where the news begins in the log of a player whose routine went on in their absence."""
        self.panes.coach.display = coached
        self._enter(BehindCurtain(seat.side) if seat.hides_view else PlayingEvents())

    @property
    def battle_log(self) -> Log:
        return self.seat.log

    @property
    def busy(self) -> bool:
        """Whether the battle is going on by itself, with nothing asked of the player."""
        return isinstance(self.phase, PlayingEvents) or self.phase.done.is_set()

    @property
    def _animating(self) -> bool:
        playing = isinstance(self.phase, PlayingEvents) and not self.phase.done.is_set()
        return playing and self.services.settings.speed != "instant"

    def parts(self) -> ComposeResult:
        yield from (self.panes, self._curtain)

    def on_mount(self) -> None:
        self.run_worker(self._run())

    def on_unmount(self) -> None:
        if self._saver:
            self._saver.close()

    # The course of the battle

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        hidden = isinstance(phase, BehindCurtain)
        self._curtain.display = hidden
        self.panes.display = not hidden
        if hidden:
            self.panes.wipe()
            self.space_guard.clear()

    async def _stay_in(self, phase: Phase) -> None:
        """Enter the phase, and wait until the player ends it."""
        self.frame = None
        self._enter(phase)
        self.redraw()
        await phase.done.wait()
        if self.phase is phase:
            self._enter(PlayingEvents())

    async def _run(self) -> None:
        if isinstance(self.phase, BehindCurtain):
            await self._stay_in(self.phase)
            await self._recap()
        while (turn := self.seat.turn) is not Turn.OVER:
            if turn is Turn.HAND_OVER:
                await self._hand_over()
                continue
            await self._show_events()
            if turn is not Turn.MINE:
                await self._wait()
            elif self.routine.play(self.seat):
                await asyncio.sleep(0)  # Let a key in, even if nothing is animated.
            else:
                await self._ask()
        await self._show_events()
        await self._pause("The battle is over.", "See the result")
        while not self.is_active:  # Wait for any open dialog, or it would be dismissed instead.
            await self._pause("The battle is over.", "See the result")
        self.dismiss()

    async def _show_events(self) -> bool:
        """Play the pending events. True if any is important enough to pause for."""
        if self._showing_again:  # Or the player would miss them.
            await self.uncovered()
        eventful = False
        while event := self.routine.next_event(self.seat):
            self.space_guard.notice(event)
            if isinstance(self.phase, Waiting):
                self._enter(PlayingEvents())
            if isinstance(event, Rolled | Sighted | Exploded | Said):
                eventful = True
            if self._animating:
                await self._show_frames(event)
        return eventful

    async def _show_frames(self, event: Event) -> None:
        """Show the event on the map until its time is up or the player skips it."""
        view = self.seat.view()
        for frame in frames_of(event, view):
            if not self._animating:
                return
            self.frame = frame
            self.see(view)
            self.redraw()
            with suppress(TimeoutError):
                async with asyncio.timeout(frame.seconds * PAUSES[self.services.settings.speed]):
                    await self.phase.done.wait()

    async def _ask(self, sudden: bool = False) -> None:
        """Ask for an order. `sudden` means that the player may still be pressing other keys."""
        view = self.seat.view()
        entry = OrderEntry(view)
        self.mode = entry.first_mode()
        self.explain_asking(view)
        if view.field.description and not (self.note or self.seat.actions):
            briefing = self.keymap.key(Do.BRIEFING)
            help_key = self.keymap.key(Do.HELP)
            self.note = Span(f"{briefing} shows the briefing, and {help_key} the keys.", "title")
        if view.briefing and not self.seat.actions and view.side not in self._briefed:
            self._briefed.add(view.side)
            await self.uncovered()
            self.app.push_screen(info_pages.briefing(view))
        delay = _REACTION_SECONDS if sudden or self.frame else 0
        await self._stay_in(Deciding(entry, acts_after=now() + delay, quiet=not enemy_near(view)))

    async def _wait(self) -> None:
        await self.seat.wait()

    def decided(self) -> None:
        self.phase.done.set()
        self._enter(PlayingEvents())  # At once, so that the very next key already skips.
        self.see(self.seat.view())

    async def _pause(self, why: str, continue_label: str) -> None:
        self.note = None
        self.see(self.seat.view())
        await self._stay_in(Paused(why, continue_label))

    async def _hand_over(self) -> None:
        seat = self.seat
        other = OTHER[self.seat.side]
        if not seat.hides_view:
            await self._show_events()
            self.seat = self._open_seat()
            return
        other_seat = self._hidden_seat()
        if other_seat.turn is not Turn.MINE:
            return
        # A player who only waited or planned sees the events on their next turn instead.
        acted = not (seat.view().stretch or isinstance(seat.actions[-1], Wait))
        if acted and await self._show_events():
            await self._pause(f"{other.title()} decides next.", "Hand over")
        await self._stay_in(BehindCurtain(other))
        self.seat = other_seat
        del self._unread[other]
        self.note = None
        await self._recap()

    def _open_seat(self) -> Seat:
        """The other player's seat. Its routine sees the events that handing over would skip."""
        if left := self._left_seat:
            self.routines[left.side].catch_up(left)
        self._left_seat = self.seat
        return self.seat.hand_over()

    def _hidden_seat(self) -> Seat:
        """The other player's seat, after any routine orders, for which nobody need change seats."""
        seat = self.seat.hand_over()
        seat.log.news = self._unread.setdefault(seat.side, seat.log.news)
        self.routines[seat.side].play_unseen(seat)
        return seat

    async def _recap(self) -> None:
        """Show a player who has just sat down what happened meanwhile."""
        self.see(self.seat.view())
        self.redraw()
        await self._show_events()
        lines = self.battle_log.lines[self.battle_log.news :]
        notable = [line for line in lines if not line.routine]
        # When both sides plan at once, the log overflows every time, so no page is opened.
        if len(notable) > self.panes.log_height and not self.seat.view().stretch:
            self.app.push_screen(info_pages.log_page("Meanwhile", lines, self.seat.view()))
        elif lines:
            self.note = Span("The log and the map show what happened meanwhile.", "title")

    # Keys and clicks

    def key_pressed(self, key: str, command: Command | None, time: float) -> None:
        if time < self.phase.began and command is not Do.QUIT:
            return
        if isinstance(self.phase, BehindCurtain) and command not in (Do.TAKE_OVER, Do.QUIT):
            self._draw_curtain(self.phase, f"{shown(key)} is not a key here.")
        elif command is None and self.busy:
            super().key_pressed(key, Do.SKIP, time)
        else:
            super().key_pressed(key, command, time)

    def handle_command(self, command: Command) -> None:
        if command is not Do.AGAIN:
            self.note = None
        match phase := self.phase:
            case _ if command is Do.QUIT:
                self.leave_game()
            case _ if phase.done.is_set() and not isinstance(phase, PlayingEvents):
                pass  # The next phase is about to begin.
            case BehindCurtain():
                if command is Do.TAKE_OVER:
                    phase.done.set()
            case PlayingEvents() if self.interrupt(command) or self._animating:
                phase.done.set()
            case _ if command is Do.AGAIN:
                self._show_again()
            case Deciding():
                if not self.decide(phase, command):
                    self._handle_general_command(command)
            case Paused() if command in (Do.CONFIRM, Do.END):
                phase.done.set()
            case _:
                handled = self._handle_general_command(command) or self.mode.handle_command(command)
                if not handled and isinstance(phase, Paused):
                    key = self.keymap.key(Do.CONFIRM)
                    self.note = Span(f"You can't do that now. Press {key} to go on.", "bad")

    def _handle_general_command(self, command: Command) -> bool:
        if command is Do.BACK:
            dialogs.game_menu(self, self.MENU, deciding=isinstance(self.phase, Deciding))
        elif command is Do.SAVE and self._saver:
            dialogs.save_by_name(self, self._saver, self.tell)
        elif command is Do.LEAVE:
            if not self.asks_before_leaving(self.dismiss):
                self.dismiss()
        else:
            return self.handle_view_command(command)
        return True

    def _show_again(self) -> None:
        from skirmish.tui.battle.again_screen import AgainScreen

        screen = AgainScreen(self.seat.since_last_order(), self.panes, self._shown_again)
        if screen.cue():
            self._showing_again = True
            self.app.push_screen(screen)
        else:
            self.note = Span("There is nothing to see since your last order.", "title")

    def _shown_again(self, ran_out: bool) -> None:
        self._showing_again = False
        if ran_out and isinstance(self.phase, Deciding):  # A key may be on its way to end it.
            self.phase.acts_after = now() + _REACTION_SECONDS

    def pointed(self, message: BoardView.Pointed) -> None:
        deciding = self.phase if isinstance(self.phase, Deciding) and not self.busy else None
        # The mouse may cross the map on its way to confirm a tip.
        if message.how == "move" and not (deciding and deciding.tip):
            super().pointed(message)
        elif message.how != "release":
            return
        elif message.button == RIGHT_BUTTON:
            self.perform(Do.BACK)
        elif deciding:
            self.click_square(deciding, message.square)
        else:
            self.perform(Do.SKIP)

    def asks_before_leaving(self, then: Callable[[], object]) -> bool:
        """Save the battle. If that fails, ask whether to leave anyway, and return True."""

        def leave_anyway() -> None:
            self._leaving_unsaved = True
            then()

        if not self._saver:
            return False
        saved = self._saver.flush()
        if not isinstance(saved, SaveError):
            farewell = f"Saved in {saved}."
            if self.seat.turn is not Turn.OVER:
                farewell += f" `{self._saver.resumed_by}` resumes it."
            self.services.farewell = printable(farewell)
        elif not self._leaving_unsaved:
            confirm_loss(self, saved, leave_anyway)
            return True
        return False

    # Drawing

    def _draw_curtain(self, phase: BehindCurtain, remark: str = "") -> None:
        self._curtain.announce(phase.side, self.keymap.keys(Do.TAKE_OVER), remark)

    def redraw(self, follow: bool = True) -> None:
        if isinstance(self.phase, BehindCurtain):
            self._draw_curtain(self.phase)
            return
        if isinstance(self.phase, Deciding):
            self.mode.shown = self.phase.entry.shown
        super().redraw(follow)
        if self.panes.coach.display:
            advice = coach.advice(self.seat.actions, self.mode, self.keymap)
            self.panes.coach.show(wrap(advice, self.panes.coach.size.width, "good"))

    def status(self, width: int) -> Row:
        match phase := self.phase:
            case Deciding():
                return status_row(self.prompt(phase), width)
            case Paused(why):
                return status_row(Span(why, "title"), width)
        if self.routine.squad_move and not self.mode.view.stretch:
            key = "Any key" if self.any_key_stops_squad else self.keymap.key(Do.CALL_OFF)
            return status_row(Span(f"The squad is on its way. {key} stops it.", "title"), width)
        return status_row(Span("Any key skips." if self._animating else "…", "dim"), width)

    def offers(self) -> tuple[Offers, Offers]:
        if self._animating:  # Any key only skips.
            return (), ()
        own = self.mode.offers()
        back_label = "Menu"
        match phase := self.phase:
            case Paused(continue_label=continue_label):
                own = [(Do.CONFIRM, continue_label)]
            case Deciding(entry, tip=tip):
                own = self.order_offers(phase)
                if tip:
                    others = [offer for offer in own if offer and offer[0] != Do.CONFIRM]
                    own = [(Do.CONFIRM, "Do it"), *others]
                in_first_mode = isinstance(self.mode, Moving) or entry.view.volley
                if entry.can_back_out or not in_first_mode:
                    back_label = "Back"
        return own, [(Do.BACK, back_label), (Do.HELP, "Help")]
