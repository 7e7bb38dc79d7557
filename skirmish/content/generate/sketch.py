"""A map while it is being drawn."""

from collections.abc import Iterable
from itertools import chain

from skirmish.board.board import Board, board_of
from skirmish.board.squares import Square
from skirmish.board.terrain import MARKED, OPEN, TERRAIN
from skirmish.content.generate.boxes import Box
from skirmish.content.generate.rng import Rng
from skirmish.content.maps import TerrainEntry

TREE = "T"
LOW_WALL = "="
BRUSH = "%"
WATER = "~"
ROAD = ":"
CROPS = "ψ"
HEDGE = "&"
HAY = "▲"
GRAVE = "†"
BARREL = "○"
TABLE = "π"
SHELVES = "▤"
PILLAR = "◘"
WAGON = "Θ"

LEGEND = {
    ROAD: TerrainEntry(name="road"),
    CROPS: TerrainEntry(name="crops", cover="light"),
    HEDGE: TerrainEntry(name="hedgerow", enter="no", opaque=True, cover="light"),
    HAY: TerrainEntry(name="haystack", enter="no", opaque=True, cover="light"),
    BARREL: TerrainEntry(name="barrel", enter="no", cover="light"),
    GRAVE: TerrainEntry(name="gravestone", enter="no", cover="heavy"),
    TABLE: TerrainEntry(name="table", enter="no", cover="light"),
    SHELVES: TerrainEntry(name="shelves", enter="no", opaque=True, cover="heavy"),
    PILLAR: TerrainEntry(name="pillar", enter="no", opaque=True, cover="heavy"),
}
WITH_PROPS = LEGEND | {WAGON: TerrainEntry(name="wagon", enter="no", cover="heavy")}
_OWN_TERRAINS = {glyph: entry.terrain(glyph) for glyph, entry in WITH_PROPS.items()}
TERRAINS = TERRAIN | _OWN_TERRAINS


class Sketch:
    def __init__(self, width: int, height: int, rng: Rng) -> None:
        self.box = Box(0, 0, width - 1, height - 1)
        self.rng = rng
        self.glyphs = dict.fromkeys(self.box.squares(), OPEN)

    def rows(self) -> tuple[str, ...]:
        text = "".join(self.glyphs.values())
        width = self.box.width
        return tuple(text[start : start + width] for start in range(0, len(text), width))

    def board(self) -> Board:
        return board_of(self.rows(), tuple(_OWN_TERRAINS.items()))

    def walkable(self, square: Square) -> bool:
        return square in self.glyphs and TERRAINS[self.glyphs[square]].enter != "no"

    def draw(self, squares: Iterable[Square], glyph: str) -> None:
        """Whatever lies off the map is left out."""
        self.glyphs.update((square, glyph) for square in squares if square in self.glyphs)

    def scatter(self, squares: Iterable[Square], glyphs: str, percent: int) -> None:
        """Give each of these squares that is still open a chance to get one of the glyphs.

        A glyph that is listed twice is picked twice as often.
        """
        for square in squares:
            if self.glyphs.get(square) == OPEN and self.rng.chance(percent):
                self.glyphs[square] = self.rng.pick(glyphs)

    def centerpiece(self, box: Box, pieces: Iterable[str]) -> None:
        """Mark the middle of a box and set cover round it, the same from either end.

        Each piece is a glyph repeated to its length. The first is placed next to the marks.
        """
        marks = box.centered(2 + box.width % 2, 2 + box.height % 2)
        room = box.inset()
        taken = set(marks.squares())
        self.draw(marks.squares(), MARKED)
        spots = self.rng.shuffled(chain.from_iterable(marks.inset(-1).sides()))
        spots += self.rng.shuffled(room.squares())
        for piece in pieces:
            for x, y in spots:
                dx, dy = self.rng.pick([(1, 0), (0, 1), (0, 1)])
                run = [(x + dx * n, y + dy * n) for n in range(len(piece))]
                both = run + [box.opposite(square) for square in run]
                if taken.isdisjoint(both) and all(map(room.holds, run)):
                    self.draw(both, piece[0])
                    taken.update(marks.inset(-1).squares())
                    for square in both:
                        taken.update(around(square))
                    break


def around(square: Square) -> list[Square]:
    """A square and the eight that touch it."""
    return Box(*square, *square).inset(-1).squares()
