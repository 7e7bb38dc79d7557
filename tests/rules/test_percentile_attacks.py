"""Attacks under percentile: the chance, automatic fire, and what a hit does."""

import pytest

from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.draw import Draw, SwapHands
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Fire, Move, Strike, Throw, Wait
from skirmish.rules.model.clock_events import Delayed
from skirmish.rules.model.conditions import ARM_HURT
from skirmish.rules.model.events import Broke, Checked, Fired, Rolled, Wounded
from skirmish.rules.model.fate_events import Fell
from tests.rules.table import TOUGH, Table, crowd, duel, fitted
from tests.scenes import unit

HEAD, TORSO, ARMS, LEGS = 1, 2, 7, 9


def faces(table, attack):
    return [list(chance.faces) for chance in table.preview(attack).odds.chances]


def hit(place, weapon="luger", d100=(), d6=(3, 4), **red):
    """A table on which A has just hit B, for no more than the weapon's own dice."""
    table = duel("percentile", 30, weapon, red=red, as_written=True)
    return table.do(Fire(1), d100=[1, *d100], d10=[place], d6=d6)


@pytest.mark.parametrize(
    ("weapon", "by_feet"),
    [
        ("g3", {5: 30, 10: 70, 30: 70, 35: 65, 60: 65, 65: 60, 120: 60, 125: 55, 200: 55, 205: 35}),
        ("g3", {400: 35, 405: Refusal.OUT_OF_RANGE}),
        ("vickers", {5: Refusal.TOO_CLOSE}),
        ("webley-455", {65: Refusal.OUT_OF_RANGE}),
        (fitted("g3", "short-barrel"), {60: 65, 65: 55}),
        (fitted("g3", "long-barrel"), {60: 65, 65: 65}),
        (fitted("g3", "scope-3"), {65: 75}),
        (fitted("g3", ammo="improvised"), {120: 60, 125: Refusal.OUT_OF_RANGE}),
        (fitted("luger", "swivel-rig"), {30: 60}),
        (fitted("colt-1911", "scope-4"), {65: 5}),
        (fitted("rifle-22", "scope-4"), {125: 1}),
    ],
)
def test_the_chance_in_each_band(weapon, by_feet):
    for feet, expected in by_feet.items():
        table = duel("percentile", feet, weapon, as_written=True)
        assert (table.refusal(Fire(1)) or faces(table, Fire(1))[0][0]) == expected


def test_level_dexterity_minimums_and_cover():
    for glyph, cover in ("%", -15), ("=", -30):
        blue = unit("A", "magnum-44", level=5, strength=9, dexterity=6)
        assert Table(f"1..{glyph}2", [blue], crowd(1), "percentile").modifiers(Fire(1)) == [
            {
                "skill": 60,
                "Dex": -4,
                "band S": 20,
                "too heavy": -15,
                "too awkward": -10,
                "cover": cover,
            }
        ]


def test_a_heavy_pistol_needs_more_strength_beside_a_shield_or_second_gun():
    def penalty(*weapons, **more):
        return (
            duel("percentile", 30, *weapons, strength=7, **more)
            .modifiers(Fire(1))[0]
            .get("too heavy")
        )

    assert penalty("sawn-off") is None
    assert penalty("sawn-off", shield=True) == penalty("sawn-off", "luger", ready=2) == -10


def test_only_the_main_hand_fires():
    table = duel("percentile", 30, "luger", "gp35", ready=2)
    assert table.refusal(Fire(1, slot=1)) is Refusal.NO_WEAPON
    assert table.refusal(Fire(1, "paired")) is Refusal.NO_SUCH_MODE
    assert [shot.slot for shot in table.do(SwapHands(), Fire(1)).events(Fired)] == [1]


def test_aim_adds_ten_twice_at_most_and_shock_loses_it():
    table = duel("percentile", 30, "luger", red=TOUGH)
    assert [faces(table.do(Aim(1)), Fire(1)) for _ in range(2)] == [[[75]], [[85]]]
    assert table.refusal(Aim(1)) is Refusal.FULLY_AIMED
    assert table.until(1).do(Fire(0), d100=[1])[0].aim == 0


def test_a_repeat_must_come_straight_after_a_shot_at_the_same_target():
    table = Table("1....22", [unit("A", "luger")], crowd(2, **TOUGH), "percentile")
    assert table.refusal(Fire(1, "repeat")) is Refusal.NO_REPEAT
    table.do(Aim(1), Fire(1, slot=0))
    assert (faces(table, Fire(1, "repeat")), table.refusal(Fire(2, "repeat"))) == (
        [[55]],
        Refusal.NO_REPEAT,
    )
    assert table.do(Wait()).refusal(Fire(1, "repeat")) is Refusal.NO_REPEAT
    assert (
        duel("percentile", 30, "webley-38").do(Fire(1)).refusal(Fire(1, "repeat"))
        is Refusal.NO_SUCH_MODE
    )


