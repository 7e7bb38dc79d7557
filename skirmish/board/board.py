"""The board: terrain and smoke at one moment."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import product

from skirmish.board.squares import Grid, Mask, Square
from skirmish.board.terrain import CLOSED_DOOR, TERRAIN, Cover, Terrain

Legend = tuple[tuple[str, Terrain], ...]
"""The terrain that a map defines for itself, by glyph."""


class Board:
    """A board never changes. A door or a blast makes a new one, so cached results stay true."""

    def __init__(
        self, rows: tuple[str, ...], legend: Legend, sight_feet: int | None, smoke: Mask
    ) -> None:
        self.rows = rows
        self.legend = legend
        self.sight_feet = sight_feet
        self.smoke = smoke
        self.grid = Grid(len(rows[0]), len(rows))
        self.stride = self.grid.stride
        self.kinds = TERRAIN | dict(legend)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._parts == other._parts

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self._parts)

    @property
    def _parts(self) -> tuple[object, ...]:
        return self.rows, self.legend, self.sight_feet, self.smoke

    def glyph(self, square: Square) -> str:
        return self.rows[square[1]][square[0]]

    def terrain(self, square: Square) -> Terrain:
        if not self.grid.holds(square):
            raise IndexError(f"{square} is off the {self.grid.width}x{self.grid.height} map.")
        return self.kinds[self.rows[square[1]][square[0]]]

    def where(self, test: Callable[[Terrain], bool]) -> Mask:
        return self.drawn_with({glyph for glyph, kind in self.kinds.items() if test(kind)})

    def drawn_with(self, glyphs: Iterable[str]) -> Mask:
        """The squares with these glyphs, found by reading the map as one binary number."""
        digits = dict.fromkeys(map(ord, [*self.kinds, "\n"]), "0")
        digits.update(dict.fromkeys(map(ord, glyphs), "1"))
        return int("\n".join(self.rows).translate(digits)[::-1], 2)

    @cached_property
    def opaque(self) -> Mask:
        return self.where(lambda kind: kind.opaque)

    @cached_property
    def easy(self) -> Mask:
        return self.where(lambda kind: kind.enter == "normal")

    @cached_property
    def slow(self) -> Mask:
        return self.where(lambda kind: kind.enter == "double")

    @cached_property
    def walkable(self) -> Mask:
        return self.easy | self.slow

    @cached_property
    def passable(self) -> Mask:
        """The squares that a diagonal step may pass between."""
        return self.walkable & ~self.drawn_with(CLOSED_DOOR)

    @cached_property
    def diagonals(self) -> tuple[Mask, ...]:
        """The squares that may be left to the north-west, north-east, south-west and south-east.

        Both squares beside the step must be passable, and at least one must not block sight.
        """

        def beside(mask: Mask) -> list[tuple[Mask, Mask]]:
            return list(product((mask << self.stride, mask >> self.stride), (mask << 1, mask >> 1)))

        flanks = zip(beside(self.passable), beside(self.opaque), strict=True)
        return tuple(
            open_a & open_b & ~(opaque_a & opaque_b)
            for (open_a, open_b), (opaque_a, opaque_b) in flanks
        )

    @cached_property
    def shelter(self) -> dict[Cover, Mask]:
        """The squares that give a neighbor at least light cover, and those that give heavy."""
        return {
            Cover.LIGHT: self.where(lambda kind: kind.cover >= Cover.LIGHT),
            Cover.HEAVY: self.where(lambda kind: kind.cover >= Cover.HEAVY),
        }

    def redrawn(self, squares: Iterable[Square], glyph: str) -> "Board":
        rows = list(self.rows)
        for x, y in squares:
            rows[y] = rows[y][:x] + glyph + rows[y][x + 1 :]
        return board_of(tuple(rows), self.legend, self.sight_feet, self.smoke)

    def with_smoke(self, smoke: Mask) -> "Board":
        return board_of(self.rows, self.legend, self.sight_feet, smoke)


@lru_cache(maxsize=64)
def board_of(
    rows: tuple[str, ...], legend: Legend = (), sight_feet: int | None = None, smoke: Mask = 0
) -> Board:
    """The board with these rows, which are of one length. Equal boards share their masks."""
    return Board(rows, legend, sight_feet, smoke)
