import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from skirmish.ai.recruit import Recruit
from skirmish.content import armory
from skirmish.content.library import prepare
from skirmish.match.game import new_game
from skirmish.rules.model.actions import Concede
from skirmish.rules.model.events import Rolled
from skirmish.rules.model.units import SIDES
from skirmish.saves.store import read_save, save_as
from skirmish.saves.verify import first_difference
from tests.content.samples import LOADOUT, MAP
from tests.saves.battles import PLAYERS, RULES, play, random_game
from tests.scenes import events, setup, unit


def same(one, other):
    a = one.match
    b = other.match
    views = all(a.view(side) == b.view(side) for side in SIDES)
    return (a.setup, a.steps, one.players) == (b.setup, b.steps, other.players) and views


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rules", RULES)
def test_save_then_load_is_the_identity(rules, seed):
    game = random_game(rules, seed)
    for actions in 0, 7, 60:
        play(game, actions, seed)
        assert same(read_save(save_as(game, "now", overwrite=True)), game)


@pytest.mark.parametrize("rules", RULES)
def test_loading_after_every_action_leaves_the_dice_alone(rules):
    game = random_game(rules, 3)
    for _ in range(25):
        game = read_save(save_as(play(game, 1), "now", overwrite=True))
    assert same(game, play(random_game(rules, 3), 25))


ONE_ACTION_EACH = """
import sys
from pathlib import Path
from skirmish.ai.recruit import Recruit
from skirmish.saves.store import read_save, write_save
for path in map(Path, sys.argv[1:]):
    game = read_save(path)
    game.match.play(Recruit().choose(game.match.view()))
    write_save(game, path, overwrite=True)
"""


def test_loading_in_a_new_process_after_every_action_leaves_the_dice_alone():
    squad = [unit("A", "thompson", hit_points=300)]
    games = [new_game(setup("1....2", squad, squad, rules), PLAYERS) for rules in RULES]
    paths = [save_as(game, game.match.setup.rules) for game in games]
    for hash_seed in range(4):
        subprocess.run(
            [sys.executable, "-c", ONE_ACTION_EACH, *paths],
            env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
            cwd=Path(__file__).parents[2],
            check=True,
        )
    for game, path in zip(games, paths, strict=True):
        for _ in range(4):
            game.match.play(Recruit().choose(game.match.view()))
        assert len(events(game.match, Rolled)) > 1
        assert same(read_save(path), game)


@pytest.mark.parametrize("rules", RULES)
def test_a_save_needs_no_other_file(rules, tmp_path):
    map_ = tmp_path / "map.toml"
    map_.write_text(MAP)
    squad = tmp_path / "squad.toml"
    squad.write_text(LOADOUT)
    game = play(new_game(prepare(map_, squad, squad, rules), PLAYERS), 3)
    path = save_as(game, "alone")
    map_.unlink()
    squad.write_text(LOADOUT.replace("d20_increment = 30", "d20_increment = 5"))
    assert same(play(read_save(path), 10), play(game, 10))


def test_every_weapon_of_the_armory_can_be_saved():
    stock = list(armory.weapons())
    squad = [unit("Porter", *stock[n : n + 12]) for n in range(0, len(stock), 12)]
    game = new_game(setup("1" + "." * 30 + "2", squad, squad), PLAYERS)
    assert same(read_save(save_as(game, "armory")), game)


@pytest.mark.parametrize("name", ["[/]", "Sgt [b", "Bob\\", "[Elite]", "こんにちは", 'a "b"'])
def test_names_come_back_as_typed(name):
    game = new_game(setup("1.2", [unit(name)], [unit("B")], name=name), PLAYERS)
    loaded = read_save(save_as(game, "names")).match.setup
    assert loaded.field.name == loaded.units[0].name == name


def test_a_finished_battle_may_have_been_played_by_any_bot():
    game = new_game(setup("1.2", [unit("A")], [unit("B")]), {"blue": "my_bot", "red": "recruit"})
    game.match.play(Concede())
    assert same(read_save(save_as(game, "bots")), game)


def test_a_save_that_an_editor_has_laid_out_anew_still_loads():
    game = play(random_game("percentile", 1), 10)
    path = save_as(game, "edited")
    text = json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True)
    path.write_text(text, "utf-8-sig", newline="\r\n")
    assert same(read_save(path), game)


@pytest.mark.parametrize("rules", RULES)
def test_a_loaded_battle_plays_anew_the_same(rules):
    game = read_save(save_as(play(random_game(rules, 2), 30), "anew"))
    assert first_difference(game.match) is None
