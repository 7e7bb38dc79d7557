"""Walks finish: they stop only for news, and friends let each other by."""

from collections import Counter

import pytest

from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Move, Wait
from skirmish.rules.model.events import Fired, Halted, Stepped
from skirmish.rules.model.plans import Go, Queue
from tests.rules.table import BOTH, TOUGH, Table, crowd
from tests.scenes import unit

DOORWAYS = """
    1......
    ##.##.#
    ##.....
    ##2####
"""


@pytest.mark.parametrize("rules", BOTH)
def test_a_walk_stops_for_a_new_enemy_and_not_for_one_where_it_was_last_seen(rules):
    table = Table(DOORWAYS, crowd(1, speed_feet=60), crowd(1), rules, fog=True).do(Move((4, 0)))
    assert (table[0].at, table.events(Halted)) == ((2, 0), [Halted(0, "sighting")])
    assert table.view.plan(table[0]).actions == (Move((4, 0)),)
    table.do(Move((4, 0)))
    assert not table.view.enemies
    assert not table.view.plan(table[0]).actions
    table.do(Move((0, 0)))
    assert (table[0].at, len(table.events(Halted))) == ((0, 0), 1)


@pytest.mark.parametrize("rules", BOTH)
def test_a_walker_passes_through_friends_but_not_enemies(rules):
    table = Table("111..2.", crowd(3), crowd(1), rules)
    assert table.refusal(Move((2, 0))) is Refusal.TAKEN
    assert table.refusal(Move((6, 0))) in (Refusal.NO_WAY, Refusal.TOO_FAR)
    table.do(Move((4, 0)))
    assert [step.to[0] for step in table.events(Stepped)] == [1, 2, 3, 4]


def test_passing_friends_takes_as_long_as_open_ground_and_shares_no_square():
    table = Table("111..2.", crowd(3), crowd(1), "percentile").do(Move((4, 0)))
    assert table.ticks(Stepped) == [13, 13, 13, 17]


def test_a_walker_waits_for_a_friend_who_is_leaving_its_square():
    table = Table("11~..2", crowd(2), crowd(1), "percentile", first={"d10": [2, 1, 10]})
    table.play(Move((2, 0)), Move((1, 0))).idle(30)
    assert (table[0].at, table[1].at, table.events(Halted)) == ((1, 0), (2, 0), [])


def test_two_friends_are_not_left_waiting_for_each_other():
    table = Table("11...2", crowd(2), crowd(1), "percentile")
    table.play(Queue(1, Move((3, 0))), Queue(0, Move((1, 0))), Go()).idle(40)
    assert (table[0].at, table[1].at) == ((1, 0), (3, 0))


def test_a_watch_catches_a_walker_in_a_gap_and_the_gun_is_ready_no_sooner():
    def watch(wall):
        grid = f"...1...\n.......\n{wall}\n2......"
        table = Table(grid, [unit("A", "lee-enfield")], crowd(1, **TOUGH), "percentile")
        table.play(Watch(), Wait(), Move((6, 3)), d100=[100]).until(0)
        return table.ticks(Fired), table.match.time - table.timed(Stepped)[0][0]

    (in_the_gap,), _ = watch("###.###")
    (in_the_open,), _ = watch(".......")
    steps_in_sight = 4 * 3 + 20
    assert steps_in_sight <= in_the_gap <= steps_in_sight + 4
    assert in_the_open < in_the_gap


def test_a_walker_in_single_file_keeps_up_square_by_square():
    table = Table(
        "11" + "." * 12 + "#2",
        crowd(2, "luger"),
        crowd(1),
        "percentile",
        first={"d10": [9, 10, 10]},
    )
    while not table.events(Stepped) or table[0].at != (12, 0):
        me = table.view.me
        table.play(Move((12 + me.id, 0)) if me.side == "blue" and me.at[0] < 12 else Wait())
    ticks = [tick for tick, step in table.timed(Stepped) if step.unit == 0]
    assert len(ticks) == 12 and max(Counter(ticks).values()) <= 2
