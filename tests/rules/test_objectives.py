"""The ways that a battle ends."""

import pytest

from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.model.actions import Concede, Fire, Move, Throw, Wait
from skirmish.rules.model.events import Scored
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, Table, crowd
from tests.scenes import unit

pytestmark = pytest.mark.parametrize("rules", BOTH)
SHORT = {"rounds": 3, "ticks": 120}
HIT_FOR_TWO = {"d20": [20], "d100": [1], "d10": [2], "d6": [1, 1]}


def rounds(table):
    return table.match.time / RULESETS[table.match.setup.rules].ROUND


def test_a_side_with_nobody_standing_loses_and_nothing_more_is_allowed(rules):
    table = Table("1..2", [unit("A", "luger")], crowd(1, hit_points=2), rules)
    assert table.do(Fire(1), **HIT_FOR_TWO).match.outcome == ("blue", "elimination")
    with pytest.raises(Refused) as refused:
        table.play(Wait())
    assert refused.value.refusal is Refusal.OVER


def test_a_blast_that_fells_both_sides_is_a_draw(rules):
    table = Table("1..2", [unit("A", "l2a1", hit_points=1)], crowd(1, hit_points=1), rules)
    table.play(Throw(0, (2, 0)), d20=[20], d100=[1]).idle()
    assert table.match.outcome == (None, "elimination")


def test_conceding(rules):
    assert Table("1.2", crowd(1), crowd(1), rules).play(Concede()).match.outcome == (
        "red",
        "concession",
    )


@pytest.mark.parametrize(("keys", "points"), [({}, 5), ({"points": 2}, 2)])
def test_holding_the_marks_alone_scores_each_round(rules, keys, points):
    table = Table("1**2", crowd(1), crowd(1), rules, **keys).play(Move((1, 0))).idle()
    assert (table.match.outcome, rounds(table)) == (("blue", "points"), points)


def test_contested_marks_score_nothing_and_at_the_limit_points_come_first(rules):
    table = Table("1**2", *[crowd(1, "luger")] * 2, rules, **SHORT, as_written=True).play(
        Move((1, 0))
    )
    while not table.events(Scored):
        table.play(Wait())
    table.until(1).do(Move((2, 0)), Fire(0), d20=[20], d100=[1], d10=[2], d6=[3, 3]).idle()
    assert (len(table.events(Scored)), table.match.outcome) == (1, ("blue", "limit"))
    assert table[0].hp < 0.9 * table[0].max_hp


@pytest.mark.parametrize(("hit_points", "winner"), [(20, None), (19, "blue")])
def test_at_the_limit_shares_of_hit_points_within_ten_points_draw(rules, hit_points, winner):
    table = Table(
        "1..2",
        [unit("A", "luger")],
        crowd(1, hit_points=hit_points),
        rules,
        **SHORT,
        as_written=True,
    )
    table.play(Fire(1), **HIT_FOR_TWO).idle()
    assert (table.match.outcome, rounds(table)) == ((winner, "limit"), 3)


def test_the_usual_limit(rules):
    table = Table("1#2", crowd(1), crowd(1), rules)
    while not table.match.outcome:
        table.play(Wait(keep=True))
    assert table.match.time == {"d20": 40, "percentile": 2500}[rules]


def test_a_breakthrough_needs_its_number_on_the_marks_or_all_who_are_left(rules):
    def outcome(attackers, movers):
        table = Table(
            "1*#2\n1*#.", crowd(attackers), crowd(1), rules, objective="breakthrough", **SHORT
        )
        for number in range(movers):
            table.until(number).play(Move((1, number)))
        return table.idle().match.outcome

    assert outcome(2, 2) == outcome(1, 1) == ("blue", "breakthrough")
    assert outcome(2, 1) == ("red", "limit")


@pytest.mark.parametrize(("target", "outcome"), [(2, ("blue", "leader")), (1, ("red", "limit"))])
def test_the_attacker_must_fell_the_leader_in_time(rules, target, outcome):
    red = [unit("Guard", hit_points=2), unit("Boss", hit_points=2, leader=True)]
    table = Table(
        "1..22", [unit("A", "luger")], red, rules, objective="leader", attacker="blue", **SHORT
    )
    assert table.play(Fire(target), **HIT_FOR_TWO).idle().match.outcome == outcome


def test_a_leader_with_somewhere_to_go_must_get_there(rules):
    def table():
        return Table("*1#2", crowd(1), crowd(1), rules, objective="leader", attacker="red", **SHORT)

    assert table().play(Move((0, 0))).idle().match.outcome == ("blue", "escape")
    assert table().idle().match.outcome == ("red", "limit")


def test_with_no_attacker_each_sides_first_unit_leads(rules):
    table = Table("11.22", crowd(2, "luger"), crowd(2, hit_points=2), rules, objective="leader")
    assert [table[n].sheet.leader for n in range(4)] == [True, False, True, False]
    assert table.do(Fire(2), **HIT_FOR_TWO).match.outcome == ("blue", "leader")
