"""A walk costs attacks, a watch is a threat to those who move, and an ambush is aimed."""

import pytest

from skirmish.board.squares import feet
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.rules.model.events import Fired, Stepped, WatchSprung
from tests.rules.table import BOTH, TOUGH, Table, crowd, duel

both = pytest.mark.parametrize("rules", BOTH)
LANE = "1.........2\n..........."


def watcher(rules, *traits, red=()):
    blue, red = crowd(1, "thompson", traits=[*traits]), crowd(1, "luger", **TOUGH, traits=[*red])
    return Table(LANE, blue, red, rules)


def on_watch(table, watch):
    """The table once the watch is set, with red to decide."""
    table.play(watch)
    while not table[0].watching:
        table.play(Wait())
    return table.until(1)


@pytest.mark.parametrize(
    ("to", "refused"), [((1, 0), None), ((1, 1), None), ((2, 0), Refusal.WALKED)]
)
@pytest.mark.parametrize("mode", ["double", "bursts", "full-auto"])
def test_several_attacks_need_a_move_of_one_step_at_most(mode, to, refused):
    table = duel("d20", 40, "thompson").play(Move(to))
    assert (table.refusal(Fire(1, mode)), table.refusal(Fire(1))) == (refused, None)


def test_after_a_walk_three_round_is_left_but_two_guns_are_not():
    assert not duel("d20", 40, "m16").play(Move((3, 0))).refusal(Fire(1, "three-round"))
    two_guns = duel("d20", 40, "luger", "luger", ready=2).play(Move((3, 0)))
    assert two_guns.refusal(Fire(1, "paired")) is Refusal.WALKED


@pytest.mark.parametrize(("rules", "mode"), [("d20", "bursts"), ("percentile", "burst")])
def test_a_watcher_uses_its_best_mode_on_one_who_moves(rules, mode):
    table = on_watch(watcher(rules), Watch()).do(Move((6, 0)))
    assert {shot.mode for shot in table.events(Fired)} == {mode}


@both
def test_and_a_single_shot_on_one_who_attacks_which_comes_first(rules):
    table = on_watch(watcher(rules), Watch()).do(Fire(0))
    assert [(shot.unit, shot.mode) for shot in table.events(Fired)][:1] == [(0, "single")]


@pytest.mark.parametrize(("rules", "aim"), [("d20", 4), ("percentile", 20)])
def test_an_ambush_waits_for_the_place_and_is_fully_aimed(rules, aim):
    table = on_watch(watcher(rules), Watch((4, 0))).play(Move((4, 1))).until(0)
    order = table.events(Stepped | WatchSprung)
    assert feet(order[[type(it) for it in order].index(WatchSprung) - 1].to, (4, 0)) == 10
    assert table.modifiers()[0]["aim"] == aim


@both
def test_an_ambush_ignores_an_attack_and_needs_a_place_in_sight(rules):
    assert not on_watch(watcher(rules), Watch((9, 0))).play(Fire(0), Wait()).events(WatchSprung)
    table = Table("1#.2", crowd(1, "luger"), crowd(1, "luger"), rules)
    refusals = [table.refusal(Watch(at)) for at in ((2, 0), (9, 9), [0, 0])]
    assert refusals == [Refusal.NO_SIGHT, Refusal.OFF_MAP, Refusal.MALFORMED]


def test_an_ambush_takes_the_whole_turn():
    assert watcher("d20").play(Move((1, 0))).refusal(Watch((5, 0))) is Refusal.MOVED


@both
def test_a_sentrys_watch_is_aimed(rules):
    assert "aim" in on_watch(watcher(rules, "sentry"), Watch()).do(Move((6, 0))).modifiers()[0]


def test_a_scout_that_walks_into_sight_is_not_shot_until_it_attacks():
    red = crowd(1, "luger", traits=["scout"])
    table = Table("1......\n#####.2", crowd(1, "luger"), red, "percentile")
    on_watch(table, Watch()).do(Move((4, 0)))
    assert not table.events(WatchSprung)
    assert table.play(Fire(0)).events(WatchSprung)


@both
def test_only_an_ambush_catches_a_scout(rules):
    for watch, caught in (Watch(), False), (Watch((8, 0)), True):
        table = on_watch(watcher(rules, red=["scout"]), watch).play(Move((6, 0)), Wait())
        assert bool(table.events(WatchSprung)) == caught
