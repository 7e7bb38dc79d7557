"""A dialog that asks for a line of text."""

import re
from collections.abc import Callable

from textual import events, on
from textual.message import Message
from textual.widgets import Input

from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import INSIDE, Dialog
from skirmish.tui.kit.key_names import KEYPAD, pressed
from skirmish.tui.kit.text import Row, wrap

_LINE_BREAK_OR_TAB = re.compile(r"\s*[^\S \xa0]\s*")
"""Any white space but a plain or a no-break space, with the spaces around it."""


class _OneLineInput(Input):
    class Cut(Message):
        """Some of what was typed or pasted did not fit."""

    def replace(self, text: str, start: int, end: int) -> None:
        """Textual's own input would drop the whole of a text that is too long."""
        start, end = sorted((max(0, start), max(0, end)))
        if self.max_length:
            room = self.max_length - len(self.value) + len(self.value[start:end])
            if len(text) > room:
                self.post_message(self.Cut())
            text = text[:room]
        super().replace(text, start, end)

    def on_paste(self, event: events.Paste) -> None:
        """Textual's own input would keep only the first of several lines."""
        event.text = _LINE_BREAK_OR_TAB.sub(" ", event.text.strip("\r\n"))


class TextPrompt(Dialog[str]):
    """The result is the typed line. `objection` returns what is wrong with a line, or None."""

    AUTO_FOCUS = "Input"
    offers = ((Do.CONFIRM, "OK"),)

    def __init__(
        self,
        title: str,
        value: str = "",
        objection: Callable[[str], str | None] = lambda _: None,
        height: int = 4,
        longest: int = 0,
    ) -> None:
        """`longest` is the most characters that the line can have, or 0 for any number."""
        self._input = _OneLineInput(value, compact=True, select_on_focus=False, max_length=longest)
        self._note = TextRows()
        self._objection = objection
        self._complaint = ""
        super().__init__(title, self._input, self._note, height=height)

    def on_mount(self) -> None:
        self._input.select_all()  # Now, as the focus may come after the first keys.

    def on_key(self, event: events.Key) -> None:
        """Put into the input any character that it missed: one typed early, or on the keypad."""
        key = (pressed(event) or "").removeprefix(KEYPAD).replace("space", " ")
        if len(key) == 1 and self.is_active:
            event.stop()
            event.prevent_default()
            self._input.replace(key, *sorted(self._input.selection))

    @on(_OneLineInput.Cut)
    def _report_cut(self) -> None:
        self._complaint = f"Only {self._input.max_length} characters fit, so the rest was left out."
        self.redraw()

    def on_input_submitted(self) -> None:
        self.perform(Do.CONFIRM)

    def handle_command(self, command: Command) -> None:
        if command != Do.CONFIRM:
            super().handle_command(command)
        elif complaint := self._objection(self._input.value):
            self._complaint = complaint
        else:
            self.dismiss(self._input.value)

    def note_rows(self) -> list[Row]:
        """What is shown under the line."""
        return wrap(self._complaint, INSIDE, "bad")

    def redraw(self) -> None:
        super().redraw()
        self._note.show(self.note_rows())
        self.app.cursor_position = self._input.cursor_screen_offset
