"""The benchmark that tells whether a mission can be won without fighting it."""

import pytest

from benchmarks.scenarios import Battle, bots_for, is_uneven, main, pays_too_well
from benchmarks.shortcuts import Parker, Runner
from skirmish.match.match import Match
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.events import Fired, Struck
from skirmish.rules.model.mission_events import Used
from skirmish.rules.model.scene import Outcome
from skirmish.sim.battles import play_out
from tests.scenes import events, scenario, unit

both_rules = pytest.mark.parametrize("rules", ["d20", "percentile"])

YARD = "1...................\n1...................\n1..................2"
RED_WALLED_IN = "1...................\n1.................##\n1.................#2"
PAIR = [unit("Doc", "luger"), unit("Wyatt", "luger")]
IDLER = [unit("Ike", "luger", hit_points=200)]
THEFT = [
    {"side": "blue", "goal": "use", "area": [18, 0], "name": "safe"},
    {"side": "blue", "goal": "get-out", "area": [4, 2], "count": 1, "after": "safe"},
]


class Idle:
    def choose(self, view):
        return Wait()


def played(battle, bot):
    match = Match(battle)
    play_out(match, {"blue": bot, "red": Idle()})
    return match


@both_rules
def test_the_runner_does_the_work_and_gets_out_with_no_shot(rules):
    match = played(scenario(YARD, PAIR, IDLER, rules, objectives=THEFT), Runner())
    assert match.outcome == Outcome("blue", "objectives")
    assert not events(match, Fired | Struck)


CARRIED = {
    "loot": [{"name": "the gold", "at": [18, 0]}],
    "objectives": [
        THEFT[0] | {"work": 2},
        {"side": "blue", "goal": "get-out", "area": [4, 2], "loot": "the gold", "after": "safe"},
    ],
}
LED = {
    "bystanders": [unit("Kate", at=[18, 0])],
    "objectives": [
        {"side": "blue", "goal": "rescue", "who": "Kate", "led": True, "name": "free"},
        {"side": "blue", "goal": "get-out", "area": [4, 2], "who": "Kate", "after": "free"},
    ],
}


@both_rules
@pytest.mark.parametrize("bot", [Runner, Parker])
@pytest.mark.parametrize("mission", [CARRIED, LED])
def test_both_bring_out_loot_and_captives_by_an_exit_of_one_square(rules, bot, mission):
    match = played(scenario(RED_WALLED_IN, PAIR, IDLER, rules, **mission), bot())
    assert match.outcome == Outcome("blue", "objectives")


@both_rules
def test_the_runner_fights_whoever_bars_its_way(rules):
    red = [unit("Ike", "luger", hit_points=1), unit("Far", "luger", at=[9, 0])]
    reach = [{"side": "blue", "goal": "reach", "area": [6, 0]}]
    match = played(scenario("1..2....#.", PAIR[:1], red, rules, objectives=reach), Runner())
    assert match.outcome == Outcome("blue", "breakthrough")
    assert events(match, Fired | Struck)


@both_rules
def test_the_parked_man_leaves_once_another_has_done_the_work(rules):
    match = played(scenario(YARD, PAIR, IDLER, rules, objectives=THEFT), Parker())
    [work] = events(match, Used)
    [gone] = [each for each in match.view("blue").units.values() if each.fate == "escaped"]
    assert gone.id != work.unit
    assert match.outcome == Outcome("blue", "objectives")


@pytest.mark.parametrize(
    ("objectives", "bots"),
    [
        ([], ["veteran"]),
        ([THEFT[0] | {"optional": True}], ["veteran"]),
        (THEFT[:1], ["veteran", "runner"]),
        (THEFT, ["veteran", "runner", "parker"]),
    ],
)
def test_a_bot_with_nothing_to_try_is_skipped(objectives, bots):
    assert bots_for(scenario(YARD, PAIR, IDLER, objectives=objectives)) == bots


def battles(blue, red):
    winners = ["blue"] * blue + ["red"] * red + [None] * (100 - blue - red)
    return [Battle(Outcome(each, "limit"), False, 1, True) for each in winners]


def test_the_limits_themselves_are_not_misses():
    scores = (25, 75), (75, 25), (24, 70), (70, 24)
    assert [is_uneven(battles(*score)) for score in scores] == [False, False, True, True]
    assert [pays_too_well(battles(n, 0), battles(40, 60)) for n in (55, 56)] == [False, True]


@pytest.mark.parametrize(("bots", "status"), [("veteran", 1), ("runner", 0)])
def test_one_battle_is_lopsided_but_only_the_veterans_are_judged_on_that(bots, status, capsys):
    with pytest.raises(SystemExit) as ended:
        main(["hold", "--battles", "1", "--jobs", "1", "--bots", bots])
    [row] = capsys.readouterr().out.splitlines()[2:]
    assert row.startswith(f"| hold | {bots} |")
    assert (ended.value.code, row.endswith("MISSED")) == (status, bool(status))
