"""The map widget: a window onto a picture, which the battle, the replay and the editor share."""

from collections.abc import Callable
from typing import Literal

from textual import events
from textual.message import Message
from textual.strip import Strip

from skirmish.board.squares import Grid, Square
from skirmish.tui.kit.canvas import Canvas
from skirmish.tui.map.captions import Overprint, Writing
from skirmish.tui.map.inks import inks_for
from skirmish.tui.map.picture import Picture
from skirmish.tui.map.rows import draw, slices
from skirmish.tui.map.sizes import SMALL, SquareSize, other_size, whole_map_size

_MARGIN = 2
"""The squares kept in view beyond whatever the camera follows."""
_WHEEL = 3
"""The squares that one notch of the mouse wheel scrolls by."""

Gesture = Literal["move", "press", "release"]
LEFT_BUTTON = 1
RIGHT_BUTTON = 3


class BoardView(Canvas):
    class Pointed(Message):
        """The mouse came to a square, was pressed on it or was released on it."""

        def __init__(self, square: Square, how: Gesture, button: int) -> None:
            super().__init__()
            self.square = square
            self.how = how
            self.button = button

    def __init__(self, usual_size: Callable[[Grid, int, int], SquareSize] = whole_map_size) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self.zoomed = False
        """Whether the player has changed from the usual size of square to the other one."""
        self.fixed_size: SquareSize | None = None
        """The size of square that the panes round the map were laid out for, if any."""
        self.corner = 0, 0
        """The square at the top left of the window."""
        self._usual_size = usual_size
        self._square_size = SMALL
        self._pointed: Square | None = None

    def size_for(self, grid: Grid, width: int, height: int) -> SquareSize:
        usual = self._usual_size(grid, width, height)
        return other_size(usual, grid, width, height) if self.zoomed else usual

    def show(self, picture: Picture, *follow: Square) -> None:
        """Draw a picture, with the last of `follow` in view, and the others too if they fit."""
        self.picture = picture
        grid = picture.board.grid
        self._square_size = self.fixed_size or self.size_for(grid, *self.size)
        columns, rows = self._window()
        if not (columns and rows):
            return
        left, top = self.corner
        left = _scroll(left, columns, grid.width, [x for x, _ in follow])
        top = _scroll(top, rows, grid.height, [y for _, y in follow])
        self.corner = left, top
        _, above = self._inset()
        strips = [Strip.blank(self.size.width, self.look.style("text"))] * above
        if self._strips[:above] == strips:  # The same objects are not painted again.
            strips = self._strips[:above]
        self.paint(
            strips + self._draw(picture, range(left, left + columns), range(top, top + rows))
        )
        if picture.cursor:
            self.put_cursor(*self.offset_of(picture.cursor))

    def _draw(self, picture: Picture, xs: range, ys: range) -> list[Strip]:
        size = self._square_size
        margin, _ = self._inset()
        inks = inks_for(self.look, picture.land.setting, picture.land.night)
        by_row: dict[int, list[Writing]] = {}
        for writing in Overprint(picture, size, xs, ys).writings():
            by_row.setdefault(writing.row, []).append(writing)
        lines = [
            (part, inks, size, line, tuple(by_row.get(part.y * size.rows + line, ())), margin)
            for part in slices(picture, xs, ys)
            for line in range(size.rows)
        ]
        return self.strips_of(lines, draw)

    def wipe(self) -> None:
        """Also reset the camera, which would show the next player where the last one looked."""
        super().wipe()
        self.picture = None
        self.corner = (0, 0)

    def offset_of(self, square: Square) -> tuple[int, int]:
        """Where in the widget a square is drawn."""
        left, top = self.corner
        margin, above = self._inset()
        size = self._square_size
        return margin + (square[0] - left) * size.columns, above + (square[1] - top) * size.rows

    def _window(self) -> tuple[int, int]:
        """How many columns and rows of squares are shown."""
        assert self.picture is not None
        width, height = self.picture.board.grid
        columns = self.size.width // self._square_size.columns
        rows = self.size.height // self._square_size.rows
        return min(width, columns), min(height, rows)

    def _inset(self) -> tuple[int, int]:
        """The blank columns to the left of the map, and the blank rows above it."""
        columns, rows = self._window()
        spare_columns = self.size.width - columns * self._square_size.columns
        spare_rows = self.size.height - rows * self._square_size.rows
        return spare_columns // 2, spare_rows // 2

    def _point(self, event: events.MouseEvent, how: Gesture) -> None:
        offset = event.get_content_offset(self)
        if self.picture is None or offset is None:
            return
        margin, above = self._inset()
        columns, rows = self._window()
        column = (offset.x - margin) // self._square_size.columns
        row = (offset.y - above) // self._square_size.rows
        square = self.corner[0] + column, self.corner[1] + row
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
            left, top = self.corner
            _, rows = self._window()
            if sideways or rows == self.picture.board.grid.height:
                self.corner = left + by, top
            else:
                self.corner = left, top + by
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
