"""Standing orders go on by themselves, and end for just what a player would want to judge."""

from skirmish.rules.abilities.reload import Reload
from skirmish.rules.model.actions import Fire, Move, Strike, Throw, Wait
from skirmish.rules.model.events import Fired, Landed, Reloaded, Scored, Struck, Wounded
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.percentile.standing_orders import LONGEST_WAIT
from tests.rules.table import TOUGH, Table, crowd, duel
from tests.scenes import unit

WAIT = Wait(keep=True)
CORNER = """
    1.....2.
    #######.
    #######2
"""


def test_keep_firing_empties_the_gun_and_repeats_while_that_hits_sooner():
    table = duel("percentile", 30, "luger", red=TOUGH).do(Fire(1, keep=True))
    assert [shot.mode for shot in table.events(Fired)] == [
        "single",
        "repeat",
        "repeat",
        "repeat",
    ] * 2


def test_keep_firing_ends_when_the_target_falls():
    table = Table("1...2.2", [unit("A", "luger")], crowd(2, hit_points=1), "percentile")
    assert len(table.do(Fire(1, keep=True), d100=[100, 1]).events(Fired)) == 2


def test_keep_firing_ends_when_the_unit_is_hit():
    table = duel("percentile", 30, "kar-98", red=TOUGH)
    table.play(Fire(1, keep=True), Fire(0), d100=[100, 1], d10=[2]).until(0)
    assert [shot.unit for shot in table.events(Fired)] == [0, 1]


def test_keep_firing_ends_when_another_enemy_comes_into_the_units_sight_even_with_no_fog():
    table = Table(CORNER, [unit("A", "kar-98")], crowd(2, **TOUGH), "percentile")
    table.play(Fire(1, keep=True)).until(2).play(Move((7, 0))).until(0)
    assert len(table.events(Fired)) == 1


def test_keep_firing_ends_when_a_friend_walks_into_danger():
    table = Table("1.1...2", [unit("A", "uzi"), unit("Friend")], crowd(1, **TOUGH), "percentile")
    table.play(Fire(2, "burst", keep=True)).until(1).play(Move((4, 0))).until(0)
    assert len(table.events(Fired)) == 1


def test_keep_striking_goes_on_while_the_target_stands_beside_the_unit():
    table = Table("122", [unit("A", "saber")], crowd(2, hit_points=1), "percentile")
    table.do(Strike(1, "saber", keep=True), d100=[100, 100, 1, 100])
    assert (table.ticks(Struck), table.match.time) == ([15, 29, 43], 43)


def test_load_the_rest_fills_the_gun_on_one_order():
    table = duel("percentile", 30, "webley-38", red=TOUGH).do(Fire(1, keep=True))
    start = table.match.time
    table.do(Reload(0, keep=True))
    assert table.ticks(Reloaded) == [start + 7 + 15 * n for n in range(1, 7)]


def test_a_wait_in_which_nothing_changes_ends_at_last():
    assert duel("percentile", 30).do(WAIT).match.time == 1 + LONGEST_WAIT


def test_a_wait_ends_when_an_enemy_in_sight_moves_or_takes_aim_at_the_unit():
    for action in Move((3, 0)), Fire(0):
        assert duel("percentile", 30).play(WAIT, action).until(0).match.time == 11


def test_a_wait_ends_when_anyone_on_its_side_sights_an_enemy():
    table = Table("1#1....\n######.\n######2", crowd(2), crowd(1), "percentile", fog=True)
    table.play(WAIT).until(2).play(Move((6, 0))).until(0)
    assert table.match.time == 21


def test_a_wait_outlasts_the_wounds_of_others_but_not_a_fall():
    table = Table(
        "1#1...22", crowd(2, "luger"), crowd(2, hit_points=5), "percentile", as_written=True
    )
    table.play(WAIT).until(1).play(
        Fire(2, keep=True), d100=[1, 100, 100, 1], d10=[2, 2], d6=[1, 1, 6, 6]
    )
    table.until(0)
    assert (table.ticks(Wounded), table.ticks(Fell), table.match.time) == ([24, 45], [45], 51)


def test_a_wait_ends_when_the_enemy_scores_but_not_when_its_own_side_does():
    table = Table("*1#2*", crowd(1), crowd(1), "percentile").play(WAIT, Move((4, 0))).until(0)
    assert (table.ticks(Scored), table.match.time) == ([40], 41)
    table = Table("*1#2*", crowd(1), crowd(1), "percentile").do(Move((0, 0)), WAIT)
    assert table.ticks(Scored) == [40, 80]


def test_an_order_ends_for_a_grenade_that_lands_near_and_not_for_one_far_off():
    def asked_at(square):
        table = Table(
            "1.....2.....", crowd(1, **TOUGH), [unit("B", "mills-bomb", **TOUGH)], "percentile"
        )
        table.play(WAIT, Throw(0, square), d100=[1]).until(0)
        assert table.ticks(Landed) == [40]
        return table.match.time

    assert (asked_at((1, 0)), asked_at((11, 0))) == (40, 1 + LONGEST_WAIT)
