"""Attacks under d20: modifiers, modes, suppression, aim, watch and melee."""

import pytest

from skirmish.rules import choices
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Fire, Move, Strike, Wait
from skirmish.rules.model.chance import total
from skirmish.rules.model.events import (
    Checked,
    Fired,
    Jammed,
    Rolled,
    Stepped,
    WatchSprung,
    Wounded,
)
from skirmish.rules.model.round_events import VolleyPaused
from tests.rules.table import TOUGH, Table, crowd, duel, fitted
from tests.scenes import unit


def armor_class(table, attack=None):
    return total(table.preview(attack or Fire(1)).odds.chances[0].against)


def pinned(grid="1...........2.........", **more):
    """Red's unit is pinned, and is to decide."""
    table = Table(grid, [unit("A", "thompson")], [unit("B", "luger")], **more)
    return table.play(Fire(1, "full-auto"), d20=[1, 1, 1], d6=[6, 6])


@pytest.mark.parametrize(
    ("weapon", "by_feet"),
    [
        ("luger", {10: 5, 15: 1, 25: 1, 30: 0, 55: -1, 80: -2, 125: -3, 130: None}),
        ("derringer", {5: 5, 10: 1, 15: 0}),
        ("shortbow", {10: 5, 50: 1, 100: 0, 150: -1, 155: None}),
        ("tomahawk", {5: 1, 20: 0, 30: -1, 35: None}),
        (fitted("luger", "short-barrel"), {50: 0, 55: -2, 125: -4}),
        (fitted("luger", "long-barrel"), {35: 1, 40: 0, 75: 0, 185: -3, 190: None}),
        (fitted("luger", "scope-3"), {30: 3}),
        (fitted("luger", ammo="improvised"), {75: -1, 80: None}),
    ],
)
def test_range_and_point_blank(weapon, by_feet):
    for feet, modifier in by_feet.items():
        table = duel("d20", feet, weapon, as_written=True)
        if modifier is None:
            assert table.refusal(Fire(1)) is Refusal.OUT_OF_RANGE
        else:
            assert sum(table.modifiers(Fire(1))[0].values()) == 2 + modifier


@pytest.mark.parametrize(
    ("weapon", "increment", "ignored"),
    [
        ("luger", 25, [3, 2, 1, 0, 0]),
        ("musket", 30, [5, 3, 2, 1, 0]),
        ("shortbow", 50, [0, 0, 0]),
        (fitted("ak-47", ammo="explosive"), 45, [2, 0, 0]),
        (fitted("ak-47", ammo="expanding"), 45, [3, 1, 0]),
        (fitted("ak-47", ammo="improvised"), 45, [2, 0, 0]),
    ],
)
def test_cartridges_ignore_armor_by_range(weapon, increment, ignored):
    for number, points in enumerate(ignored, 1):
        table = duel("d20", increment * number, weapon, red={"armor": "plate"})
        assert armor_class(table) == 16 - points


@pytest.mark.parametrize(
    ("red", "expected"),
    [
        ({"dexterity": 16, "armor": "leather", "shield": True, "natural_armor": 1}, 12),
        ({"dexterity": 16, "armor_class": 15}, 13),
        ({"armor_class": 18, "natural_armor": 7}, 13),
    ],
)
def test_only_armor_is_ignored_never_dex_or_cover(red, expected):
    for glyph, cover in (".", 0), ("%", 3), ("=", 6):
        table = Table(f"1..{glyph}2", [unit("A", "musket")], [unit("B", **red)])
        assert armor_class(table) == expected + cover


@pytest.mark.parametrize(
    ("weapon", "modes"),
    [
        ("musket", {}),
        ("luger", {"double": (2, -2, 2)}),
        ("webley-38", {"double": (2, -2, 2)}),
        ("shotgun", {"double": (2, -2, 2)}),
        ("kar-98", {"double": (2, -3, 2)}),
        ("military-shotgun", {"double": (2, -3, 2)}),
        ("colt-army", {"double": (2, -3, 2), "fan": (3, -4, 3)}),
        ("winchester-carbine", {"fan": (3, -4, 3)}),
        ("ingram", {"double": (2, -2, 2), "bursts": (3, -2, 15), "full-auto": (2, -4, 20)}),
        (
            "m16",
            {"double": (2, -2, 2), "bursts": (3, -2, 15), "full-auto": (3, -4, 30)}
            | {"three-round": (1, 1, 3), "three-round-double": (2, -1, 6)},
        ),
    ],
)
def test_each_action_has_its_modes(weapon, modes):
    table, found = duel("d20", 30, weapon), {}
    for fire in choices.legal_attacks(table.view, table[0], table[1]):
        rolls = table.modifiers(fire)
        found[fire.mode] = len(rolls), rolls[0].get(fire.mode, 0), table.preview(fire).odds.rounds
    assert found == {"single": (1, 0, 1)} | modes


