"""Whatever a mission does, the battle can be played, told, saved and resumed."""

from random import Random
from tomllib import loads

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.content.drafts.toml_text import map_text
from skirmish.content.flaws import flaws
from skirmish.content.maps import make_map, read_map
from skirmish.content.packing import packed
from skirmish.match.battle_stats import battle_stats
from skirmish.match.game import HUMAN, new_game
from skirmish.rules.choices import legal_actions
from skirmish.rules.model.units import SIDES
from skirmish.saves.store import read_save, save_as
from skirmish.seats.spectator import Spectator
from skirmish.tui.battle.info_pages import briefing_rows
from tests.rules.missions import random_mission, random_setup
from tests.rules.table import BOTH


def play_and_check(seed, rules):
    players = {"blue": HUMAN, "red": HUMAN if seed % 4 == 0 else "veteran"}
    game, dice = new_game(random_setup(seed, rules), players), Random(seed)
    match, level, resumed = game.match, LEVELS[dice.choice(list(LEVELS))](), None
    while not match.outcome:
        view = match.view()
        action = dice.choice(legal_actions(view)) if dice.random() < 0.2 else level.choose(view)
        if len(match.steps) == 12:
            resumed = read_save(save_as(game, "midway", overwrite=True)).match
        for each in filter(None, (match, resumed)):
            each.play(action)
    assert not resumed or resumed.steps == match.steps
    assert read_save(save_as(game, "end", overwrite=True)).match.steps == match.steps
    for side in SIDES:
        spectator = Spectator(match, side)
        spectator.seek(len(match.steps))
        assert spectator.view() == match.view(side)
        assert briefing_rows(spectator.view(), 60)
    assert battle_stats(match).end.outcome == match.outcome
    return game


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("seed", range(24))
def test_it_plays_out_and_a_save_in_mid_mission_goes_on_the_same(seed, rules):
    assert play_and_check(seed, rules).match.outcome


@pytest.mark.parametrize("seed", range(24))
def test_it_can_be_written_checked_and_packed(seed, tmp_path):
    (tmp_path / "m.toml").write_text(map_text(random_mission(seed)), "utf-8")
    map_ = read_map(tmp_path / "m.toml")
    assert all(flaw.endswith(".") for flaw in flaws(map_))
    assert make_map(loads(packed(map_)), map_.path).table == map_.table
