"""Corrections to how Textual reads a terminal, for which it has no setting."""

import re
import sys
from codecs import getincrementaldecoder
from functools import partial

from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.message import Message

from skirmish.tui.kit.key_names import KEYPAD

_KITTY_KEYPAD_ZERO = 57399
_feed, _parse_key = XTermParser.feed, XTermParser._parse_extended_key


def _feed_at_once(parser: XTermParser, text: str) -> list[Message]:
    """Timestamp every key of a burst before the first is handled, so all count as typed ahead."""
    return list(_feed(parser, text))


def _parse_any_key(parser: XTermParser, sequence: str) -> list[Key] | None:
    """Textual raises on a key's alternates, which follow a colon, and on a code out of range."""
    try:
        return _parse_key(parser, re.sub(r"(?<=\[)(\d+)[\d:]*", r"\1", sequence))
    except (ValueError, OverflowError):
        return [Key("unknown", None)]


def correct_input() -> None:
    # The keypad's digits get names of their own, as the editor has another use for the top row's.
    FUNCTIONAL_KEYS.update({f"{_KITTY_KEYPAD_ZERO + n}u": f"{KEYPAD}{n}" for n in range(1, 10)})
    for name, method in ("feed", _feed_at_once), ("_parse_extended_key", _parse_any_key):
        setattr(XTermParser, name, method)
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # Textual's own decoder stops the game at the first byte that is not UTF-8.
        lenient = partial(getincrementaldecoder("utf-8"), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: lenient
