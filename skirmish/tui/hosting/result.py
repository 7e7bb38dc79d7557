"""The result on each of two screens, with a rematch that both must agree to."""

from textual.app import ComposeResult

from skirmish.match.game import Game
from skirmish.rules.model.units import OTHER, Side
from skirmish.seats.room import Room
from skirmish.tui.battle.chat import CHAT_KEY, ChatDialog, ChatLine
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.screen import close
from skirmish.tui.kit.text import Span, row
from skirmish.tui.play.launch import open_replay
from skirmish.tui.play.result import ResultScreen


class LinkedResultScreen(ResultScreen):
    """It closes once both have agreed, or this player leaves."""

    KEYS = {
        **{name: keys for name, keys in ResultScreen.KEYS.items() if name is not Do.SWAP},
        Do.CHAT: CHAT_KEY,
    }

    def __init__(self, room: Room, game: Game, side: Side) -> None:
        super().__init__(game, None, lambda game: open_replay(self.app, game))
        self._room, self._side = room, side
        self._asking, self._chat_line = TextRows(classes="one-row"), ChatLine(room.chat, side)

    def parts(self) -> ComposeResult:
        yield from (self._header, self._pager, self._asking, self._chat_line, self._keys)

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    async def _follow(self) -> None:
        async for _ in self._room.news:
            if not (self._room.table and self._room.table.game is self._game):
                await close(self)
                return
            self.redraw()

    def handle_command(self, command: Command) -> None:
        if command is Do.CHAT:
            self.app.push_screen(ChatDialog(self._room.chat, self._side))
        elif command is Do.REMATCH and not self._solo:
            self._room.offer_rematch(self._side)
        elif command is not Do.CONFIRM:
            super().handle_command(command)

    def redraw(self) -> None:
        super().redraw()
        other, words = OTHER[self._side], ""
        if self._side in self._room.want_rematch:
            words = f" You have offered a rematch. {other.title()} has yet to agree."
        elif other in self._room.want_rematch:
            words = f" {other.title()} offers a rematch. {self.keymap.key(Do.REMATCH)} agrees."
        self._asking.show([row(Span(words, "title"))])
        self._chat_line.redraw()

    def offers(self) -> tuple[Offers, Offers]:
        offered = self._side in self._room.want_rematch
        rematch = None if self._solo else (Do.REMATCH, "Take it back" if offered else "Rematch")
        return [rematch, (Do.REPLAY, "Watch it again"), (Do.CHAT, "Say")], [(Do.BACK, "Leave")]
