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
from skirmish.tui.kit.text import Span, clip, row, wrap
from skirmish.tui.kit.text_prompt import TextPrompt

CHAT_KEY = KeyBinding(("/", "T"), "Say something")


class ChatLine(TextRows):
    """The last thing said, after word of it if the other player is away."""

    def __init__(self, chat: Chat, side: Side) -> None:
        super().__init__(classes="one-row")
        self._chat, self._other = chat, OTHER[side]

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    async def _follow(self) -> None:
        async for _ in self._chat.news:
            self.redraw()

    def redraw(self) -> None:
        key, chat = cast(BaseScreen[Any], self.screen).keymap.key, self._chat
        if self._other not in chat.present:
            advice = (
                key(Do.GUEST)
                and f" {key(Do.GUEST)} to send the line again, or hand over to the AI."
            )
            said = Span(f" {self._other.title()} is not connected.{advice}", "bad", Do.GUEST)
        elif chat.lines:
            side, text = chat.lines[-1]
            said = Span(f" {side.title()} says: {text}", f"{side}-strong", Do.CHAT)
        else:
            said = Span(
                f" {self._other.title()} is here. {key(Do.CHAT)} to say something.", "dim", Do.CHAT
            )
        self.show([row(said._replace(text=clip(said.text, self.size.width)))])


class ChatDialog(TextPrompt):
    """Under the line being typed is what has been said, newest first."""

    offers = ((Do.CONFIRM, "Send"),)

    def __init__(self, chat: Chat, side: Side) -> None:
        super().__init__("Say something", objection=partial(chat.say, side), height=14)
        self._chat, self._input.max_length = chat, LONGEST_LINE

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    async def _follow(self) -> None:
        async for _ in self._chat.news:
            self.redraw()

    def redraw(self) -> None:
        super().redraw()
        lines = (
            wrap(f"{side.title()}: {text}", INSIDE, side, 2)
            for side, text in reversed(self._chat.lines)
        )
        self._note.show([(), *chain.from_iterable(lines)])
