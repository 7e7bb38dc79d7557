"""The row of keys at the foot of a screen. Each can be clicked."""

from collections.abc import Sequence
from functools import lru_cache

from skirmish.tui.kit.canvas import Bar
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.keys import Keymap
from skirmish.tui.kit.text import Row, Span, clip, clip_row, width_of

Offers = Sequence[tuple[Do, str] | None]
"""Commands for the key bar, each with a short label. None entries are skipped."""
_MORE = Span("…", "dim", Do.HELP)
"""Stands for the offers that don't fit."""


class KeyBar(Bar):
    def __init__(self) -> None:
        super().__init__()
        self._offers: list[list[Span]] = []
        self._last: list[Span] = []

    def offer(self, keymap: Keymap, offers: Offers, last: Offers = ()) -> None:
        """Show as many of the offers as fit, and all of `last` at the right."""
        self._offers = [_spans(keymap, *offer) for offer in offers if offer]
        self._last = []
        for offer in last:
            if offer:
                self._last += _spans(keymap, *offer)
        self._lay_out(self._offers)

    def remark(self, text: str) -> None:
        """Show a message before the keys, until the next call of `offer`."""
        room = self.size.width - width_of((*self._last, _MORE))
        self._lay_out([[Span(clip(f" {text} ", room), "bad")], *self._offers])

    def _lay_out(self, entries: list[list[Span]]) -> None:
        room = self.size.width - width_of(self._last)
        left: Row = ()
        for spans in entries:
            if width_of((*left, *spans)) > room:
                left = clip_row((*left, _MORE), room)
                break
            left = (*left, *spans)
        self.show([(*left, Span(" " * (room - width_of(left))), *self._last)])


@lru_cache(maxsize=256)
def _spans(keymap: Keymap, command: Do, label: str) -> list[Span]:
    return [Span(f" {keymap.key(command)}", "key", command), Span(f" {label} ", "text", command)]
