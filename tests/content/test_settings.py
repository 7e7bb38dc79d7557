"""A map's `setting` changes the names of its terrain, and nothing that is played."""

from dataclasses import replace
from typing import get_args

import pytest

from skirmish.ai.recruit import Recruit
from skirmish.board.landscapes import LANDSCAPES, LandscapeId
from skirmish.content.flaws import flaws
from skirmish.content.library import make_setup, open_loadout, open_map
from skirmish.content.maps import make_map, read_map
from skirmish.content.problems import BadFile
from skirmish.match.match import Match
from tests.content.test_manual import PAGE

CHOICES = '"desert", "snow", "farmland", "forest", "city", "trenches", "dungeon"'


def in_setting(map_, setting):
    return replace(map_, field=replace(map_.field, setting=setting))


def steps_of_a_battle(map_, rules):
    blue, red = open_loadout(map_, "blue"), open_loadout(map_, "red")
    match = Match(make_setup(map_, blue, red, rules, True, 7))
    while not match.outcome:
        match.play(Recruit().choose(match.view()))
    return match.steps


def test_every_setting_has_a_landscape():
    assert tuple(LANDSCAPES) == get_args(LandscapeId)


@pytest.mark.parametrize("rules", ["d20", "percentile"])
@pytest.mark.parametrize("name", ["crossroads", "last-train"])
def test_a_battle_is_the_same_event_for_event_in_every_setting(name, rules):
    map_ = open_map(name)
    plain = steps_of_a_battle(in_setting(map_, None), rules)
    for setting in LANDSCAPES:
        assert steps_of_a_battle(in_setting(map_, setting), rules) == plain


def test_it_renames_built_in_terrain_and_only_the_usual_names_in_a_legend():
    legend = {"c": {"name": "crops"}, "w": {"name": "wheat"}}
    field = make_map({"grid": "1Tcw2", "legend": legend, "setting": "Desert"}).field
    names = [field.board.terrain((x, 0)).name for x in (1, 2, 3)]
    assert (field.setting, names) == ("desert", ["cactus", "sagebrush", "wheat"])
    assert [terrain.name for _, terrain in field.legend] == ["crops", "wheat"]


@pytest.mark.parametrize("setting", LANDSCAPES)
def test_a_map_has_the_same_flaws_in_every_setting(setting):
    walled = {"grid": "1.#T#.2"}
    assert flaws(make_map(walled | {"setting": setting})) == flaws(make_map(walled)) != []


def test_an_unknown_setting_is_told_with_its_file_its_line_and_the_choices(tmp_path):
    path = tmp_path / "yard.toml"
    path.write_text('name = "Yard"\nsetting = "jungle"\ngrid = "1.2"\n')
    with pytest.raises(BadFile) as caught:
        read_map(path)
    assert str(caught.value) == f'{path}:2: setting: can\'t be "jungle". Use {CHOICES}.'


def test_another_word_for_the_key_gets_a_hint():
    with pytest.raises(BadFile, match=r"Did you mean .setting"):
        make_map({"grid": "1.2", "biome": "snow"})


@pytest.mark.parametrize("setting", LANDSCAPES)
def test_the_manual_has_every_name(setting):
    lines = "\n".join(line for line in PAGE.splitlines() if f"`{setting}`" in line)
    assert [name for name in LANDSCAPES[setting].names.values() if name not in lines] == []
