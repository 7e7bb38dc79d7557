"""Each special move's refusals, wait and effect. test_true_odds.py has their odds."""

import pytest

from skirmish.board.paths import half_steps_in
from skirmish.rules.abilities import (
    SPECIALS,
    CalledShot,
    Dare,
    Defer,
    Draw,
    Flush,
    HitAndRun,
    Hurl,
    Listen,
    PinDown,
    Reload,
    Rush,
    SnapShot,
    SpeedLoad,
    Spur,
    Watch,
    specials_of,
)
from skirmish.rules.abilities.specials.special import SpecialUsed
from skirmish.rules.abilities.warned import WARNED_ATTACKS
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import legal_actions, preview, refusal
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.rules.model.conditions import OFF_BALANCE, PINNED
from skirmish.rules.model.events import (
    Checked,
    Fired,
    Halted,
    Located,
    Rolled,
    WatchSet,
    WatchSprung,
)
from skirmish.rules.model.fate_events import Panicked, Pinned
from skirmish.rules.model.scene import UNTOLD
from skirmish.rules.model.traits import TRAITS
from skirmish.rules.percentile.action_times import timing
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import (
    BOTH,
    FAILS,
    MISS,
    PASSES,
    TOUGH,
    Table,
    crowd,
    duel,
    fitted,
    staged,
)
from tests.scenes import unit

both = pytest.mark.parametrize("rules", BOTH)
YARD = """
    .12.....
    1.......
    .....=2.
    ........
"""
NEAR, WALLED = 2, 3
MOVES = [
    CalledShot(WALLED), Dare(WALLED), Flush(WALLED), HitAndRun(WALLED), Hurl(NEAR), Listen(),
    PinDown(WALLED), Rush(), SnapShot(WALLED), SpeedLoad(0), Spur(1),
]  # fmt: skip
each_move = pytest.mark.parametrize("move", MOVES, ids=lambda move: move.kind)


def yard(rules, traits=tuple(TRAITS), **keys):
    """Unit 0 may make any of `MOVES`: it has fired a round, and its friend has had a turn."""
    blue = [unit("A", "luger", traits=[*traits], **TOUGH), unit("B", "luger", **TOUGH)]
    table = Table(YARD, blue, crowd(2, "luger", hit_points=500), rules, **keys)
    return after_its_friend(table.do(Fire(WALLED), **MISS))


def after_its_friend(table):
    if table.refusal(Defer(1)) is None:
        table.do(Defer(1))
    return table


def refusal_if(table, action, *units):
    return refusal(table.view.with_units(*units), action)


def pinned(someone):
    return someone.with_condition(PINNED.name, 1, 1000)


def test_every_special_is_tried_here_or_with_the_warnings():
    assert {type(move) for move in MOVES} | set(WARNED_ATTACKS.values()) == set(SPECIALS)


@both
@each_move
def test_a_move_is_offered_to_its_trait_alone(rules, move):
    (trait,) = (name for name, each in TRAITS.items() if move.kind in each.abilities)
    table = yard(rules, [trait])
    assert move in legal_actions(table.view)
    assert specials_of(table[0]) == [type(move)]
    others = yard(rules, [name for name in TRAITS if name != trait])
    assert others.refusal(move) is Refusal.NOT_TRAINED
    assert move not in legal_actions(others.view)


@both
@each_move
def test_a_move_waits_its_rounds_and_holds_no_other_up(rules, move):
    table = yard(rules).through(move, SpecialUsed, **MISS, d6=PASSES)
    used_at = table.ticks(SpecialUsed)[0] or 2
    ready_at = used_at + move.wait * RULESETS[rules].ROUND
    assert {each: each.ready_at(table[0]) for each in SPECIALS if each.ready_at(table[0])} == {
        type(move): ready_at
    }
    table.idle(used_at + 1)
    while table.until(0).match.time < ready_at:
        assert table.refusal(move) is Refusal.NOT_READY
        table.play(Wait())
    assert table.refusal(move) is not Refusal.NOT_READY


@each_move
def test_under_d20_some_moves_leave_the_turn_going(move):
    table = yard("d20").play(move, **MISS, d6=PASSES)
    is_free = isinstance(move, HitAndRun | Hurl | Listen | Rush | SnapShot | SpeedLoad)
    assert (table.view.actor == 0) == is_free


