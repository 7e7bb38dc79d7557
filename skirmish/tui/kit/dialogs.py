"""Dialogs: their base class, a list to choose from, a confirmation and a page to read."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import App, ComposeResult
from textual.await_complete import AwaitComplete
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from skirmish.tui.kit.canvas import Resized, TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import KeyBar, Offers
from skirmish.tui.kit.menu import Item, Menu, Pager
from skirmish.tui.kit.screen import BaseScreen, Result
from skirmish.tui.kit.text import Row, at_most, wrap

_WIDTH = 62
INSIDE = _WIDTH - 4
"""The columns left for text, within the border and the padding."""
_FRAME_ROWS = 3
"""Two for the border, and one for the key bar."""
_MOST_PREFACE_ROWS = 12
_MOST_NOTE_ROWS = 4
_MOST_ROWS_IN_A_SMALL_PAGE = 18


def _redraw_top_screen(app: App[Any]) -> None:
    if app.screen_stack:
        app.screen.post_message(Resized())


class Dialog(BaseScreen[Result | None], ModalScreen[Result | None]):
    """A box over another screen. Its result is None if the player backs out."""

    offers: Offers = ()
    back_label = "Cancel"

    def __init__(self, title: str, *body: Widget, height: int | None = None) -> None:
        """`height` is the body's. Without one, the dialog takes most of the screen."""
        super().__init__()
        self.keys = KeyBar()
        self.box = Vertical(*body, self.keys, classes="dialog")
        self.box.border_title = Content(title)
        if height is not None:
            self.box.styles.width = _WIDTH
            self.set_body_height(height)

    def set_body_height(self, height: int) -> None:
        self.box.styles.height = height + _FRAME_ROWS

    def parts(self) -> ComposeResult:
        yield self.box

    def dismiss(self, result: Result | None = None) -> AwaitComplete:
        """The answer may be acted on after the screen underneath is drawn, so draw that again."""
        app = self.app
        closing = super().dismiss(result)
        app.call_later(_redraw_top_screen, app)
        return closing

    def leave_game(self) -> None:
        """Pass the request to the screen underneath, which knows of any unsaved work."""
        underneath = self.app.screen_stack[-2]
        self.dismiss()
        if isinstance(underneath, BaseScreen):
            underneath.call_later(underneath.leave_game)

    def redraw(self) -> None:
        self.keys.offer(self.keymap, self.offers, [(Do.BACK, self.back_label)])


def fits_in_a_preface(text: str) -> bool:
    return len(wrap(text, INSIDE)) <= _MOST_PREFACE_ROWS


class ChoiceDialog(Dialog[int]):
    """The result is the index of the chosen item."""

    offers = ((Do.CONFIRM, "Choose"),)

    def __init__(
        self, title: str, items: Sequence[Item], index: int = 0, preface: str = ""
    ) -> None:
        self._items = items
        self._preface_rows = [*wrap(preface, INSIDE)[:_MOST_PREFACE_ROWS], ()] if preface else []
        note_rows = 0
        if notes := [item.note for item in items if item.note]:
            longest = max(len(wrap(note, INSIDE)) for note in notes)
            note_rows = 1 + min(longest, _MOST_NOTE_ROWS)  # With a blank row above it.
        self._preface = TextRows()
        self._menu = Menu(index=index)
        self._note = TextRows()
        self._preface.styles.height = len(self._preface_rows)
        self._note.styles.height = note_rows
        height = len(self._preface_rows) + len(items) + note_rows
        super().__init__(title, self._preface, self._menu, self._note, height=height)

    def handle_command(self, command: Command) -> None:
        if command == Do.CONFIRM and self._items[self._menu.index].enabled:
            self.chosen(self._menu.index)
        elif not self._menu.steer(command):
            super().handle_command(command)

    def chosen(self, index: int) -> None:
        self.dismiss(index)

    def redraw(self) -> None:
        super().redraw()
        self._preface.show(self._preface_rows)
        self._menu.show_items(self._items)
        item = self._items[self._menu.index]
        note = wrap(item.note, INSIDE, "dim" if item.enabled else "bad")
        self._note.show(at_most([(), *note], self._note.size.height))


def confirm(
    screen: BaseScreen[Result], title: str, question: str, yes: str, then: Callable[[], object]
) -> None:
    """Ask before something that can't be undone. The safe answer is highlighted."""

    def answered(index: int | None) -> None:
        if index == 1:
            then()

    screen.app.push_screen(
        ChoiceDialog(title, [Item("No, go back"), Item(yes)], preface=question), answered
    )


def confirm_loss(screen: BaseScreen[Result], error: Exception, then: Callable[[], object]) -> None:
    """Ask before leaving something that could not be saved."""
    confirm(screen, "Not saved", str(error), "Leave, and lose what is not saved", then)


class PageDialog(Dialog[None]):
    """Something to read. `content` makes its rows for a width."""

    back_label = "Close"

    def __init__(
        self, title: str, content: Callable[[int], Sequence[Row]], from_end: bool = False
    ) -> None:
        self.pager = Pager(content, from_end)
        rows = len(content(INSIDE - 2))
        is_small = rows <= _MOST_ROWS_IN_A_SMALL_PAGE and not from_end
        super().__init__(title, self.pager, height=rows if is_small else None)

    def handle_command(self, command: Command) -> None:
        self.pager.steer(command)
        super().handle_command(Do.BACK if command == Do.CONFIRM else command)

    def redraw(self) -> None:
        self.pager.redraw()
        self.offers = [(Do.DOWN, "Scroll")] if self.pager.scrolls else []
        super().redraw()


def message(title: str, text: str) -> PageDialog:
    return PageDialog(title, lambda width: wrap(text, width))
