"""The percentile clock: how long things take, and what happens in between."""

import pytest

from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.doors import CloseDoor
from skirmish.rules.abilities.draw import Draw, SwapHands, Unhook
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Fire, Move, Strike, Throw, Wait
from skirmish.rules.model.clock_events import Dropped
from skirmish.rules.model.events import Fired, Halted, Reloaded, Stepped, Struck, WatchSprung
from skirmish.rules.model.fate_events import Pinned
from skirmish.rules.percentile import timing
from skirmish.rules.percentile.figures import combat_speed
from tests.rules.table import TOUGH, Table, crowd, duel, fitted
from tests.scenes import unit

TOGETHER = {"d10": [1, 1]}


def takes(table, action):
    """The ticks until the unit is free again, which must be those that were shown."""
    start, shown = table.match.time, timing(table.view, table.view.me, action)
    assert table.do(action).match.time - start == shown.free
    return shown.free


def test_combat_speed_hit_points_and_the_first_free_tick():
    assert [combat_speed(duel("percentile", 5, dexterity=n)[0].sheet) for n in (3, 10, 11, 18)] == [
        9,
        7,
        6,
        4,
    ]
    assert [duel("percentile", 5, strength=n)[0].hp for n in (3, 10, 11)] == [16, 26, 28]
    table = duel("percentile", 30, first={"d10": [7, 4]})
    assert (table.match.time, table.view.actor, table[0].due) == (4, 1, 7)


@pytest.mark.parametrize(
    ("kit", "action", "ticks"),
    [
        (unit("A", "lee-enfield"), Fire(1), 7 + 10 + 10),
        (unit("A", "ak-47"), Fire(1, "burst"), 7 + 10 + 4),
        (unit("A", "m16"), Fire(1, "burst"), 7 + 10 + 3),
        (unit("A", "ak-47"), Fire(1, "full-auto", bullets=(6,)), 7 + 10 + 6 + 5),
        (unit("A", "luger", "shortbow"), Fire(1, slot=1), 7 + 14),
        (unit("A", "smoke-grenade"), Throw(0, (6, 0)), 7 + 8 + 8),
        (unit("A", "luger"), Aim(1), 10),
        (unit("A"), Wait(), 10),
        (unit("A", "luger", ready=0), Draw(0), 17),
        (unit("A", "kar-98", ready=0), Draw(0), 21),
        (unit("A", fitted("luger", "spring-sleeve"), ready=0, traits=["fast-draw"]), Draw(0), 11),
        (unit("A", "luger", "gp35", ready=2), SwapHands(), 17),
        (unit("A", fitted("luger", "swivel-rig")), Unhook(0), 17),
        (unit("A"), CloseDoor((0, 1)), 17),
        (unit("A"), Move((3, 0)), 12),
        (unit("A"), Move((1, 1)), 12),
        (unit("A", armor="chain"), Move((2, 0)), 10),
        (unit("A", "vickers"), Move((2, 0)), 16),
    ],
)
def test_how_long_each_action_takes(kit, action, ticks):
    assert takes(Table("1.....2\n/%#....", [kit], crowd(1, **TOUGH), "percentile"), action) == ticks


@pytest.mark.parametrize(
    ("weapon", "shots", "reloads"),
    [
        ("thompson", 2, [7 + 60]),
        ("luger", 2, [7 + 25]),
        ("kar-98", 2, [7 + 35]),
        ("webley-38", 3, [7 + 15, 15, 15]),
        ("martini-henry", 1, [7 + 50]),
        ("musket", 1, [7 + 150]),
        ("colt-navy", 2, [7 + 90, 90]),
    ],
)
def test_each_class_reloads_in_its_own_way(weapon, shots, reloads):
    table = duel("percentile", 30, weapon, red=TOUGH).do(*[Fire(1)] * shots)
    assert [takes(table, Reload(0)) for _ in reloads] == reloads
    assert table.refusal(Reload(0)) is Refusal.FULL


def test_clearing_a_jam_takes_as_long_as_a_reload_and_loads_nothing():
    table = duel("percentile", 30, fitted("uzi", ammo="improvised"))
    assert table.do(Fire(1, "burst"), d100=[100, 25]).refusal(Fire(1)) is Refusal.JAMMED
    assert takes(table, Reload(0, keep=True)) == 7 + 25
    assert (table.events(Reloaded), table.refusal(Fire(1))) == ([], None)


def test_on_one_tick_the_longer_reach_goes_first():
    table = duel(
        "percentile", 5, "saber", red={"dexterity": 11, "weapons": ["gp35"]}, first={"d10": [1, 2]}
    )
    table.play(Strike(1, "saber"), Fire(0), d100=[100, 100])
    assert [(tick, event.unit) for tick, event in table.timed(Struck | Fired)] == [(15, 0), (15, 1)]


def test_on_one_tick_the_higher_dexterity_goes_first_and_its_shock_puts_off_the_other():
    table = duel("percentile", 30, "luger", red={"dexterity": 11}, first={"d10": [1, 2]})
    table.play(Fire(1), Fire(0), d100=[1], d10=[2], d6=[1, 1], d8=[2])
    assert ([shot.unit for shot in table.events(Fired)], table[0].due) == ([1], 15 + 4)


