"""The result on each of two screens. A rematch leads to the lobby."""

from textual.app import ComposeResult

from skirmish.match.game import Game
from skirmish.seats.rival import Rival
from skirmish.seats.room import Room
from skirmish.tui.battle.chat import CHAT_KEY, ChatLine
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.play.launch import open_replay
from skirmish.tui.play.result import ResultScreen


class LinkedResultScreen(ResultScreen):
    KEYS = {
        **{name: keys for name, keys in ResultScreen.KEYS.items() if name is not Do.SWAP},
        Do.CHAT: CHAT_KEY,
    }

    def __init__(self, room: Room, game: Game, player: Rival) -> None:
        super().__init__(game, None, lambda game: open_replay(self.app, game))
        self._room = room
        self._player = player
        self._chat_line = ChatLine(room.chat, player)
        self.wants_rematch = False

    def parts(self) -> ComposeResult:
        yield from (self._header, self._pager, self._chat_line, self._keys)

    def handle_command(self, command: Command) -> None:
        if command is Do.CHAT:
            self._chat_line.write()
        elif command is Do.REMATCH and not self._solo:
            self.wants_rematch = True
            self._room.open_lobby(self._game, self._player)
            self.dismiss()
        elif command is not Do.CONFIRM:
            super().handle_command(command)

    def redraw(self) -> None:
        super().redraw()
        self._chat_line.redraw()

    def offers(self) -> tuple[Offers, Offers]:
        rematch = None if self._solo else (Do.REMATCH, "Rematch, with sides swapped")
        return [rematch, (Do.REPLAY, "Watch it again"), (Do.CHAT, "Say")], [(Do.BACK, "Leave")]