@pytest.mark.parametrize(
    ("weapon", "feet", "expected"),
    [
        ("ak-47", 60, [70, 65, 60, 55]),
        ("ak-47", 200, [30, 5, 0, 0]),
        ("ak-47", 205, [5, 0, 0, 0]),
        ("bren", 205, [50, 17, 0, 0]),
        (fitted("bren", "scope-4"), 30, [85, 82, 79, 76]),
        ("m16", 30, [70, 65, 60]),
    ],
)
def test_each_later_bullet_is_a_step_worse(weapon, feet, expected):
    assert faces(duel("percentile", feet, weapon), Fire(1, "burst")) == [expected]


def test_steps_come_off_the_chance_before_it_is_held_to_95():
    table = duel("percentile", 30, "ak-47", level=9)
    assert faces(table, Fire(1, "burst")) == [[95, 95, 95, 90]]


def test_a_bipod_is_braced_again_by_the_time_that_a_slow_shot_lands():
    table = duel("percentile", 35, "bren").do(Move((1, 0)))
    assert faces(table, Fire(1, "burst")) == [[65, 62, 59, 56]]


def test_full_auto_walks_on_with_the_count_and_lags_at_the_last_target():
    table = Table("1....2%2", [unit("A", "uzi")], crowd(2, **TOUGH), "percentile")
    sweep = Fire(1, "full-auto", others=(2,), bullets=(4, 3))
    assert faces(table, sweep) == [[65, 60, 55, 50], [25, 20, 15, 10, 5, 0, 0, 0]]
    table.do(sweep, d100=[20] + [100] * 9)
    assert [(roll.face, roll.hits) for roll in table.events(Rolled)] == [(20, 4), (20, 2)]
    assert table[0].main.loaded == 32 - 12
    assert [(check.unit, check.modifier) for check in table.events(Checked)] == [(1, 3), (2, 3)]


@pytest.mark.parametrize(
    ("others", "bullets", "refusal"),
    [
        ((2, 3), (3, 3, 14), None),
        ((), (2,), Refusal.BAD_BULLETS),
        ((2,), (10, 11), Refusal.BAD_BULLETS),
        ((2,), (3,), Refusal.BAD_BULLETS),
        ((3,), (), Refusal.BAD_EXTRAS),
        ((2, 1), (), Refusal.BAD_EXTRAS),
    ],
)
def test_what_a_sweep_may_be(others, bullets, refusal):
    table = Table("1....2.2.2", [unit("A", "uzi")], crowd(3), "percentile")
    assert table.refusal(Fire(1, "full-auto", others=others, bullets=bullets)) is refusal


def test_full_auto_is_cut_short_when_the_gun_runs_dry():
    table = duel("percentile", 30, "ingram").do(Fire(1, "full-auto", bullets=(20,)), d100=[100])
    assert (table.events(Fired)[0].rounds, table.match.time) == (20, 1 + 7 + 8 + 20)


def test_a_sweep_ends_early_if_a_later_target_has_gone():
    table = Table("1....2.2...", [unit("A", "uzi")], crowd(2, **TOUGH), "percentile")
    table.play(Fire(1, "full-auto", others=(2,))).until(2).play(Move((10, 0))).until(0)
    assert [(roll.chance.target, len(roll.chance.faces)) for roll in table.events(Rolled)] == [
        (1, 8)
    ]


def test_in_close_order_each_bullet_goes_to_friend_or_foe_at_random():
    blue = [unit("A", "uzi"), unit("Friend", **TOUGH)]
    table = Table("1...122", blue, crowd(2, **TOUGH), "percentile")
    assert [risk.unit.id for risk in table.preview(Fire(2, "full-auto")).risks] == [2, 1, 3]
    table.do(Fire(2, "full-auto"), d3=[1, 2, 2, 3, 3, 3, 3, 3], d100=[1])
    assert [wound.unit for wound in table.events(Wounded)] == [2, 1, 1, 3, 3, 3, 3, 3]


def test_one_neighbor_or_the_shooter_itself_makes_no_close_order():
    table = Table("122", [unit("A", "uzi")], crowd(2, **TOUGH), "percentile")
    table.do(Fire(1, "full-auto"), d100=[1])
    assert [wound.unit for wound in table.events(Wounded)] == [1] * 8


def test_a_miss_strays_one_time_in_twenty_into_someone_near_that_the_shooter_sees():
    blue = [unit("A", "uzi"), unit("Friend")]
    table = Table("1..1.2..2\n....###..\n.....2...", blue, crowd(3), "percentile")
    table.do(Fire(2, "burst"), d100=[100, 6, 5, 100, 100])
    assert [(wound.unit, wound.cause) for wound in table.events(Wounded)] == [(1, "stray")]
    assert [risk.unit.id for risk in table.preview(Fire(2)).risks] == [2]


def test_bullets_with_no_chance_never_stray():
    table = Table("1" + "." * 45 + "22", [unit("A", "ak-47")], crowd(2, **TOUGH), "percentile")
    assert len(table.do(Fire(1, "burst"), d100=[100, 1, 1, 1, 1]).events(Wounded)) == 1


