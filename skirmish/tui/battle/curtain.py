"""The blank screen between two players' views."""

from textual import events

from skirmish.rules.model.units import Side
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.key_names import shown
from skirmish.tui.kit.text import Row, Span, centered, row
from skirmish.wording import player_title


class Curtain(TextRows):
    def announce(self, side: Side, name: str, keys: list[str], remark: str = "") -> None:
        """Ask for one player. `keys` are those that take the keyboard."""
        title = Span(f"{player_title(side, name)} to play", f"{side}-strong")
        request = f"Pass the keyboard to {name}, and look away."
        self._draw(title, request, Span(f"I am {name}", command=Do.TAKE_OVER), keys, remark)

    def call_both(self, names: dict[Side, str], keys: list[str], remark: str = "") -> None:
        """Ask for both players. `keys` are those that confirm."""
        title = Span(f"{names['blue']} and {names['red']}, both watch", "title")
        request = "The plans are made, and neither is shown."
        self._draw(title, request, Span("We are both here", command=Do.CONFIRM), keys, remark)

    def _draw(self, title: Span, request: str, answer: Span, keys: list[str], remark: str) -> None:
        width, height = self.size
        either = " or ".join(map(shown, keys[:2]))
        warning = f"{remark} Press {either}." if remark else ""
        rows = [
            row(title),
            (),
            row(request),
            (),
            row(Span(f"  {either}  {answer.text}  ", "chosen", answer.command)),
            (),
            row(Span(warning, "bad")),
        ]
        top_margin: list[Row] = [()] * (height // 2 - 3)
        self.show(top_margin + [centered(each, width) for each in rows])
        self.put_cursor(width // 2, height // 2 + 1)

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1:  # The second half of a double click on whatever was here before.
            event.prevent_default()
