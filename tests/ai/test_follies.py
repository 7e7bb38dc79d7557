"""The AI fires its better gun, throws its grenade, and does not begin shots that will be lost."""

import pytest

from skirmish.ai.positioning import _flanks_from
from skirmish.ai.situation import Situation
from skirmish.ai.weights import ELITE
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.model.actions import Fire, Throw
from tests.ai.stage import choice, loaded, turn
from tests.scenes import LoadedDice, battle, unit

both_levels = pytest.mark.parametrize("level", ["veteran", "elite"])
RIFLEMAN = unit("Rifleman", "lee-enfield")
CORNER = """
    #|.......#..
    1|........2.
    #|..........
"""


@both_levels
@pytest.mark.parametrize(
    ("rules", "guns", "grid"),
    [
        ("d20", ["sharps-carbine", "colt-navy"], "1" + "." * 12 + "2"),
        ("percentile", ["kar-98", "luger"], "1|..2"),
    ],
)
def test_fires_the_loaded_rifle_before_it_draws_a_pistol(level, rules, guns, grid):
    match = battle(grid, [unit("Hero", *guns)], [RIFLEMAN], rules)
    view, action = turn(level, match)
    assert view.me.hands == (0,)
    assert not isinstance(action, Draw)


@both_levels
def test_draws_the_pistol_once_the_rifle_is_empty(level):
    view = battle("1|..2", [unit("Hero", "sharps-carbine", "colt-navy")], [RIFLEMAN]).view()
    assert choice(level, loaded(view, 0)) == Draw(1, quick=True)


@both_levels
def test_throws_at_a_man_behind_a_wall_in_place_of_a_poor_shot(level):
    grid = "#|......####\n1|.....=2..#\n#|.....=.###"
    view = battle(
        grid, [unit("Hero", "mannlicher", "stick-grenade")], [RIFLEMAN], "percentile"
    ).view()
    assert isinstance(choice(level, view), Throw)


@both_levels
def test_throws_from_hiding_before_it_steps_out(level):
    grid = """
        ...........
        1T.......2.
        ...........
        1..........
    """
    blue = [unit("Hero", "mannlicher", "stick-grenade"), RIFLEMAN]
    assert isinstance(choice(level, battle(grid, blue, [RIFLEMAN], "percentile").view()), Throw)


@both_levels
def test_watches_for_a_man_who_is_walking_by_a_corner_and_shoots_one_who_is_busy(level):
    view = battle(CORNER, [RIFLEMAN], [RIFLEMAN], "percentile").view()
    walking = view.units[1]._replace(task="walk", due=view.time + 4)
    reloading = walking._replace(task="reload", due=view.time + 30)
    waiting = walking._replace(task="wait")
    assert choice(level, view.with_units(walking)) == Watch()
    assert isinstance(choice(level, view.with_units(reloading)), Fire)
    assert isinstance(choice(level, view.with_units(waiting)), Fire)


@pytest.mark.parametrize("as_written", [False, True])
def test_seeks_no_flank_in_a_battle_as_written(as_written):
    view = battle("1......2", [RIFLEMAN], [RIFLEMAN], as_written=as_written).view()
    now = Situation(view, ELITE["d20"])
    assert _flanks_from(now, now.foes[0], (4, 0)) is not as_written


@both_levels
def test_dares_an_enemy_who_has_acted_for_the_shots_of_the_next_round(level):
    grid = "#|........###\n1|......=2..#\n1|........###\n1|........###"
    blue = [unit("Hero", "webley-38", traits=["fearless"]), RIFLEMAN, RIFLEMAN]
    view = battle(grid, blue, [RIFLEMAN], dice=LoadedDice(d6=[6, 5, 4, 1])).view()
    view = view.with_units(*(view.units[n]._replace(acted=True) for n in (1, 2, 3)))
    assert choice(level, view).kind == "dare"
