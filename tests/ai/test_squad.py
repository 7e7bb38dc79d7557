"""The habits that the house rules call for, each in one small scene."""

from dataclasses import replace

import pytest

from skirmish.ai.candidates import candidates_for
from skirmish.ai.roles import role_of
from skirmish.ai.situation import Situation
from skirmish.ai.watching import watch_dangers
from skirmish.ai.weights import ELITE, VETERAN
from skirmish.ai.whereabouts import whereabouts
from skirmish.board.sight import sees
from skirmish.board.squares import feet, touch
from skirmish.rules.abilities.aid import Aid
from skirmish.rules.abilities.carry import Carry
from skirmish.rules.abilities.doors import OpenDoor
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.take import Take
from skirmish.rules.model.actions import Move, Throw, Withdraw
from skirmish.rules.model.view import Marker, Noise
from skirmish.rules.ruleset import RULESETS
from tests.ai.stage import choice, turn
from tests.scenes import battle, unit

both_levels = pytest.mark.parametrize("level", ["veteran", "elite"])
both_rules = pytest.mark.parametrize("rules", ["d20", "percentile"])
RIFLEMAN = unit("Rifleman", "lee-enfield")
GUNNER = unit("Gunner", "thompson")


def down(unit, fate="bleeding"):
    return unit._replace(standing=False, hp=0, fate=fate)


def hidden(view, *ids):
    """The view with these enemies just gone out of sight."""
    for unit_id in ids:
        view.markers[unit_id] = Marker(view.units.pop(unit_id), view.time)
    view.fog = True
    return view


@both_levels
def test_holds_still_for_a_volley_rather_than_walk_to_a_better_single_shot(level):
    view, action = turn(level, battle("1=......%2\n..........\n..........", [GUNNER], [RIFLEMAN]))
    assert view.me.walked <= 3
    assert action.mode in ("bursts", "full-auto")


def test_after_a_walk_the_elite_fires_three_round():
    view = battle("1|....2", [unit("Soldier", "m16")], [RIFLEMAN]).view()
    hurt = view.units[1]._replace(hp=12)
    assert choice("elite", view.with_units(view.me._replace(walked=13), hurt)).mode == "three-round"


@both_levels
def test_on_the_clock_it_fires_a_burst_where_full_auto_would_waste_rounds(level):
    soldier = unit("Soldier", {"id": "uzi", "spare": 0})
    view = battle("1|...2##2", [soldier], [RIFLEMAN] * 2, "percentile").view()
    assert choice(level, view).mode == "burst"


@both_levels
@both_rules
def test_suppresses_those_behind_a_corner(level, rules):
    grid = "1|...1.....\n########2.2\n########.2."
    view = hidden(battle(grid, [GUNNER, RIFLEMAN], [GUNNER] * 3, rules).view(), 2, 3, 4)
    assert isinstance(choice(level, view), Suppress)


@both_levels
@both_rules
def test_lobs_a_grenade_at_those_behind_a_corner(level, rules):
    grid = "1|.....\n#####.2\n#####22"
    view = hidden(
        battle(grid, [unit("Bomber", "luger", "l2a1")], [GUNNER] * 3, rules).view(), 1, 2, 3
    )
    action = choice(level, view)
    assert isinstance(action, Throw)
    assert not sees(view.board, view.me.at, action.at)


@both_levels
@both_rules
def test_closes_on_the_pinned_for_a_prisoner(level, rules):
    grid = "1...=2\n......\n......"
    view = battle(grid, [unit("Clerk", "auto-32")], [unit("Crew", "bren", morale=5)], rules).view()
    pinned = view.units[1]._replace(due=view.time + 30).with_condition("pinned", 1, view.time + 40)
    assert feet(choice(level, view.with_units(pinned)).to, pinned.at) <= 10


@both_levels
def test_does_not_cross_a_watchers_sight(level):
    view = battle("1#........\n.#........\n.........2", [RIFLEMAN], [GUNNER]).view()
    watching = view.with_units(view.units[1]._replace(watching=True))
    now = Situation(watching, ELITE["d20"] if level == "elite" else VETERAN["d20"])
    candidates = candidates_for(now, runs=False, errands=0)
    losses = dict(zip(candidates.squares, watch_dangers(now, candidates), strict=True))
    assert losses[0, 0] == losses[0, 1] == 0 < losses[1, 2]
    assert getattr(choice(level, watching), "to", (0, 0))[0] == 0


