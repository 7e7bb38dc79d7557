import os
import subprocess
import sys
from statistics import mean

import pytest

from skirmish.board.paths import reach, rings, route
from skirmish.board.sight import sees
from skirmish.board.squares import DIRECTIONS
from skirmish.board.terrain import Cover
from skirmish.content.generate import STYLES, generate_map, map_text

SIZES = [(30, 20)] * 8 + [(16, 16), (17, 23), (24, 16), (16, 60), (45, 31)]


@pytest.fixture(scope="module", params=STYLES)
def fields(request):
    return [generate_map(seed, request.param, size).field for seed, size in enumerate(SIZES)]


def starts(field, side):
    return list(field.board.grid.squares(field.starts[side]))


def test_a_map_has_the_size_asked_for_and_something_to_hold(fields):
    assert [tuple(field.board.grid) for field in fields] == SIZES
    assert all(field.objective == "hold" for field in fields)


def test_every_square_that_can_be_entered_can_be_walked_to(fields):
    for field in fields:
        board = field.board
        assert board.grid.mask(reach(board, starts(field, "blue")[0], 10_000)) == board.walkable


def test_the_starts_see_neither_each_other_nor_the_marks(fields):
    for field in fields:
        blue, red = starts(field, "blue"), starts(field, "red")
        marks = list(field.board.grid.squares(field.marked))
        assert len(blue) == len(red) == 6
        assert not any(sees(field.board, a, b) for a in blue for b in red + marks)
        assert not any(sees(field.board, a, b) for a in red for b in marks)


def test_nobody_starts_boxed_in_by_friends(fields):
    for field in fields:
        everyone = field.starts["blue"] | field.starts["red"]
        for at in field.board.grid.squares(everyone):
            assert route(field.board, at, field.marked, blocked=everyone)


def test_both_sides_have_the_same_walk_to_the_marks_within_a_square(fields):
    for field in fields:
        board = field.board
        walk = {at: n for n, ring in rings(board, field.marked) for at in board.grid.squares(ring)}
        blue, red = (mean(walk[at] for at in starts(field, side)) for side in ("blue", "red"))
        assert abs(blue - red) <= 2.001


def test_the_marks_have_heavy_cover_beside_them(fields):
    for field in fields:
        marks = field.board.grid.squares(field.marked)
        beside = {(x + dx, y + dy) for x, y in marks for dx, dy in DIRECTIONS}
        assert sum(field.board.terrain(at).cover == Cover.HEAVY for at in beside) >= 2


def test_each_seed_draws_another_map(fields):
    assert len({field.rows for field in fields}) == len(fields)


def test_a_long_march_gets_a_longer_time_limit():
    assert generate_map(1, "town", (150, 16)).field.rounds == 50


@pytest.mark.parametrize("style", STYLES)
def test_a_seed_draws_the_same_map_on_every_machine(style, snapshot):
    snapshot.assert_match(map_text(1, style), f"{style}.toml")


def test_the_hash_seed_changes_nothing():
    script = (
        "from skirmish.content.generate import *\n"
        "for style in STYLES: print(map_text(5, style), make_squad('pulp', 200, 5))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
