"""The blank screen between two players' views."""

from textual import events

from skirmish.rules.units import Side
from skirmish.tui.text import Span, centered, row
from skirmish.tui.widgets.lines import Lines

TAKE_OVER_KEY = "y"
"""No command can have this key, so no key pressed twice both ends a turn and lifts the curtain."""


class Curtain(Lines):
    def announce(self, side: Side) -> None:
        width, height = self.size
        name = side.title()
        rows = [
            row(Span(f"{name} to play", f"{side}-strong")),
            (),
            row(f"Pass the keyboard to {name}, and look away."),
            (),
            row(Span(f"  {TAKE_OVER_KEY}  I am {name}  ", "chosen", "take-over")),
        ]
        self.show([*[()] * (height // 2 - 3), *(centered(each, width) for each in rows)])

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1:  # The second half of a double click on whatever was here before.
            event.prevent_default()