@both_levels
def test_lies_in_ambush_for_the_one_way_in(level):
    grid = """
        *.......#....2
        *1=.....+.....
        *.......#.....
    """
    keys = {"fog": True, "objective": "breakthrough", "attacker": "red"}
    view = battle(grid, [RIFLEMAN], [RIFLEMAN], **keys).view()
    view.time += 2
    assert feet(choice(level, view).at, (8, 1)) <= 10


@both_levels
@both_rules
def test_opens_a_door_before_going_through(level, rules):
    view = battle("1+........#2\n##..........", [GUNNER], [RIFLEMAN], rules, fog=True).view()
    view.time += 30 * RULESETS[rules].ROUND
    view.noises = (Noise("door", (7, 1), view.time + 99),)
    assert choice(level, view) == OpenDoor((1, 0))


@both_levels
@both_rules
def test_smokes_off_a_gun_that_it_cannot_answer(level, rules):
    grid = "1|" + "." * 9 + "=2\n" + "1|" + "." * 11
    blue = [unit("Clerk", "derringer", "smoke-grenade"), unit("Typist", "derringer")]
    view = battle(grid, blue, [unit("Crew", "slr", level=8)], rules).view()
    assert choice(level, view).slot == 1


@both_levels
@both_rules
def test_a_medic_goes_to_the_fallen_and_gets_them_up(level, rules):
    grid = "1...1#......\n.....#.....2"
    view = battle(grid, [RIFLEMAN | {"traits": ["medic"]}, GUNNER], [RIFLEMAN], rules).view()
    view = view.with_units(down(view.units[1]))
    beside = choice(level, view).to
    assert touch(beside, (4, 0))
    assert choice(level, view.with_units(view.me._replace(at=beside, walked=8))) == Aid(1)


@both_levels
@both_rules
def test_the_unarmed_take_a_weapon_or_else_leave(level, rules):
    view = battle("11#....\n..#...2", [unit("Clerk"), GUNNER], [RIFLEMAN], rules).view()
    assert choice(level, view) == Leave()
    assert choice(level, view.with_units(down(view.units[1], "dead"))) == Take(1, 0)


@both_levels
@both_rules
def test_withdraws_when_it_is_hopeless(level, rules):
    view = battle("1#...2222\n1#...22..\n1#.......", [RIFLEMAN] * 3, [GUNNER] * 6, rules).view()
    assert choice(level, view) != Withdraw()
    view = view.with_units(down(view.units[1]), down(view.units[2]))
    assert choice(level, view) == Carry(1)
    assert choice(level, view.with_units(view.me._replace(carrying=1))) == Withdraw()


@both_rules
def test_the_squad_shares_out_its_roles(rules):
    grid = "1.1.1.1.1.........2"
    view = battle(grid, [GUNNER, *[RIFLEMAN] * 4], [RIFLEMAN], rules).view()
    roles = [role_of(replace(view, actor=n)) for n in range(5)]
    assert roles == ["hold", "hold", "hold", "flank", "flank"]
    view = view.with_units(down(view.units[4]))
    assert role_of(replace(view, actor=3)) == "aid"


@both_rules
def test_the_map_of_the_unseen_spreads_with_time_but_not_over_watched_ground(rules):
    grid = "\n".join(
        ["1......" + "#" * 24, "######." + "#" * 24, "######." + "." * 9 + "2" + "." * 14]
    )
    view = hidden(battle(grid, [RIFLEMAN], [RIFLEMAN], rules).view(), 1)
    at_first = whereabouts(view, view.visible())
    view.time += 2 * RULESETS[rules].ROUND
    later = whereabouts(view, view.visible())
    assert at_first.hidden & ~later.hidden == 0 < later.hidden & ~at_first.hidden
    assert not later.hidden & view.visible()
    assert (at_first.entries, feet(later.entries[0], (6, 0)) <= 10) == ([], True)


@both_rules
def test_the_elite_contests_the_enemys_last_point(rules):
    grid = "1=...**2\n........"
    view = battle(grid, [RIFLEMAN], [RIFLEMAN], rules, points=3).view()
    view = view.with_units(view.units[1]._replace(at=(6, 0)))
    view.points["red"] = 2
    assert choice("elite", view) == Move((5, 0))
