"""Hands, doors, morale and deployment: what both rulesets share."""

import pytest

from skirmish.content.problems import BadFile
from skirmish.rules.abilities.doors import CloseDoor
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.check.gear_checks import strikes
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Fire, Move, Strike, Throw
from skirmish.rules.model.events import Checked, Exploded, Wounded
from skirmish.rules.model.fate_events import Pinned
from skirmish.rules.model.ground_events import DoorMoved
from tests.rules.table import BOTH, TOUGH, Table, crowd, duel, fitted
from tests.scenes import setup, unit

pytestmark = pytest.mark.parametrize("rules", BOTH)


def test_drawing_stows_what_is_in_the_way_and_only_one_handed_guns_pair(rules):
    table = duel(rules, 30, "luger", "sawn-off", "kar-98", "saber")
    for slot in 2, 3:
        assert table.refusal(Draw(slot, off_hand=True)) is Refusal.NO_PAIR
    assert table.do(Draw(1, off_hand=True))[0].hands == (0, 1)
    assert table.do(Draw(2))[0].hands == (2,)
    assert table.refusal(Reload(0)) is Refusal.NO_WEAPON


def test_a_shield_bars_two_handed_weapons_and_a_second_gun(rules):
    table = duel(rules, 30, "luger", "gp35", "kar-98", "shortbow", shield=True)
    for action in Draw(1, off_hand=True), Draw(2), Fire(1, slot=3):
        assert table.refusal(action) is Refusal.HANDS_FULL


def test_a_bow_needs_no_drawing_or_reloading_until_its_arrows_are_gone(rules):
    table = duel(rules, 30, "luger", fitted("shortbow", spare=2), red=TOUGH)
    assert table.refusal(Draw(1)) is Refusal.NEEDS_NO_DRAW
    assert table.do(*[Fire(1, slot=1)] * 3).refusal(Fire(1, slot=1)) is Refusal.EMPTY


def test_what_a_unit_can_strike_with(rules):
    def profiles(*weapons):
        return [profile.id for profile in strikes(duel(rules, 5, *weapons)[0])]

    assert profiles("luger", "saber", "bite") == ["butt-pistol", "bite", "fist"]
    assert profiles("ingram") == ["butt-pistol", "fist"]
    assert profiles(fitted("uzi", "bayonet")) == ["bayonet-smg", "butt-smg", "fist"]
    assert profiles(fitted("m16", "bayonet")) == ["bayonet-assault", "butt-rifle", "fist"]


def test_entering_a_door_opens_it_and_it_can_be_closed_from_beside(rules):
    table = Table("1+..2", [unit("A", "luger")], crowd(1, "luger"), rules)
    assert table.refusal(Fire(1)) is Refusal.NO_SIGHT
    assert table.refusal(CloseDoor((1, 0))) is Refusal.NO_DOOR
    assert table.do(Move((1, 0))).refusal(CloseDoor((1, 0))) is Refusal.NOT_TOUCHING
    table.do(Move((2, 0)), CloseDoor((1, 0)))
    assert table.events(DoorMoved) == [DoorMoved((1, 0), True), DoorMoved((1, 0), False)]


def test_nobody_walks_through_a_unit_or_shuts_a_door_on_one_but_bodies_are_no_bar(rules):
    table = Table("1/2.2", [unit("A", "luger")], crowd(2, "luger", hit_points=1), rules)
    assert table.refusal(Move((2, 0))) is Refusal.TAKEN
    assert table.refusal(Move((3, 0))) in (Refusal.NO_WAY, Refusal.TOO_FAR)
    assert table.until(1).do(Move((1, 0))).until(0).refusal(CloseDoor((1, 0))) is Refusal.TAKEN
    assert table.do(Fire(1), d20=[20], d100=[1]).refusal(Move((3, 0))) is None


@pytest.mark.parametrize(("faces", "pinned"), [([4, 4], []), ([4, 5], [2])])
def test_those_who_see_a_friend_fall_check_morale(rules, faces, pinned):
    table = Table("1..22#2", [unit("A", "magnum-44")], crowd(3, hit_points=1), rules)
    table.do(Fire(1), d20=[20], d100=[1], d6=faces)
    assert [check.unit for check in table.events(Checked)] == [2]
    assert [pin.unit for pin in table.events(Pinned)] == pinned


@pytest.mark.parametrize("grid", ["1#\n#2", "#1\n2#", "2#\n#1", "#2\n1#"])
def test_nothing_gets_through_a_diagonal_gap(rules, grid):
    assert Table(grid, crowd(1), crowd(1), rules, fog=True).view.enemies == []
    table = Table(grid, [unit("A", "luger")], crowd(1), rules)
    assert table.refusal(Fire(1)) is table.refusal(Strike(1)) is Refusal.NO_SIGHT

    roomy = f"{grid.replace('2', '.')}\n##\n#2"
    beyond = Table(roomy, crowd(1), crowd(1), rules)
    assert beyond.refusal(Move(table[1].at)) in (Refusal.NO_WAY, Refusal.TOO_FAR)


@pytest.mark.parametrize("grid", ["1..#\n###2", "#..1\n2###", "2###\n#..1", "###2\n1..#"])
@pytest.mark.parametrize("way", range(1, 9))
def test_no_blast_or_scatter_gets_through_a_diagonal_gap(rules, grid, way):
    table = Table(grid, [unit("A", "l2a1", **TOUGH)], crowd(1), rules)
    corner = 2 if table[0].at[0] == 0 else 1, table[0].at[1]
    table.play(Throw(0, corner), d20=[1], d100=[100], d8=[way]).idle(2 if rules == "d20" else 41)
    assert table.events(Exploded)
    assert {wound.unit for wound in table.events(Wounded)} == {0}


def test_units_fill_start_squares_in_reading_order_and_then_the_nearest_by_walking(rules):
    placed = setup(".#.1.\n.#1.#\n....2", crowd(4), crowd(1), rules).placements
    assert [each.at for each in placed] == [(3, 0), (2, 1), (2, 0), (4, 0), (4, 2)]
    with pytest.raises(BadFile, match="only 2 free squares"):
        setup("1.#2", crowd(3), crowd(1), rules)
