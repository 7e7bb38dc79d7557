"""Giving up, and being freed."""

import pytest

from skirmish.rules.abilities import Free, Suppress
from skirmish.rules.check.morale import corners, may_give_up
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Move
from skirmish.rules.model.conditions import PINNED
from skirmish.rules.model.events import Checked
from skirmish.rules.model.fate_events import MetFate
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, FAILS, PASSES, TOUGH, Table, crowd, duel, staged
from tests.scenes import unit

pytestmark = pytest.mark.parametrize("rules", BOTH)
NOBODY = Refusal("Only a captured friend next to this unit can be freed.")
STREET = """
    1...2......2
    ............
"""


def surrender_checks(table):
    return [check for check in table.events(Checked) if check.test == "surrender"]


def cornered(rules, dice, **keys):
    """Blue has walked up to unit 1, who is unarmed and 35' from its friend."""
    red = [unit("Ike"), unit("Doc", "luger", **TOUGH)]
    table = Table(STREET, crowd(1, "luger", **TOUGH), red, rules, **keys)
    return table.do(Move((2, 0)), d6=dice)


@pytest.mark.parametrize(("dice", "fate"), [([4, 3], "captured"), ([3, 3], "")])
def test_one_who_is_beaten_and_alone_checks_once_in_a_battle(rules, dice, fate):
    table = cornered(rules, dice).do(Move((3, 0)), Move((3, 1))).idle(4 * RULESETS[rules].ROUND)
    assert (table[1].fate, len(surrender_checks(table))) == (fate, 1)


def test_the_beaten_are_the_fleeing_the_unarmed_and_the_pinned_at_half_their_hit_points(rules):
    table = duel(rules, 10, "luger", red={"hit_points": 20})
    fit, pinned = table[1], table[1].with_condition(PINNED.name, 1)
    beaten = fit._replace(fleeing=True), fit._replace(arms=(), hands=()), pinned._replace(hp=10)
    assert all(may_give_up(table.state, each) for each in beaten)
    unbeaten = fit, fit._replace(hp=1), pinned._replace(hp=11)
    assert not any(may_give_up(table.state, each) for each in unbeaten)


@pytest.mark.parametrize(
    ("feet", "friend", "checks"),
    [
        (30, unit("Doc", "luger"), False),
        (35, unit("Doc", "luger"), True),
        (30, unit("Doc"), True),
        (30, unit("Doc", "luger", down=True), True),
    ],
)
def test_an_armed_friend_within_30_feet_keeps_a_unit_from_checking(rules, feet, friend, checks):
    grid = "1.2" + "." * (feet // 5 - 1) + "2"
    table = staged(grid, crowd(1, "luger"), [unit("Ike"), friend], rules)
    assert bool(surrender_checks(table.idle(RULESETS[rules].ROUND + 1))) == checks


def test_the_unarmed_give_up_to_a_gun_but_a_beast_and_the_fearless_do_not(rules):
    table = duel(rules, 10, "luger", red={"weapons": [], "morale": 2}).idle(50)
    assert (table[1].fate, table.match.outcome) == ("captured", ("blue", "rout"))
    for red in {"weapons": ["bite"]}, {"traits": ["fearless"]}:
        table = duel(rules, 10, "luger", red=red)
        assert not corners(table.state, table[0], table[1]._replace(fleeing=True))


def test_a_captor_needs_a_gun_and_a_raised_head_within_ten_feet(rules):
    table = duel(rules, 10, "luger", red={"weapons": []})
    captor = table[0]
    assert corners(table.state, captor, table[1])
    unfit = captor._replace(hands=(), arms=()), captor.with_condition(PINNED.name, 1)
    assert not any(corners(table.state, each, table[1]) for each in unfit)
    assert not corners(table.state, captor, table[1]._replace(at=(3, 0)))


def test_a_prisoner_is_freed_by_a_touching_friend_and_never_checks_again(rules):
    table = cornered(rules, FAILS).until(2)
    assert [table.refusal(Free(other)) for other in (0, 1, 2, 9)] == [NOBODY] * 4
    table.do(Move((5, 0)), Free(1))
    assert (table[1].fighting, table[1].fate) == (True, "")
    assert table.until(2).refusal(Free(1)) is NOBODY
    table.do(Move((11, 0))).until(0).do(Move((3, 0))).idle(
        table.match.time + 3 * RULESETS[rules].ROUND
    )
    assert (table[1].fighting, len(surrender_checks(table))) == (True, 1)
    assert table.until(1).view.actor == 1


def test_one_who_gave_up_for_want_of_a_way_out_does_not_give_up_again_once_freed(rules):
    red = [unit("Ike", hit_points=20, wounds=15), unit("Doc", **TOUGH), unit("Far")]
    table = staged("######\n1|2.2#\n######\n2#####", crowd(1, "thompson"), red, rules)
    table.through(Suppress((2, 1)), MetFate, d6=FAILS + PASSES)
    assert (table[1].fate, surrender_checks(table)) == ("captured", [])
    table.until(2).do(Move((3, 1)), Free(1))
    assert table[1].fighting and not may_give_up(table.state, table[1])


def test_a_prisoner_needs_room_to_get_up(rules):
    table = cornered(rules, FAILS).do(Move((4, 0))).until(2).do(Move((5, 0)))
    assert "must be clear" in table.refusal(Free(1)).value


def test_the_enemy_does_not_learn_of_a_freeing_out_of_its_sight(rules):
    table = cornered(rules, FAILS, fog=True, sight_feet=10).do(Move((0, 0)))
    before = table.match.view("blue").units[1]
    table.until(2).do(Move((5, 0)), Free(1))
    assert table[1].fighting and table.match.view("blue").units[1] == before
