"""Rounds, walking, drawing and reloading under d20."""

import pytest

from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.draw import Draw, Unhook
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.d20 import order_of_play
from skirmish.rules.d20.figures import bonus
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.rules.model.events import Checked, Fired, Reloaded
from skirmish.rules.model.round_events import LoadFumbled
from tests.rules.table import TOUGH, Table, crowd, duel, fitted
from tests.scenes import unit


def emptied(weapon, shots=1, **more):
    return duel("d20", 70, weapon, red=TOUGH, **more).do(*[Fire(1)] * shots)


def test_ability_bonuses_and_hit_points():
    assert [bonus(n) for n in range(3, 19)] == [
        -3,
        -2,
        -2,
        -1,
        -1,
        -1,
        0,
        0,
        0,
        0,
        1,
        1,
        1,
        2,
        2,
        3,
    ]
    assert duel("d20", 30, level=5)[0].hp == 16 + 2 * 5


def test_initiative_ties_go_to_dexterity_and_then_a_roll_off():
    blue = [unit("A"), unit("B", dexterity=12), unit("C", dexterity=16)]
    first = {"d6": [4, 4, 3, 4], "d1000000": [2, 1, 1, 3]}
    table = Table("111.2", blue, [unit("D")], first=first)
    order = [(slot.unit.name, slot.when) for slot in order_of_play(table.view)]
    assert order == [("C", 5), ("B", 4), ("D", 4), ("A", 4)]


def test_initiative_is_rolled_again_each_round():
    table = duel("d20", 30).play(Wait(), Wait(), d6=[2, 5])
    assert (table.match.time, table.view.actor) == (2, 1)


def test_a_walk_may_be_made_in_legs_and_leaves_the_action():
    table = duel("d20", 100, "luger").play(Move((1, 1)), Move((6, 1)))
    assert table.refusal(Fire(1)) is None


def test_a_run_is_as_far_again_and_ends_the_turn():
    table = duel("d20", 100, "luger")
    assert table.refusal(Move((14, 0))) is Refusal.TOO_FAR
    assert table.play(Move((12, 0))).view.actor == 1


@pytest.mark.parametrize(
    ("kit", "squares"),
    [({"armor": "plate"}, 8), ({"weapons": ["vickers"]}, 6), ({"speed_feet": 40}, 16)],
)
def test_armor_and_tripods_set_the_pace(kit, squares):
    table = Table("1" + "." * 20 + "2", [unit("A") | kit], crowd(1))
    assert table.refusal(Move((squares, 0))) is None
    assert table.refusal(Move((squares + 1, 0))) is Refusal.TOO_FAR


def test_a_tripod_gun_fires_only_in_a_turn_without_a_move():
    table = duel("d20", 100, "vickers").play(Move((1, 0)))
    assert table.refusal(Fire(1)) is table.refusal(Watch()) is Refusal.NOT_BRACED
    assert table.do(Wait()).refusal(Fire(1)) is None


def test_drawing_as_the_action_costs_nothing_more():
    table = duel("d20", 30, "luger", ready=0)
    assert table.refusal(Fire(1)) is Refusal.NO_WEAPON
    assert table.play(Draw(0)).view.actor == 1
    assert table.until(0).modifiers(Fire(1)) == [{"level": 2}]


@pytest.mark.parametrize(
    ("weapon", "traits", "change"),
    [
        (fitted("luger"), [], -3),
        (fitted("colt-navy"), [], -2),
        (fitted("thompson"), [], -4),
        (fitted("luger", "short-barrel"), [], -2),
        (fitted("luger", "long-barrel"), [], -4),
        (fitted("luger", "flap-holster"), [], -4),
        (fitted("luger", "swivel-rig"), [], -2),
        (fitted("luger", "spring-sleeve"), [], -2),
        (fitted("luger"), ["fast-draw"], -1),
        (fitted("derringer", "spring-sleeve", "short-barrel"), ["fast-draw"], 0),
    ],
)
def test_a_late_draw_changes_initiative_but_never_upward(weapon, traits, change):
    table = duel("d20", 30, weapon, ready=0, traits=traits).play(Draw(0, quick=True))
    assert table[0].initiative == 6 + change
    assert table.modifiers(Fire(1))[0].get("drawing") == (None if traits else -2)


