"""The map widget: a window onto a picture, which the battle, the replay and the editor share."""

from math import ceil
from typing import Literal

from textual import events
from textual.message import Message
from textual.strip import Strip

from skirmish.board.squares import Grid, Square
from skirmish.tui.kit.canvas import Canvas
from skirmish.tui.map.captions import Caption, place
from skirmish.tui.map.picture import Picture
from skirmish.tui.map.rows import LINES_BY_HEIGHT, draw, slices

_MARGIN = 2
"""The squares kept in view beyond whatever the camera follows."""
_WHEEL = 3
"""The squares that one notch of the mouse wheel scrolls by."""

Gesture = Literal["move", "press", "release"]
LEFT_BUTTON = 1
RIGHT_BUTTON = 3

SMALL = 2, 1
"""The columns and rows of one square."""
_ZOOMED = 4, 2
_LARGE_SIZES = (5, 3), _ZOOMED, (3, 2), (2.75, 2), (2.5, 2)
"""At a width with a fraction, some squares are a column narrower than the rest."""


def square_size(grid: Grid, width: int, height: int, zoom: bool | None) -> tuple[float, int]:
    """The largest size of square at which a whole map fits, unless `zoom` says otherwise."""
    if zoom is False:
        return SMALL
    for square_width, square_height in _LARGE_SIZES:
        if square_width * grid.width <= width and square_height * grid.height <= height:
            return square_width, square_height
    return _ZOOMED if zoom else SMALL


class BoardView(Canvas):
    class Pointed(Message):
        """The mouse came to a square, was pressed on it or was released on it."""

        def __init__(self, square: Square, how: Gesture, button: int) -> None:
            super().__init__()
            self.square = square
            self.how = how
            self.button = button

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.picture: Picture | None = None
        self.zoom: bool | None = None
        """Large squares or small; None takes large ones if the whole map then fits."""
        self.captions: list[Caption] = []
        self._corner = 0, 0
        """The square at the top left of the window."""
        self._pointed: Square | None = None

    @property
    def large(self) -> bool:
        return self._square_size() != SMALL

    def show(self, picture: Picture, *follow: Square) -> None:
        """Draw a picture, with the last of `follow` in view, and the others too if they fit."""
        self.picture = picture
        if not self.size:
            return
        columns, rows = self._window()
        left, top = self._corner
        width, height = picture.board.grid
        left = _scroll(left, columns, width, [x for x, _ in follow])
        top = _scroll(top, rows, height, [y for _, y in follow])
        self._corner = left, top
        margin, above = self._inset()
        look = self.look
        strips = [Strip.blank(self.size.width, look.style("text"))] * above
        if self._strips[:above] == strips:  # The same objects are not painted again.
            strips = self._strips[:above]
        square_width, square_height = self._square_size()
        window = range(left, left + columns), range(top, top + rows)
        captions = place(self.captions, picture, square_width, window)
        lines = [
            (part, look, square_width, line, margin, self.size.width)
            for part in slices(picture, left, top, columns, rows, captions)
            for line in LINES_BY_HEIGHT[square_height]
        ]
        self.paint(strips + self.strips_of(lines, draw))
        if picture.cursor:
            self.put_cursor(*self.offset_of(picture.cursor))

    def wipe(self) -> None:
        """Also reset the camera, which would show the next player where the last one looked."""
        super().wipe()
        self.picture = None
        self.captions = []
        self._corner = (0, 0)

    def offset_of(self, square: Square) -> tuple[int, int]:
        """Where in the widget a square is drawn."""
        left, top = self._corner
        margin, above = self._inset()
        square_width, square_height = self._square_size()
        return margin + int((square[0] - left) * square_width), above + (
            square[1] - top
        ) * square_height

    def _square_size(self) -> tuple[float, int]:
        if self.picture is None:
            return SMALL
        return square_size(self.picture.board.grid, *self.size, self.zoom)

    def _window(self) -> tuple[int, int]:
        """How many columns and rows of squares are shown."""
        assert self.picture is not None
        square_width, square_height = self._square_size()
        width, height = self.picture.board.grid
        return min(width, int(self.size.width / square_width)), min(
            height, self.size.height // square_height
        )

    def _inset(self) -> tuple[int, int]:
        """The blank columns to the left of the map, and the blank rows above it."""
        square_width, square_height = self._square_size()
        columns, rows = self._window()
        return (self.size.width - int(columns * square_width)) // 2, (
            self.size.height - rows * square_height
        ) // 2

    def _point(self, event: events.MouseEvent, how: Gesture) -> None:
        offset = event.get_content_offset(self)
        if self.picture is None or offset is None:
            return
        margin, above = self._inset()
        square_width, square_height = self._square_size()
        columns, rows = self._window()
        column = ceil((offset.x - margin + 1) / square_width) - 1
        row = (offset.y - above) // square_height
        square = self._corner[0] + column, self._corner[1] + row
        on_the_map = 0 <= column < columns and 0 <= row < rows
        same_square = how == "move" and square == self._pointed
        if on_the_map and not same_square:
            self._pointed = square
            self.post_message(self.Pointed(square, how, event.button))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(event, "move")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._point(event, "press")

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._point(event, "release")

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._pan(-_WHEEL, sideways=event.shift or event.ctrl)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._pan(_WHEEL, sideways=event.shift or event.ctrl)

    def on_mouse_scroll_left(self) -> None:
        self._pan(-_WHEEL, sideways=True)

    def on_mouse_scroll_right(self) -> None:
        self._pan(_WHEEL, sideways=True)

    def _pan(self, by: int, sideways: bool) -> None:
        if self.picture:
            left, top = self._corner
            _, rows = self._window()
            if sideways or rows == self.picture.board.grid.height:
                self._corner = left + by, top
            else:
                self._corner = left, top + by
            self.show(self.picture)


def _scroll(first: int, shown: int, length: int, follow: list[int]) -> int:
    """Where the window starts on one axis. It jumps to center, so that most keys scroll nothing."""
    if follow:
        low = min(follow)
        high = max(follow)
        if high - low >= shown:  # They don't all fit, so the last one goes near its own edge.
            last = follow[-1]
            first = last - _MARGIN if last == low else last + _MARGIN + 1 - shown
        elif low < first + _MARGIN or high >= first + shown - _MARGIN:
            centered = (low + high + 1 - shown) // 2
            first = max(centered, high + 1 - shown)
    return max(0, min(first, length - shown))
