"""A list beside a map, with a caption under both."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from skirmish.tui.kit.canvas import Bar, TextRows
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.menu import Menu
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, at_most, row
from skirmish.tui.map.minimap import Minimap
from skirmish.tui.map.picture import Picture


class PreviewScreen(BaseScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self._header = Bar()
        self.key_bar = KeyBar()
        self.menu = Menu()
        self.note = TextRows(classes="note")
        self._map = Minimap()
        self.caption = TextRows(classes="caption")

    def parts(self) -> ComposeResult:
        yield self._header
        yield Horizontal(Vertical(self.menu, self.note, classes="choices"), self._map)
        yield from (self.caption, self.key_bar)

    def show_title(self, title: str, aside: str = "") -> None:
        self._header.show([row(Span(f" {title}  ", "title"), Span(aside, "dim"))])

    def show_preview(self, picture: Picture | None, caption: list[Row]) -> None:
        if picture:
            self._map.show(picture)
        else:
            self._map.wipe()
        self.caption.show(at_most(caption, self.caption.size.height))
