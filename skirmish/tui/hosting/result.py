"""The result on each of two screens, with a rematch that both must agree to."""

from textual.app import ComposeResult

from skirmish.match.game import Game
from skirmish.rules.model.units import OTHER, Side
from skirmish.seats.room import Room
from skirmish.tui.battle.chat import CHAT_KEY, ChatLine
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.text import Span, row
from skirmish.tui.play.launch import open_replay
from skirmish.tui.play.result import ResultScreen


class LinkedResultScreen(ResultScreen):
    """It closes once both have agreed to a rematch, or this player leaves."""

    KEYS = {
        **{name: keys for name, keys in ResultScreen.KEYS.items() if name is not Do.SWAP},
        Do.CHAT: CHAT_KEY,
    }

    def __init__(self, room: Room, game: Game, side: Side) -> None:
        super().__init__(game, None, lambda game: open_replay(self.app, game))
        self._room = room
        self._side = side
        self._rematch_row = TextRows(classes="one-row")
        self._chat_line = ChatLine(room.chat, side)

    def parts(self) -> ComposeResult:
        yield from (self._header, self._pager, self._rematch_row, self._chat_line, self._keys)

    def on_mount(self) -> None:
        self.run_worker(self._room.news.follow(self.redraw))
        self.run_worker(self._close_for_rematch())

    async def _close_for_rematch(self) -> None:
        await self._room.news.until(lambda: not self._is_latest)
        await self.uncovered()
        self.dismiss()

    @property
    def _is_latest(self) -> bool:
        return self._room.table is not None and self._room.table.game is self._game

    def handle_command(self, command: Command) -> None:
        if command is Do.CHAT:
            self._chat_line.write()
        elif command is Do.REMATCH and not self._solo and self._is_latest:
            self._room.offer_rematch(self._side)
        elif command is not Do.CONFIRM:
            super().handle_command(command)

    def redraw(self) -> None:
        super().redraw()
        other = OTHER[self._side]
        words = ""
        if self._side in self._room.want_rematch:
            words = f" You have offered a rematch. {other.title()} has yet to agree."
        elif other in self._room.want_rematch:
            words = (
                f" {other.title()} offers a rematch. Press {self.keymap.key(Do.REMATCH)} to agree."
            )
        self._rematch_row.show([row(Span(words, "title"))])
        self._chat_line.redraw()

    def offers(self) -> tuple[Offers, Offers]:
        offered = self._side in self._room.want_rematch
        rematch = None if self._solo else (Do.REMATCH, "Withdraw offer" if offered else "Rematch")
        return [rematch, (Do.REPLAY, "Watch it again"), (Do.CHAT, "Say")], [(Do.BACK, "Leave")]
