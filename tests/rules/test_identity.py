"""A unit is known by its id, can start wounded, and can join in mid-battle."""

from dataclasses import replace

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.match.battle_stats import battle_stats
from skirmish.match.game import Game
from skirmish.match.match import Match
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.events import Joined
from skirmish.rules.model.mission import Cue, Mission, Terms, Who
from skirmish.rules.ruleset import RULESETS
from skirmish.saves.store import read_save, save_as
from skirmish.seats.spectator import Spectator
from skirmish.sim.weapon_stats import counts_in
from tests.scenes import events, setup, unit
from tests.screens import app_for, driven, press, screen_text, settle
from tests.tui.yard import BLUE, GRID, RED, RULES, SOLO

pytestmark = pytest.mark.parametrize("rules", RULES)


def changed(battle, **changes):
    """Each change is a value for every unit in turn."""
    placements = [
        replace(each, **{name: values[n] for name, values in changes.items()})
        for n, each in enumerate(battle.placements)
    ]
    return replace(battle, placements=tuple(placements))


def fought(battle):
    match = Match(battle)
    while not match.outcome:
        match.play(LEVELS["veteran"]().choose(match.view()))
    return match


def log_of(match, side):
    spectator = Spectator(match, side)
    spectator.seek(len(match.steps))
    return [line.text for line in spectator.log.lines]


def test_other_ids_give_the_same_battle(rules):
    usual = setup(GRID, BLUE, RED, rules, fog=True, seed=2)
    one, other = fought(usual), fought(changed(usual, id=[7, 30, 31, 100, 555, 9000]))
    assert log_of(one, "blue") == log_of(other, "blue")
    assert counts_in(one).uses == counts_in(other).uses
    assert battle_stats(one).stats[3] == battle_stats(other).stats[100]
    assert read_save(save_as(Game(other, SOLO), "ids")).match.steps == other.steps


def late(rules, grid, fog):
    squad = [unit("Ike"), unit("Billy", "luger")]
    battle = setup(grid, [unit("Doc", hit_points=200)], squad, rules, fog=fog)
    cue = Cue("time", Terms(round=2, ticks=80), arrive=Who("Billy", units=(2,)))
    battle = replace(battle, mission=Mission(cues=(cue,)))
    return Match(changed(battle, id=[9, 4, 2], damage=[50, 0, 5], late=[False, False, True]))


def wait_for_the_latecomer(match):
    while not events(match, Joined):
        assert 2 not in match.view("red").units | match.view("blue").roster
        match.play(Wait())


def test_a_latecomer_joins_wounded_at_the_nearest_free_square(rules):
    match = late(rules, "1....22", fog=False)
    match = Match(changed(match.setup, at=[(0, 0), (6, 0), (6, 0)]))
    assert (match.view("blue").units[9].hp, match.view("blue").units[9].max_hp) == (150, 200)
    wait_for_the_latecomer(match)
    billy = match.view("blue").units[2]
    assert (billy.at, billy.max_hp - billy.hp) == ((5, 0), 5)
    assert match.time == 2 * RULESETS[rules].ROUND + (rules == "d20")
    assert "Billy joins the battle." in log_of(match, "blue")
    match = read_save(save_as(Game(match, SOLO), "late")).match
    while match.view().me.id != 2:
        match.play(Wait())


def test_in_fog_the_enemy_knows_nothing_of_a_latecomer_that_it_has_not_seen(rules):
    match = late(rules, "1..#.22", fog=True)
    wait_for_the_latecomer(match)
    assert list(match.view("blue").roster) == [4]
    assert "Billy" not in " ".join(log_of(match, "blue"))


@driven
async def test_the_screen_shows_a_latecomer(rules):
    match = late(rules, "1" + "." * 25 + "22", fog=True)
    async with app_for(Game(match, SOLO)).run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        while not events(match, Joined):
            assert "Billy" not in screen_text(pilot.app)
            await press(pilot, "space")
        assert "Billy is sighted" in screen_text(pilot.app)
