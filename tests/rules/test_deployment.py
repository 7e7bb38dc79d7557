"""Where units start when a side has more of them than start squares."""

import pytest

from tests.rules.table import crowd
from tests.scenes import setup


def deployed(grid, blue, red):
    """The grid with each unit's square as its side's letter."""
    rows = [list(row) for row in grid.split()]
    for each in setup("\n".join(grid.split()), crowd(blue), crowd(red)).placements:
        rows[each.at[1]][each.at[0]] = each.side[0]
    return " ".join(map("".join, rows))


@pytest.mark.parametrize(
    ("grid", "blue", "red", "expected"),
    [
        ("....1.2....", 5, 5, ".bbbbbrrrrr"),
        ("....12....", 5, 5, "bbbbbrrrrr"),
        ("....21....", 5, 5, "rrrrrbbbbb"),
        ("..2.1....", 2, 4, "rrrrbb..."),
        ("1.2.... .......", 5, 5, "bbrrr.. bbbrr.."),
        ("1..#2.. ...#...", 6, 2, "bbb#rr. bbb#..."),
    ],
)
def test_spare_units_keep_to_their_own_side(grid, blue, red, expected):
    assert deployed(grid, blue, red) == expected


@pytest.mark.parametrize(
    ("grid", "expected"), [("1.2........", "bbbbbrrrrr."), ("........1.2", ".bbbbbrrrrr")]
)
def test_a_cramped_side_pushes_the_enemy_back_and_never_starts_behind_it(grid, expected):
    assert deployed(grid, 5, 5) == expected
