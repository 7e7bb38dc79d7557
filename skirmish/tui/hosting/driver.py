"""Textual's way to a guest's terminal. It paces the input, to keep the host's screen going."""

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from time import monotonic
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from skirmish.hosting import limits
from skirmish.hosting.guest_terminal import GuestTerminal
from skirmish.tui.base.app import caught_up
from skirmish.tui.kit.textual_internals import input_parser

# The other screen, the mouse and marked pastes. The kitty keys are left alone: after a lost
# connection nothing could turn them off, and the guest's shell would be of no use.
_MODES = "1049", "1000", "1003", "1006", "2004"
_START = "".join(f"\x1b[?{mode}h" for mode in _MODES) + "\x1b[?25l\x1b[?7l"
_STOP = "".join(f"\x1b[?{mode}l" for mode in reversed(_MODES)) + "\x1b[?25h\x1b[?7h"
_ESCAPE_CHECK = 0.05
"""The seconds between looks at whether a lone escape has waited long enough to be a key."""
_LONGEST_INPUT = 2000
_PASTE_END = "\x1b[201~"


class GuestDriver(Driver):
    def __init__(self, terminal: GuestTerminal, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._guest_app = app
        self._terminal = terminal
        self._parser = input_parser()
        self._waiting: deque[Message] = deque()
        self._arrived = asyncio.Event()
        self._unparsed = 0
        self._last_read = 0.0

    def write(self, data: str) -> None:
        self._terminal.write(data)

    def send_message(self, message: Message) -> None:
        self._guest_app.post_message(message)

    def start_application_mode(self) -> None:
        self.write(_START)
        self._terminal.on_input, self._terminal.on_resize = self._read, self._arrived.set
        self._guest_app.run_worker(self._feed())

    def disable_input(self) -> None:
        self._terminal.on_input = lambda _: None

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.write(_STOP)

    def _read(self, text: str) -> None:
        now = monotonic()
        if self._unparsed > _LONGEST_INPUT:
            # The rest of a paste that is far too long must not be taken for keys.
            if _PASTE_END in text or now > self._last_read + 1:
                self._keep(self._parser.feed(_PASTE_END))
                self._unparsed = 0
        elif text and len(self._waiting) < limits.MOST_WAITING_INPUTS:
            self._unparsed += len(text)
            self._keep(self._parser.feed(text[:_LONGEST_INPUT]))
            if _PASTE_END in text[_LONGEST_INPUT:]:
                self._keep(self._parser.feed(_PASTE_END))
        self._last_read = now

    def _keep(self, messages: Iterable[Message]) -> None:
        waiting = self._waiting
        for message in messages:
            self._unparsed = 0
            if waiting and type(waiting[-1]) is type(message) is events.MouseMove:
                waiting.pop()
            # The parser also makes sizes out of what is typed, and those would have no limit.
            wanted = isinstance(message, events.Key | events.MouseEvent | events.Paste)
            if wanted and len(waiting) < limits.MOST_WAITING_INPUTS:
                waiting.append(message)
                self._arrived.set()

    async def _feed(self) -> None:
        size = None
        while True:
            self._arrived.clear()
            self._keep(self._parser.tick())
            if size != self._terminal.size:
                size = self._terminal.size
                await self._hand_on(events.Resize(Size(*size), Size(*size)))
            elif self._waiting:
                await self._hand_on(self._waiting.popleft())
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_ESCAPE_CHECK):
                        await self._arrived.wait()

    async def _hand_on(self, message: Message) -> None:
        """Rest for as long as it took, which leaves the host half the time whatever is sent."""
        began = monotonic()
        self.process_message(message)
        await caught_up(self._guest_app)
        for screen in self._guest_app.screen_stack[-1:]:
            await caught_up(screen)
        await asyncio.sleep(max(monotonic() - began, 1 / limits.INPUTS_A_SECOND))
