"""Two things that a plan can say: go together, and stop and fire on contact."""

from dataclasses import replace

import pytest

from skirmish.narration.names import names_in
from skirmish.narration.plans import plan_in_words
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.choices import preview
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.rules.model.clock_events import Began
from skirmish.rules.model.events import Fired, Halted, Reloaded, Rolled, Sighted, Stepped
from skirmish.rules.model.fate_events import Fell, Panicked
from skirmish.rules.model.plans import TOGETHER, CallOff, FireAtWill, FireOnContact, Go, Queue
from skirmish.rules.planning import after_plans, waits_until
from skirmish.tui.battle.timeline import Timeline
from tests.rules.commanded import Commanded
from tests.rules.table import TOUGH, crowd
from tests.scenes import setup, unit

FIELD = "1...........2\n1............"
MISSES = {"d100": [100] * 60}


def laid(blue, red, stretch=0, grid=FIELD, **more):
    battle = replace(setup(grid, blue, red, "percentile", **more), stretch=stretch)
    return Commanded.__new__(Commanded).lay(battle)


def plan(table, number, *actions):
    return table.play(*(Queue(number, action) for action in actions))


def run(table, time):
    while not table.match.outcome and table.match.time < time:
        table.play(Go())
    return table


def began(table, number, task):
    return [tick for tick, it in table.timed(Began) if (it.unit, it.task) == (number, task)]


@pytest.mark.parametrize("stretch", [0, 30])
def test_all_go_on_at_the_tick_and_with_the_odds_that_the_plan_showed(stretch):
    table = laid(crowd(2, "luger"), crowd(1, **TOUGH), stretch)
    plan(table, 0, Move((1, 0)), TOGETHER)
    plan(table, 1, Move((9, 1)), TOGETHER)
    shown = [after_plans(table.view, n) for n in range(2)]
    plan(plan(table, 0, Fire(2)), 1, Fire(2)).play(Go(), **MISSES)
    run(table, 80)
    arrival = table.ticks(Stepped)[-1]
    assert [began(table, n, "fire")[0] for n in range(2)] == [arrival] * 2
    assert [view.me.due for view in shown] == [arrival] * 2
    for view in shown:
        rolled = next(it for it in table.events(Rolled) if it.unit == view.actor)
        assert rolled.chance == preview(view, Fire(2)).odds.chances[0]


def test_a_second_such_step_is_a_second_meeting():
    table = laid(crowd(2, "luger"), crowd(1))
    plan(table, 0, TOGETHER, Move((6, 0)), TOGETHER, Watch())
    plan(table, 1, Move((2, 1)), TOGETHER, TOGETHER, Watch())
    run(table, 60)
    assert began(table, 0, "walk")[0] == 18
    assert began(table, 0, "watch") == began(table, 1, "watch") == [18 + 6 * 4]


def test_the_others_wait_for_a_gun_that_is_being_filled():
    table = laid(crowd(2, "webley-38"), crowd(1, **TOUGH))
    plan(table, 0, Fire(2), Fire(2), Reload(0, keep=True), TOGETHER, Watch())
    plan(table, 1, TOGETHER, Watch()).play(Go(), **MISSES)
    run(table, 120)
    assert len(table.events(Reloaded)) == 2
    assert began(table, 1, "watch") == table.ticks(Reloaded)[-1:]


def one_waits(**partner):
    blue = [unit("A", "luger", **TOUGH), unit("B", **partner)]
    table = laid(blue, [unit("R", "thompson", **TOUGH)])
    plan(table, 0, TOGETHER, Watch())
    return plan(table, 1, Move((11, 1)), TOGETHER).play(Go())


def test_the_timeline_says_when_one_who_waits_will_go_on():
    table = one_waits()
    view = table.match.view("blue")
    assert waits_until(view, view.units[0]) == 10 + 11 * 4
    strip = "".join(span.text for span in Timeline(view, names_in(view)).strip(None, 200))
    assert strip.rstrip().endswith("+4.4 A waiting")
    assert began(run(table, 60), 0, "watch") == [10 + 11 * 4]


