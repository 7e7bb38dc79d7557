"""Widgets that show rows of text, and repaint only the rows that changed."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, TypeVarTuple, cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.color import TRANSPARENT
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from skirmish.tui.kit.app_services import Services
from skirmish.tui.kit.commands import Command
from skirmish.tui.kit.look import ASCII_ONLY, Look
from skirmish.tui.kit.text import Row, at_most, clip_row

_EMPTY = Strip([])
Ts = TypeVarTuple("Ts")


class MouseCommand(Message):
    """The mouse gave a command."""

    def __init__(self, command: Command) -> None:
        super().__init__()
        self.command = command


class Resized(Message):
    """A widget has a new size, so its rows should be made again."""

    def can_replace(self, message: Message) -> bool:
        return isinstance(message, Resized)  # One layout resizes many, and one redraw does for all.


class Canvas(Widget):
    """A widget sized by the stylesheet, so that new content never causes a new layout."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._strips: list[Strip] = []
        self._drawn: dict[tuple[Any, ...], Strip] = {}

    @property
    def look(self) -> Look:
        return cast(Services, self.app).look

    def strips_of(self, rows: list[tuple[*Ts]], draw: Callable[[*Ts], Strip]) -> list[Strip]:
        """A strip for each tuple of arguments to `draw`. Those of the last frame are reused."""
        last = self._drawn
        strips = [last.get(row) or draw(*row) for row in rows]
        self._drawn = dict(zip(rows, strips, strict=True))
        return strips

    def paint(self, strips: list[Strip]) -> None:
        """Show the strips, and repaint each row whose strip is not the same object as before."""
        changed = [
            y for y, (old, new) in enumerate(zip_longest(self._strips, strips)) if old is not new
        ]
        if not changed:
            return
        self._strips = strips
        if self.is_attached:
            # Refreshing through the screen lets all canvases share one round of messages.
            x, top, width, _ = self.content_region
            self.screen.refresh(*(Region(x, top + y, width, 1) for y in changed))

    def put_cursor(self, x: int, y: int) -> None:
        """Move the terminal's own cursor here, for screen readers and magnifiers to follow."""
        if self.is_attached and self.screen.is_active:
            self.app.cursor_position = self.content_region.offset + Offset(x, y)

    def wipe(self) -> None:
        self.paint([])
        self._drawn = {}

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skips Textual's restyling of each row for borders and opacity, which no canvas has."""
        padding = self.styles.padding
        look = self.look
        page = look.style("text")
        margin = Segment(" " * padding.left, page)
        lines = []
        for y in crop.line_range:
            index = y - padding.top
            strip = self._strips[index] if 0 <= index < len(self._strips) else _EMPTY
            # Textual puts a reference cycle in a strip that it paints, so it is given a copy.
            padded = Strip([margin, *strip], padding.left + strip.cell_length)
            lines.append(padded.crop_extend(crop.x, crop.right, page))
        if look.ascii_only:
            return [line.apply_filter(ASCII_ONLY, TRANSPARENT) for line in lines]
        return lines

    def on_resize(self) -> None:
        self.post_message(Resized())


class TextRows(Canvas):
    """Rows of text, cut to fit. A click on a span gives that span's command."""

    fill = "page"
    """The background color's name in the palette."""

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id, classes)
        self.rows: Sequence[Row] = ()
        self._shown_as: tuple[list[Row], int, Look] | None = None

    def show(self, rows: Sequence[Row]) -> None:
        width, height = self.size
        look = self.look
        rows = at_most(list(rows), height)
        if self._shown_as == (rows, width, look):
            return
        self.rows = rows
        self._shown_as = (rows, width, look)
        self.paint(self.strips_of([(row, width, look) for row in rows], self._strip))

    def wipe(self) -> None:
        super().wipe()
        self.rows = ()
        self._shown_as = None

    def _strip(self, row: Row, width: int, look: Look) -> Strip:
        spans = clip_row(row, width)
        segments = [Segment(it.text, it.style or look.style(it.role, self.fill)) for it in spans]
        return Strip(segments).adjust_cell_length(width, look.style("text", self.fill))

    def command_at(self, event: events.MouseEvent) -> Command | None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self.rows):
            return None
        x = offset.x
        for span in self.rows[offset.y]:
            x -= cell_len(span.text)
            if x < 0:
                return span.command
        return None

    def on_click(self, event: events.Click) -> None:
        command = self.command_at(event)
        if command and event.button == 1:
            event.stop()
            self.post_message(MouseCommand(command))


class Bar(TextRows):
    """One row with a background of its own, such as a heading or the key bar."""

    fill = "raised"
