"""Missions with every kind of job, played at random, saved, and told to both sides."""

from dataclasses import replace
from random import Random

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.ai.planner import decisions
from skirmish.match.game import HUMAN, new_game
from skirmish.narration import labels
from skirmish.rules.abilities import JOBS, Leave
from skirmish.rules.choices import legal_actions
from skirmish.rules.model.units import SIDES
from skirmish.saves.store import read_save, save_as
from skirmish.seats.spectator import Spectator
from skirmish.tui.battle.panels import header, objective_rows
from tests.saves.battles import random_action
from tests.scenes import scenario, unit

GRID = """
1...#....2
1.=.+..=.2
1...#....2
"""


def job_game(rules, seed):
    dice = Random(seed)
    job = {"goal": dice.choice(["use", "destroy"]), "area": [2, 1], "work": 1, "name": "job"}
    objectives = [
        job,
        {"goal": "get-out", "area": "home", "loot": ["gold", "map"], "count": 1, "after": "job"},
        {"goal": "rescue", "who": "kin", "led": True, "name": "free"},
        {"goal": "get-out", "who": "kin", "count": 1, "area": "home", "after": "free"},
        {"goal": "defeat", "who": "R0", "wanted": "alive"},
    ]
    objectives = [
        each | {"side": "blue", "optional": dice.random() < 0.3, "secret": dice.random() < 0.2}
        for each in objectives
    ]
    twists = [
        {"when": "met", "objective": "job", "arrive": "R2"},
        {"when": "time", "round": 4, "flee": dice.choice(["Kid", "B0", "R0"])},
        {"when": "time", "round": 3, "change_side": {"who": ["B1", "Pat"], "to": "red"}},
    ]
    blue, red = (
        {
            "units": [unit(f"{side}{n}", "luger") for n in range(3)],
            "must_finish": dice.random() < 0.7,
            "to_the_last": dice.random() < 0.3,
        }
        for side in "BR"
    )
    setup = scenario(
        GRID,
        blue,
        red,
        rules,
        fog=seed % 3 > 0,
        seed=seed,
        rounds=12,
        areas={"home": [0, 0, 0, 2]},
        loot=[{"name": "gold", "at": [2, 1]}, {"name": "map", "at": [3, 0]}],
        bystanders=[unit("Kid", at=[3, 2], group="kin"), unit("Pat", at=[5, 0], group="kin")],
        objectives=objectives,
        events=[each for each in twists if dice.random() < 0.3],
    )
    if rules == "percentile" and seed % 2:
        setup = replace(setup, stretch=30)
    return new_game(setup, dict.fromkeys(SIDES, HUMAN))


def take_a_turn(match, dice):
    view = match.view()
    jobs = [each for each in legal_actions(view) if isinstance(each, JOBS)]
    if view.stretch or dice.random() < 0.6:
        for decision in decisions(LEVELS[dice.choice(list(LEVELS))](), view):
            match.play(decision)
    elif jobs:
        match.play(dice.choice(jobs))
    elif not isinstance(action := random_action(view, dice), Leave) or dice.random() < 0.3:
        match.play(action)


def check_burdens(view):
    for number, loot in enumerate(view.loot):
        carriers = [it for it in view.units.values() if it.loot == number]
        assert len(carriers) == (loot.place == "carried")
        assert all(it.fighting and (it.at, it.side) == (loot.at, loot.keeper) for it in carriers)
    led = sorted(each for it in view.units.values() for each in it.leading)
    assert led == [it.id for it in view.units.values() if it.led and not it.gone]
    assert len({it.at for it in view.everyone()}) == len(view.everyone())


@pytest.mark.parametrize("rules", ["d20", "percentile"])
@pytest.mark.parametrize("seed", [*range(9), 73])
def test_loot_and_captives_stay_with_their_keepers_and_the_battle_can_be_saved(rules, seed, home):
    game = job_game(rules, seed)
    match = game.match
    dice = Random(seed)
    while not match.outcome:
        take_a_turn(match, dice)
        check_burdens(match._state)
        for view in map(match.view, SIDES):
            assert header(view, 100)
            assert objective_rows(view, "blue", 30) or view.side == "red"
            for each in view.units.values():
                labels.states(view, each)
        if dice.random() < 0.02:
            assert read_save(save_as(game, f"step {len(match.steps)}")).match.steps == match.steps
    assert read_save(save_as(game, "over")).match.steps == match.steps
    for side in SIDES:
        spectator = Spectator(match, side)
        spectator.seek(len(match.steps))
        assert spectator.view() == match.view(side)
