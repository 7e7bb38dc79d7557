"""A person is asked once for each event, and always when a soldier is in trouble."""

import random
from dataclasses import replace

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.content.library import prepare
from skirmish.match.game import HUMAN, Game
from skirmish.match.match import Match
from skirmish.narration.names import names_in
from skirmish.narration.stops import whose_plans
from skirmish.rules.model.actions import Fire, Move, Throw, Wait
from skirmish.rules.model.clock_events import Skipped, Stopped
from skirmish.rules.model.events import Fired, Halted, Landed, Record, Sighted, Stepped, Wounded
from skirmish.rules.model.fate_events import Fell, Panicked
from skirmish.rules.model.plans import CallOff, FireAtWill, Go, Queue, StopReason
from skirmish.rules.model.units import SIDES
from skirmish.rules.percentile.command import stretch_is_over
from skirmish.rules.planning import after_plans
from skirmish.saves.store import read_save, save_as
from skirmish.saves.verify import first_difference
from tests.rules.commanded import Commanded, any_decision
from tests.rules.table import TOUGH, crowd
from tests.scenes import setup, unit

ROAD = "\n".join(["1" + "." * 23 + "2"] * 3)


def march(grid=ROAD, sight_feet=80, to=14, reds=3):
    """Three walk abreast at night, until the clock stops."""
    blue = [unit(name, "luger") for name in ("Ann", "Bob", "Cy")]
    first = {"d10": [1] * 3 + [10] * reds}
    table = Commanded(grid, blue, crowd(reds), "percentile", first, fog=True, sight_feet=sight_feet)
    return table.play(*(Queue(n, Move((to, n))) for n in range(3)), Go()).blue_asked()


def test_a_sighting_is_one_stop_and_going_on_loses_no_time():
    table = march()
    assert table.match.time == table.ticks(Sighted)[0]
    assert table.why == "Unit 0, Unit 1 and Unit 2 are in sight."
    assert whose_plans(table.view, names_in(table.view)) == "It affects Ann, Bob and Cy."
    table.play(Go()).blue_asked()
    assert [table[n].at[0] for n in range(3)] == [14] * 3
    assert table.ticks(Stepped) == march(sight_feet=10).ticks(Stepped)
    assert not table.events(Halted)


def test_at_a_stop_a_new_order_replaces_one_walk_and_the_others_go_on():
    table = march()
    assert after_plans(table.view, 1).me.at == table[1].at
    table.play(Queue(1, Move((0, 1))), Go()).blue_asked()
    assert [table[n].at[0] for n in range(3)] == [14, 2, 14]


def test_a_direct_order_at_a_stop_replaces_only_that_units_walk():
    table = march().play(Move((0, 0))).blue_asked()
    assert [table[n].at[0] for n in range(3)] == [2, 14, 14]


def test_a_stop_outlasts_changes_of_plan_and_a_save():
    table = march()
    why = table.why
    assert table.play(CallOff(table.view.actor)).why == why
    loaded = read_save(save_as(Game(table.match, {"blue": HUMAN, "red": "veteran"}), "stop")).match
    assert (loaded.view(), loaded.steps) == (table.view, table.match.steps)


@pytest.mark.parametrize(("second", "stops"), [((25, 1), 1), ((23, 9), 2)])
def test_one_more_of_a_group_is_no_second_stop_but_an_enemy_elsewhere_is(second, stops):
    rows = [["1" if y < 3 else "."] + ["."] * 25 for y in range(10)]
    for x, y in (24, 0), second:
        rows[y][x] = "2"
    table = march("\n".join(map("".join, rows)), reds=2)
    asked = []
    while table.alarms:
        asked.append(table.match.time)
        table.play(Go()).blue_asked()
    first, then = (tick for tick, it in table.timed(Sighted) if it.unit > 2)
    assert 0 < then - first <= 15
    assert asked == [first, then][:stops]


def test_an_enemy_close_at_hand_is_never_passed_over():
    grid = "1" + "." * 10 + "2.\n1" + "." * 11 + "2\n1" + "." * 12
    table = march(grid, sight_feet=25, to=9, reds=2)
    assert table.alarms == (StopReason("sighted", 3),)
    assert table.play(Go()).blue_asked().alarms == (StopReason("sighted", 4),)


def test_those_who_wait_are_asked_once_about_an_enemy_that_walks_into_sight():
    grid = "1" + "." * 15 + "2\n1" + "." * 16
    first = {"d10": [1, 1, 10]}
    table = Commanded(grid, crowd(2), crowd(1), "percentile", first, fog=True, sight_feet=60)
    table.play(Wait(keep=True), Wait(keep=True), Move((4, 0))).blue_asked()
    assert table.alarms == (StopReason("sighted", 2),)
    assert table.play(Go()).blue_asked().match.time > table.ticks(Stepped)[-1]


def under_fire(orders, rolled, hit_points, morale=12, stretch=0, gun="luger"):
    """Rex hits Ann in the body, while she and Bob are busy."""
    blue = [unit("Ann", "luger", hit_points=hit_points, morale=morale), unit("Bob", **TOUGH)]
    grid = "1.....2" + "." * 30 + "\n1" + "." * 36
    laid = setup(grid, blue, [unit("Rex", gun, dexterity=18, **TOUGH)], "percentile")
    table = Commanded.__new__(Commanded).lay(replace(laid, stretch=stretch), {"d10": [1, 1, 2]})
    table.play(*orders, Queue(1, Move((30, 1))), Go())
    shot = Fire(0, "full-auto" if gun == "thompson" else "single")
    table.dice.load(d100=[1] + [100] * 20, d10=[2] * 8, d6=rolled, d8=[1] * 8)
    return table.play(shot).blue_asked()


