"""A whole map made small enough to fit."""

from collections import Counter
from math import ceil

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip

from skirmish.board.squares import Square
from skirmish.board.terrain import BLUE_START, MARKED, OPEN, RED_START
from skirmish.tui.map.board_view import BoardView, Gesture
from skirmish.tui.map.picture import Picture
from skirmish.tui.map.tiles import tile_at

_PLAIN = {
    "cursor": "@",
    "blue": "B",
    "red": "R",
    "marked": "*",
    "wall": "#",
    "tree": "T",
    "water": "~",
    "open": " ",
    "paved": " ",
}
_COLORS = {
    "": "page", "blue": "blue-fill", "red": "red-fill", "marked": "accent", "cursor": "cursor",
    "open": "ground", "paved": "paving", "wall": "smoke", "glass": "smoke", "door": "smoke",
    "block": "smoke", "leaf": "leaf-fill", "tree": "grit", "water": "water-fill",
}  # fmt: skip
"""Terrain is muted, so that units and the objective stand out."""


class Minimap(BoardView):
    """A map too large to draw as usual gets half a character for each block of squares."""

    scale = 0
    """The squares along one side of a block; 0 while the map is drawn as usual."""
    _origin = 0, 0

    def show(self, picture: Picture, *follow: Square) -> None:
        width, height = picture.board.grid
        size = self.size
        self.scale = 0
        if not size or (2 * width <= size.width and height <= size.height):
            super().show(picture)
            return
        self.picture = picture
        self.scale = scale = max(ceil(width / size.width), ceil(height / (2 * size.height)))
        columns = ceil(width / scale)
        rows = ceil(height / (2 * scale))
        self._origin = margin, above = (size.width - columns) // 2, (size.height - rows) // 2
        page = self.look.style("text")
        strips = [Strip.blank(size.width, page)] * above
        for row in range(rows):
            cells = [self._cell(picture, column, row) for column in range(columns)]
            strips.append(
                Strip([Segment(" " * margin, page), *cells]).adjust_cell_length(size.width, page)
            )
        self.paint(strips)
        if picture.cursor:
            x, y = picture.cursor
            self.put_cursor(margin + x // scale, above + y // (2 * scale))

    def _cell(self, picture: Picture, column: int, row: int) -> Segment:
        upper, lower = (self._role(picture, column, 2 * row + half) for half in (0, 1))
        look = self.look
        if look.tinted and not look.ascii_only:
            top, bottom = (look.palette[_COLORS.get(role, "stone-fill")] for role in (upper, lower))
            return Segment("▀", Style(color=top, bgcolor=bottom))
        role = next(
            (each for each in _PLAIN if each in (upper, lower) and each != "open"), upper or "open"
        )
        return Segment(
            _PLAIN.get(role, "="), look.style("flash" if role == "cursor" else role, "ground")
        )

    def _role(self, picture: Picture, column: int, row: int) -> str:
        """A unit in the block, a mark, or else its commonest terrain. Empty off the map."""
        board = picture.board
        scale = self.scale
        xs = range(column * scale, min(board.grid.width, (column + 1) * scale))
        block = [
            (x, y)
            for y in range(row * scale, min(board.grid.height, (row + 1) * scale))
            for x in xs
        ]
        if not block:
            return ""
        if picture.cursor in block:
            return "cursor"
        for square in block:
            if (piece := picture.pieces.get(square)) and piece.role.endswith(("-unit", "-active")):
                return piece.role.split("-")[0]
        glyphs = Counter(map(board.glyph, block))
        if picture.show_starts and (glyphs[BLUE_START] or glyphs[RED_START]):
            return "blue" if glyphs[BLUE_START] else "red"
        if glyphs[MARKED] or (picture.marks and picture.marks & board.grid.mask(block)):
            return "marked"
        glyphs[OPEN] //= 2  # Thin walls and hedges should still show.
        commonest = max(block, key=lambda square: glyphs[board.glyph(square)])
        return tile_at(board, *commonest, ascii_only=True, show_starts=False).role

    def _point(self, event: events.MouseEvent, how: Gesture) -> None:
        if not self.scale:
            super()._point(event, how)
        elif self.picture and (offset := event.get_content_offset(self)):
            margin, above = self._origin
            scale = self.scale
            square = (offset.x - margin) * scale, (offset.y - above) * 2 * scale
            if self.picture.board.grid.holds(square):
                self.post_message(self.Pointed(square, how, event.button))
