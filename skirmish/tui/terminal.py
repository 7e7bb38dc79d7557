"""Two corrections to how Textual reads a terminal, for which it has no setting."""

import sys
from codecs import getincrementaldecoder
from functools import partial

from textual._keyboard_protocol import FUNCTIONAL_KEYS

from skirmish.tui.key_names import KEYPAD

_KITTY_KEYPAD_ZERO = 57399


def correct_input() -> None:
    # The keypad's digits get names of their own, as the editor has another use for the top row's.
    FUNCTIONAL_KEYS.update({f"{_KITTY_KEYPAD_ZERO + n}u": f"{KEYPAD}{n}" for n in range(1, 10)})
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # Textual's own decoder stops the game at the first byte that is not UTF-8.
        lenient = partial(getincrementaldecoder("utf-8"), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: lenient
