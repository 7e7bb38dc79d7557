"""A guest's terminal, which is the only thing that a connection may ask for.

asyncssh refuses whatever is not granted here: commands, file transfer, forwarding and agents.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

import asyncssh

from skirmish.hosting import limits

_USUAL_COLUMNS = 80
_USUAL_ROWS = 24


class GuestTerminal(asyncssh.SSHServerSession[str]):
    def __init__(self) -> None:
        self.size = _USUAL_COLUMNS, _USUAL_ROWS
        self.environment: dict[str, str] = {}
        """TERM, and whatever else the guest's ssh has sent."""
        self.address = ""
        """Where the connection came from."""
        self.took_over = False
        """Whether it took the seat from another connection."""
        self.on_input: Callable[[str], None] = lambda _: None
        self.on_resize: Callable[[], None] = lambda: None
        self.answered = asyncio.Event()
        """Set once the session has begun, or has failed to."""
        self.ended = asyncio.Event()
        """Set once nothing more should be drawn on it."""
        self._channel: asyncssh.SSHServerChannel[str] | None = None
        self._farewell = ""

    def write(self, text: str) -> None:
        if channel := self._channel:
            with suppress(OSError):
                channel.write(text)
            if channel.get_write_buffer_size() > limits.MOST_UNSENT_BYTES:
                channel.get_connection().abort()

    def end(self, farewell: str = "") -> None:
        """Ask whatever draws on it to stop. The first reason given is the one that is shown."""
        self._farewell = self._farewell or farewell
        self.answered.set()
        self.ended.set()

    async def hang_up(self) -> None:
        self.write(f"{self._farewell}\r\n")
        if channel := self._channel:
            channel.exit(0)
            with suppress(TimeoutError):  # Its ssh reports an error unless it is the one to leave.
                await asyncio.wait_for(channel.get_connection().wait_closed(), 1)

    # What asyncssh calls

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self._channel = None
        self.end()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.environment["TERM"] = term_type
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        # A client that does not know its size sends 0.
        columns = min(width or _USUAL_COLUMNS, limits.MOST_COLUMNS)
        rows = min(height or _USUAL_ROWS, limits.MOST_ROWS)
        self.size = columns, rows
        self.on_resize()

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        assert self._channel
        if "TERM" not in self.environment:
            self.end("The game needs a terminal. Try ssh -t.")
        with suppress(ValueError):  # The game reads no variable that is not UTF-8.
            self.environment |= self._channel.get_environment()
        self.answered.set()

    def data_received(self, data: str, datatype: asyncssh.DataType) -> None:
        self.on_input(data)