def test_a_late_draw_comes_before_any_move_once_a_round_and_is_forgotten_in_the_next():
    table = duel("d20", 30, "luger", "gp35", ready=0)
    assert table.play(Move((1, 0))).refusal(Draw(0, quick=True)) is Refusal.MOVED
    assert table.do(Wait(), Draw(0, quick=True)).refusal(Draw(1, quick=True)) is Refusal.DREW
    assert "drawing" not in table.do(Wait()).modifiers(Fire(1))[0]


def test_a_swivel_rig_hinders_until_it_is_unhooked_and_is_hooked_again_when_stowed():
    table = emptied(fitted("luger", "swivel-rig"))
    assert table.modifiers()[0]["hooked"] == -1
    assert table.refusal(Reload(0)) is table.refusal(Fire(1, hurried=True)) is Refusal.HOOKED
    assert "hooked" not in table.do(Unhook(0), Reload(0)).modifiers(Fire(1))[0]
    table = duel("d20", 30, fitted("luger", "swivel-rig"), "gp35").do(Unhook(0), Draw(1))
    assert table[0].arms[0].hooked


@pytest.mark.parametrize(
    ("weapon", "shots", "loaded"),
    [
        ("luger", 5, [8]),
        ("webley-38", 5, [4, 6]),
        ("martini-henry", 1, [1]),
        ("musket", 1, [0, 1]),
        ("colt-navy", 2, [3, 4, 4, 5]),
    ],
)
def test_each_feed_loads_at_its_own_rate(weapon, shots, loaded):
    table = emptied(weapon, shots)
    assert [table.do(Reload(0))[0].main.loaded for _ in loaded] == loaded
    assert table.refusal(Reload(0)) is Refusal.FULL


def test_a_reload_takes_only_the_rounds_that_are_left():
    table = emptied(fitted("luger", spare=2), 3).do(Reload(0))
    assert (table[0].main.loaded, table[0].main.spare) == (7, 0)
    assert table.refusal(Reload(0)) is Refusal.NO_SPARE


def test_a_hurried_magazine_is_filled_and_fired_in_any_mode_at_minus_two():
    table = emptied("luger", 8).play(Fire(1, "double", hurried=True))
    assert [roll["hurried"] for roll in table.modifiers()[8:]] == [-2, -2]
    assert table[0].main.loaded == 6


def test_a_hurried_loose_round_makes_one_attack_at_minus_four():
    table = emptied("webley-38", 6)
    assert table.refusal(Fire(1, "double", hurried=True)) is Refusal.NO_SUCH_MODE
    table.play(Fire(1, hurried=True))
    assert table.modifiers()[-1]["hurried"] == -4
    assert table.events(Reloaded) == [Reloaded(0, 0, 1, hurried=True)]


def test_what_cannot_be_hurried():
    for weapon in "martini-henry", "musket":
        assert emptied(weapon).refusal(Fire(1, hurried=True)) is Refusal.CANT_HURRY
    table = duel("d20", 30, "luger", "luger", ready=2).do(Fire(1))
    assert table.refusal(Fire(1, hurried=True)) is Refusal.HANDS_FULL


def test_walking_while_reloading_needs_no_check():
    table = emptied("musket").play(Move((5, 0))).do(Reload(0)).play(Move((1, 0)))
    assert table.do(Wait(), Reload(0))[0].main.loaded == 1
    assert not table.events(Checked)


@pytest.mark.parametrize(("face", "loaded"), [(10, 8), (11, 7)])
def test_running_while_reloading_takes_a_dex_check_and_wastes_no_round(face, loaded):
    table = emptied("luger").play(Move((10, 0)))
    assert table.refusal(Fire(1)) is table.refusal(Aim(1)) is Refusal.RAN
    arm = table.play(Reload(0), d20=[face])[0].main
    assert (arm.loaded, arm.loaded + arm.spare) == (loaded, 31)


@pytest.mark.parametrize(("face", "kept"), [(10, True), (11, False)])
def test_acting_between_a_muzzle_loaders_turns_takes_a_dex_check(face, kept):
    table = emptied("colt-navy").do(Reload(0)).do(Fire(1), d20=[1, face])
    assert (len(table.events(Fired)), not table.events(LoadFumbled)) == (2, kept)
    assert table.do(Reload(0))[0].main.loaded == 3 + kept
