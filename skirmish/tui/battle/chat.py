"""The line of chat between two screens, and the dialog to write in."""

from functools import partial
from typing import Any, cast

from skirmish.rules.model.units import OTHER
from skirmish.seats.chat import LONGEST_LINE, Chat
from skirmish.seats.rival import Rival
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.dialogs import INSIDE
from skirmish.tui.kit.keys import KeyBinding
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, row, spread, wrap
from skirmish.tui.kit.text_prompt import TextPrompt

CHAT_KEY = KeyBinding(("/", "T"), "Say something")


class ChatLine(TextRows):
    """One row that tells if the other player is away or ready, and the last thing said."""

    def __init__(self, chat: Chat, player: Rival) -> None:
        super().__init__(classes="one-row")
        self._chat = chat
        self._player = player
        self._other = chat.player_on(OTHER[player.side])

    def on_mount(self) -> None:
        self.run_worker(self._chat.news.follow(self.redraw))

    def write(self) -> None:
        self.app.push_screen(ChatDialog(self._chat, self._player))

    def redraw(self) -> None:
        if not self.is_attached:  # News may come while its screen is closing.
            return
        spans = self._connection_spans()
        if self._chat.latest:
            sender, text = self._chat.latest
            if sender:
                spans.append(Span(f" {sender.name} says: {text}", f"{sender.side}-strong", Do.CHAT))
            else:
                spans.append(Span(f" {text}", "title", Do.CHAT))
        elif not spans:
            who = f"You are {self._player.side}. {self._other.name} is here."
            spans.append(Span(f" {who} {self._key(Do.CHAT)} to say something.", "dim", Do.CHAT))
        self.show([spread(row(*spans), (), self.size.width)])

    def _connection_spans(self) -> list[Span]:
        chat = self._chat
        other = self._other.name
        guest_key = self._key(Do.GUEST)  # Only the host has this key.
        spans = []
        if self._other not in chat.present:
            text = f" {other} is not connected."
            if guest_key:
                text += f" {guest_key} shows what you can do."
            spans.append(Span(text, "bad", Do.GUEST))
        elif guest_key and chat.seat_news:
            spans.append(Span(f" {chat.seat_news} {guest_key} says more.", "bad", Do.GUEST))
        if self._other in chat.present and self._other.side in chat.ready:
            spans.append(Span(f" {other} is ready.", "good"))
        return spans

    def _key(self, command: Do) -> str:
        return cast(BaseScreen[Any], self.screen).keymap.key(command)


class ChatDialog(TextPrompt):
    """Under the line being typed is what has been said, newest first."""

    offers = ((Do.CONFIRM, "Send"),)

    def __init__(self, chat: Chat, player: Rival) -> None:
        super().__init__(
            "Say something", objection=partial(chat.say, player), height=14, longest=LONGEST_LINE
        )
        self._chat = chat

    def on_mount(self) -> None:
        self.run_worker(self._chat.news.follow(self.redraw))

    def note_rows(self) -> list[Row]:
        rows = list(super().note_rows())
        for sender, text in reversed(self._chat.lines):
            rows += wrap(f"{sender.name}: {text}", INSIDE, sender.side, indent=2)
        return rows
