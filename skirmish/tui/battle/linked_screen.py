"""The battle screen for a game on two screens. The guest uses it, and the host's extends it."""

from skirmish.rules.check.refusals import Refused
from skirmish.rules.model.actions import Concede, Withdraw
from skirmish.rules.model.plans import Decision
from skirmish.rules.model.units import OTHER
from skirmish.seats.chat import Chat
from skirmish.seats.seat import Saver, Seat, Turn
from skirmish.tui.battle import dialogs
from skirmish.tui.battle.chat import CHAT_KEY, ChatLine
from skirmish.tui.battle.phases import Deciding, Phase, Waiting
from skirmish.tui.battle.primer import Primer
from skirmish.tui.battle.screen import BattleScreen
from skirmish.tui.battle.view_screen import status_row
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import BATTLE, KeyBinding
from skirmish.tui.kit.text import Row, Span

_BACK_TO_PLANS = (Do.PLAN, Do.UNDO, Do.NEXT_UNIT, Do.PREVIOUS_UNIT)
"""Each of these takes back being ready, so that the player can plan more."""


class LinkedScreen(BattleScreen):
    KEYS = {
        **{name: keys for name, keys in BATTLE.items() if name not in (Do.SAVE, Do.TAKE_OVER)},
        Do.QUIT: KeyBinding(("q",), "Leave; the battle waits"),
        Do.CHAT: CHAT_KEY,
        Do.PRIMER: KeyBinding(("!",), "Hints for newcomers, on or off"),
    }
    MENU = {
        **{
            name: label
            for name, label in dialogs.GAME_MENU.items()
            if name not in (Do.SAVE, Do.LEAVE, Do.QUIT)
        },
        Do.CHAT: CHAT_KEY.help,
        Do.QUIT: "Leave",
    }

    def __init__(
        self, seat: Seat, saver: Saver | None, chat: Chat, briefed: bool, primer: Primer
    ) -> None:
        briefed_sides = [seat.side] if briefed else []
        super().__init__(seat, saver, coached=False, briefed=briefed_sides)
        self._news = chat.news
        self._chat_line = ChatLine(chat, chat.player_on(seat.side))
        self.panes.above_keys.append(self._chat_line)
        self._waited = False
        self._primer = primer

    async def _run(self) -> None:
        self.run_worker(self._stop_asking_once_over())
        await self._recap()
        await super()._run()

    async def _stop_asking_once_over(self) -> None:
        """The other player may give up while this one is deciding."""
        await self._news.until(lambda: self.seat.turn is Turn.OVER)
        if isinstance(self.phase, Deciding):
            self.phase.wants_tip = False
            self.decided()

    async def stay_in(self, phase: Phase) -> None:
        if not (isinstance(phase, Deciding) and self.seat.turn is Turn.OVER):
            await super().stay_in(phase)

    async def _wait(self) -> None:
        if self.seat.turn is Turn.ELSEWHERE and not isinstance(self.phase, Waiting):
            self.frame = None
            self.note = None
            self._waited = True
            self.see(self.seat.view())
            self._enter(Waiting())
            self.redraw()
        await super()._wait()

    async def _ask(self, sudden: bool = False) -> None:
        if self.seat.turn is Turn.OVER:  # It ended while the events were being shown.
            return
        waited = self._waited
        self._waited = False
        if waited:
            self.note = None
            self.app.bell()
        await super()._ask(sudden or waited)

    def handle_command(self, command: Command) -> None:
        if not self.busy:
            self._primer.notice_command(command)
        if command is Do.CHAT:
            self._chat_line.write()
        elif command is Do.PRIMER:
            self._primer.on = not self._primer.on
            self.note = Span("Hints are on." if self._primer.on else "Hints are off.", "title")
        elif not isinstance(self.phase, Waiting):
            super().handle_command(command)
        elif command is Do.BACK:
            dialogs.game_menu(self, self._menu_while_waiting(), deciding=True)
        elif command is Do.CALL_OFF:
            self.interrupt(command)
        elif command is Do.CONCEDE:
            dialogs.concede(self, lambda: self._play(Concede()))
        elif command is Do.WITHDRAW and self.mode.view.stretch:
            dialogs.withdraw(self, self.mode.view, lambda: self._play(Withdraw()))
        elif command in _BACK_TO_PLANS and self.mode.view.stretch:
            try:
                self.take_back_go()
                self._waited = False
            except Refused as refused:
                self.tell(str(refused), "bad")
        else:
            super().handle_command(command)

    def played(self, decision: Decision) -> None:
        self._primer.notice_decision(decision)

    def menu(self) -> dict[Do, str]:
        return {**self.MENU, Do.PRIMER: "Turn hints off" if self._primer.on else "Turn hints on"}

    def _menu_while_waiting(self) -> dict[Do, str]:
        left_out = [Do.HINT, Do.UNDO]
        if not self.mode.view.stretch:
            left_out.append(Do.WITHDRAW)
        return {name: label for name, label in self.menu().items() if name not in left_out}

    def redraw(self, follow: bool = True) -> None:
        self._draw_primer()
        super().redraw(follow)
        self._chat_line.redraw()

    def _draw_primer(self) -> None:
        other = self.seat.names[OTHER[self.seat.side]]
        width = self.app.size.width - 2  # A pane that is hidden has no size yet.
        rows = self._primer.rows(self.phase, self.mode, other, self.keymap, width)
        self.panes.primer.display = bool(rows)
        self.panes.primer.show(rows)

    @property
    def go_label(self) -> str:
        return "Ready"

    def status(self, width: int) -> Row:
        if not isinstance(self.phase, Waiting):
            return super().status(width)
        other = self.seat.names[OTHER[self.seat.side]]
        if self.mode.view.stretch:
            text = f"You are ready. {other} is still planning."
        elif self.routine.squad_move:
            text = f"{other} is deciding. Your squad will move on, unless you call it off."
        else:
            text = f"{other} is deciding. You can look around meanwhile."
        return status_row(Span(text, "title"), width)

    def offers(self) -> tuple[Offers, Offers]:
        own, last = super().offers()
        if isinstance(self.phase, Waiting):
            calls_off = self.routine.has_orders and not self.mode.view.stretch
            own = [
                (Do.CALL_OFF, "Call off") if calls_off else None,
                (Do.PLAN, "Plan more") if self.mode.view.stretch else None,
                (Do.CHAT, "Say"),
                (Do.INSPECT, "Inspect"),
                (Do.LOG, "Log"),
                (Do.AGAIN, "Again"),
                (Do.OVERVIEW, "Map"),
                (Do.BRIEFING, "Briefing"),
            ]
        return own, last
