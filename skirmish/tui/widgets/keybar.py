"""The row of keys at the foot of a screen. Each can be clicked."""

from collections.abc import Sequence

from skirmish.tui.keys import Keymap
from skirmish.tui.text import Span, width_of
from skirmish.tui.widgets.lines import Bar

Offers = Sequence[tuple[str, str] | None]
"""Commands, each with a word or two for it. None stands for one that doesn't apply just now."""


class KeyBar(Bar):
    def offer(self, keymap: Keymap, offers: Offers, last: Offers = ()) -> None:
        """Show as many of the offers as fit, and all of `last` at the right."""
        right = [span for offer in filter(None, last) for span in _spans(keymap, *offer)]
        room, left = self.size.width - width_of(right), list[Span]()
        for offer in filter(None, offers):
            if (width := width_of(spans := _spans(keymap, *offer))) > room:
                break
            left, room = left + spans, room - width
        self.show([(*left, Span(" " * room), *right)])


def _spans(keymap: Keymap, command: str, label: str) -> list[Span]:
    return [Span(f" {keymap.key(command)}", "key", command), Span(f" {label} ", "text", command)]