@pytest.mark.parametrize("order", [FireAtWill(0), Queue(0, Move((30, 0)))])
def test_a_bad_wound_stops_the_clock_at_once_though_nobody_is_free(order):
    table = under_fire([order], [6, 6, 1, 1], hit_points=24)
    assert table.ticks(Wounded) == [table.match.time]
    assert table.why == "Ann is badly hurt."
    assert all(each.due > table.match.time for each in table.view.friends)


def test_a_retreat_for_one_who_is_badly_hurt_does_not_wait_behind_its_attack():
    table = under_fire([FireAtWill(0)], [6, 6, 1, 1], hit_points=24)
    assert table[0].task == "fire"
    table.play(Queue(0, Move((0, 1))))
    assert table.view.agenda(table[0]) == (Move((0, 1)),)


def test_shock_near_to_dropping_stops_the_clock():
    def shot(hit_points):
        return under_fire([FireAtWill(0)], [1], hit_points, gun="colt-1911")

    table = shot(hit_points=shot(100).events(Wounded)[0].shock + 1)
    assert table.why == "Ann is near to dropping from shock."


@pytest.mark.parametrize("order", [FireAtWill(0), Queue(0, Move((30, 0)))])
def test_a_scratch_stops_neither_a_walk_nor_fire_at_will(order):
    table = under_fire([order], [1, 1, 1, 1], hit_points=100)
    assert table.match.time > table.ticks(Wounded)[0]
    assert not table.alarms


@pytest.mark.parametrize(
    ("hit_points", "kind", "why"), [(100, Panicked, "Ann is fleeing."), (5, Fell, "Ann is down.")]
)
def test_flight_or_a_fall_is_put_to_a_friend_who_then_walks_on(hit_points, kind, why):
    table = under_fire([Queue(0, Wait())] * 3, [6] * 10, hit_points, morale=2, gun="thompson")
    assert (table.ticks(kind), table.why, table.view.actor) == ([table.match.time], why, 1)
    due = table[1].due
    table.play(Go()).idle(due + 1)
    assert due in [tick for tick, step in table.timed(Stepped) if step.unit == 1]


def test_a_walk_that_is_barred_for_good_is_one_question():
    table = Commanded("1......\n####2##", crowd(1), crowd(1), "percentile", {"d10": [1, 2]})
    table.play(Move((6, 0)), Move((4, 0))).blue_asked()
    assert table.ticks(Halted) == table.ticks(Skipped) == [table.match.time]
    assert not table.view.plan(table[0]).actions


def test_a_grenade_stops_the_clock_for_a_walker_and_not_the_walk():
    red = [unit("B", "mills-bomb", **TOUGH)]
    table = Commanded("1" + "." * 15 + "2", crowd(1, **TOUGH), red, "percentile")
    table.play(Move((14, 0)), Throw(0, (10, 0)), d100=[1]).blue_asked()
    assert (table.ticks(Landed), table.why) == ([table.match.time], "A grenade has landed.")
    assert table[0].task == "walk"


def test_one_word_serves_all_who_fire_at_will_and_have_no_target():
    table = Commanded("1#2\n1#.\n1#.", crowd(3, "luger"), crowd(1), "percentile")
    table.play(*(FireAtWill(n) for n in range(3)), Go()).blue_asked()
    assert table.match.time > 100
    assert not table.events(Fired)


def test_in_stretches_a_bad_wound_that_both_see_stops_the_clock():
    table = under_fire([], [6, 6, 1, 1], hit_points=24, stretch=30)
    assert table.ticks(Stopped) == [0, *table.ticks(Wounded)]


def test_in_stretches_harm_that_one_side_did_not_see_stops_nothing():
    table = under_fire([], [6, 6, 1, 1], hit_points=24, stretch=30)
    (wound,) = table.events(Wounded)
    assert stretch_is_over(table.state, [Record(wound, SIDES)], was_in_contact=True)
    assert not stretch_is_over(table.state, [Record(wound, ("blue",))], was_in_contact=True)


def test_a_bot_is_never_asked_about_a_busy_unit():
    match = Match(prepare("trench-raid", seed=1))
    while not match.outcome:
        view = match.view()
        assert view.side == "blue" or not view.me.task
        stopped = view.plan(view.me).alarms
        match.play(Go() if stopped else LEVELS["recruit"]().choose(view), ("blue",))
    asked = [step for step in match.steps if isinstance(step.action, Go)]
    assert asked and first_difference(match) is None


@pytest.mark.parametrize("seed", range(4))
def test_any_plans_play_on_and_are_saved_at_any_stop(seed):
    match, rng = Match(prepare("trench-raid", seed=seed)), random.Random(seed)
    stops = 0
    while not match.outcome and stops < 4:
        view = match.view()
        if view.side == "red":
            match.play(LEVELS["veteran"]().choose(view), ("blue",))
        elif decision := any_decision(view, rng):
            match.play(decision, ("blue",))
        if any(plan.alarms for plan in match.view("blue").plans.values()) and rng.random() < 0.2:
            stops += 1
            game = Game(match, {"blue": HUMAN, "red": "veteran"})
            assert read_save(save_as(game, f"stop {stops}")).match.view() == match.view()
    assert stops and first_difference(match) is None