def test_a_mode_needs_its_rounds_and_fanning_a_free_hand():
    assert (
        duel("d20", 30, "shotgun").do(Fire(1)).refusal(Fire(1, "double")) is Refusal.TOO_FEW_ROUNDS
    )
    assert duel("d20", 30, "colt-army", shield=True).refusal(Fire(1, "fan")) is Refusal.HANDS_FULL
    table = duel("d20", 30, "colt-army", "colt-army", ready=2)
    assert table.refusal(Fire(1, "fan")) is Refusal.HANDS_FULL
    assert table.refusal(Fire(1, "paired-fan")) is Refusal.NO_SUCH_MODE


def test_paired_guns_each_use_their_own_figures_and_both_must_reach():
    table = duel("d20", 25, "luger", "derringer", ready=2)
    assert table.modifiers(Fire(1, "paired")) == [
        {"level": 2, "range": 1, "main hand": -2},
        {"level": 2, "range": -1, "off hand": -4},
    ]
    assert table.modifiers(Fire(1)) == [{"level": 2, "range": 1}]
    table = duel("d20", 55, "luger", "derringer", ready=2)
    assert table.refusal(Fire(1, "paired")) is Refusal.OUT_OF_RANGE


@pytest.mark.parametrize(
    ("weapon", "mode", "face", "dice"),
    [
        ("g3", "bursts", 15, "1d6+2d8"),
        ("g3", "three-round", 10, "1d6+1d8"),
        ("g3", "three-round", 11, "1d6+2d8"),
        (fitted("vz61", ammo="explosive"), "bursts", 20, "1d4+3d6"),
        (fitted("luger", ammo="expanding"), "single", 20, "2d6+2"),
        (fitted("luger", ammo="improvised"), "single", 20, "2d6+1"),
    ],
)
def test_extra_dice_and_special_ammunition(weapon, mode, face, dice):
    table = duel("d20", 30, weapon, as_written=True).play(Fire(1, mode), d20=[face])
    assert table.events(Wounded)[0].dice == dice


@pytest.mark.parametrize(
    ("weapon", "bursts", "full_auto"),
    [("bren", 1, 2), (fitted("ak-47", "bipod"), 0, 2), ("ak-47", 0, 0)],
)
def test_bracing_steadies_automatic_fire_until_the_unit_moves(weapon, bursts, full_auto):
    table = duel("d20", 30, weapon)

    def braced():
        return [
            table.modifiers(Fire(1, mode))[0].get("braced", 0) for mode in ("bursts", "full-auto")
        ]

    assert braced() == [bursts, full_auto]
    table.play(Move((1, 0)))
    assert braced() == [0, 0]


@pytest.mark.parametrize(("then", "loaded"), [(Wait(), 45), (Fire(2, "bursts"), 35)])
def test_when_a_target_falls_the_rest_are_turned_on_another_or_held(then, loaded):
    table = Table(
        "1....2.2", [unit("A", "thompson")], [unit("B", hit_points=1), unit("C", **TOUGH)]
    )
    table.play(Fire(1, "bursts"), d20=[20])
    assert table.refusal(Move((1, 0))) is table.refusal(Fire(2)) is Refusal.MID_VOLLEY
    table.play(then)
    assert (table[0].main.loaded, table.view.actor) == (loaded, 2)


def test_a_volley_with_nobody_left_in_sight_just_ends():
    table = Table("1...2#2", [unit("A", "thompson")], crowd(2, hit_points=1))
    table.play(Fire(1, "bursts"), d20=[20])
    assert (table.events(VolleyPaused), table.view.actor) == ([], 2)


def test_each_attack_may_take_a_new_target():
    table = Table("1....2.2", [unit("A", "luger")], crowd(2))
    table.play(Fire(1, "double", split=True), Fire(2, "double"))
    assert [roll.chance.target for roll in table.events(Rolled)] == [1, 2]


def test_full_auto_adds_two_at_most_that_are_seen_and_within_ten_feet():
    table = Table("1....2222\n....###..\n.....2.2.", [unit("A", "thompson")], crowd(6))
    allowed = [n for n in range(7) if not table.refusal(Fire(1, "full-auto", others=(n,)))]
    assert allowed == [2, 3]
    for others in (1, 3, 4), (1, 1):
        assert table.refusal(Fire(2, "full-auto", others=others)) is Refusal.BAD_EXTRAS
    assert table.refusal(Fire(1, "bursts", others=(2,))) is Refusal.BAD_EXTRAS


def test_attacks_that_are_held_do_not_weigh_on_morale():
    table = duel("d20", 30, "thompson").play(Fire(1, "full-auto", split=True), d20=[1])
    assert not table.events(Checked)
    assert [check.modifier for check in table.play(Wait()).events(Checked)] == [1]


def test_a_pinned_unit_is_hampered_to_the_end_of_its_next_turn():
    table = pinned()
    assert table.modifiers(Fire(0))[0]["pinned"] == -4
    for action in Aim(0), Watch(), Move((20, 0)):
        assert table.refusal(action) is Refusal.PINNED
    assert table.refusal(Move((18, 0))) is None
    assert not table.play(Wait())[1].pinned


