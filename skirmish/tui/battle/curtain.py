"""The blank screen between two players' views."""

from textual import events

from skirmish.rules.model.units import Side
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.key_names import shown
from skirmish.tui.kit.text import Row, Span, centered, row


class Curtain(TextRows):
    def announce(self, side: Side, keys: list[str], remark: str = "") -> None:
        width, height = self.size
        name = side.title()
        either = " or ".join(map(shown, keys[:2]))
        warning = f"{remark} Press {either}." if remark else ""
        rows = [
            row(Span(f"{name} to play", f"{side}-strong")),
            (),
            row(f"Pass the keyboard to {name}, and look away."),
            (),
            row(Span(f"  {either}  I am {name}  ", "chosen", Do.TAKE_OVER)),
            (),
            row(Span(warning, "bad")),
        ]
        top_margin: list[Row] = [()] * (height // 2 - 3)
        self.show(top_margin + [centered(each, width) for each in rows])
        self.put_cursor(width // 2, height // 2 + 1)

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1:  # The second half of a double click on whatever was here before.
            event.prevent_default()
