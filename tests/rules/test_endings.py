"""What the end of a fight sets off, and what changes of side and the fallen do to a mission."""

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.match.grades import grade
from skirmish.rules.abilities.aid import Aid
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.model.actions import Concede, Fire, Move, Throw, Wait, Withdraw
from skirmish.rules.model.events import Rolled
from skirmish.rules.model.fate_events import MetFate
from skirmish.rules.model.mission_events import Said
from skirmish.rules.model.units import SIDES
from skirmish.sim.battles import play_out
from tests.rules.table import BOTH
from tests.rules.test_missions import ANN, BOB, FOE, HIT, goal, said, staged
from tests.scenes import unit

pytestmark = pytest.mark.parametrize("rules", BOTH)
OPEN = "...........\n...........\n.1.....2...\n.1.....2...\n...........\n..........."
FRAIL = FOE | {"hit_points": 1}
SHY = unit("Shy", morale=2, wounds=500)
BOSS = unit("Boss", "luger", at=[10, 0], traits=["fearless"])
WAVE = {"when": "down", "who": ["Foe", "Shy"], "arrive": "Boss"}


def statuses(table):
    return [each.status for each in table.state.objectives]


def fighting(table, side):
    return [each.name for each in table.state.fighting(side)]


def at(number, **effects):
    return {"when": "time", "round": number, **effects}


def test_a_second_wave_comes_when_the_first_flees(rules):
    table = staged(rules, OPEN, red=[FRAIL, SHY, BOSS], events=[WAVE]).do(Fire(1), **HIT)
    assert (table.match.outcome, fighting(table, "red")) == (None, ["Boss"])
    assert table[2].lost


def test_a_second_wave_comes_when_the_first_routs(rules):
    red = [FOE | {"morale": 2}, unit("Shy", down=True), unit("Sam", down=True), BOSS]
    table = staged(rules, OPEN, [ANN, BOB], red, events=[WAVE])
    table.idle({"d20": 3, "percentile": 81}[rules])
    assert (table.match.outcome, fighting(table, "red")) == (None, ["Boss"])


@pytest.mark.parametrize(
    ("action", "outcome", "left"),
    [(Withdraw(), None, ["Boss"]), (Concede(), ("blue", "concession"), [])],
)
def test_a_second_wave_outlasts_a_withdrawal_but_not_a_concession(rules, action, outcome, left):
    table = staged(rules, OPEN, red=[FOE, SHY, BOSS], events=[WAVE]).until(1).play(action)
    assert (table.match.outcome, fighting(table, "red")) == (outcome, left)
    assert table.idle().match.outcome


def test_a_side_is_not_defeated_while_its_fall_brings_on_more(rules):
    events = [{"when": "down", "who": "red", "arrive": "Boss"}]
    table = staged(rules, OPEN, red=[FRAIL, BOSS], events=events, objectives=[goal("defeat")])
    assert (table.do(Fire(1), **HIT).match.outcome, statuses(table)) == (None, ["open"])


def test_objectives_and_grades_see_who_ran_at_the_end(rules):
    aims = [goal("defeat", who="Shy", optional=True), goal("protect", "red", who="Shy")]
    aims[1]["optional"] = True
    table = staged(rules, OPEN, red=[FRAIL, SHY], objectives=aims).do(Fire(1), **HIT)
    assert (table.match.outcome, statuses(table)) == (("blue", "rout"), ["met", "failed"])
    assert grade(table.match.view("blue")).letter == "A"


def test_one_who_is_running_as_time_runs_out_is_defeated(rules):
    keys = {"rounds": 1, "objectives": [goal("defeat", who="Shy")], "events": [at(1, flee="Shy")]}
    table = staged(rules, OPEN, red=[FOE, SHY], **keys).idle()
    assert (table.match.outcome.winner, statuses(table)) == ("blue", ["met"])


def test_to_withdraw_is_not_to_get_everyone_out(rules):
    table = staged(rules, blue=[ANN, BOB], objectives=[goal("get-out", area=[0, 0])])
    table.play(Leave()).until(1).play(Withdraw())
    assert (table.match.outcome, statuses(table)) == (("red", "withdrawal"), ["open"])


def test_defeating_a_whole_side_fails_when_one_gets_out(rules):
    aims = [goal("defeat"), goal("get-out", "red", area=[7, 0], optional=True)]
    table = staged(rules, red=[FOE, BOB], objectives=aims).until(1).do(Leave())
    assert table.match.outcome == ("red", "failure")


def test_a_protect_that_never_began_earns_nothing(rules):
    aims = [goal("use", name="box", area=[5, 0]), goal("protect", after="box", optional=True)]
    table = staged(rules, objectives=aims).until(1).play(Concede())
    assert grade(table.match.view("blue")).letter == "B"


def test_an_arrival_whose_square_is_walled_in_comes_on_at_the_nearest_free_one(rules):
    wall = {"area": [8, 0, 10, 2], "to": "#"}
    events = [at(0, change_terrain=wall), at(0, arrive="Boss")]
    table = staged(rules, OPEN, red=[FOE, BOSS], events=events)
    assert [each.at for each in table.view.enemies if each.name == "Boss"] == [(7, 0)]


