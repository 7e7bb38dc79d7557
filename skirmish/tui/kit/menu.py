"""A list to choose from, and a page to scroll."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events

from skirmish.tui.kit.canvas import MouseCommand, TextRows
from skirmish.tui.kit.commands import Command, Do, Select
from skirmish.tui.kit.text import (
    Row,
    Span,
    clickable,
    highlighted,
    row,
    rule,
    scroll_mark,
    spread,
    width_of,
    window,
)


class Item(NamedTuple):
    label: str
    aside: str = ""
    """Shown at the right."""
    note: str = ""
    """Shown while the item is highlighted."""
    enabled: bool = True
    heading: bool = False


Option = tuple[Item, Callable[[], object]]
"""An item, and what choosing it does."""


def do_nothing() -> None:
    """The action of an option that has none."""


class ScrollingRows(TextRows):
    WHEEL = Do.UP, Do.DOWN
    """The commands that the mouse wheel gives, when rolled up and when rolled down."""

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.post_message(MouseCommand(self.WHEEL[0]))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.post_message(MouseCommand(self.WHEEL[1]))

    def travel(self, command: Command) -> int:
        """The rows that a command moves by."""
        page = max(1, self.size.height - 1)
        rows: dict[Command, int] = {Do.UP: -1, Do.DOWN: 1, Do.FAR_UP: -page, Do.FAR_DOWN: page}
        return rows.get(command, 0)


class Menu(ScrollingRows):
    """Pointing at an item highlights it, and a click on one confirms it."""

    def __init__(self, id: str | None = None, index: int = 0) -> None:
        super().__init__(id)
        self.index = index
        self.items: Sequence[Item] = ()
        self._shown = range(0)

    def show_items(self, items: Sequence[Item]) -> None:
        self.items = items
        self.index = max(0, min(self.index, len(items) - 1))
        height = max(1, self.size.height)
        # Keep an item in view on each side of the highlight, so that the mouse can scroll the list.
        top = max(self._shown.start, self.index + 2 - height)
        top = min(top, self.index - 1 if height > 2 else self.index)
        self._shown = window(top, height, len(items))
        self.show([self._row(n) for n in self._shown])
        self.put_cursor(0, self.index - self._shown.start)

    def steer(self, command: Command) -> bool:
        """True if the command was one that moves the highlight."""
        distance = self.travel(command)
        if isinstance(command, Select):
            self.index = command.index
        elif distance and self.items:
            self.index += distance
            if abs(distance) == 1:  # A single step wraps around, and a page stops at the end.
                self.index %= len(self.items)
        else:
            return False
        self.show_items(self.items)
        return True

    def _row(self, n: int) -> Row:
        item = self.items[n]
        width = self.size.width
        if item.heading:
            aside = row(Span(f" {item.aside} ", "dim"))
            return (*rule(width - width_of(aside), item.label), *aside)
        edge = "▸" if n == self.index else scroll_mark(n, self._shown, len(self.items))
        label = row(Span(edge, "dim"), Span(f" {item.label}", "text" if item.enabled else "faint"))
        spans = clickable(spread(label, row(Span(f"{item.aside} ", "dim")), width), Select(n))
        return highlighted(spans, width) if n == self.index else spans

    def on_mouse_move(self, event: events.MouseMove) -> None:
        command = self.command_at(event)
        # Highlighting a row at the edge would scroll the list from under the pointer.
        at_edge = event.y in (0, self.size.height - 1) and len(self.items) > self.size.height
        if command and command != Select(self.index) and not at_edge:
            self.post_message(MouseCommand(command))

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        command = self.command_at(event)
        if command and event.button == 1:
            event.stop()
            self.post_message(MouseCommand(command))
            self.post_message(MouseCommand(Do.CONFIRM))


class Pager(ScrollingRows):
    def __init__(self, content: Callable[[int], Sequence[Row]], from_end: bool = False) -> None:
        """`content` makes the rows for a width."""
        super().__init__()
        self._content = content
        self._all_rows: Sequence[Row] = ()
        self._rows_width = 0
        """The width that the rows were made for."""
        self._top = 0
        self._at_end = from_end
        """Whether to keep the last row in view, whatever the size, until the player scrolls."""

    @property
    def scrolls(self) -> bool:
        return len(self._all_rows) > self.size.height

    def turn_to(self, content: Callable[[int], Sequence[Row]]) -> None:
        self._content = content
        self._rows_width = 0  # No real width matches this, so the rows are made anew.
        self._top = 0

    def steer(self, command: Command) -> None:
        self._top += self.travel(command)
        self._at_end = False

    def redraw(self) -> None:
        width, height = self.size
        if not width:
            return
        if self._rows_width != width:
            self._all_rows = self._content(width - 2)
            self._rows_width = width
        last = max(0, len(self._all_rows) - height)
        self._top = last if self._at_end else max(0, min(self._top, last))
        rows = list(self._all_rows[self._top : self._top + height])
        if self._top:
            rows[0] = spread(rows[0], row(Span("▲", "key", Do.FAR_UP)), width)
        if self._top + height < len(self._all_rows):
            rows[-1] = spread(rows[-1], row(Span("▼", "key", Do.FAR_DOWN)), width)
        self.show(rows)