@both
@each_move
def test_a_pin_bars_the_moves_that_need_a_raised_head(rules, move):
    table = yard(rules)
    barred = isinstance(move, CalledShot | Flush | PinDown | Rush)
    assert refusal_if(table, move, pinned(table[0])) is (Refusal.PINNED if barred else None)


@both
@pytest.mark.parametrize("kind", [CalledShot, Dare, Flush, HitAndRun, Hurl, PinDown, SnapShot])
def test_a_move_at_an_enemy_needs_one_in_sight(rules, kind):
    blue = crowd(2, "luger", traits=[*TRAITS])
    table = Table("1#2\n1#.", blue, crowd(1, "luger"), rules)
    assert [table.refusal(kind(target)) for target in (0, 1, 9)] == [Refusal.NO_TARGET] * 3
    assert table.refusal(kind(2)) is Refusal.NO_SIGHT


@both
@pytest.mark.parametrize("kind", [CalledShot, HitAndRun, PinDown, SnapShot])
def test_a_special_shot_spends_one_round_and_needs_what_any_shot_does(rules, kind):
    def armed(feet, *weapons):
        return duel(rules, feet, *weapons, traits=[*TRAITS], red=TOUGH)

    assert armed(30, "thompson").through(kind(1), Fired)[0].main.loaded == 49
    assert armed(30).refusal(kind(1)) is Refusal.NO_WEAPON
    assert armed(300, "derringer").refusal(kind(1)) is Refusal.OUT_OF_RANGE
    assert armed(30, "musket").do(Fire(1)).refusal(kind(1)) is Refusal.EMPTY