def test_a_pinned_unit_goes_no_nearer_to_the_closest_enemy():
    table = pinned("1...2\n.....")
    assert table.refusal(Move((3, 0))) is Refusal.PINNED
    assert table.refusal(Move((4, 1))) is None


def test_a_pin_ends_aim_and_watch():
    table = duel("d20", 30, "luger", red={"weapons": ["thompson"]}).do(Aim(1), d6=[6, 1])
    table.play(Watch(), Fire(0, "full-auto"), d20=[1] * 4, d6=[6, 6])
    assert (table[0].pinned, table[0].aim, table[0].watching) == (1, 0, False)


def test_aiming_helps_the_first_attack_and_stacks_with_a_scope():
    table = duel("d20", 30, fitted("luger", "scope-2")).do(Aim(1))
    assert table.modifiers(Fire(1)) == [{"level": 2, "scope": 2, "aim": 2}]
    assert table.do(Aim(1)).refusal(Aim(1)) is Refusal.FULLY_AIMED
    assert [roll.get("aim") for roll in table.play(Fire(1, "double")).modifiers()] == [4, None]


def test_aim_takes_the_whole_turn_and_is_lost_to_a_move_a_wound_or_a_hidden_target():
    def aiming():
        return Table("1...2\n...#.\n...#.", [unit("A", "luger")], [unit("B", "luger")]).play(Aim(1))

    assert aiming().play(Fire(0), d20=[1])[0].aim == 1
    assert aiming().play(Fire(0), d20=[20])[0].aim == 0
    assert aiming().play(Move((4, 2)))[0].aim == 0
    table = aiming().until(0).play(Move((1, 0)))
    assert (table[0].aim, table.refusal(Aim(1))) == (0, Refusal.MOVED)


def test_a_watcher_fires_once_after_a_step():
    table = duel("d20", 30, "sharps-carbine").play(Watch(), Move((3, 0)), d20=[1])
    assert [type(event) for event in table.events(Stepped | Fired)] == [
        Stepped,
        Fired,
        Stepped,
        Stepped,
    ]


def test_a_watcher_fires_before_an_attack_and_may_prevent_it():
    table = duel("d20", 30, "luger", red={"hit_points": 1}).play(Watch(), Fire(0), d20=[20])
    assert [shot.unit for shot in table.events(Fired)] == [0]


def test_watchers_fire_in_initiative_order_and_set_off_no_other_watch():
    table = Table("11..22", crowd(2, "luger"), crowd(2, "luger"), first={"d6": [5, 6, 2, 1]})
    table.play(Watch(), Watch(), Watch(), Fire(0), d20=[1] * 3)
    assert [shot.unit for shot in table.events(Fired)] == [1, 0, 3]


def test_a_watch_ignores_reloads_and_what_is_out_of_range_and_ends_at_the_next_turn():
    table = duel("d20", 60, "derringer").play(Wait(), Fire(0), d20=[1], d6=[6, 1, 6, 1])
    table.play(Watch(), Move((11, 0)), Reload(0))
    assert (table.events(WatchSprung), table[0].watching) == ([], False)


def test_an_attacker_chooses_again_if_a_watchers_shell_fells_its_target():
    blue = [unit("Gun", "cannon-20mm"), unit("Friend", hit_points=1)]
    table = Table("1......12", blue, [unit("C", **TOUGH)])
    table.play(Watch(), Wait(), Strike(1), d20=[20, 20, 20])
    assert ([roll.unit for roll in table.events(Rolled)], table.view.actor) == ([0], 2)


@pytest.mark.parametrize(("face", "shots"), [(25, 1), (26, 2)])
def test_improvised_rounds_jam_a_self_loader_one_time_in_four(face, shots):
    table = duel("d20", 30, fitted("luger", ammo="improvised"), red=TOUGH)
    table.do(Fire(1, "double"), d100=[face, 1])
    assert (len(table.events(Fired)), table.refusal(Fire(1))) == (shots, Refusal.JAMMED)
    assert table.do(Reload(0)).refusal(Fire(1)) is None
    assert table[0].main.loaded == 8 - shots


def test_improvised_rounds_never_jam_a_revolver():
    table = duel("d20", 30, fitted("webley-38", ammo="improvised")).play(Fire(1), d100=[1])
    assert not table.events(Jammed)


def test_a_strike_uses_strength_against_all_armor():
    table = duel("d20", 5, fitted("kar-98", "bayonet"), strength=16, red={"armor": "chain"})
    strike = Strike(1, "bayonet-rifle")
    assert (table.modifiers(strike), armor_class(table, strike)) == ([{"level": 2, "Str": 2}], 14)
    assert table.play(strike, d20=[10], d8=[5])[1].hp == 20 - 7


def test_a_strike_does_at_least_one_damage_and_needs_a_touching_enemy():
    assert duel("d20", 5, strength=3).play(Strike(1), d20=[20], d3=[1])[1].hp == 19
    assert duel("d20", 10).refusal(Strike(1)) is Refusal.NOT_TOUCHING
