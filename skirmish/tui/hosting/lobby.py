"""The screen where a player waits for the other. It opens arranging, the battle and the result."""

from textual.app import ComposeResult

from skirmish.content.rules_names import rules_in_words
from skirmish.rules.deployment import movable
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, Side
from skirmish.seats.room import Room
from skirmish.seats.two_screens import TwoScreenTable
from skirmish.tui.battle.chat import CHAT_KEY, ChatLine
from skirmish.tui.battle.linked_screen import LinkedScreen
from skirmish.tui.hosting.deploy import LinkedDeployScreen
from skirmish.tui.hosting.result import LinkedResultScreen
from skirmish.tui.kit.canvas import Bar, TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import KeyBar, Offers
from skirmish.tui.kit.keys import COMMON, KeyBinding
from skirmish.tui.kit.screen import BaseScreen, Result
from skirmish.tui.kit.text import Row, Span, row, wrap


class LobbyScreen(BaseScreen[None]):
    """The guest's lobby, which the host's lobby extends."""

    KEYS = {**COMMON, Do.CHAT: CHAT_KEY, Do.QUIT: KeyBinding(("q",), "Quit")}

    def __init__(self, room: Room, side: Side) -> None:
        super().__init__()
        self.room = room
        self.side = side
        self._header = Bar()
        self._page = TextRows(classes="padded")
        self._keys = KeyBar()
        self._chat_line = ChatLine(room.chat, side)

    def parts(self) -> ComposeResult:
        yield from (self._header, self._page, self._chat_line, self._keys)

    def on_mount(self) -> None:
        self.run_worker(self.run_battles())

    async def run_battles(self) -> None:
        self.room.chat.join(self.side)
        try:
            while await self._one_battle():
                pass
        finally:
            self.room.chat.leave(self.side)
        await self.uncovered()
        self.dismiss()

    async def _one_battle(self) -> bool:
        """Arrange, fight and show the result. True if both players want a rematch."""
        room = self.room
        side = self.side
        briefed = False
        if not room.table and side not in room.arranged:
            setup: Setup | None = room.setup
            if movable(room.setup, side):
                setup = await self._show(self.deploy_screen())
                briefed = True
            if setup is None:
                return False
            room.arrange(side, setup)
        if not room.table:
            await room.news.until(lambda: room.table)
            self.app.bell()
        table = room.table
        assert table
        await self._show(self.battle_screen(table, briefed))
        if table.game.match.outcome:
            await self._show(self.result_screen(table))
        return room.table is not table

    async def _show(self, screen: BaseScreen[Result]) -> Result:
        await self.uncovered()
        return await self.app.push_screen_wait(screen)

    def deploy_screen(self) -> LinkedDeployScreen:
        return LinkedDeployScreen(self.room, self.side)

    def result_screen(self, table: TwoScreenTable) -> LinkedResultScreen:
        return LinkedResultScreen(self.room, table.game, self.side)

    def battle_screen(self, table: TwoScreenTable, briefed: bool) -> LinkedScreen:
        return LinkedScreen(table.sit_down(self.side), None, self.room.chat, briefed)

    def handle_command(self, command: Command) -> None:
        if command is Do.CHAT:
            self._chat_line.write()
        else:
            super().handle_command(command)

    def rows(self, width: int) -> list[Row]:
        return wrap(f"{OTHER[self.side].title()} is arranging their squad.", width, "title")

    def offers(self) -> Offers:
        return [(Do.CHAT, "Say")]

    def redraw(self) -> None:
        setup = self.room.setup
        fog = "with fog" if setup.fog else "no fog"
        about = f"  {rules_in_words(setup)}, {fog}. You are {self.side}."
        self._header.show([row(Span(f" {setup.field.name}", "title"), Span(about, "dim"))])
        self._page.show([(), *self.rows(self._page.size.width)])
        self._chat_line.redraw()
        self._keys.offer(self.keymap, self.offers(), [(Do.BACK, "Leave")])
