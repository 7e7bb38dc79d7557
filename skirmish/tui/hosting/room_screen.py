"""The screen where a player waits for the other. It opens each part of a match in turn."""

from textual.app import ComposeResult

from skirmish.content.rules_names import rules_in_words
from skirmish.rules.deployment import movable
from skirmish.rules.model.setup import Setup
from skirmish.seats.rival import Rival
from skirmish.seats.room import Room
from skirmish.seats.two_screens import TwoScreenTable
from skirmish.tui.battle.chat import CHAT_KEY, ChatLine
from skirmish.tui.battle.linked_screen import LinkedScreen
from skirmish.tui.battle.primer import Primer
from skirmish.tui.hosting.deploy import LinkedDeployScreen
from skirmish.tui.hosting.lobby import LinkedLobbyScreen
from skirmish.tui.hosting.result import LinkedResultScreen
from skirmish.tui.kit.canvas import Bar, TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import KeyBar, Offers
from skirmish.tui.kit.keys import COMMON, KeyBinding
from skirmish.tui.kit.screen import BaseScreen, Result
from skirmish.tui.kit.text import Row, Span, row, wrap


class RoomScreen(BaseScreen[None]):
    """The guest's, which the host's extends."""

    KEYS = {**COMMON, Do.CHAT: CHAT_KEY, Do.QUIT: KeyBinding(("q",), "Quit")}

    def __init__(self, room: Room, player: Rival, primer: Primer) -> None:
        super().__init__()
        self.primer = primer
        self.room = room
        self.player = player
        self._header = Bar()
        self._page = TextRows(classes="padded")
        self._keys = KeyBar()
        self._chat_line = ChatLine(room.chat, player)

    def parts(self) -> ComposeResult:
        yield from (self._header, self._page, self._chat_line, self._keys)

    def on_mount(self) -> None:
        self.run_worker(self.run_battles())

    async def run_battles(self) -> None:
        self.room.chat.join(self.player)
        try:
            while await self._agree() and await self._fight():
                pass
        finally:
            self.room.lobby.ready.discard(self.player)
            self.room.chat.leave(self.player)
        await self.uncovered()
        self.dismiss()

    async def _agree(self) -> bool:
        """Show the lobby, unless a battle is under way. False if the player leaves."""
        if not self.room.is_in_lobby:
            return True
        lobby = self.lobby_screen()
        await self._show(lobby)
        return not lobby.has_left

    async def _fight(self) -> bool:
        """Arrange, fight and show the result. True if the player wants a rematch."""
        room = self.room
        side = self.player.side
        briefed = False
        if room.battle and side not in room.arranged:
            setup: Setup | None = room.battle.setup
            if movable(room.battle.setup, side):
                setup = await self._show(self.deploy_screen(room.battle.setup))
                briefed = True
            if setup is None:
                return False
            room.arrange(side, setup)
        if room.battle:
            await room.news.until(lambda: not room.battle)
            self.app.bell()
        table = room.table
        assert table
        await self._show(self.battle_screen(table, briefed))
        if not table.game.match.outcome:
            return False
        result = self.result_screen(table)
        await self._show(result)
        return result.wants_rematch

    async def _show(self, screen: BaseScreen[Result]) -> Result:
        await self.uncovered()
        return await self.app.push_screen_wait(screen)

    def lobby_screen(self) -> LinkedLobbyScreen:
        return LinkedLobbyScreen(self.room, self.player)

    def deploy_screen(self, setup: Setup) -> LinkedDeployScreen:
        return LinkedDeployScreen(setup, self.room.chat, self.player)

    def result_screen(self, table: TwoScreenTable) -> LinkedResultScreen:
        return LinkedResultScreen(self.room, table.game, self.player)

    def battle_screen(self, table: TwoScreenTable, briefed: bool) -> LinkedScreen:
        seat = table.sit_down(self.player.side)
        return LinkedScreen(seat, None, self.room.chat, briefed, self.primer)

    def handle_command(self, command: Command) -> None:
        if command is Do.CHAT:
            self._chat_line.write()
        else:
            super().handle_command(command)

    def rows(self, width: int) -> list[Row]:
        if not self.room.battle:
            return []
        other = self.room.lobby.other(self.player).name
        return wrap(f"{other} is arranging their squad.", width, "title")

    def offers(self) -> Offers:
        return [(Do.CHAT, "Say")]

    def redraw(self) -> None:
        setup = self.room.lobby.terms.scenario
        fog = "with fog" if setup.fog else "no fog"
        about = f"  {rules_in_words(setup)}, {fog}. You are {self.player.side}."
        self._header.show([row(Span(f" {setup.field.name}", "title"), Span(about, "dim"))])
        self._page.show([(), *self.rows(self._page.size.width)])
        self._chat_line.redraw()
        self._keys.offer(self.keymap, self.offers(), [(Do.BACK, "Leave")])
