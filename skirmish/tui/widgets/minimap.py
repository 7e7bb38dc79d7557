"""A whole map made small enough to fit."""

from collections import Counter
from math import ceil

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip

from skirmish.board.squares import Square
from skirmish.board.terrain import BLUE_START, MARKED, RED_START
from skirmish.tui.drawing.picture import Picture
from skirmish.tui.drawing.terrain import tile_at
from skirmish.tui.palettes import ROLES
from skirmish.tui.widgets.board import BoardView

_PLAIN = {
    "blue": "B",
    "red": "R",
    "marked": "*",
    "wall": "#",
    "tree": "T",
    "water": "~",
    "open": " ",
}
_SOLID = {
    "open": "ground",
    "wall": "dim",
    "leaf": "leaf-fill",
    "stone": "grit",
    "water": "water-fill",
}


class Minimap(BoardView):
    """A map too large to draw as usual gets half a character for each block of squares."""

    _scale = 0
    _origin = 0, 0

    def show(self, picture: Picture, *follow: Square) -> None:
        (width, height), size = picture.board.grid, self.size
        self._scale = 0
        if not size or (2 * width <= size.width and height <= size.height):
            super().show(picture)
            return
        self.picture = picture
        self._scale = scale = max(ceil(width / size.width), ceil(height / (2 * size.height)))
        columns, rows = ceil(width / scale), ceil(height / (2 * scale))
        self._origin = margin, above = (size.width - columns) // 2, (size.height - rows) // 2
        page = self.look.style("text")
        strips = [Strip.blank(size.width, page)] * above
        for row in range(rows):
            cells = [self._cell(picture, column, row) for column in range(columns)]
            strips.append(
                Strip([Segment(" " * margin, page), *cells]).adjust_cell_length(size.width, page)
            )
        self.paint(strips)

    def _cell(self, picture: Picture, column: int, row: int) -> Segment:
        upper, lower = (self._role(picture, column, 2 * row + half) for half in (0, 1))
        look = self.look
        if look.tinted and not look.ascii_only:
            top, bottom = (look.palette[_color(role)] for role in (upper, lower))
            return Segment("▀", Style(color=top, bgcolor=bottom))
        role = next(
            (each for each in _PLAIN if each in (upper, lower) and each != "open"), upper or "open"
        )
        return Segment(_PLAIN.get(role, "="), look.style(role, "ground"))

    def _role(self, picture: Picture, column: int, row: int) -> str:
        """A unit in the block, a mark, or else its commonest terrain. Empty off the map."""
        board, scale = picture.board, self._scale
        xs = range(column * scale, min(board.grid.width, (column + 1) * scale))
        block = [
            (x, y)
            for y in range(row * scale, min(board.grid.height, (row + 1) * scale))
            for x in xs
        ]
        for square in block:
            if (piece := picture.pieces.get(square)) and piece.role.endswith(("-unit", "-active")):
                return piece.role.split("-")[0]
        glyphs = Counter(map(board.glyph, block))
        if picture.show_starts and (glyphs[BLUE_START] or glyphs[RED_START]):
            return "blue" if glyphs[BLUE_START] else "red"
        if glyphs[MARKED] or not block:
            return "marked" * bool(block)
        glyphs["."] //= 2  # Thin walls and hedges should still show.
        commonest = max(block, key=lambda square: glyphs[board.glyph(square)])
        return tile_at(board, *commonest, True, False).role

    def _point(self, event: events.MouseEvent, how: str) -> None:
        if not self._scale:
            super()._point(event, how)
        elif self.picture and (offset := event.get_content_offset(self)):
            (margin, above), scale = self._origin, self._scale
            square = (offset.x - margin) * scale, (offset.y - above) * 2 * scale
            if self.picture.board.grid.holds(square):
                self.post_message(self.Pointed(square, how, event.button))


def _color(role: str) -> str:
    return _SOLID.get(role) or ROLES[role].ink if role else "page"
