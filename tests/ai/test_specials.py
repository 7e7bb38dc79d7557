"""The AI takes flanks, and makes each special move where a player would."""

import pytest

from skirmish.ai.hint import hint
from skirmish.rules.abilities import (
    CalledShot,
    Dare,
    Defer,
    Flush,
    Free,
    HitAndRun,
    Hurl,
    Listen,
    PinDown,
    Rush,
    SnapShot,
    SpeedLoad,
    Spur,
)  # fmt: skip
from skirmish.rules.check.flanking import Opening, opening
from skirmish.rules.model.actions import Move
from tests.ai.stage import choice, loaded
from tests.scenes import LoadedDice, battle, unit

both_levels = pytest.mark.parametrize("level", ["veteran", "elite"])
both_rules = pytest.mark.parametrize("rules", ["d20", "percentile"])

RIFLEMAN = unit("Rifleman", "lee-enfield")
# Neither side can leave its cover, or get round the other's.
TRENCHES = """
    #|........###
    1|......=2..#
    1|........###
    1|........###
"""
WALL = """
    ...........
    .1=....=2..
    ...........
"""


def soldier(trait, gun="webley-38", **more):
    return unit("Hero", gun, traits=[trait], **more)


def squad_at_the_trench(trait, rules, **more):
    """The soldier decides first, then its two friends, and then the enemy."""
    dice = LoadedDice(d6=[6, 5, 4, 1], d10=[1, 2, 2, 10])
    blue = [soldier(trait, **more), RIFLEMAN, RIFLEMAN]
    return battle(TRENCHES, blue, [RIFLEMAN], rules, dice)


@both_levels
def test_walks_round_cover_for_a_flank(level):
    view = battle(WALL.replace(".1=.", "..1="), [unit("Doc", "webley-455")], [RIFLEMAN]).view()
    there = view.me._replace(at=choice(level, view).to)
    assert opening(view.board, there, view.units[1]) is Opening.FLANKED


@both_levels
@both_rules
@pytest.mark.parametrize(
    ("trait", "move"), [("fearless", Dare), ("grenadier", Flush), ("gunner", PinDown)]
)
def test_opens_up_an_enemy_in_cover_for_its_friends(level, rules, trait, move):
    assert choice(level, squad_at_the_trench(trait, rules).view()) == move(3)


@both_levels
@both_rules
def test_calls_a_shot_at_a_pinned_enemy(level, rules):
    view = squad_at_the_trench("marksman", rules, gun="lee-enfield").view()
    pinned = view.units[3].with_condition("pinned", turns=2, until=80)
    assert choice(level, view.with_units(pinned)) == CalledShot(3)


@both_levels
def test_waits_for_a_friend_who_can_open_the_enemy_up(level):
    blue = [RIFLEMAN, soldier("fearless")]
    view = battle(TRENCHES, blue, [RIFLEMAN], dice=LoadedDice(d6=[6, 5, 1])).view()
    assert choice(level, view) == Defer(1)


@both_levels
@both_rules
@pytest.mark.parametrize(("trait", "move"), [("fast-draw", SnapShot), ("scout", HitAndRun)])
def test_fires_a_special_shot_at_a_flanked_enemy(level, rules, trait, move):
    view = battle("1|.2", [soldier(trait, "martini-henry")], [RIFLEMAN], rules).view()
    assert choice(level, view) == move(1)


@both_levels
@both_rules
def test_hurls_an_enemy_that_it_touches(level, rules):
    blue = [soldier("brawler", strength=16), RIFLEMAN]
    dice = LoadedDice(d6=[6, 5, 1], d10=[1, 2, 10])
    grid = "..12....\n..==....\n........\n........\n...1...."
    view = battle(grid, blue, [RIFLEMAN], rules, dice).view()
    assert choice(level, view) == Hurl(2)


@both_levels
@both_rules
def test_speed_loads_an_empty_gun(level, rules):
    view = battle("1|....2", [soldier("loader", "musket")], [RIFLEMAN], rules).view()
    assert choice(level, loaded(view, 0)) == SpeedLoad(0)


@both_levels
@both_rules
def test_listens_for_an_enemy_that_it_cannot_see(level, rules):
    view = battle("1.#.2\n..#..\n.....", [soldier("listener")], [RIFLEMAN], rules, fog=True).view()
    assert choice(level, view) == Listen()


@both_levels
def test_rushes_to_a_flank_that_a_walk_would_not_reach(level):
    grid = "." * 13 + "\n.1=......=2..\n" + "." * 13
    match = battle(grid, [soldier("assault", "colt-army")], [RIFLEMAN])
    assert choice(level, match.view()) == Rush()
    match.play(Rush())
    assert isinstance(choice(level, match.view()), Move)


@both_levels
@both_rules
def test_spurs_on_the_friend_with_the_better_shot(level, rules):
    blue = [soldier("sergeant"), unit("Gunner", "thompson", level=5)]
    view = battle("1#....\n##....\n1|...2", blue, [RIFLEMAN], rules).view()
    assert choice(level, view.with_units(view.units[1]._replace(acted=True))) == Spur(1)


@both_levels
@both_rules
def test_frees_a_prisoner(level, rules):
    view = battle("11#2", [RIFLEMAN] * 2, [RIFLEMAN], rules).view()
    prisoner = view.units[1]._replace(standing=False, fate="captured")
    assert choice(level, view.with_units(prisoner)) == Free(1)


def test_the_tip_says_what_a_special_move_does():
    why = hint(squad_at_the_trench("fearless", "d20").view()).why
    assert why == f"Dare: Rifleman. {Dare.about} {Dare.flanks}"
