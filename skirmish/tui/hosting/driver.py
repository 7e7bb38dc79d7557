"""A Textual driver for a guest's terminal. It paces input, so the host's screen stays quick."""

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

# The alternate screen, the mouse and bracketed paste. The kitty keyboard protocol is left off:
# after a lost connection nothing could turn it off again, and the guest's shell would be useless.
_MODES = "1049", "1000", "1003", "1006", "2004"
_CURSOR_AND_WRAP_OFF = "\x1b[?25l\x1b[?7l"
_CURSOR_AND_WRAP_ON = "\x1b[?25h\x1b[?7h"
_START = "".join(f"\x1b[?{mode}h" for mode in _MODES) + _CURSOR_AND_WRAP_OFF
_STOP = "".join(f"\x1b[?{mode}l" for mode in reversed(_MODES)) + _CURSOR_AND_WRAP_ON
_ESCAPE_CHECK = 0.05
"""The seconds between looks at whether a lone escape has waited long enough to be a key."""
_LONGEST_INPUT = 2000
_PAUSE_THAT_ENDS_A_PASTE = 1
"""In seconds."""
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
        """The characters that have been read since the parser last gave a message."""
        self._last_read = 0.0

    def write(self, data: str) -> None:
        self._terminal.write(data)

    def send_message(self, message: Message) -> None:
        self._guest_app.post_message(message)

    def start_application_mode(self) -> None:
        self.write(_START)
        self._terminal.on_input = self._read
        self._terminal.on_resize = self._arrived.set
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
            if _PASTE_END in text or now > self._last_read + _PAUSE_THAT_ENDS_A_PASTE:
                self._queue(self._parser.feed(_PASTE_END))
                self._unparsed = 0
        elif text and len(self._waiting) < limits.MOST_WAITING_INPUTS:
            self._unparsed += len(text)
            self._queue(self._parser.feed(text[:_LONGEST_INPUT]))
            if _PASTE_END in text[_LONGEST_INPUT:]:
                self._queue(self._parser.feed(_PASTE_END))
        self._last_read = now

    def _queue(self, messages: Iterable[Message]) -> None:
        waiting = self._waiting
        for message in messages:
            self._unparsed = 0
            if waiting and type(waiting[-1]) is type(message) is events.MouseMove:
                waiting.pop()  # Only the last of several moves matters.
            # The parser also makes sizes out of what is typed, and those would have no limit.
            wanted = isinstance(message, events.Key | events.MouseEvent | events.Paste)
            if wanted and len(waiting) < limits.MOST_WAITING_INPUTS:
                waiting.append(message)
                self._arrived.set()

    async def _feed(self) -> None:
        """Give the app each new size and each queued input, one at a time."""
        size = None
        while True:
            self._arrived.clear()
            self._queue(self._parser.tick())
            if size != self._terminal.size:
                size = self._terminal.size
                await self._deliver(events.Resize(Size(*size), Size(*size)))
            elif self._waiting:
                await self._deliver(self._waiting.popleft())
            else:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_ESCAPE_CHECK):
                        await self._arrived.wait()

    async def _deliver(self, message: Message) -> None:
        """Send a message to the app, then rest for as long as it took, so the host gets half."""
        began = monotonic()
        self.process_message(message)
        await caught_up(self._guest_app)
        if screens := self._guest_app.screen_stack:
            await caught_up(screens[-1])
        await asyncio.sleep(max(monotonic() - began, 1 / limits.INPUTS_A_SECOND))
