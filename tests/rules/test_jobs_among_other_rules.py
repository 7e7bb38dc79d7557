"""Work, loot and finishing the job, where they meet secrets, plans and the end of a battle."""

from dataclasses import replace

import pytest

from skirmish.match.match import Match
from skirmish.rules.abilities import Leave, TakeLoot, Work
from skirmish.rules.model.actions import Withdraw
from skirmish.rules.model.plans import Go, Queue
from tests.rules.table import BOTH, staged
from tests.scenes import scenario, unit

GRID = "1...........2\n1...........2\n1...........2"
ANN, FOE = [unit("Ann", "luger")], [unit("Foe", "luger")]
SAFE = {"side": "blue", "name": "safe", "goal": "use", "area": [1, 0], "work": 2}


def test_a_plan_foresees_the_loot_that_work_unlocks_though_the_enemy_has_a_secret():
    secret = {"side": "red", "goal": "reach", "area": [0, 2], "secret": True}
    out = {"side": "blue", "goal": "get-out", "loot": "gold", "area": [0, 2], "after": "safe"}
    gold = [{"name": "gold", "at": [1, 0]}]
    table = staged(GRID, ANN, FOE, "percentile", loot=gold, objectives=[secret, SAFE, out])
    assert table.refusal(Queue(0, TakeLoot(0)))
    assert not table.play(Queue(0, Work())).refusal(Queue(0, TakeLoot(0)))


@pytest.mark.parametrize("rules", BOTH)
def test_an_enemy_who_wins_by_leaving_does_not_hand_over_the_job(rules):
    away = {"side": "red", "goal": "get-out", "area": [12, 0]}
    table = staged(GRID, {"must_finish": True, "units": ANN}, FOE, rules, objectives=[away, SAFE])
    assert table.until(1).play(Leave()).idle().match.outcome.winner == "red"


def test_a_side_that_must_finish_plans_on_alone_when_the_other_withdraws_between_stretches():
    story = {"side": "blue", "goal": "story", "name": "wait", "text": "Wait."}
    keys = {"objectives": [story], "events": [{"when": "time", "ticks": 100, "meet": "wait"}]}
    setup = scenario(GRID, {"must_finish": True, "units": ANN}, FOE, "percentile", **keys)
    match = Match(replace(setup, stretch=30))
    match.give_up("red", Withdraw())
    while not match.outcome:
        match.play(Go())
    assert match.outcome.winner == "blue"