@both
@pytest.mark.parametrize(("kind", "feet"), [(Dare, 50), (Flush, 50), (Hurl, 5)])
def test_how_near_the_enemy_must_be(rules, kind, feet):
    def refused_at(distance):
        row = "1" + "%" * (distance // 5 - 1) + "2"
        blue = crowd(1, traits=[*TRAITS])
        return Table(row, blue, crowd(1, "luger"), rules).refusal(kind(1))

    assert refused_at(feet) is None
    assert refused_at(feet + 5).value == f"The enemy must be within {feet}'."


@both
def test_the_enemy_is_not_told_whom_a_move_was_for_if_it_cannot_see_them(rules):
    blue = [unit("Hidden"), unit("Sergeant", traits=["sergeant"])]
    table = Table("1#...\n##...\n1...2", blue, crowd(1), rules, fog=True).until(1)
    table.through(Spur(0), SpecialUsed)
    assert [table.told(side, SpecialUsed)[0].target for side in ("blue", "red")] == [0, UNTOLD]


def test_a_rush_under_d20_walks_45_feet_and_keeps_every_attack_for_one_turn():
    table = duel("d20", 90, "thompson", traits=["assault"], red=TOUGH).play(Rush(), Move((9, 0)))
    assert table.refusal(Fire(1, "bursts")) is None
    table.do(Wait()).play(Move((7, 0)))
    assert table.refusal(Fire(1, "bursts")) is Refusal.WALKED


def test_a_rush_on_the_clock_walks_faster_and_fires_with_no_combat_speed():
    table = duel("percentile", 90, "thompson", traits=["assault"])
    usual, start = table.preview(Fire(1)).timing.lands, table.match.time
    table.do(Rush(), Move((6, 0)))
    assert table.match.time - start == 1 + 6 * 3
    assert table.preview(Fire(1)).timing.lands == usual - 7
    assert table.idle(50).until(0).do(Move((7, 0))).preview(Fire(1)).timing.lands == usual


def test_the_time_shown_for_a_walk_allows_for_a_rush_that_ends_on_the_way():
    table = duel("percentile", 150, traits=["assault"]).do(Rush())
    start, shown = table.match.time, timing(table.view, table[0], Move((20, 0)))
    assert table.do(Move((20, 0))).match.time - start == shown.lands == 14 * 3 + 6 * 4


@both
@pytest.mark.parametrize(
    ("row", "lands"), [("12...", 3), ("12.#.", 2), ("12+..", 1), ("12.2.", 2), ("12", 1)]
)
def test_a_hurl_throws_an_enemy_as_far_as_the_ground_is_clear(rules, row, lands):
    table = Table(row, crowd(1, traits=["brawler"]), crowd(row.count("2"), "luger"), rules)
    enemy = table.through(Hurl(1), Checked, d20=[15])[1]
    assert enemy.at == (lands, 0)
    assert enemy.pinned and enemy.held_condition(OFF_BALANCE)


@both
def test_a_hurl_that_fails_does_nothing(rules):
    enemy = duel(rules, 5, traits=["brawler"]).through(Hurl(1), Checked, d20=[16])[1]
    assert (enemy.at, enemy.conditions) == ((1, 0), ())


def test_a_snap_shot_on_the_clock_lands_in_two_ticks():
    table = duel("percentile", 30, "luger", traits=["fast-draw"]).through(SnapShot(1), Fired)
    assert table.ticks(Fired) == [1 + 2]


@both
def test_a_dare_draws_one_wild_shot_and_spends_a_watch(rules):
    table = duel(rules, 30, traits=["fearless"], **TOUGH).until(1)
    table.through(Watch(), WatchSet, d6=[6, 1]).until(0).through(Dare(1), Fired)
    assert [(shot.unit, shot.rounds) for shot in table.events(Fired)] == [(1, 1)]
    assert table.modifiers()[0]["off balance"] == {"d20": -4, "percentile": -20}[rules]
    assert table[1].held_condition(OFF_BALANCE) and not table[1].watching
    assert len(table.events(WatchSprung)) == 1


@both
def test_an_enemy_with_no_shot_cannot_be_dared(rules):
    no_shot = Refusal("That enemy has no shot to take.")
    assert duel(rules, 30, traits=["fearless"], red={"weapons": []}).refusal(Dare(1)) is no_shot
    table = duel(rules, 30, traits=["fearless"])
    assert refusal_if(table, Dare(1), table[1]._replace(fleeing=True)) is no_shot


@both
def test_a_flush_sends_an_enemy_into_the_open_unless_its_nerve_holds(rules):
    fooled = yard(rules).through(Flush(WALLED), Checked, d6=[2, 3])
    assert fooled[WALLED].at != (6, 2) and fooled[WALLED].held_condition(OFF_BALANCE)
    later = fooled.idle(6 * RULESETS[rules].ROUND).until(0)
    assert later.refusal(Flush(WALLED)).value == "That enemy has no cover to be flushed from."
    steady = yard(rules).through(Flush(WALLED), Checked, d6=[2, 2])[WALLED]
    assert (steady.at, steady.conditions) == ((6, 2), ())


@both
def test_an_enemy_with_nowhere_to_bolt_to_is_still_off_balance(rules):
    table = Table("1..=2", crowd(1, traits=["grenadier"]), crowd(1), rules)
    enemy = table.through(Flush(1), Checked, d6=FAILS)[1]
    assert enemy.at == (4, 0) and enemy.held_condition(OFF_BALANCE)


@both
def test_the_fearless_cannot_be_flushed(rules):
    table = Table("1..=2", crowd(1, traits=["grenadier"]), crowd(1, traits=["fearless"]), rules)
    assert table.refusal(Flush(1)).value == "That enemy would never fall for it."


@both
def test_a_flushed_enemy_runs_into_a_friends_watch(rules):
    blue = [unit("Watcher", "luger"), unit("Grenadier", traits=["grenadier"])]
    table = Table("1....=2\n1......", blue, crowd(1, **TOUGH), rules).play(Watch()).until(1)
    table.through(Flush(2), Rolled, d6=FAILS)
    assert table.events(Rolled)[0].unit == 0
    assert "flank" in table.modifiers()[0]


@both
def test_a_miss_may_pin_the_target_and_those_within_ten_feet(rules):
    table = Table("1.....2.22", crowd(1, "luger", traits=["gunner"]), crowd(3), rules)
    table.through(PinDown(1), Fired, d20=[1], d100=[100] * 3, d6=[2, 3] * 2)
    assert [pin.unit for pin in table.events(Pinned)] == [1, 2]
    length = RULESETS[rules].ROUND
    assert table.idle(table.match.time + length)[1].pinned
    assert not table.idle(table.match.time + 2 * length)[1].pinned


@both
def test_listening_marks_the_hidden_within_80_feet_and_tells_them_nothing(rules):
    table = Table("1#" + "." * 14 + "22", crowd(1, traits=["listener"]), crowd(2), rules, fog=True)
    view = table.do(Listen()).view
    assert {number: marker.unit.at for number, marker in view.markers.items()} == {1: (16, 0)}
    assert not view.enemies
    assert not table.told("red", Located | SpecialUsed)


@both
def test_listening_tells_nothing_of_what_the_hidden_have_done(rules):
    table = Table("1#.2", crowd(1, traits=["listener"]), crowd(1, "luger", "uzi"), rules, fog=True)
    before = table[1]
    table.until(1).do(Draw(1)).until(0).do(Listen())
    assert table.view.markers[1].unit.hands == before.hands != table[1].hands


@both
@pytest.mark.parametrize("gun", ["musket", "winchester-carbine", "luger"])
def test_a_speed_load_fills_any_kind_of_gun_from_its_spare_rounds(rules, gun):
    table = duel(rules, 30, gun, traits=["loader"], red=TOUGH)
    full = table[0].main
    assert table.refusal(SpeedLoad(0)) is table.refusal(Reload(0)) is not None
    after = table.do(Fire(1), SpeedLoad(0))[0].main
    assert (after.loaded, after.spare) == (full.loaded, full.spare - 1)


@both
def test_a_speed_load_needs_spare_rounds(rules):
    table = duel(rules, 30, fitted("luger", spare=0), traits=["loader"], red=TOUGH).do(Fire(1))
    assert table.refusal(SpeedLoad(0)) is table.refusal(Reload(0)) is not None


@both
def test_a_speed_load_serves_a_touching_friend_and_clears_a_jam(rules):
    blue = [unit("Gunner", fitted("luger", ammo="improvised")), *crowd(2, traits=["loader"])]
    table = Table("111.....2", blue, crowd(1, **TOUGH), rules)
    while not table[0].main.jammed:
        table.do(Fire(3) if table[0].main.loaded else Reload(0), d100=[1, 1], d20=[1, 1], d6=[1])
    assert table.until(2).refusal(SpeedLoad(0)) is Refusal.NOT_TOUCHING
    assert table.refusal(SpeedLoad(2)) is Refusal.NO_WEAPON
    gun = table.until(1).do(SpeedLoad(0))[0].main
    assert (gun.loaded, gun.jammed) == (8, False)


@both
def test_a_called_shot_ignores_cover_and_flanks_the_pinned_and_the_exposed(rules):
    def marksman(grid):
        return Table(grid, crowd(1, "kar-98", traits=["marksman"]), crowd(1, **TOUGH), rules)

    walled, bare = marksman("1" + "." * 20 + "=2"), marksman("1" + "." * 21 + "2")
    plain = walled.preview(Fire(1)).odds
    assert walled.preview(CalledShot(1)).odds == bare.preview(Fire(1)).odds != plain
    assert "flank" in dict(bare.preview(CalledShot(1)).odds.chances[0].modifiers)
    view = walled.view.with_units(pinned(walled[1]))
    assert "flank" in dict(preview(view, CalledShot(1)).odds.chances[0].modifiers)
    assert walled.do(CalledShot(1)).preview(Fire(1)).odds.hit == plain.hit


def test_a_called_shot_under_d20_takes_the_whole_turn():
    table = duel("d20", 60, "kar-98", traits=["marksman"]).play(Move((1, 0)))
    assert table.refusal(CalledShot(1)) is Refusal.MOVED


def test_after_a_hit_and_run_under_d20_a_unit_can_move_but_has_no_action_left():
    table = yard("d20").play(HitAndRun(WALLED), **MISS)
    for action in legal_actions(table.view):
        assert isinstance(action, Move | Wait) or not action.cost(table[0]).ends_turn, action
    assert RULESETS["d20"].pace(table[0]).walk == half_steps_in(45)
    assert table.do(Wait()).refusal(Fire(WALLED)) is None


def test_a_hit_and_run_on_the_clock_is_hard_to_answer_for_four_seconds():
    table = duel("percentile", 30, "luger", traits=["scout"], red=TOUGH)
    table.through(HitAndRun(1), Fired, **MISS).until(1)
    assert table.modifiers(Fire(0))[0]["darting"] == -20
    assert "darting" not in table.idle(60).until(1).modifiers(Fire(0))[0]


def test_a_spur_under_d20_gives_a_friend_that_has_acted_a_second_turn_at_once():
    blue = [unit("A", "luger"), *crowd(2, traits=["sergeant"]), unit("Late")]
    table = Table("1111....2", blue, crowd(1, **TOUGH)).play(Fire(4))
    assert "has yet to take its turn" in table.refusal(Spur(3)).value
    assert table.play(Spur(0)).view.actor == 0
    assert table.play(Fire(4)).view.actor == 2
    assert (table.match.time, len(table.events(Fired))) == (1, 2)


def test_a_spur_on_the_clock_halves_a_friends_times_for_four_seconds():
    blue = [unit("Sergeant", traits=["sergeant"]), unit("B", "luger")]
    table = Table("11......2", blue, crowd(1, **TOUGH), "percentile").play(Spur(1)).until(1)
    assert table.preview(Fire(2)).timing.lands == 14 // 2
    start = table.match.time
    assert table.do(Move((3, 0))).match.time - start == 2 * 4 // 2
    assert table.idle(50).until(1).preview(Fire(2)).timing.lands == 14


@both
def test_a_spur_reaches_40_feet_and_rallies(rules):
    blue = [*crowd(2, "luger"), unit("Sergeant", traits=["sergeant"])]
    red = crowd(1, "luger", traits=["gunner"])
    table = Table("11.......1\n2.........", blue, red, rules)
    table.until(3).through(
        PinDown(1), Fired, d20=[1], d100=[100] * 3, d6=FAILS * 2 + [6, 5, 4, 1]
    ).until(2)
    assert table.refusal(Spur(0)).value == "It takes a friend within 40'."
    assert table.refusal(Spur(2)) is table.refusal(Spur(3)) is table.refusal(Spur(0))
    assert table[1].pinned and not table.through(Spur(1), SpecialUsed)[1].pinned


@both
@pytest.mark.parametrize(("nerve", "stops"), [([2, 3], True), ([2, 2], False)])
def test_a_sentrys_watch_is_aimed_and_may_stop_a_walk(rules, nerve, stops):
    table = duel(rules, 60, "kar-98", traits=["sentry"], red=TOUGH | {"morale": 8})
    table.play(Watch()).until(1).play(Move((6, 0)), **MISS, d6=nerve)
    table.idle(2 * RULESETS[rules].ROUND)
    assert table.modifiers()[0]["aim"] == {"d20": 4, "percentile": 20}[rules]
    assert table.events(Halted) == [Halted(1, "pinned")] * stops
    assert (table[1].at != (6, 0)) == stops


def test_under_d20_an_attacker_whom_a_sentry_pins_chooses_again():
    table = duel("d20", 60, "kar-98", traits=["sentry"], red=TOUGH | {"weapons": ["luger"]})
    table.play(Watch()).until(1).play(Fire(0), **MISS, d6=FAILS)
    assert table.view.me.id == 1 and table.view.me.pinned
    assert [fired.unit for fired in table.events(Fired)] == [0]


def test_the_clock_stops_for_a_soldier_whom_a_sentry_puts_to_flight():
    blue = [unit("A", "luger", hit_points=400, wounds=250, morale=2), unit("B", "luger", **TOUGH)]
    red = [unit("C", "luger", traits=["sentry"])]
    table = staged("1.......2\n1........", blue, red, "percentile")
    table.until(2).play(Watch()).idle(25).until(0)
    table.match.play(Move((4, 0)), ("blue",))
    while not table[0].fleeing:
        table.match.play(Wait(), ("blue",))
    assert table.match.time == table.ticks(Panicked)[0]
    assert table.view.plan(table.view.me).alarms


def test_an_enemy_that_is_hurled_in_mid_walk_walks_no_more():
    blue = crowd(1, traits=["brawler"], **TOUGH)
    table = Table("12....", blue, crowd(1, "luger", speed_feet=10), "percentile")
    table.until(1).play(Move((3, 0)))
    table.until(0).through(Hurl(1), Checked, d20=[1])
    assert table[1].at == (3, 0) and table[1].task != "walk"