def test_it_is_a_draw_when_the_last_of_both_sides_fall_together(rules):
    ann = unit("Ann", "mills-bomb", hit_points=1, traits=["fearless"])
    table = staged(rules, "......\n.1.2..\n......", [ann], [FRAIL], objectives=[goal("defeat")])
    table.play(Throw(0, (3, 1)), d20=[20, 20, 20], d100=[1]).idle()
    assert table.match.outcome == (None, "elimination")


@pytest.mark.parametrize(
    ("aim", "to", "status"),
    [
        (goal("defeat"), "blue", "met"),
        (goal("defeat"), "neutral", "met"),
        (goal("protect", "red"), "blue", "failed"),
        (goal("protect", "red"), "neutral", "open"),
        (goal("protect"), "blue", "open"),
        (goal("reach", "red", area=[0, 0]), "blue", "failed"),
        (goal("get-out", "red", area=[0, 0]), "blue", "failed"),
        (goal("use", "red", area=[0, 0]), "blue", "failed"),
    ],
)
def test_a_change_of_side_settles_the_objectives_that_name_the_unit(rules, aim, to, status):
    events = [at(0, change_side={"who": "Bob", "to": to})]
    table = staged(rules, red=[FOE, BOB], objectives=[aim | {"who": "Bob"}], events=events)
    assert statuses(table) == [status]


def test_two_rescues_of_one_captive_are_a_race(rules):
    aims = [goal("rescue", side, who="Kid") for side in SIDES]
    aims += [goal("get-out", side, who="Kid", area=[0, 0]) for side in SIDES]
    table = staged(rules, OPEN, bystanders=[unit("Kid", at=[4, 2])], objectives=aims)
    assert table.do(Move((3, 2))).match.outcome.winner == "blue"
    assert statuses(table) == ["met", "failed", "open", "failed"]


@pytest.mark.parametrize("level", LEVELS)
def test_the_ai_spares_an_enemy_that_it_needs_alive(rules, level):
    keys = {"rounds": 3, "objectives": [goal("protect", who="Spy")]}
    table = staged(rules, OPEN, red=[unit("Spy", hit_points=1)], **keys)
    while not table.match.outcome:
        table.play(LEVELS[level]().choose(table.view) if table.view.side == "blue" else Wait())
    assert table.events(Rolled) == []


def test_a_captive_who_is_down_is_freed_and_can_be_got_up(rules):
    aims = [goal("rescue", who="Kid"), goal("get-out", who="Kid", area=[0, 0])]
    keys = {"bystanders": [unit("Kid", at=[4, 0], down=True)], "objectives": aims}
    medic = ANN | {"traits": ["medic"]}
    table = staged(rules, blue=[medic], fog=True, **keys).do(Move((3, 0)))
    assert statuses(table) == ["met", "open"]
    assert table.do(Aid(2))[2].fighting
    match = staged(rules, blue=[medic], **keys).match
    play_out(match, dict.fromkeys(SIDES, LEVELS["veteran"]()))
    assert match.outcome == ("blue", "objectives")


@pytest.mark.parametrize(("who", "lines"), [("Foe", []), ("Bob", ["So long."])])
@pytest.mark.parametrize("effect", ["flee", "change_side", "wake", "order"])
def test_nobody_who_is_down_speaks_or_acts_in_an_event(rules, effect, who, lines):
    values = {"change_side": {"who": who, "to": "blue"}, "order": {"who": who, "to": "attack"}}
    fall = {"when": "down", "who": "red", "count": 1, "say": "So long."}
    red = [FRAIL, BOB | {"traits": ["fearless"]}, BOSS]
    table = staged(rules, OPEN, red=red, events=[fall | {effect: values.get(effect, who)}])
    assert said(table.do(Fire(1), **HIT), "blue") == lines
    assert table[1].side == "red" and 1 not in [each.unit for each in table.events(MetFate)]


def test_withdrawing_earns_no_draw_by_spoiling_the_enemys_mission(rules):
    keys = {
        "objectives": [goal("get-out", who="Shy", area=[0, 0, 0, 5])],
        "events": [at(3, change_side={"who": "Shy", "to": "blue"})],
    }
    table = staged(rules, OPEN, red=[FOE, SHY], **keys).until(1).play(Withdraw())
    assert table.match.outcome == ("blue", "withdrawal")


@pytest.mark.parametrize(("action", "heard"), [(Withdraw(), False), (Leave(), True)])
def test_only_one_who_walks_out_by_an_area_has_left_by_it(rules, action, heard):
    events = [{"when": "out", "who": "Ann", "area": [0, 0, 0, 5], "say": "Word gets out."}]
    table = staged(rules, OPEN.replace(".1", "1."), [ANN, BOB], events=events).play(action)
    assert bool(table.idle(3 if rules == "d20" else 30).events(Said)) is heard