@pytest.mark.parametrize(("hit_points", "morale", "kind"), [(1, 12, Fell), (100, 2, Panicked)])
def test_nobody_waits_for_one_who_falls_or_flees(hit_points, morale, kind):
    table = one_waits(hit_points=hit_points, morale=morale)
    run(table.play(Fire(1, "full-auto"), d100=[1], d10=[2] * 8, d6=[6] * 10, d8=[1] * 8), 40)
    assert began(table, 0, "watch") == table.ticks(kind) != []


def test_nobody_waits_for_one_who_is_called_off():
    table = laid(crowd(2, "luger"), crowd(1), stretch=30)
    plan(plan(table, 0, TOGETHER, Watch()), 1, Move((11, 1)), TOGETHER)
    table.play(Go(), Go(), Go(), CallOff(1), Go())
    assert began(table, 0, "watch") == [30]


def test_a_walk_to_the_square_of_one_who_waits_ends_beside_it():
    table = laid(crowd(2, "luger"), crowd(1))
    plan(table, 0, Move((3, 0)), TOGETHER, Move((6, 0)))
    plan(table, 1, Move((3, 0)), TOGETHER)
    due = after_plans(table.view, 0).me.due
    run(table, 60)
    assert (table[0].at, table.events(Halted)) == ((6, 0), [Halted(1, "blocked")])
    assert table.ticks(Stepped)[-1] == due


def patrol(stretch=0, **red):
    grid = "1" + "." * 14 + "\n" + "." * 10 + "2....\n" + "#" * 15 + "\n2" + "." * 14
    reds = [unit("R", **red), unit("Hidden", morale=12)]
    table = laid([unit("A", "luger")], reds, stretch, grid, fog=True, sight_feet=30)
    if stretch:
        table.play(FireAtWill(0, False))
    return table.play(FireOnContact(0), Queue(0, Move((8, 0))))


@pytest.mark.parametrize("stretch", [0, 30])
def test_on_contact_a_walker_fires_unasked_and_walks_on_when_the_enemy_is_down(stretch):
    table = patrol(stretch, hit_points=1).play(Go(), d100=[100, 1])
    while table[0].at != (8, 0):
        assert not table.alarms
        table.play(Go())
    contact = table.ticks(Sighted)[0]
    assert began(table, 0, "fire")[0] == contact
    assert not [it for it in table.ticks(Stepped) if contact < it <= table.ticks(Fell)[0]]
    assert len(table.events(Fired)) == 2


def test_on_contact_an_enemy_that_it_cant_shoot_stops_the_clock_as_usual():
    table = laid(crowd(1), crowd(1), fog=True, sight_feet=30, grid="1..........2")
    table.play(FireOnContact(0), Queue(0, Move((8, 0))), Go()).blue_asked()
    assert (table.alarms[0].what, table[0].task) == ("sighted", "walk")


def test_on_contact_it_reloads_and_needs_nobody_however_long_the_fight_lasts():
    table = patrol(**TOUGH).play(Go(), **MISSES).blue_asked()
    assert table.events(Reloaded) and not table[0].arms[0].loaded + table[0].arms[0].spare


def test_an_order_to_run_that_is_given_at_a_stop_ends_the_firing():
    table = patrol(weapons=["luger"], **TOUGH).play(Go())
    while not table.events(Fired):
        table.play(Wait(), d100=[100])
    while table.view.actor != 1:
        table.play(Wait())
    table.play(Fire(0))
    table.dice.faces = {100: [1] * 9, 10: [2] * 9, 6: [1] * 20}
    assert table.blue_asked().why == "A is hit."
    table.play(Queue(0, Move((0, 0))), Go()).blue_asked()
    assert table[0].at == (0, 0)


def test_a_plan_says_how_long_a_watch_holds_up_the_next_order():
    table = plan(laid(crowd(2, "luger"), crowd(1)), 0, Watch(), Wait(), Watch())
    words = plan_in_words(table.view, names_in(table.view), table[0])
    assert words == ["watch for up to 5.0s", "wait", "watch"]


def test_the_planning_view_is_worked_out_once_for_each_view_and_unit():
    table = plan(laid(crowd(2), crowd(1)), 0, Move((3, 0)))
    assert after_plans(table.view, 0) is after_plans(table.view, 0)
    assert after_plans(table.view, 1).actor == 1
    assert after_plans(plan(table, 0, Move((4, 0))).view, 0).me.at == (4, 0)
