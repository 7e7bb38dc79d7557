"""A list beside a map, with a caption under both."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from skirmish.tui.drawing.picture import Picture
from skirmish.tui.screens.base import Base
from skirmish.tui.text import Row, Span, at_most, row
from skirmish.tui.widgets.keybar import KeyBar
from skirmish.tui.widgets.lines import Bar, Lines
from skirmish.tui.widgets.menu import Menu
from skirmish.tui.widgets.minimap import Minimap


class Browser(Base[None]):
    def __init__(self) -> None:
        super().__init__()
        self._header, self.keys = Bar(), KeyBar()
        self.menu, self.note = Menu(), Lines(classes="note")
        self._map, self.caption = Minimap(), Lines(classes="caption")

    def parts(self) -> ComposeResult:
        yield self._header
        yield Horizontal(Vertical(self.menu, self.note, classes="choices"), self._map)
        yield from (self.caption, self.keys)

    def show_title(self, title: str, aside: str = "") -> None:
        self._header.show([row(Span(f" {title}  ", "title"), Span(aside, "dim"))])

    def show_preview(self, picture: Picture | None, caption: list[Row]) -> None:
        if picture:
            self._map.show(picture)
        else:
            self._map.wipe()
        self.caption.show(at_most(caption, self.caption.size.height))
