"""Acting straight after a friend, under d20."""

from skirmish.rules.abilities import Defer, Spur
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.rules.model.round_events import Follows
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import HIT, TOUGH, Table, crowd, duel
from tests.scenes import unit

NOT_TO_COME = Refusal("It can wait only for a friend whose own turn is still to come.")


def squad(**more):
    """Four blue units and a red one, who would act in the order of their ids."""
    return Table("1111...2\n........", crowd(4, "luger", **more), crowd(1, "luger", **TOUGH))


def rest_of_the_round(table):
    """Who acts, in order, which must be what the order of play showed."""
    shown = [each.unit.id for each in RULESETS["d20"].order_of_play(table.view)]
    order, time = [], table.match.time
    while table.match.time == time:
        order.append(table.view.actor)
        table.play(Wait())
    assert order == shown
    return order


def test_the_turn_comes_straight_after_the_friends_and_for_one_round_only():
    table = squad().play(Defer(2))
    assert rest_of_the_round(table) == [1, 2, 0, 3, 4]
    assert not table.view.follows


def test_two_who_wait_for_one_friend_keep_their_order():
    assert rest_of_the_round(squad().play(Defer(3), Defer(3))) == [2, 3, 0, 1, 4]


def test_a_unit_goes_on_waiting_for_a_friend_who_waits_in_turn():
    assert rest_of_the_round(squad().play(Defer(1), Defer(2), Defer(3))) == [3, 2, 1, 0, 4]


def test_a_unit_may_wait_again_when_its_turn_comes():
    assert rest_of_the_round(squad().play(Defer(1), Wait(), Defer(3))) == [2, 3, 0, 4]


def test_it_is_only_for_a_friend_whose_turn_is_to_come_and_who_is_not_waiting():
    table = squad().play(Wait(), Defer(3))
    assert [table.refusal(Defer(other)) for other in (0, 1, 2, 4, 9)] == [NOT_TO_COME] * 5
    assert table.refusal(Defer(3)) is None


def test_it_is_refused_after_a_step_and_on_the_clock():
    assert squad().play(Move((0, 1))).refusal(Defer(1)) is Refusal.MOVED
    assert duel("percentile", 30).refusal(Defer(0)) is Refusal.NOT_IN_THESE_RULES


def test_if_the_friend_falls_first_the_unit_acts_next():
    blue = [unit("A", **TOUGH), unit("B", hit_points=1), unit("C", **TOUGH)]
    table = Table("111..2", blue, crowd(1, "luger"), first={"d6": [6, 1, 3, 5]})
    table.play(Defer(1), Fire(1), **HIT)
    assert rest_of_the_round(table) == [0, 2]


def test_a_spurred_friend_acts_after_only_those_who_waited_for_the_sergeant():
    table = squad(traits=["sergeant"]).play(Wait(), Defer(2), Spur(0))
    assert rest_of_the_round(table) == [1, 0, 3, 4]


def test_a_spurred_unit_may_wait_for_a_friend():
    table = squad(traits=["sergeant"]).play(Wait(), Spur(0), Defer(3))
    assert rest_of_the_round(table) == [2, 3, 0, 4]


def test_the_enemy_is_not_told():
    table = squad().play(Defer(2))
    assert (table.told("red", Follows), table.match.view("red").follows) == ([], {})
