"""The base of the lobby's screens. They follow what the other player changes, and carry chat."""

from textual.app import ComposeResult
from textual.widget import Widget

from skirmish.content.rules_names import rules_in_words
from skirmish.seats.chat import Chat
from skirmish.seats.lobby import Lobby
from skirmish.seats.rival import Rival
from skirmish.tui.battle.chat import CHAT_KEY, ChatLine
from skirmish.tui.kit.canvas import Bar
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import KeyBar, Offers
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Span, row, spread


class LobbyPage(BaseScreen[None]):
    def __init__(self, lobby: Lobby, player: Rival, chat: Chat | None) -> None:
        """At one keyboard there is no `chat`."""
        super().__init__()
        self.lobby = lobby
        self.player = player
        self.chat = chat
        self._header = Bar()
        self._keys = KeyBar()
        self._chat_line = ChatLine(chat, player) if chat else None
        if chat:
            self.KEYS = {**self.KEYS, Do.CHAT: CHAT_KEY}

    def body(self) -> list[Widget]:
        raise NotImplementedError

    def parts(self) -> ComposeResult:
        yield from (self._header, *self.body())
        if self._chat_line:
            yield self._chat_line
        yield self._keys

    def on_mount(self) -> None:
        self.run_worker(self.lobby.news.follow(self._redraw_if_shown))

    def _redraw_if_shown(self) -> None:
        if self.is_active:
            self.redraw()

    def handle_command(self, command: Command) -> None:
        if command is Do.CHAT and self._chat_line:
            self._chat_line.write()
        else:
            super().handle_command(command)

    def show_frame(self, title: Span, offers: Offers, back: str) -> None:
        """Draw the header and the keys. `back` is what Esc does."""
        scenario = self.lobby.terms.scenario
        terms = Span(f"  {scenario.field.name}, {rules_in_words(scenario)} ", "dim")
        self._header.show([spread(row(title), row(terms), self.size.width)])
        if self._chat_line:
            self._chat_line.redraw()
            offers = [*offers, (Do.CHAT, "Say")]
        self._keys.offer(self.keymap, offers, [(Do.BACK, back), (Do.HELP, "Help")])

    def own_title(self, what: str) -> Span:
        player = self.player
        return Span(f" {player.title}: {what}", f"{player.side}-strong")
