import pytest

from skirmish.saves.store import latest_unfinished, read_save
from tests.saves.killing import WAYS, play_until_killed


@pytest.mark.parametrize("way", WAYS)
def test_a_game_that_is_killed_loses_one_action_at_most(way, home):
    ending = play_until_killed(home, ["play", "--ai", "recruit", "--seed", "1"], way, 0.2)
    assert ending.steps > 0
    assert ending.steps - len(read_save(latest_unfinished()).match.steps) <= 1
    assert ending.terminal_usable == (way == "TERM")
