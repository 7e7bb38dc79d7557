"""A list of values to change: step one with left and right, or confirm to open it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from textual import events

from skirmish.content.problems import BadFile
from skirmish.tui.kit.canvas import MouseCommand, TextRows
from skirmish.tui.kit.commands import Command, Do, Select
from skirmish.tui.kit.dialogs import INSIDE, Dialog
from skirmish.tui.kit.menu import Item, Menu
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, at_most, clickable, fit, highlighted, row, wrap

_WIDEST_VALUE = 24
"""The most columns between a value's two arrows."""
_NOTE_ROWS = 3


class Field(NamedTuple):
    label: str
    value: str | None = None
    """None for a row that only does something."""
    step: Callable[[int], object] | None = None
    """Called with -1 for left, and 1 for right."""
    press: Callable[[], object] | None = None
    """Called on confirm. If it is None, confirming steps to the next value."""
    note: str = ""


class Form(Menu):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.fields: Sequence[Field] = ()
        self._label_width = 0

    @property
    def field(self) -> Field:
        return self.fields[self.index]

    @property
    def _between_arrows(self) -> int:
        return min(_WIDEST_VALUE, self.size.width - self._label_width - 7)

    def offer(self, fields: Sequence[Field]) -> None:
        self.fields = fields
        labels = [field.label for field in fields if field.value is not None]
        self._label_width = max(map(len, labels), default=0) + 1
        self.show_items([Item(field.label) for field in fields])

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
        if step:
            shown = row(Span("‹ ", "faint"), fit(value, self._between_arrows), Span(" › ", "faint"))
        else:
            shown = row(Span("  ", "faint"), fit(value, width - self._label_width - 5))
        spans = row(
            usual[0]._replace(role="dim"),
            Span(f" {fit(label, self._label_width)}", "dim"),
            *shown,
        )
        spans = clickable(spans, Select(n))
        return highlighted(spans, width) if n == self.index else spans

    def on_click(self, event: events.Click) -> None:
        """A click on an arrow steps the value. The menu handles any other."""
        command = self.command_at(event)
        offset = event.get_content_offset(self)
        if not (isinstance(command, Select) and offset and event.button == 1):
            return
        if self.fields[command.index].step:
            x = offset.x - self._label_width - 2  # Counted from the left arrow.
            less = abs(x) <= 1
            more = x >= self._between_arrows + 2
            if less or more:
                event.prevent_default()
                event.stop()
                self.post_message(MouseCommand(command))
                self.post_message(MouseCommand(Do.LEFT if less else Do.RIGHT))


class FormDialog(Dialog[None]):
    """A form whose changes take effect at once. `fields` is called again after each."""

    back_label = "Close"

    def __init__(
        self,
        title: str,
        fields: Callable[[BaseScreen[Any]], Sequence[Field]],
        fault: Callable[[], str] = lambda: "",
    ) -> None:
        """`fault` says what is still wrong with the thing as a whole, if anything."""
        self._fields = fields
        self._form = Form()
        self._note = TextRows()
        self._fault = fault
        self._complaint = ""
        super().__init__(title, self._form, self._note, height=len(fields(self)) + _NOTE_ROWS)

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
        offers = [(Do.CONFIRM, "Choose" if field.value is None else "Change")]
        if field.step:
            offers += [(Do.LEFT, "Less"), (Do.RIGHT, "More")]
        self.offers = offers
        super().redraw()
        if self._complaint:
            note = wrap(self._complaint, INSIDE, "bad")
        else:
            note = wrap(field.note, INSIDE, "dim")
        fault_rows = []
        if fault := self._fault():
            fault_rows = at_most(wrap(f"! {fault}", INSIDE, "bad"), 2)
        note_height = _NOTE_ROWS + len(fault_rows)
        self._note.styles.height = note_height
        self.set_body_height(len(fields) + note_height)
        self._note.show([(), *fault_rows, *note])
