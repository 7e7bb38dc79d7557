"""Grenades and shells, in both rulesets."""

import pytest

from skirmish.board.board import board_of
from skirmish.content.armory import weapons
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Fire, Move, Throw, Wait
from skirmish.rules.model.chance import total
from skirmish.rules.model.events import Exploded, Landed, Wounded
from skirmish.rules.model.fate_events import Pinned
from skirmish.rules.model.ground_events import SmokeChanged, Wrecked
from skirmish.rules.odds.blast import area, scatter, wreckage
from tests.rules.table import BOTH, HIT, MISS, TOUGH, Table, crowd, duel, fitted
from tests.scenes import unit


def burst(table, attack, **faces):
    """Make the attack, on the mark unless the faces say otherwise, and wait for it to go off."""
    table.play(attack, **HIT | faces)
    while not table.events(Exploded):
        table.play(Wait())
    return table


def test_areas():
    assert [area(feet) for feet in range(0, 50, 5)] == [1, 1, 2, 3, 3, 4, 4, 5, 5, 6]


def test_a_d20_throw_is_an_attack_on_armor_class_ten_with_no_point_blank():
    (chance,) = duel("d20", 60, "mills-bomb").preview(Throw(0, (2, 0))).odds.chances
    assert (dict(chance.modifiers), total(chance.against)) == ({"level": 2, "range": 1}, 10)


@pytest.mark.parametrize("rules", BOTH)
def test_what_a_grenade_may_be_thrown_at(rules):
    table = Table(
        "1..#.2" + "." * 10 + "\n" + "." * 16, [unit("A", "luger", "l2a1")], crowd(1), rules
    )
    refusals = [table.refusal(Throw(1, at)) for at in [(2, 0), (3, 0), (4, 0), (-1, 0)]]
    assert refusals == [None, Refusal.SOLID, None, Refusal.OFF_MAP]
    assert duel(rules, 100, "l2a1").refusal(Throw(0, (13, 0))) is Refusal.OUT_OF_RANGE


@pytest.mark.parametrize("rules", BOTH)
def test_grenades_need_no_drawing_and_run_out(rules):
    table = duel(rules, 100, "luger", fitted("stick-grenade", count=2))
    assert table.do(*[Throw(1, (10, 0))] * 2).refusal(Throw(1, (10, 0))) is Refusal.EMPTY
    assert table[0].hands == (0,)


@pytest.mark.parametrize("rules", BOTH)
def test_a_miss_scatters(rules):
    table = burst(duel(rules, 100, "l2a1"), Throw(0, (10, 0)), **MISS, d8=[1], d2=[2])
    assert table.events(Exploded)[0].charge.at == (12, 0)


def test_a_miss_comes_down_short_of_a_wall_or_the_edge_and_clears_a_low_wall():
    board = board_of((".=..#.",))
    assert [scatter(board, (2, 0), way, 2) for way in [(1, 0), (-1, 0), (0, 1)]] == [
        (3, 0),
        (0, 0),
        (2, 0),
    ]


@pytest.mark.parametrize("rules", BOTH)
def test_a_blast_reaches_friend_and_foe_in_the_dark_but_nobody_behind_a_wall(rules):
    blue = [unit("A", "vk40", **TOUGH), unit("Friend", **TOUGH)]
    table = Table("1..12\n..#..\n..2..", blue, crowd(2, **TOUGH), rules, sight_feet=10)
    assert {risk.unit.id for risk in table.preview(Throw(0, (2, 0))).risks} >= {0, 1, 2}
    assert {wound.unit for wound in burst(table, Throw(0, (2, 0))).events(Wounded)} == {0, 1, 2}


@pytest.mark.parametrize(("face", "damage"), [(10, 5), (11, 11)])
def test_under_d20_a_dex_check_halves_the_total(face, damage):
    table = burst(
        duel("d20", 40, "mills-bomb"), Throw(0, (7, 0)), d20=[20, face], d6=[5], d4=[1] * 6
    )
    assert [(wound.dice, wound.damage) for wound in table.events(Wounded)] == [("6d4+1d6", damage)]


