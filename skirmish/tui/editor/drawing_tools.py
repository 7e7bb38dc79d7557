"""The editor's cursor, its chosen tool and terrain, and what drawing does to the map."""

from typing import Literal

from skirmish.board.squares import Grid, Square
from skirmish.board.terrain import WALL
from skirmish.content.drafts import shapes
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.shapes import Mirror, Rows

Tool = Literal["pen", "line", "box", "block", "fill", "area", "people"]

_SHAPES = {"line": shapes.line, "box": shapes.box, "block": shapes.block}


class DrawingTools:
    def __init__(self, draft: MapDraft) -> None:
        self.draft = draft
        self.tool: Tool = "pen"
        self.brush = WALL
        """The character of the terrain that is painted."""
        self.mirror: Mirror | None = None
        self.anchor: Square | None = None
        """Where the shape that is being drawn began, or where somebody was picked up."""
        self.pen_down = False
        self._stroking = False
        """Whether the pen has changed anything since it went down."""
        self._cursor = (self.grid.width // 2, self.grid.height // 2)

    @property
    def grid(self) -> Grid:
        return Grid(len(self.draft.rows[0]), len(self.draft.rows))

    @property
    def cursor(self) -> Square:
        return self._on_map(self._cursor)

    @property
    def busy(self) -> bool:
        """Whether something has been begun that Esc would cancel."""
        return self.pen_down or self.anchor is not None

    @property
    def paints(self) -> bool:
        return self.tool not in ("area", "people")

    @property
    def rows(self) -> Rows:
        """The map's rows, including the shape that is being drawn."""
        if self.anchor is None or not self.paints:
            return self.draft.rows
        return self._painted(_SHAPES[self.tool](self.anchor, self.cursor), self.brush)

    def go_to(self, square: Square) -> None:
        before = self.cursor
        self._cursor = self._on_map(square)
        if self.pen_down:
            self._stroke(before)

    def use(self) -> None:
        """Paint a square, fill an area, or set one end of a shape."""
        if self.tool == "pen":
            self.paint_square(self.brush)
        elif self.tool == "fill":
            self.draft.draw(self._painted(self._squares_to_fill(), self.brush))
        elif self.anchor is None:
            self.anchor = self.cursor
        else:
            self.draft.draw(self.rows)
            self.release()

    def paint_square(self, glyph: str) -> None:
        self.release()
        self.draft.draw(self._painted([self.cursor], glyph))

    def press(self) -> None:
        """As `use`, but the pen stays down and draws wherever the cursor goes."""
        if self.tool == "pen":
            self.pen_down = True
            self._stroke(self.cursor)
        else:
            self.use()

    def release(self) -> None:
        """Raise the pen, or give up a shape."""
        self.anchor = None
        self.pen_down = False
        self._stroking = False

    def copy_terrain(self) -> None:
        x, y = self.cursor
        self.brush = self.draft.rows[y][x]

    def _stroke(self, start: Square) -> None:
        rows = self._painted(shapes.line(start, self.cursor), self.brush)
        if rows != self.draft.rows:
            self.draft.draw(rows, amend=self._stroking)
            self._stroking = True

    def _squares_to_fill(self) -> list[Square]:
        rows = self.draft.rows
        grid = self.grid
        cursor_x, cursor_y = self.cursor

        def has_same_terrain(square: Square) -> bool:
            x, y = square
            return grid.holds(square) and rows[y][x] == rows[cursor_y][cursor_x]

        return list(shapes.flood(self.cursor, has_same_terrain))

    def _painted(self, squares: list[Square], glyph: str) -> Rows:
        rows = self.draft.rows
        strokes = shapes.mirrored(rows, dict.fromkeys(squares, glyph), self.mirror)
        return shapes.painted(rows, strokes)

    def _on_map(self, square: Square) -> Square:
        width, height = self.grid
        return min(max(square[0], 0), width - 1), min(max(square[1], 0), height - 1)