@pytest.mark.parametrize(("face", "order"), [(1, [1, 0]), (2, [0, 1])])
def test_equals_roll_off_and_both_act_before_either_chooses(face, order):
    table = duel("percentile", 30, "luger", first=TOGETHER)
    table.play(Fire(0), Fire(1), d2=[face], d100=[100, 100])
    assert [shot.unit for shot in table.events(Fired)] == order


def test_a_shot_at_a_target_that_has_left_sight_is_dropped_and_costs_no_round():
    table = Table("1...2\n...#.\n...#.", [unit("A", "martini-henry")], crowd(1), "percentile")
    table.play(Fire(1), Move((4, 2))).until(0)
    assert table.timed(Dropped) == [(26, Dropped(0, "fire", "The target is out of sight."))]
    assert table[0].main.loaded == 1


def test_a_shot_is_dropped_if_its_target_falls_or_leaves_range():
    blue = [unit("A", "holland-600"), unit("B", "luger")]
    table = Table("11..22", blue, crowd(2, hit_points=1), "percentile")
    table.play(Fire(2)).until(1).play(Fire(2), d100=[1]).until(0)
    assert [event.why for event in table.events(Dropped)] == ["The target is down."]
    table = Table("1.....2.", [unit("A", "tomahawk")], crowd(1), "percentile")
    table.play(Fire(1), Move((7, 0))).until(0)
    assert [event.why for event in table.events(Dropped)] == ["Out of range."]


def test_a_shot_is_dropped_if_its_gun_breaks_even_with_another_in_the_off_hand():
    table = duel("percentile", 30, "luger", "gp35", ready=2, first={"d10": [2, 1]})
    table.play(Fire(0), Fire(1), d100=[1], d10=[7], d6=[3, 3]).until(0)
    assert ([shot.unit for shot in table.events(Fired)], table[0].hands) == ([1], (1,))


def test_chances_are_those_of_the_moment_that_the_shot_takes_effect():
    table = duel("percentile", 40, "luger")
    assert table.modifiers(Fire(1)) == [{"skill": 45, "band I": -5}]
    table.play(Fire(1), Move((1, 0)))
    assert table.modifiers() == [{"skill": 45, "band I": -5, "target moving": -10}]


def test_a_walker_keeps_its_old_square_until_the_steps_time_has_run():
    table = duel("percentile", 30, first={"d10": [1, 4]}).play(Move((2, 0)))
    assert (table.match.time, table[0].at, table[0].task) == (4, (0, 0), "walk")
    assert table.until(0).ticks(Stepped) == [5, 9]


def test_a_walker_that_is_hit_walks_on_and_a_leg_wound_slows_it():
    table = duel("percentile", 60, first={"d10": [2, 1]}, as_written=True)
    table.play(Fire(0), Move((10, 0)), d100=[1], d10=[9], d6=[1, 1]).until(0)
    assert (table[0].at, table.match.time) == ((10, 0), 2 + 4 * 4 + 2 + 6 * 6)
    assert takes(table, Move((9, 0))) == 6


def test_two_that_make_for_one_square_do_not_share_it():
    table = Table("1.2", crowd(1), crowd(1), "percentile", first={"d10": [1, 2]})
    table.play(Move((1, 0)), Move((1, 0))).until(1)
    assert (table[0].at, table[1].at, table.events(Halted)) == (
        (1, 0),
        (2, 0),
        [Halted(1, "blocked")],
    )


def test_a_watch_lapses_after_fifty_ticks_and_ignores_an_enemy_that_keeps_still():
    table = duel("percentile", 30, "luger").do(Watch())
    assert (table.match.time, table.events(Fired)) == (1 + 7 + 50, [])
    assert duel("percentile", 30, "musket").do(Fire(1)).refusal(Watch()) is Refusal.EMPTY


def test_a_watcher_fires_with_no_combat_speed_as_soon_as_an_enemy_begins_to_walk():
    table = duel("percentile", 30, "luger").play(Watch(), Move((1, 1))).until(0)
    assert (table.ticks(WatchSprung), table.ticks(Fired)) == ([10], [10 + 7])


def test_a_watcher_fires_on_an_enemy_that_comes_into_sight():
    table = Table("1....\n####.\n####2", [unit("A", "luger")], crowd(1), "percentile")
    table.play(Watch(), Move((4, 0))).until(0)
    assert table.ticks(Fired) == [10 + 8 + 7]


def test_a_pin_is_a_delay_of_ten_ticks_and_the_end_of_aim_and_watch():
    table = duel("percentile", 30, "thompson", first={"d10": [9, 1]})
    table.play(Aim(0), Fire(1, "full-auto"), Watch(), d100=[100], d6=[3, 3]).until(1)
    assert (table.ticks(Pinned), table.match.time) == ([27], 37)
    assert (table[1].aim, table[1].watching) == (0, False)
