"""All that the game uses of Textual's private names, for want of a public way.

Any release may change them, so pyproject.toml allows only the one that is tested.
"""

import re
import sys
from codecs import getincrementaldecoder
from functools import partial

from rich.console import COLOR_SYSTEMS, Console
from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.events import Key
from textual.message import Message
from textual.strip import Strip

from skirmish.tui.kit.key_names import KEYPAD

_KITTY_KEYPAD_ZERO = 57399
_feed = XTermParser.feed
_parse_key = XTermParser._parse_extended_key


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
    """Correct how Textual reads a terminal."""
    # The keypad's digits get names of their own, as the editor has another use for the top row's.
    FUNCTIONAL_KEYS.update({f"{_KITTY_KEYPAD_ZERO + n}u": f"{KEYPAD}{n}" for n in range(1, 10)})
    setattr(XTermParser, "feed", _feed_at_once)  # noqa: B010
    setattr(XTermParser, "_parse_extended_key", _parse_any_key)  # noqa: B010
    if sys.platform != "win32":
        from textual.drivers import linux_driver  # It can't be imported on Windows.

        # Textual's own decoder stops the game at the first byte that is not UTF-8.
        lenient = partial(getincrementaldecoder("utf-8"), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: lenient


def input_parser() -> XTermParser:
    """What turns the text that a terminal sends into keys, clicks and pastes."""
    return XTermParser()


def _render_afresh(strip: Strip, console: Console) -> str:
    system = COLOR_SYSTEMS[console.color_system or "truecolor"]
    parts = []
    for text, style, _ in strip:
        code = Strip.render_ansi(style, system) if style else ""
        parts.append(f"\x1b[{code}m{text}\x1b[0m" if code else text)
    return "".join(parts)


def keep_terminals_apart() -> None:
    """Stop Textual from caching color codes, or a guest would be sent the host's."""
    setattr(Strip, "render", _render_afresh)  # noqa: B010


def forget_closed_screens() -> None:
    """This cache would keep every closed screen's lines, up to gigabytes of them."""
    StylesCache.get_inner_outer.cache_clear()


class QuietApp(App[None]):
    """An app that keeps the error that stops it, and prints nothing.

    Textual would print every local variable, and so give away hidden units.
    """

    failure: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        super()._handle_exception(error)
        self._exit_renderables.clear()
