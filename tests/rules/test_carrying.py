"""Carrying a fallen friend."""

import pytest

from skirmish.board.paths import half_steps_in
from skirmish.match.event_cursor import EventCursor
from skirmish.rules.abilities import Aid, Carry, Leave, OpenDoor, PutDown
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Concede, Fire, Move, Wait, Withdraw
from skirmish.rules.model.fate_events import CarriedOff, Dragged, Fell
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, HIT, TOUGH, Table, crowd, staged
from tests.scenes import unit

pytestmark = pytest.mark.parametrize("rules", BOTH)
FIELD = """
    ...............
    .11.......1...2
    ...............
    ..............2
"""
BOB, FOE = 1, 3
CANNOT = Refusal("Only a wounded friend next to this unit can be carried.")
FELLS = {**HIT, "d10": [2], "d6": [5, 5], "d8": [1]}


def bleeding(rules, grid=FIELD, ann=None, **keys):
    """Red has shot Bob down. Ann, beside him, is to decide."""
    blue = [unit("Ann", "luger", morale=12) | (ann or {}), unit("Bob", hit_points=9)]
    table = Table(grid, [*blue, unit("Cid", **TOUGH)], crowd(2, "luger"), rules, **keys)
    table.until(FOE).through(Fire(BOB), Fell, **FELLS)
    assert table[BOB].fate == "bleeding"
    return table.until(0)


def laden(rules, **keys):
    """Ann picked Bob up a turn ago."""
    return bleeding(rules, **keys).do(Carry(BOB)).do(Wait())


def test_picking_up_after_a_whole_walk_leaves_the_action_but_is_not_undone_at_once(rules):
    table = bleeding(rules).do(Move((4, 1)), Move((1, 1)), Carry(BOB))
    assert table.refusal(Fire(FOE)) is None
    assert (table.refusal(PutDown()) is None) == table.view.clocked


def test_a_load_cannot_be_made_light_by_picking_it_up_anew_each_turn(rules):
    table = laden(rules).do(PutDown())
    assert (table.refusal(Carry(BOB)) is None) == table.view.clocked


def test_the_friend_goes_where_the_carrier_does_until_put_down(rules):
    table = laden(rules)
    assert table[BOB].at == table[0].at == (1, 1)
    assert table.do(Move((1, 2)))[BOB].at == (1, 2)
    table.do(PutDown(), Move((2, 2)))
    assert (table[BOB].at, table[0].carrying) == ((1, 2), None)
    assert table.do(Wait()).refusal(PutDown()).value == "It is carrying nobody."