def test_where_a_hit_lands_and_what_it_does_there():
    wounds = [hit(face).events(Wounded)[0] for face in range(1, 11)]
    assert [wound.place for wound in wounds] == ["head"] + ["torso"] * 5 + ["arms"] * 2 + [
        "legs"
    ] * 2
    assert [(wound.damage, wound.shock) for wound in wounds] == [(14, 7)] + [(7, 7)] * 9


@pytest.mark.parametrize(
    ("weapon", "red", "place", "stops"),
    [
        ("luger", {"armor": "flak-vest"}, TORSO, 45 + 5),
        ("luger", {"armor": "flak-vest"}, LEGS, 0),
        ("luger", {"shield": True}, TORSO, 0),
        ("luger", {"natural_armor": 2}, LEGS, 20 + 5),
        (fitted("luger", ammo="expanding"), {"armor": "flak-vest"}, TORSO, 45 + 15),
        (fitted("luger", ammo="explosive"), {"armor": "flak-vest"}, TORSO, 45 + 20),
        ("riot-gun", {"armor": "flak-vest"}, TORSO, 35 + 10),
        ("longbow", {"armor": "flak-vest", "shield": True}, TORSO, 50 + 20 - 10),
        ("signal-pistol", {"armor": "plate", "natural_armor": 5}, TORSO, 0),
    ],
)
def test_armor_stops_a_hit_up_to_its_figure_less_the_pen(weapon, red, place, stops):
    def stopped(face):
        return hit(place, weapon, [face], **red).events(Wounded)[0].stopped

    assert not stopped(stops + 1)
    assert stops == 0 or stopped(stops)


def test_a_stopped_hit_does_half_the_shock_and_no_wound():
    victim = hit(ARMS, d100=[1], armor="plate")[1]
    assert (victim.hp, victim.shock, bool(victim.held_condition(ARM_HURT)), victim.hands) == (
        26,
        3,
        False,
        (0,),
    )


@pytest.mark.parametrize(
    ("ammo", "damage", "shock"), [("explosive", 9, 13), ("expanding", 9, 13), ("improvised", 8, 10)]
)
def test_special_ammunition_adds_damage_and_shock(ammo, damage, shock):
    (wound,) = hit(TORSO, fitted("luger", ammo=ammo), d6=[3, 4, 2]).events(Wounded)
    assert (wound.damage, wound.shock) == (damage, shock)


def test_shock_alone_can_put_a_unit_down():
    table = hit(TORSO, "m16", hit_points=12)
    assert (table[1].hp, table.events(Fell)) == (5, [Fell(1, 0)])


def test_arm_wounds_do_not_add_up():
    table = hit(ARMS, d6=[1, 1]).do(Fire(1), d100=[1], d10=[ARMS], d6=[1, 1]).until(1)
    assert table.modifiers(Fire(0))[0]["wounded arm"] == -10


def test_an_arm_hit_beyond_its_break_breaks_the_weapon_in_hand():
    assert not hit(ARMS, d6=[2, 3]).events(Broke)
    table = hit(ARMS, d6=[3, 3]).until(1)
    assert (table.refusal(Fire(0)), table.refusal(Draw(0))) == (Refusal.NO_WEAPON, Refusal.BROKEN)


def test_an_arm_hit_breaks_one_tomahawk_of_several_and_no_creatures_teeth():
    arm = hit(ARMS, d6=[6, 6], weapons=[fitted("tomahawk", count=3)])[1].main
    assert (arm.loaded, arm.broken) == (2, False)
    assert not hit(ARMS, d6=[6, 6], weapons=["bite"]).events(Broke)


def test_a_throw_takes_no_account_of_cover():
    table = Table("1....=2", [unit("A", "mills-bomb")], crowd(1), "percentile")
    assert table.modifiers(Throw(0, (6, 0))) == [{"skill": 45, "band S": -5}]


@pytest.mark.parametrize(
    ("weapons", "needs", "delay"),
    [([], 2, 5), (["saber"], 37, 4), ([fitted("kar-98", "bayonet")], 37, 3), (["kar-98"], 12, 4)],
)
def test_a_defender_parries_with_what_it_holds_and_is_delayed(weapons, needs, delay):
    def strike(face):
        table = duel("percentile", 5, red={"weapons": weapons})
        return table.do(Strike(1), d100=[55, face])

    assert strike(needs).events(Wounded | Delayed) == [Delayed(1, delay)]
    assert strike(needs + 1).events(Wounded)


@pytest.mark.parametrize(("damage", "breaks"), [(5, False), (6, True)])
def test_a_weapon_that_parries_too_heavy_a_blow_breaks(damage, breaks):
    table = duel("percentile", 5, "saber").do(Strike(1, "saber"), d100=[1, 1], d8=[damage])
    assert (table.ticks(Rolled), table[1].arms[0].broken) == ([1 + 7 + 7], breaks)
