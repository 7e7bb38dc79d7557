"""The battle screen: it shows events, asks for orders and hands over between players."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from skirmish.content.problems import printable
from skirmish.narration.log import Log
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.events import Event, Exploded, Rolled, Sighted
from skirmish.rules.model.mission_events import Said
from skirmish.rules.model.units import OTHER, Side
from skirmish.rules.model.view import View
from skirmish.saves.errors import SaveError
from skirmish.seats.seat import Onlooker, Saver, Seat, Turn, Witness
from skirmish.tui.battle import coach, dialogs, info_pages, panels
from skirmish.tui.battle.animation import frames_of
from skirmish.tui.battle.curtain import Curtain
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.order_entry import OrderEntry
from skirmish.tui.battle.phases import (
    BehindCurtain,
    CallingBoth,
    Deciding,
    Paused,
    Phase,
    PlayingEvents,
    Waiting,
    now,
)
from skirmish.tui.battle.repeats import RepeatGuard
from skirmish.tui.battle.routine_screen import RoutineScreen
from skirmish.tui.battle.signs import enemy_near
from skirmish.tui.battle.view_screen import status_row
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import confirm_loss
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.key_names import shown
from skirmish.tui.kit.settings import PAUSES
from skirmish.tui.kit.text import Row, Span, clickable, row, wrap
from skirmish.tui.map.board_view import RIGHT_BUTTON, BoardView

if TYPE_CHECKING:
    from skirmish.tui.battle.conference import Conference
    from skirmish.tui.battle.stretches import Stretches

_REACTION_SECONDS = 0.25
"""The seconds that a player takes to see that an animation has ended."""
_FOR_ONE_SIDE = (Do.BRIEFING, Do.OVERLAY)
_TOO_SOON = "That key came too soon. Press it again."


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
        self._playback: Witness | None = None
        """What the player missed, while that is on show."""
        self._onlooker: Onlooker | None = None
        """Set while both players are watching."""
        self.repeats = RepeatGuard()
        self._stretches = self._stretches_for(seat)
        self._coached = coached
        self.panes.coach.display = coached
        self._enter(BehindCurtain(seat.side) if seat.hides_view else PlayingEvents())

    def _stretches_for(self, seat: Seat) -> "Stretches | None":
        if not (seat.hides_view and seat.view().stretch):
            return None
        from skirmish.tui.battle.stretches import OpenStretches, StretchesInFog

        return StretchesInFog(self) if seat.view().fog else OpenStretches(self)

    @property
    def _conference(self) -> "Conference | None":
        return self._stretches.conference if self._stretches else None

    @property
    def _witness(self) -> Witness:
        return self._onlooker or self._playback or self.seat

    @property
    def battle_log(self) -> Log:
        return self._witness.log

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
        self.services.farewell = ""  # It was about an earlier battle.
        self.run_worker(self._run())

    def on_unmount(self) -> None:
        if self._saver:
            self._saver.close()

    # The course of the battle

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        hidden = isinstance(phase, BehindCurtain | CallingBoth)
        self._curtain.display = hidden
        self.panes.display = not hidden
        if hidden:
            self.panes.wipe()
            self.space_guard.clear()

    async def stay_in(self, phase: Phase) -> None:
        """Enter the phase, and wait until the player ends it."""
        self.frame = None
        self._enter(phase)
        self.redraw()
        await phase.done.wait()
        if self.phase is phase:
            self._enter(PlayingEvents())

    async def _run(self) -> None:
        if isinstance(self.phase, BehindCurtain) and not self._stretches:
            await self.stay_in(self.phase)
            await self._recap()
        while (turn := await self._next_turn()) is not Turn.OVER:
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
        if not self._onlooker:  # Or both have just watched it end.
            await self._show_events()
        await self._pause("The battle is over.", "See the result")
        while not self.is_active:  # Wait for any open dialog, or it would be dismissed instead.
            await self._pause("The battle is over.", "See the result")
        self.dismiss()

    async def _next_turn(self) -> Turn:
        if self._stretches:
            await self._stretches.find_planner()
        return self.seat.turn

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
        view = self._witness.view()
        for frame in frames_of(event, view):
            if not self._animating:
                return
            self.frame = frame
            self.see(view)
            self.redraw()
            with suppress(TimeoutError):
                async with asyncio.timeout(frame.seconds * PAUSES[self.services.settings.speed]):
                    await self.phase.done.wait()

    async def _show_all(self, witness: Witness) -> None:
        self.note = None
        self.see(witness.view())
        self.redraw()
        while event := witness.next_event():
            if self._animating:
                await self._show_frames(event)
        self.see(witness.view())

    async def show_to_both(self, onlooker: Onlooker) -> None:
        """Play a stretch in the view that both share, which stays until one of them sits down."""
        self._onlooker = onlooker
        await self._show_all(onlooker)

    async def show_missed(self) -> None:
        """Play all since the player's last order, though their routine has taken it in already."""
        if self._animating:
            self._playback = self.seat.since_last_order()
            await self._show_all(self._playback)
            self._playback = None
        await self._recap()

    def sit_down(self, seat: Seat) -> None:
        """A player has taken the keyboard."""
        self.seat = seat
        self._onlooker = None
        self.note = None
        self.see(seat.view())
        self.repeats.arm(after_own_key=True)

    async def _ask(self, sudden: bool = False) -> None:
        """Ask for an order. `sudden` means that the player may still be pressing other keys."""
        view = self.seat.view()
        entry = OrderEntry(view)
        self.mode = entry.first_mode()
        if self._follows_another_say(view):
            self.repeats.arm()
            # In fog nobody confers, so the screen would look as it did before the stretch.
            if self._stretches and view.fog and not self.note:
                self.note = Span("The clock is stopped. Plan the next stretch.", "title")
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
        await self.stay_in(Deciding(entry, acts_after=now() + delay, quiet=not enemy_near(view)))

    def _follows_another_say(self, view: View) -> bool:
        """Whether keys that were meant for the last turn or stop may still be coming."""
        if self._last_asked is None:
            return False
        if self._stretches:
            return self._last_asked == view.side and self._last_asked_at != view.time
        return self._last_asked != view.side and not self.seat.hides_view

    async def _wait(self) -> None:
        await self.seat.wait()

    def decided(self) -> None:
        self.phase.done.set()
        self._enter(PlayingEvents())  # At once, so that the very next key already skips.
        self.see(self.seat.view())

    async def _pause(self, why: str, continue_label: str) -> None:
        self.note = None
        self.see(self._witness.view())
        await self.stay_in(Paused(why, continue_label))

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
        # A player who only waited sees the events on their next turn instead.
        if not isinstance(seat.actions[-1], Wait) and await self._show_events():
            name = seat.names[other]
            await self._pause(f"{name} decides next.", f"Pass to {name}")
        await self.stay_in(BehindCurtain(other))
        self.sit_down(other_seat)
        del self._unread[other]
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

    @property
    def _lifts_curtain(self) -> Do:
        """Two keys, so that neither, pressed twice, both starts a stretch and shows a plan."""
        return Do.CONFIRM if isinstance(self.phase, CallingBoth) else Do.TAKE_OVER

    def key_pressed(self, key: str, command: Command | None, time: float) -> None:
        if time < self.phase.began and command is not Do.QUIT:
            return
        if self._curtain.display and command not in (self._lifts_curtain, Do.QUIT):
            self._draw_curtain(f"{shown(key)} is not a key here.")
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
            case BehindCurtain() | CallingBoth():
                if command is self._lifts_curtain:
                    phase.done.set()
            case PlayingEvents() if self.interrupt(command) or self._animating:
                phase.done.set()
            case _ if command is Do.AGAIN:
                self._show_again()
            case Deciding():
                self._handle_deciding(phase, command)
            case Paused() if command in (Do.CONFIRM, Do.END):
                phase.done.set()
            case _ if self._conference:
                self._handle_conferring(self._conference, command)
            case _:
                if not self._look_around(command) and isinstance(phase, Paused):
                    key = self.keymap.key(Do.CONFIRM)
                    self.note = Span(f"{phase.why} Press {key} to go on.", "bad")

    def _handle_deciding(self, phase: Deciding, command: Command) -> None:
        if self.repeats.drops(command):
            self.note = Span(_TOO_SOON, "title")
        elif not self.decide(phase, command):
            self._handle_general_command(command)

    def _handle_conferring(self, conference: "Conference", command: Command) -> None:
        if command is Do.WAIT and self.repeats.drops(command):
            self.note = Span(_TOO_SOON, "title")
        elif not (conference.choose(command) or self._look_around(command)):
            self.note = conference.reminder(self.keymap)

    def _look_around(self, command: Command) -> bool:
        return bool(self._handle_general_command(command) or self.mode.handle_command(command))

    def _handle_general_command(self, command: Command) -> bool:
        if command is Do.BACK:
            dialogs.game_menu(self, self.menu(), deciding=isinstance(self.phase, Deciding))
        elif command in _FOR_ONE_SIDE and self._onlooker:
            self.note = Span("That is for one side alone, while it plans.", "bad")
        elif command is Do.SAVE and self._saver:
            dialogs.save_by_name(self, self._saver, self.tell)
        elif command is Do.LEAVE:
            if not self.asks_before_leaving(self.dismiss):
                self.dismiss()
        else:
            return self.handle_view_command(command)
        return True

    def menu(self) -> dict[Do, str]:
        if not self._onlooker:
            return self.MENU
        return {name: label for name, label in self.MENU.items() if name not in _FOR_ONE_SIDE}

    def _show_again(self) -> None:
        from skirmish.tui.battle.again_screen import AgainScreen

        witness = self._onlooker.last_stretch() if self._onlooker else self.seat.since_last_order()
        screen = AgainScreen(witness, self.panes, self._shown_again)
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

    def _draw_curtain(self, remark: str = "") -> None:
        names = self.seat.names
        keys = self.keymap.keys(self._lifts_curtain)
        if isinstance(self.phase, BehindCurtain):
            self._curtain.announce(self.phase.side, names[self.phase.side], keys, remark)
        else:
            self._curtain.call_both(names, keys, remark)

    def _badge(self) -> Row:
        seat = self.seat
        if self._onlooker:
            return panels.BOTH_BADGE
        if seat.against_a_person:
            return panels.player_badge(seat.side, seat.names[seat.side])
        return ()

    def redraw(self, follow: bool = True) -> None:
        if self._curtain.display:
            self._draw_curtain()
            return
        self.panes.badge = self._badge()
        self.panes.for_both = self._onlooker is not None
        if isinstance(self.phase, Deciding):
            self.mode.shown = self.phase.entry.shown
        super().redraw(follow)
        if self._coached:
            advice = coach.advice(self.seat.actions, self.mode, self.keymap)
            self.panes.coach.show(wrap(advice, self.panes.coach.size.width, "good"))

    def panel(self, width: int, height: int) -> list[Row]:
        rows = []
        if self._conference:
            rows = self._conference.rows(width)
        return rows + super().panel(width, height - len(rows))

    @property
    def go_label(self) -> str:
        """In stretches, what comes of saying that the plans are made."""
        return self._stretches.go_label if self._stretches else "Go"

    @property
    def _offers_go(self) -> bool:
        planning = isinstance(self.phase, Deciding) and isinstance(self.mode, Moving)
        return planning and bool(self.mode.view.stretch)

    def status_aside(self) -> Row:
        if not self._offers_go:
            return ()
        key = Span(self.keymap.key(Do.END), "key")
        return clickable(row(key, Span(f": {self.go_label} ", "strong")), Do.END)

    def status(self, width: int) -> Row:
        match phase := self.phase:
            case Deciding():
                return status_row(self.prompt(phase), width)
            case Paused(why):
                return status_row(Span(why, "title"), width)
        if self._conference:
            return status_row(self._conference.status(), width)
        if self.routine.squad_move and not self.seat.view().stretch:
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
            case _ if self._conference:
                own = self._conference.offers()
            case Deciding(entry, tip=tip):
                own = self.order_offers(phase)
                if self._offers_go:
                    own = _put_first(own, Do.END, self.go_label)
                if tip:
                    own = _put_first(own, Do.CONFIRM, "Do it")
                in_first_mode = isinstance(self.mode, Moving) or entry.view.volley
                if entry.can_back_out or not in_first_mode:
                    back_label = "Back"
        return own, [(Do.BACK, back_label), (Do.HELP, "Help")]


def _put_first(offers: Offers, command: Do, label: str) -> Offers:
    return [(command, label), *(offer for offer in offers if offer and offer[0] is not command)]
