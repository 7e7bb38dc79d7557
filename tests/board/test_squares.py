import pytest

from skirmish.board.board import board_of
from skirmish.board.cover import cover
from skirmish.board.squares import Grid, feet, touch
from skirmish.board.terrain import Cover


def test_diagonals_count_five_ten_five():
    assert [feet((0, 0), (n, n)) for n in range(5)] == [0, 5, 15, 20, 30]
    assert feet((7, 1), (2, 4)) == 30
    assert touch((1, 1), (2, 2))
    assert not touch((1, 1), (1, 1))


@pytest.mark.parametrize("distance", [0, 5, 10, 15, 20, 35])
@pytest.mark.parametrize("center", [(0, 0), (4, 3), (8, 5)])
def test_a_disc_holds_the_squares_within_its_distance(center, distance):
    grid = Grid(9, 6)
    near = [at for at in grid.squares(grid.everywhere) if feet(center, at) <= distance]
    assert list(grid.squares(grid.within(center, distance))) == near


@pytest.mark.parametrize(
    ("glyphs", "expected"), [("#T=|+", Cover.HEAVY), ("%,", Cover.LIGHT), (".~/*", Cover.NONE)]
)
def test_the_cover_of_each_terrain(glyphs, expected):
    assert {cover(board_of((f".{glyph}..",)), (0, 0), (3, 0)) for glyph in glyphs} == {expected}


@pytest.mark.parametrize(
    ("shooter", "neighbors"),
    [
        ((6, 3), {(4, 3)}),
        ((3, 0), {(3, 2)}),
        ((6, 4), {(4, 3), (4, 4)}),
        ((2, 6), {(3, 4), (2, 4)}),
        ((0, 0), {(2, 2), (2, 3), (3, 2)}),
        ((4, 4), set()),
    ],
)
def test_cover_comes_from_the_neighbors_toward_the_shooter(shooter, neighbors):
    board = board_of(("." * 7,) * 7)
    squares = board.grid.squares(board.grid.everywhere)
    assert {at for at in squares if cover(board.redrawn([at], "%"), (3, 3), shooter)} == neighbors


def test_the_best_cover_counts():
    assert cover(board_of((".%..", ".=..")), (0, 0), (3, 1)) == Cover.HEAVY
