"""A whole map made small enough to fit."""

from collections import Counter
from math import ceil

from rich.segment import Segment
from textual import events
from textual.strip import Strip

from skirmish.board.squares import Square
from skirmish.board.terrain import BLUE_START, MARKED, OPEN, RED_START
from skirmish.tui.map.board_view import BoardView, Gesture
from skirmish.tui.map.inks import inks_for
from skirmish.tui.map.land import IN_A_WALL
from skirmish.tui.map.picture import Picture
from skirmish.tui.map.sizes import SMALL
from skirmish.tui.map.tiles import tile_at

_CHARACTERS = {
    "cursor": "@",
    "blue-fill": "B",
    "red-fill": "R",
    "accent": "*",
    "wall": "#",
    "leaf": "T",
    "water": "~",
    "paving": " ",
    "floor": " ",
}
"""Each material's character where there are no tints. Of two blocks, the earlier is shown."""
_UNDER_THINGS = "ground", "floor", "leaf-fill"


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
        upper = self._material(picture, column, 2 * row)
        lower = self._material(picture, column, 2 * row + 1)
        look = self.look
        inks = inks_for(look, picture.land.setting, picture.land.night)
        if look.tinted and not look.ascii_only:
            return Segment("▀", inks.terrain(upper, lower))
        for material, character in _CHARACTERS.items():
            if material in (upper, lower):
                if material == "cursor":
                    return Segment(character, look.style("flash"))
                return Segment(character, inks.terrain(material, "ground"))
        return Segment(" " if upper == "ground" else "=", inks.terrain(upper, "ground"))

    def _material(self, picture: Picture, column: int, row: int) -> str:
        """The color of a block's unit, of its mark, or else of its commonest terrain."""
        board = picture.board
        scale = self.scale
        xs = range(column * scale, min(board.grid.width, (column + 1) * scale))
        ys = range(row * scale, min(board.grid.height, (row + 1) * scale))
        block = [(x, y) for y in ys for x in xs]
        if not block:
            return "page"
        if picture.cursor in block:
            return "cursor"
        for square in block:
            piece = picture.pieces.get(square)
            if piece and piece.role.endswith(("-unit", "-active")):
                side, _ = piece.role.split("-")
                return "good" if side == "neutral" else f"{side}-fill"
        glyphs = Counter(map(board.glyph, block))
        if picture.show_starts and (glyphs[BLUE_START] or glyphs[RED_START]):
            return "blue-fill" if glyphs[BLUE_START] else "red-fill"
        if glyphs[MARKED] or (picture.marks and picture.marks & board.grid.mask(block)):
            return "accent"
        glyphs[OPEN] //= 2  # Thin walls and hedges should still show.
        commonest = max(block, key=lambda square: glyphs[board.glyph(square)])
        if board.glyph(commonest) in IN_A_WALL:
            return "wall"
        tile = tile_at(board, *commonest, picture.land, SMALL, self.look)
        return tile.inks[0] if tile.fill in _UNDER_THINGS and not tile.bare else tile.fill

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
