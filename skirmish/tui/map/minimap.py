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

_CHARACTERS = {
    "cursor": "@",
    "blue": "B",
    "red": "R",
    "marked": "*",
    "wall": "#",
    "tree": "T",
    "water": "~",
    "paved": " ",
}
"""Each role's character where there are no tints. Of two blocks, the earlier role is shown."""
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
        scale = max(ceil(width / size.width), ceil(height / (2 * size.height)))
        self.scale = scale
        columns = ceil(width / scale)
        rows = ceil(height / (2 * scale))
        margin = (size.width - columns) // 2
        above = (size.height - rows) // 2
        self._origin = margin, above
        page = self.look.style("text")
        strips = [Strip.blank(size.width, page)] * above
        for row in range(rows):
            cells = [self._cell(picture, column, row) for column in range(columns)]
            strip = Strip([Segment(" " * margin, page), *cells])
            strips.append(strip.adjust_cell_length(size.width, page))
        self.paint(strips)
        if picture.cursor:
            x, y = picture.cursor
            self.put_cursor(margin + x // scale, above + y // (2 * scale))

    def _cell(self, picture: Picture, column: int, row: int) -> Segment:
        """One character, which stands for two blocks, one above the other."""
        upper = self._role(picture, column, 2 * row)
        lower = self._role(picture, column, 2 * row + 1)
        look = self.look
        if look.tinted and not look.ascii_only:
            top = look.palette[_COLORS.get(upper, "stone-fill")]
            bottom = look.palette[_COLORS.get(lower, "stone-fill")]
            return Segment("▀", Style(color=top, bgcolor=bottom))
        for role, character in _CHARACTERS.items():
            if role in (upper, lower):
                return Segment(
                    character, look.style("flash" if role == "cursor" else role, "ground")
                )
        return Segment(" " if upper == "open" else "=", look.style(upper, "ground"))

    def _role(self, picture: Picture, column: int, row: int) -> str:
        """The role of a block's unit, its mark, or else its commonest terrain; "" off the map."""
        board = picture.board
        scale = self.scale
        xs = range(column * scale, min(board.grid.width, (column + 1) * scale))
        ys = range(row * scale, min(board.grid.height, (row + 1) * scale))
        block = [(x, y) for y in ys for x in xs]
        if not block:
            return ""
        if picture.cursor in block:
            return "cursor"
        for square in block:
            piece = picture.pieces.get(square)
            if piece and piece.role.endswith(("-unit", "-active")):
                side, _ = piece.role.split("-")
                return side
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
            return
        offset = event.get_content_offset(self)
        if self.picture and offset:
            margin, above = self._origin
            scale = self.scale
            square = (offset.x - margin) * scale, (offset.y - above) * 2 * scale
            if self.picture.board.grid.holds(square):
                self.post_message(self.Pointed(square, how, event.button))