@pytest.mark.parametrize(("traits", "feet"), [([], 20), (["medic"], 30)])
def test_it_slows_all_but_a_medic(rules, traits, feet):
    table = laden(rules, ann={"traits": traits})
    assert RULESETS[rules].pace(table[0]).walk == half_steps_in(feet)
    start = table.match.time
    table.do(Move((5, 1)))
    assert table.match.time - start == {"d20": 0, "percentile": 4 * 120 // feet}[rules]
    assert table.refusal(Fire(FOE)) is None


def test_only_one_touching_wounded_friend_whom_nobody_carries_can_be_picked_up(rules):
    blue = [unit("Ann"), unit("Bob", down=True), unit("Cid", down=True), unit("Dan")]
    blue.append(unit("Far", down=True))
    table = staged("11...\n11..1\n22...", blue, [unit("Foe", down=True), unit("Gus")], rules)
    assert [table.refusal(Carry(other)) for other in (0, 3, 4, 5, 9)] == [CANNOT] * 5
    assert table.do(Carry(1), Wait()).refusal(Carry(2)).value == "It can carry only one friend."
    assert (table.until(3).refusal(Carry(1)), table.refusal(Carry(2))) == (CANNOT, None)


def test_the_dead_are_not_picked_up_and_a_beast_carries_nobody(rules):
    assert bleeding(rules).idle(6 * RULESETS[rules].ROUND).until(0).refusal(Carry(BOB)) is CANNOT
    assert bleeding(rules, ann={"weapons": ["bite"]}).refusal(Carry(BOB)) is CANNOT


def test_the_carried_bleed_on_unless_they_are_given_aid(rules):
    late = 6 * RULESETS[rules].ROUND
    assert bleeding(rules).do(Carry(BOB)).idle(late)[BOB].fate == "dead"
    assert bleeding(rules).do(Carry(BOB), Aid(BOB)).idle(late)[BOB].fate == "wounded"


def test_a_carrier_who_falls_lets_go(rules):
    table = bleeding(rules, ann={"hit_points": 9}).do(Carry(BOB), Move((2, 2)))
    table.until(FOE).through(Fire(0), Fell, **FELLS)
    assert (table[0].carrying, table[BOB].at, table[BOB].lies_wounded) == (None, (2, 2), True)


def test_one_who_is_carried_off_the_map_stops_bleeding_and_lives_through_a_defeat(rules):
    table = bleeding(rules).do(Carry(BOB), Move((0, 1))).through(Leave(), CarriedOff)
    table.idle(6 * RULESETS[rules].ROUND).until(2).play(Concede())
    assert (table[0].fate, table[BOB].fate, table[BOB].gone) == ("withdrew", "wounded", True)


def test_a_withdrawal_brings_out_the_carried_but_not_those_left_lying(rules):
    assert bleeding(rules).play(Withdraw())[BOB].fate == "dead"
    bob = bleeding(rules).do(Carry(BOB)).play(Withdraw())[BOB]
    assert (bob.fate, bob.carried_off) == ("wounded", True)


def test_a_carrier_who_is_captured_brings_nobody_out(rules):
    table = bleeding(rules).do(Carry(BOB)).play(Concede())
    assert (table[0].fate, table[BOB].fate, table[BOB].carried_off) == ("captured", "dead", False)


def test_a_rout_brings_out_the_carried(rules):
    blue = [unit("Ann", morale=2), unit("Bob", down=True), unit("Cid", down=True)]
    table = staged(FIELD, blue, crowd(2, "luger"), rules).do(Carry(BOB)).idle()
    assert table.match.outcome == ("red", "rout")
    assert [table[n].carried_off for n in (1, 2)] == [True, False]


def test_a_fallen_leader_may_not_be_carried_off(rules):
    blue = [unit("Ann"), unit("Bob", down=True)]
    keep = {"side": "blue", "goal": "protect", "who": "Bob"}
    table = staged("11.....2", blue, crowd(1), rules, objectives=[keep])
    assert table.refusal(Leave()) is None
    assert table.do(Carry(BOB)).refusal(Leave()) is Refusal.LEADER_STAYS


def test_one_whom_the_mission_came_for_gets_out_with_the_carrier(rules):
    blue = [unit("Ann"), unit("Bob", down=True)]
    out = {"side": "blue", "goal": "get-out", "who": "blue", "area": "gate"}
    keys = {"objectives": [out], "areas": {"gate": [0, 0]}}
    table = staged("11.....2", blue, crowd(1), rules, **keys).do(Carry(BOB)).play(Leave()).idle()
    assert (table[BOB].fate, table.match.outcome.winner) == ("escaped", "blue")


ALLEY = """
    .11.......2
    .#########.
    .........#2
    1........#.
"""


def test_the_enemy_learns_nothing_of_a_body_moved_out_of_its_sight(rules):
    table = bleeding(rules, ALLEY, fog=True).do(Carry(BOB), Move((0, 0)), Move((0, 1)))
    told = table.told("red", Dragged)
    assert told[-1].to == (0, 0)
    table.do(Move((0, 2)), Aid(BOB)).through(Leave(), CarriedOff)
    view = table.match.view("red")
    assert BOB not in view.units and view.markers[0].unit.carrying is None
    assert table.told("red", Dragged | CarriedOff) == told


def test_a_body_that_the_enemy_has_lost_sight_of_stays_where_it_was_seen(rules):
    table = bleeding(rules, ALLEY, fog=True).until(FOE).do(Move((10, 1))).until(0)
    before = table.match.view("red").units[BOB]
    table.do(Carry(BOB), Move((0, 1))).through(Leave(), CarriedOff)
    assert table.match.view("red").units[BOB] == before
    assert not table.told("red", Dragged | CarriedOff)


def test_the_enemy_sees_a_body_that_is_carried_back_into_its_sight(rules):
    table = bleeding(rules, ALLEY, fog=True).do(Carry(BOB), Move((0, 1)), Aid(BOB), Move((1, 0)))
    assert table.match.view("red").units[BOB] == table[BOB]
    assert all(event.to != (0, 1) for event in table.told("red", Dragged))


def test_no_view_names_a_load_that_it_has_yet_to_sight(rules):
    blue = [unit("A", "luger", at=[1, 1]), unit("B", "luger", down=True, at=[2, 1])]
    grid = "1...#..2\n....+...\n....#..."
    table = staged(grid, blue, [unit("C", "saber", at=[5, 1])], rules, fog=True)
    table.do(Carry(1)).idle(RULESETS[rules].ROUND).until(2).do(OpenDoor((4, 1)))
    cursor = EventCursor(table.match, "red")
    while cursor.advance():
        view = cursor.view()
        assert all(it.carrying in (None, *view.units) for it in view.units.values())
    assert view.units[0].carrying == 1