@pytest.mark.parametrize(("glyph", "stops"), [("%", 25), ("=", 50)])
def test_cover_toward_the_burst_stops_fragments(glyph, stops):
    table = Table(f"1.......{glyph}2", [unit("A", "l2a1")], crowd(1), "d20")
    burst(table, Throw(0, (7, 0)), d100=[stops, stops + 1])
    assert [wound.dice for wound in table.events(Wounded)] == ["2d4"]


def test_on_the_clock_blast_goes_through_armor_and_each_fragment_finds_its_own_place():
    table = duel("percentile", 40, "vk40", red={"armor": "plate"})
    burst(table, Throw(0, (8, 0)), d6=[2, 3], d10=[9], d100=[1, 35 + 15], d4=[2, 2])
    wounds = [(each.cause, each.damage, each.shock, each.place) for each in table.events(Wounded)]
    assert wounds == [("blast", 5, 5, None), ("fragment", 0, 2, "legs")]


def test_on_the_clock_a_grenade_lies_fifteen_ticks_and_can_be_fled():
    table = Table("1.......2.....", [unit("A", "stick-grenade")], crowd(1), "percentile")
    table.play(Throw(0, (8, 0)), Wait(), Wait(), Wait(), d100=[1]).until(1)
    assert [charge.at for charge in table.view.charges] == [(8, 0)]
    table.play(Move((10, 0))).idle(60)
    assert (table.ticks(Landed), table.ticks(Exploded)) == ([34], [49])
    assert [wound.dice for wound in table.events(Wounded)] == ["1d6"]


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize(("weapon", "direct"), [("field-gun", "4x1d10"), ("cannon-20mm", "2d12")])
def test_a_shell_adds_its_direct_hit_and_bursts_even_on_a_miss(rules, weapon, direct):
    table = burst(duel(rules, 60, weapon, red=TOUGH, as_written=True), Fire(1))
    assert [wound.cause for wound in table.events(Wounded)][:2] == ["shot", "blast"]
    assert table.events(Wounded)[0].dice == direct
    table = burst(duel(rules, 60, weapon, red=TOUGH), Fire(1), **MISS, d8=[2], d2=[1])
    assert table.events(Wounded)[0].cause == "blast"


@pytest.mark.parametrize(("rules", "shock"), [("d20", 0), ("percentile", 4)])
def test_stun_does_no_damage_and_pins_within_ten_feet(rules, shock):
    table = Table("1.....%222", [unit("A", "stun-grenade")], crowd(3), rules)
    burst(table, Throw(0, (6, 0)), d6=[4])
    assert [pin.unit for pin in table.events(Pinned)] == [1, 2]
    assert (table[1].hp, table[1].shock, table.events(Wrecked)) == (table[1].max_hp, shock, [])


@pytest.mark.parametrize(("rules", "clears"), [("d20", 1 + 3), ("percentile", 1 + 23 + 15 + 100)])
def test_smoke_hides_the_enemy_for_a_while(rules, clears):
    table = Table("1.........2", [unit("A", "smoke-grenade")], crowd(1), rules, fog=True)
    burst(table, Throw(0, (5, 0)))
    assert table.match.view("blue").enemies == []
    assert table.idle(clears).match.view("blue").enemies
    assert [cloud.until for cloud in table.events(SmokeChanged)[0].clouds] == [clears]


@pytest.mark.parametrize("glyph", "%+/|=T#~,*")
def test_what_a_blast_turns_to_rubble(glyph):
    board = board_of((f".{glyph}",))
    assert bool(wreckage(board, weapons()["stick-grenade"], (0, 0))) == (glyph in "%+/|")
    assert bool(wreckage(board, weapons()["field-gun"], (0, 0))) == (glyph in "%+/|=T#")


@pytest.mark.parametrize("rules", BOTH)
def test_a_door_shelters_from_the_blast_that_wrecks_it(rules):
    table = Table("1......+2", [unit("A", "stick-grenade")], crowd(1), rules, fog=True)
    view = burst(table, Throw(0, (6, 0))).match.view("blue")
    assert (view.board.glyph((7, 0)), len(view.enemies), table.events(Wounded)) == (",", 1, [])
