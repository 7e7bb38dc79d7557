import pytest

from skirmish.saves.store import latest_unfinished, read_save
from tests.saves.killing import A_CHOICE, WAYS, play_until_killed
from tests.saves.killing_runs import kill_a_run, run_faults


@pytest.mark.parametrize("way", WAYS)
def test_a_game_that_is_killed_loses_one_action_at_most(way, home):
    ending = play_until_killed(home, ["play", "--ai", "recruit", "--seed", "1"], way, 0.2)
    assert ending.steps > 0
    assert ending.steps - len(read_save(latest_unfinished()).match.steps) <= 1
    assert ending.terminal_usable == (way == "TERM")


def test_a_run_that_is_killed_around_its_choices_loses_and_doubles_nothing(home):
    before = None
    for way in WAYS:
        ending, file = kill_a_run(home, way, A_CHOICE, 0.01)
        assert list(run_faults(file, ending, before)) == []
        before = file.run
        if before.ending:
            break
    assert before.answers
