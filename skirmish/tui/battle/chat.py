"""The line of chat between two screens, and the dialog to write in."""

from functools import partial
from itertools import chain
from typing import Any, cast

from skirmish.rules.model.units import OTHER, Side
from skirmish.seats.chat import LONGEST_LINE, Chat
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.dialogs import INSIDE
from skirmish.tui.kit.keys import KeyBinding
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, row, spread, wrap
from skirmish.tui.kit.text_prompt import TextPrompt

CHAT_KEY = KeyBinding(("/", "T"), "Say something")


class ChatLine(TextRows):
    """The last thing said, after word of it if the other player is away."""

    def __init__(self, chat: Chat, side: Side) -> None:
        super().__init__(classes="one-row")
        self._chat = chat
        self._other = OTHER[side]

    def on_mount(self) -> None:
        self.run_worker(self._chat.news.follow(self.redraw))

    def write(self) -> None:
        self.app.push_screen(ChatDialog(self._chat, OTHER[self._other]))

    def redraw(self) -> None:
        if not self.is_attached:  # News may come while its screen is closing.
            return
        key = cast(BaseScreen[Any], self.screen).keymap.key
        chat = self._chat
        other = self._other.title()
        spans = []
        guest_key = key(Do.GUEST)  # Only the host has one.
        if self._other not in chat.present:
            advice = guest_key and f" {guest_key} shows what you can do."
            spans += [Span(f" {other} is not connected.{advice}", "bad", Do.GUEST)]
        elif guest_key and chat.seat_news:
            spans += [Span(f" {chat.seat_news} {guest_key} says more.", "bad", Do.GUEST)]
        if self._other in chat.present & chat.ready:
            spans += [Span(f" {other} is ready.", "good")]
        if chat.lines:
            side, text = chat.lines[-1]
            said = f"{side.title()} says: {text}" if side else text
            spans += [Span(f" {said}", f"{side}-strong" if side else "title", Do.CHAT)]
        elif not spans:
            here = (
                f" You are {OTHER[self._other]}. {other} is here. {key(Do.CHAT)} to say something."
            )
            spans += [Span(here, "dim", Do.CHAT)]
        self.show([spread(row(*spans), (), self.size.width)])


class ChatDialog(TextPrompt):
    """Under the line being typed is what has been said, newest first."""

    offers = ((Do.CONFIRM, "Send"),)

    def __init__(self, chat: Chat, side: Side) -> None:
        super().__init__(
            "Say something", objection=partial(chat.say, side), height=14, longest=LONGEST_LINE
        )
        self._chat = chat

    def on_mount(self) -> None:
        self.run_worker(self._chat.news.follow(self.redraw))

    def note_rows(self) -> list[Row]:
        lines = (
            wrap(f"{side.title()}: {text}", INSIDE, side, 2)
            for side, text in reversed(self._chat.lines)
            if side
        )
        return [*super().note_rows(), *chain.from_iterable(lines)]
