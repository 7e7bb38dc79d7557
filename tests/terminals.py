"""The real game in a real pseudo-terminal, with its screen read back by an emulator."""

import os
import sys
import time
from contextlib import contextmanager, suppress

import pexpect
import pyte

PATIENCE = 60
UP, DOWN, RIGHT, LEFT, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[27u"
# The emulator knows nothing of the kitty protocol, and would print the end of these as text.
_UNKNOWN_CODES = b"\x1b[>25u", b"\x1b[<u"
# A terminal that says yes to this question is told where each frame begins and ends.
_WHOLE_FRAMES_ASKED, _WHOLE_FRAMES_AGREED = b"\x1b[?2026$p", b"\x1b[?2026;2$y"
_FRAME_BEGINS, _FRAME_ENDS = b"\x1b[?2026h", b"\x1b[?2026l"


class Terminal:
    def __init__(self, command, environment, size):
        width, height = size
        self.screen = pyte.Screen(width, height)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self._unshown = b""
        self.process = pexpect.spawn(
            sys.executable, command, env=os.environ | environment, dimensions=(height, width)
        )
        self.process.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def cursor(self):
        return self.screen.cursor.x, self.screen.cursor.y

    def send(self, *keys):
        for key in keys:
            self.process.send(key)

    def read(self, seconds=0.05):
        with suppress(pexpect.TIMEOUT, pexpect.EOF):
            data = self.process.read_nonblocking(1 << 16, seconds)
            self.output += data
            if _WHOLE_FRAMES_ASKED in data:
                self.send(_WHOLE_FRAMES_AGREED)
            self._show(self._unshown + data)

    def _show(self, data):
        """Hold back a frame that has only partly come, so that no test reads half of one."""
        self._unshown = b""
        start = data.rfind(_FRAME_BEGINS)
        if start > data.rfind(_FRAME_ENDS):
            data, self._unshown = data[:start], data[start:]
        for code in (*_UNKNOWN_CODES, _WHOLE_FRAMES_ASKED):
            data = data.replace(code, b"")
        self._stream.feed(data)

    def until(self, wanted):
        """Wait for some text to show, or for a function to give true."""
        deadline = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert time.monotonic() < deadline, f"{wanted!r} never came:\n{self.text}"
            self.read()

    def cells_of(self, text):
        """The emulator's cells, with their colors, where some text is shown."""
        self.until(text)
        y, line = next(each for each in enumerate(self.screen.display) if text in each[1])
        return [self.screen.buffer[y][line.index(text) + n] for n in range(len(text))]

    def status(self):
        """Wait for the game to end."""
        self.until(lambda: not self.process.isalive())
        self.read()
        return self.process.exitstatus


@contextmanager
def game(*arguments, program=("-m", "skirmish"), size=(80, 24), **environment):
    terminal = Terminal([*program, *arguments], environment, size)
    try:
        yield terminal
    finally:
        terminal.process.close(force=True)
