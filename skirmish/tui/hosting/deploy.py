"""Arranging a squad while the other player does the same at another screen."""

from skirmish.rules.model.setup import Setup
from skirmish.seats.chat import Chat
from skirmish.seats.rival import Rival
from skirmish.tui.battle.chat import CHAT_KEY, ChatLine
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import confirm
from skirmish.tui.play.deploy import DeployScreen


class LinkedDeployScreen(DeployScreen):
    KEYS = {**DeployScreen.KEYS, Do.CHAT: CHAT_KEY}
    ON_LEAVING = "The other player is waiting."

    def __init__(self, setup: Setup, chat: Chat, player: Rival) -> None:
        self._chat_line = ChatLine(chat, player)
        super().__init__(setup, player.side, False, self._chat_line, name=player.name)

    def handle_command(self, command: Command) -> None:
        if command is Do.CHAT:
            self._chat_line.write()
        elif command is Do.BACK:
            confirm(self, "Leave?", self.ON_LEAVING, "Yes, leave", self.dismiss)
        else:
            super().handle_command(command)

    def redraw(self) -> None:
        super().redraw()
        self._chat_line.redraw()
