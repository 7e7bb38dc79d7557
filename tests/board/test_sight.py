from itertools import combinations

import pytest

from skirmish.board.board import board_of
from skirmish.board.field_of_view import field_of_view
from skirmish.board.sight import exposed, line, obstacle, sees
from tests.board import reference
from tests.board.reference import all_squares, random_board


@pytest.mark.parametrize("smoke", [False, True])
@pytest.mark.parametrize(
    ("seed", "glyphs", "width", "height", "sight_feet"),
    [
        (1, "..#", 9, 7, None),
        (2, ".#", 8, 8, None),
        (3, "......#T+=|", 10, 9, None),
        (4, "............#", 32, 4, None),
        (5, "............#", 4, 32, None),
        (6, ".....#", 9, 9, 25),
        (7, "....#", 1, 12, None),
    ],
)
def test_sight_is_exact_mutual_and_the_same_as_the_field_of_view(
    seed, glyphs, width, height, sight_feet, smoke
):
    board = random_board(seed, glyphs, width, height, sight_feet=sight_feet)
    if smoke:
        board = board.with_smoke(board.grid.within((width // 3, height // 3), 10))
    fields = {at: field_of_view(board, at) for at in all_squares(board)}
    for a, b in combinations(fields, 2):
        found = sees(board, a, b), sees(board, b, a)
        swept = board.grid.has(fields[a], b), board.grid.has(fields[b], a)
        assert {*found, *swept, obstacle(board, a, b) is None} == {reference.sees(board, a, b)}


@pytest.mark.parametrize("seed", range(4))
def test_the_field_of_view_stays_exact_at_long_range(seed):
    board = random_board(seed, "." * 60 + "#", 90, 60)
    eye = 29 * seed, 19 * seed
    seen = [at for at in all_squares(board) if sees(board, eye, at)]
    assert field_of_view(board, eye) == board.grid.mask(seen)


def test_grazing_one_corner_does_not_block_but_passing_between_two_does():
    assert sees(board_of((".#.", "...", "...")), (0, 0), (2, 2))
    assert not sees(board_of((".#.", "#..", "...")), (0, 0), (2, 2))


@pytest.mark.parametrize("glyph", ".#T=|%,~+/*")
def test_only_walls_trees_and_closed_doors_block_sight(glyph):
    assert sees(board_of((f".{glyph}.",)), (0, 0), (2, 0)) == (glyph not in "#T+")


def test_smoke_hides_all_but_what_touches_and_shelters_nobody_from_a_blast():
    board = board_of(("." * 9,))
    board = board.with_smoke(board.grid.within((4, 0), 10))
    assert [x for x in range(9) if sees(board, (0, 0), (x, 0))] == [0, 1]
    assert [x for x in range(9) if sees(board, (4, 0), (x, 0))] == [3, 4, 5]
    assert exposed(board, (0, 0), (8, 0))


def test_night_limits_sight_but_not_a_blast():
    board = board_of(("." * 9,), sight_feet=20)
    assert [x for x in range(9) if sees(board, (0, 0), (x, 0))] == [0, 1, 2, 3, 4]
    assert exposed(board, (0, 0), (8, 0))


def test_a_line_of_fire_and_what_stands_in_it():
    assert line((0, 0), (3, 1)) == [(0, 0), (1, 0), (2, 1), (3, 1)]
    assert obstacle(board_of(("..#T.",)), (0, 0), (4, 0)) == (2, 0)
