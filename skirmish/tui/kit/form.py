"""A list of values to change: step one with left and right, or confirm to open it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from textual import events

from skirmish.content.problems import BadFile
from skirmish.tui.kit.canvas import Clicked, TextRows
from skirmish.tui.kit.commands import Command, Do, Select
from skirmish.tui.kit.dialogs import INSIDE, Dialog
from skirmish.tui.kit.menu import Item, Menu
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, at_most, clickable, fit, highlighted, row, wrap

_VALUE = 24
"""The most columns between a value's two arrows."""


class Field(NamedTuple):
    label: str
    value: str | None = None
    """None for a row that only does something."""
    step: Callable[[int], object] | None = None
    press: Callable[[], object] | None = None
    """Called on confirm. If it is None, confirming steps to the next value."""
    note: str = ""


class Form(Menu):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.fields: Sequence[Field] = ()
        self._gutter = 0

    @property
    def field(self) -> Field:
        return self.fields[self.index]

    @property
    def _between_arrows(self) -> int:
        return min(_VALUE, self.size.width - self._gutter - 7)

    def offer(self, fields: Sequence[Field]) -> None:
        self.fields = fields
        self._gutter = max((len(it.label) for it in fields if it.value is not None), default=0) + 1
        self.list([Item(field.label) for field in fields])

    def work(self, command: Command) -> bool:
        """True if the command was one for the form. Raises BadFile if a change is refused."""
        if not self.fields or command not in (Do.CONFIRM, Do.LEFT, Do.RIGHT):
            return self.steer(command)
        if command == Do.CONFIRM and self.field.press:
            self.field.press()
        elif self.field.step:
            self.field.step(-1 if command == Do.LEFT else 1)
        return True

    def _row(self, n: int) -> Row:
        label, value, step, *_ = self.fields[n]
        width = self.size.width
        usual = super()._row(n)
        if value is None:
            return usual
        less, more = ("‹ ", " › ") if step else ("  ", "")
        spans = row(
            usual[0]._replace(role="dim"),
            Span(f" {fit(label, self._gutter)}", "dim"),
            Span(less, "faint"),
            fit(value, self._between_arrows if step else width - self._gutter - 5),
            Span(more, "faint"),
        )
        spans = clickable(spans, Select(n))
        return highlighted(spans, width) if n == self.index else spans

    def on_click(self, event: events.Click) -> None:
        command = self.command_at(event)
        offset = event.get_content_offset(self)
        if not (isinstance(command, Select) and offset and event.button == 1):
            return
        if self.fields[command.index].step:
            x = offset.x - self._gutter - 2
            less = abs(x) <= 1
            more = x >= self._between_arrows + 2
            if less or more:
                event.prevent_default()
                event.stop()
                self.post_message(Clicked(command))
                self.post_message(Clicked(Do.LEFT if less else Do.RIGHT))


class FormDialog(Dialog[None]):
    """A form whose changes take effect at once. `fields` is called again after each."""

    back_label = "Close"

    def __init__(
        self,
        title: str,
        fields: Callable[[BaseScreen[Any]], Sequence[Field]],
        fault: Callable[[], str] = str,
    ) -> None:
        """`fault` says what is still wrong with the thing as a whole, if anything."""
        self._fields = fields
        self._form = Form()
        self._note = TextRows()
        self._fault = fault
        self._complaint = ""
        super().__init__(title, self._form, self._note, height=len(fields(self)) + 3)

    def handle_command(self, command: Command) -> None:
        self._complaint = ""
        try:
            if not self._form.work(command):
                super().handle_command(command)
        except BadFile as error:
            self._complaint = str(error.problems[0])

    def redraw(self) -> None:
        if not self.is_active:  # What the form is about may just have been removed.
            return
        fields = self._fields(self)
        self._form.offer(fields)
        field = self._form.field
        steps = [(Do.LEFT, "Less"), (Do.RIGHT, "More")] if field.step else []
        self.offers = [(Do.CONFIRM, "Choose" if field.value is None else "Change"), *steps]
        super().redraw()
        text, role = (self._complaint, "bad") if self._complaint else (field.note, "dim")
        fault = at_most(wrap(f"! {said}", INSIDE, "bad"), 2) if (said := self._fault()) else []
        self._note.styles.height = below = 3 + len(fault)
        self.box.styles.height = len(fields) + below + 3
        self._note.show([(), *fault, *wrap(text, INSIDE, role)])
