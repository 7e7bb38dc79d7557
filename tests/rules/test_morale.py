"""Flight, rallying, rout and withdrawal."""

from dataclasses import replace

import pytest

from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.check.morale import steadiest
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Concede, Move, Wait, Withdraw
from skirmish.rules.model.events import Checked, Fired
from skirmish.rules.model.fate_events import Panicked, Wavered
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, FAILS, PASSES, Table, crowd, duel
from tests.scenes import setup, unit

pytestmark = pytest.mark.parametrize("rules", BOTH)
FIELD = "\n".join(["." * 21] * 3 + ["1.........2.2.2......"] + ["." * 21] * 3)


def laid(grid, blue, red, rules, damage=(), **more):
    """`damage` is what red's units have taken already."""
    scene = setup(grid, blue, red, rules, **more)
    hurt = dict(enumerate(damage, len(blue)))
    placements = tuple(replace(it, damage=hurt.get(it.id, 0)) for it in scene.placements)
    return Table.__new__(Table).lay(replace(scene, placements=placements))


def squad(*traits):
    return [unit(f"R{n}", "luger", hit_points=20, traits=each) for n, each in enumerate(traits)]


def suppressed(table, at, dice):
    table.play(Suppress(at), d6=dice)
    while not table.events(Fired):
        table.play(Wait())
    return table


@pytest.mark.parametrize(("damage", "flees"), [(9, False), (10, True)])
def test_the_badly_hurt_flee_to_the_edge_and_are_never_asked(rules, damage, flees):
    table = laid(FIELD, crowd(1, "thompson"), squad([], [], []), rules, [damage])
    suppressed(table, (9, 3), FAILS)
    while table.match.time < 3 * RULESETS[rules].ROUND:
        assert not (flees and table.view.actor == 1)
        table.play(Wait())
    assert (table[1].fate, table[1].at[1] in (0, 6)) == (("fled", True) if flees else ("", False))
    assert (1 in [enemy.id for enemy in table.match.view("blue").enemies]) != flees


def test_one_with_no_way_out_gives_up(rules):
    grid = "#####\n1|.2#\n#####\n2####"
    table = laid(grid, crowd(1, "thompson"), squad([], []), rules, [15])
    assert suppressed(table, (3, 1), FAILS).idle(2 * RULESETS[rules].ROUND)[1].fate == "captured"


def test_a_sergeant_rallies_those_near_before_they_act(rules):
    table = laid(FIELD, crowd(1, "thompson"), squad([], [], ["sergeant"]), rules, [15])
    suppressed(table, (9, 3), FAILS).until(1)
    assert (len(table.events(Panicked)), table[1].fighting, table[1].at) == (1, True, (10, 3))


def test_the_fearless_make_no_check(rules):
    table = laid(FIELD, crowd(1, "thompson"), squad(["fearless"]), rules)
    assert table.preview(Suppress((10, 3))).risks[0].pin == 0
    assert not suppressed(table, (10, 3), FAILS).events(Checked)


@pytest.mark.parametrize(
    ("blue", "down", "dice", "routs"),
    [(2, 2, FAILS, True), (2, 2, PASSES, False), (2, 1, FAILS, False), (1, 2, FAILS, False)],
)
def test_a_side_that_has_lost_most_and_is_outnumbered_may_rout(rules, blue, down, dice, routs):
    table = laid(FIELD, crowd(blue, "luger"), squad([], [], []), rules, [20] * down)
    assert not table.idle(RULESETS[rules].ROUND + 1).events(Checked)
    table.dice.faces[6] = dice.copy()
    table.idle(2 * RULESETS[rules].ROUND + 1)
    assert table.match.outcome == (("blue", "rout") if routs else None)
    assert table[blue + 2].fate == ("fled" if routs else "")
    assert not table.told("blue", Checked)


def test_a_side_is_warned_a_round_before_it_may_rout_and_the_enemy_is_not(rules):
    table = laid(FIELD, crowd(2, "luger"), squad([], [], []), rules, [20, 20])
    assert not table.match.view("red").wavering
    table.idle(RULESETS[rules].ROUND + 1)
    assert table.told("red", Wavered) == [Wavered("red", wavering=True)]
    assert (table.match.view("red").wavering, table.match.view("blue").wavering) == ({"red"}, set())
    assert not table.told("blue", Wavered)


def test_a_side_that_evens_the_odds_after_its_warning_makes_no_check(rules):
    table = laid(FIELD, crowd(2, "luger"), squad([], [], []), rules, [20, 20])
    table.idle(RULESETS[rules].ROUND + 1).until(0).play(Leave()).idle(3 * RULESETS[rules].ROUND)
    assert [event.wavering for event in table.events(Wavered)] == [True, False]
    assert not table.events(Checked)


def test_a_unit_leaves_from_the_edge(rules):
    table = Table("1...\n.1..\n...2", crowd(2, "luger"), crowd(1, "luger"), rules)
    assert table.play(Leave()).until(1).refusal(Leave()) is Refusal.NO_EXIT
    table.do(Move((1, 2))).play(Leave()).idle()
    assert (table[0].fate, table.match.outcome) == ("withdrew", ("red", "withdrawal"))


def test_on_a_walled_map_the_way_out_is_the_way_in(rules):
    table = Table("#####\n#1.2#\n#####", crowd(1, "luger"), crowd(1, "luger"), rules)
    assert table.refusal(Leave()) is None
    assert table.do(Move((2, 1))).refusal(Leave()) is Refusal.NO_EXIT


def test_withdrawing_saves_all_but_those_that_an_enemy_has_near(rules):
    grid = "..............\n.1....1....2..\n.............."
    table = Table(grid, crowd(2, "luger"), crowd(1, "luger"), rules).play(Withdraw())
    assert (table[0].fate, table[1].fate) == ("withdrew", "captured")
    assert table.match.outcome == ("red", "withdrawal")


def test_a_leader_may_not_leave_and_leaving_makes_no_breakthrough_easier(rules):
    grid = "1*..2\n1....\n1...."
    table = Table(grid, crowd(3, "luger"), crowd(1, "luger"), rules, objective="leader")
    assert table.refusal(Leave()) is Refusal.LEADER_STAYS
    keys = {"objective": "breakthrough", "attacker": "blue"}
    table = Table(grid, crowd(3, "luger"), crowd(1, "luger"), rules, **keys).play(Move((1, 0)))
    table.until(1).play(Leave()).until(2).play(Leave())
    assert not table.idle(3 * RULESETS[rules].ROUND).match.outcome


def test_a_side_that_concedes_is_captured(rules):
    assert duel(rules, 100, "luger").play(Concede())[0].fate == "captured"


def test_a_side_on_the_marks_does_not_waver(rules):
    table = laid("1......2.2.2*", crowd(2, "luger"), squad([], [], []), rules, [20, 20])
    view = table.match.view("red")
    assert steadiest(view) == view.units[4]
    assert not steadiest(view.with_units(view.units[4]._replace(at=(12, 0))))
