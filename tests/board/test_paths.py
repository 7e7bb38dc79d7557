from itertools import pairwise

import pytest

from skirmish.board.board import board_of
from skirmish.board.paths import half_steps_in, reach, route, step_cost, walk_feet
from skirmish.board.terrain import Terrain
from tests.board.reference import all_squares, random_board, walk_costs


@pytest.mark.parametrize("seed", range(12))
def test_reach_and_routes_are_the_cheapest_walks(seed):
    board = random_board(seed, "........#=%~,+/", 11, 9)
    start, *blocked = [at for at in all_squares(board) if board.glyph(at) == "."][seed::11]
    taken, costs = board.grid.mask(blocked), walk_costs(board, start, blocked)
    assert reach(board, start, 1000, taken) == costs
    assert reach(board, start, 9, taken) == {at: cost for at, cost in costs.items() if cost <= 9}
    for goal in all_squares(board):
        way = route(board, start, board.grid.bit(goal), taken)
        assert (way and way.cost) == costs.get(goal)
        if way:
            squares = (start, *way.squares)
            assert squares[-1] == goal
            assert not set(squares) & set(blocked)
            assert sum(step_cost(board, *step) for step in pairwise(squares)) == way.cost


@pytest.mark.parametrize(
    ("glyphs", "straight", "diagonal"), [("./*12", 2, 3), ("%,~+", 4, 6), ("#T=|", None, None)]
)
def test_the_square_entered_sets_the_cost(glyphs, straight, diagonal):
    for glyph in glyphs:
        board = board_of(("..", f".{glyph}"))
        assert step_cost(board, (0, 1), (1, 1)) == straight
        assert step_cost(board, (0, 0), (1, 1)) == diagonal


@pytest.mark.parametrize("glyph", "#T=|+%~/")
def test_no_diagonal_step_past_a_closed_door_or_what_cannot_be_entered(glyph):
    assert step_cost(board_of((f".{glyph}", "..")), (0, 0), (1, 1)) == (
        3 if glyph in "%~/" else None
    )


def test_no_diagonal_step_between_two_squares_that_hide_the_one_beyond():
    corn = (("c", Terrain("corn", opaque=True)),)
    assert step_cost(board_of((".c", ".."), corn), (0, 0), (1, 1)) == 3
    assert reach(board_of((".c", "c."), corn), (0, 0), 9)[1, 1] == 4


def test_half_steps_round_down_to_feet():
    assert [walk_feet(cost) for cost in (2, 3, 6, 9, 13, 14)] == [5, 5, 15, 20, 30, 35]
    assert half_steps_in(30) == 13


def test_a_route_keeps_to_its_budget():
    board = board_of((".....",))
    assert route(board, (0, 0), board.grid.bit((4, 0)), budget=7) is None
    assert route(board, (0, 0), board.grid.bit((4, 0)), budget=8).cost == 8
