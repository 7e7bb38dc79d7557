"""It plays like a squad: each habit in one small scene."""

import pytest

from skirmish.board.cover import cover
from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.board.terrain import Cover
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.model.actions import Fire, Move, Strike, Throw
from skirmish.rules.model.scene import Charge
from skirmish.rules.model.view import Marker
from tests.ai.stage import choice, loaded, turn
from tests.scenes import battle, unit

both_levels = pytest.mark.parametrize("level", ["veteran", "elite"])
both_rules = pytest.mark.parametrize("rules", ["d20", "percentile"])

RIFLEMAN = unit("Rifleman", "lee-enfield")
GUNNER = unit("Gunner", "thompson")
BOMBER = unit("Bomber", "luger", "mills-bomb")


def lane(distance):
    return "1" + "." * (distance // 5 - 1) + "2"


@both_levels
@both_rules
def test_takes_cover(level, rules):
    grid = """
        ..=.................
        1..................2
        ....................
    """
    view = battle(grid, [RIFLEMAN], [RIFLEMAN], rules).view()
    assert cover(view.board, choice(level, view).to, (19, 1)) == Cover.HEAVY


def test_elite_takes_cover_against_where_the_enemy_can_go():
    """Both nooks face the enemy as it stands, but it can walk round the side of the upper one."""
    grid = """
        ..............
        ...=..........
        ..............
        1.........2...
        ..===.........
        ....=.........
        ..............
    """
    view = battle(grid, [RIFLEMAN], [GUNNER]).view()
    post = choice("elite", view).to
    assert all(cover(view.board, post, at) == Cover.HEAVY for at in [(10, 3), (4, 1), (4, 3)])


@both_levels
def test_flanks_an_enemy_behind_cover(level):
    grid = """
        ...1.....=2.
        ............
        .......==...
        1#..........
    """
    pistol = unit("Clerk", "flintlock-pistol", "flintlock-pistol", level=1)
    view, action = turn(level, battle(grid, [unit("Hunter", "martini-henry"), pistol], [pistol]))
    assert isinstance(action, Fire)
    assert cover(view.board, (10, 0), view.me.at) == Cover.NONE


@both_levels
@both_rules
def test_finishes_the_wounded(level, rules):
    view = battle("#|....2\n1|.....\n#|....2", [RIFLEMAN], [RIFLEMAN] * 2, rules).view()
    for wounded in view.enemies:
        assert choice(level, view.with_units(wounded._replace(hp=6))).target == wounded.id


def test_elite_joins_in_on_a_friends_target():
    view = battle(
        "#|....2\n1|.....\n#|....2\n1|.....", [RIFLEMAN] * 2, [RIFLEMAN] * 2, "percentile"
    ).view()
    for enemy in view.enemies:
        friend = view.units[1]._replace(task="fire", task_at=enemy.id, due=30)
        assert choice("elite", view.with_units(friend)).target == enemy.id


@both_levels
def test_pins_a_group_with_full_auto(level):
    match = battle("#|.......=2\n1|.......=2\n#|.......=2", [GUNNER], [RIFLEMAN] * 3)
    action = choice(level, match.view())
    assert (action.mode, len(action.others)) == ("full-auto", 2)


def test_elite_moves_up_on_a_watcher_only_while_it_is_pinned():
    grid = """
        #........
        #1=...=2.
        #........
    """
    view = battle(grid, [unit("Raider", "sawn-off")], [unit("Crew", "bren", level=4)]).view()
    watching = view.with_units(view.units[1]._replace(watching=True))
    assert not isinstance(choice("elite", watching), Move)
    assert (
        choice("elite", view.with_units(view.units[1].with_condition("pinned", turns=2))).to[0] > 4
    )


@both_levels
@both_rules
def test_watches_an_approach(level, rules):
    grid = """
        *..........#..2
        *1=........#...
        *..............
    """
    view = battle(
        grid, [RIFLEMAN], [RIFLEMAN], rules, fog=True, objective="breakthrough", attacker="red"
    ).view()
    view.time += 2 if rules == "d20" else 80
    assert isinstance(choice(level, view), Watch)


@both_levels
@both_rules
def test_reloads_out_of_sight(level, rules):
    grid = """
        .#..............
        1..............2
    """
    view = loaded(battle(grid, [unit("Scout", "martini-henry")], [GUNNER], rules).view(), 0)
    post = choice(level, view).to
    assert not sees(view.board, post, (15, 1))
    there = view.me._replace(at=post, walked=2)
    assert isinstance(choice(level, view.with_units(there)), Reload)


@both_levels
def test_hurries_a_reload_when_cornered(level):
    view = loaded(battle("1|..2", [GUNNER], [RIFLEMAN]).view(), 0)
    assert choice(level, view).hurried


@both_levels
@both_rules
def test_draws_a_sidearm_rather_than_load_a_musket(level, rules):
    match = battle("1|..2", [unit("Private", "musket", "flintlock-pistol")], [RIFLEMAN], rules)
    assert choice(level, loaded(match.view(), 0)) == Draw(1, quick=rules == "d20")


@both_levels
def test_draws_and_fires_in_one_round_from_a_holster(level):
    view = battle(lane(30), [unit("Kid", "colt-army", ready=0)], [RIFLEMAN]).view()
    assert choice(level, view) == Draw(0, quick=True)


@both_levels
@both_rules
def test_aims_at_long_range(level, rules):
    grid = "1|" + "." * 36 + "=2"
    view = battle(
        grid, [unit("Hunter", "enfield-577", level=1, dexterity=8)], [RIFLEMAN], rules
    ).view()
    assert choice(level, view) == Aim(1)


@both_levels
@both_rules
def test_does_not_aim_at_arms_length(level, rules):
    assert isinstance(choice(level, battle("1|.2", [GUNNER], [GUNNER], rules).view()), Fire)


@both_levels
def test_fires_three_at_a_time_when_short_of_rounds(level):
    modes = []
    for spare in 0, 200:
        soldier = unit("Soldier", {"id": "m16", "spare": spare})
        match = battle("1|.....2##2", [soldier], [RIFLEMAN] * 2)
        modes.append(choice(level, match.view()).mode)
    assert modes[0] == "three-round-double"
    assert modes[1] in ("bursts", "full-auto")


BUNCH = """
    #|........=2
    1|........=2
    #|........=2
"""


@both_levels
@both_rules
def test_throws_a_grenade_at_a_dug_in_bunch(level, rules):
    action = choice(level, battle(BUNCH, [BOMBER], [RIFLEMAN] * 3, rules).view())
    assert isinstance(action, Throw)
    assert action.at[0] == 11


@both_levels
@both_rules
def test_never_throws_where_a_friend_could_be_hurt(level, rules):
    view = battle(BUNCH, [BOMBER], [RIFLEMAN] * 3, rules).view()
    friend = view.me._replace(id=9, at=(7, 1))
    assert not isinstance(choice(level, view.with_units(friend)), Throw)


@both_levels
def test_runs_from_a_live_grenade(level):
    view = battle("......1.......2", [BOMBER], [RIFLEMAN], "percentile").view()
    view.charges = (Charge(view.me.arms[1].weapon, (7, 0), view.time + 14, 1),)
    assert feet(choice(level, view).to, (7, 0)) >= 10


def test_elite_ducks_a_shot_that_is_on_its_way():
    grid = """
        .#.........
        1.........2
    """
    view = battle(grid, [RIFLEMAN], [RIFLEMAN], "percentile").view()
    assert isinstance(
        choice("elite", view.with_units(view.units[1]._replace(task="reload", due=45))), Fire
    )
    firing = view.units[1]._replace(task="fire", task_at=0, began=-9, due=view.time + 8)
    assert choice("elite", view.with_units(firing)) == Move((0, 0))


@both_levels
@both_rules
def test_hunts_what_it_lost_sight_of(level, rules):
    grid = """
        .#.......................#.
        .#...........1...........#2
        ...........................
    """
    view = battle(grid, [unit("Hunter", "luger")], [RIFLEMAN], rules, fog=True).view()
    assert choice(level, view).to[0] > 13
    enemy = view.me._replace(id=1, side="red", at=(0, 0))
    view.markers[1] = Marker(enemy, view.time)
    assert choice(level, view).to[0] < 13


@both_levels
@both_rules
def test_presses_when_time_runs_short(level, rules):
    grid = """
        .#..................
        1#................=2
        ....................
    """
    view = battle(grid, [unit("Clerk", "luger")], [unit("Crew", "bren", level=5)], rules).view()
    assert getattr(choice(level, view), "to", view.me.at)[0] == 0
    view.time = 30 if rules == "d20" else 1900
    assert choice(level, view).to[0] >= 4


@both_levels
@both_rules
def test_a_creature_closes_and_bites(level, rules):
    wolf = unit("Wolf", "bite")
    assert choice(level, battle(lane(25), [wolf], [RIFLEMAN], rules).view()) == Move((4, 0))
    assert choice(level, battle(lane(5), [wolf], [RIFLEMAN], rules).view()) == Strike(1, "bite")


@both_levels
def test_a_tripod_gun_fires_from_where_it_stands(level):
    grid = "..=" + "." * 18 + "\n" + lane(100)
    assert isinstance(choice(level, battle(grid, [unit("Crew", "vickers")], [BOMBER]).view()), Fire)


def test_veteran_keeps_firing_without_being_asked():
    assert choice("veteran", battle("1|.....2", [RIFLEMAN], [RIFLEMAN], "percentile").view()).keep
