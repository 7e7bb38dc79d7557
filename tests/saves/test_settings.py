"""A map's `setting` in a save."""

import json

import pytest

from skirmish.board.landscapes import LANDSCAPES
from skirmish.match.game import new_game
from skirmish.saves.store import read_save, save_as
from tests.saves.battles import PLAYERS
from tests.saves.test_damage import edit, refusal
from tests.saves.test_fixtures import FIXTURES
from tests.scenes import setup, unit


def saved(**keys):
    return save_as(new_game(setup("1.T.2", [unit("A")], [unit("B")], **keys), PLAYERS), "mine")


@pytest.mark.parametrize("setting", LANDSCAPES)
def test_it_is_kept(setting):
    field = read_save(saved(setting=setting)).match.setup.field
    assert (field.setting, field.legend) == (setting, ())
    assert field.board.terrain((2, 0)).name == LANDSCAPES[setting].names["tree"]


def test_a_map_without_one_is_saved_without_the_key():
    path = saved()
    assert "setting" not in json.loads(path.read_text())["setup"]["field"]
    assert read_save(path).match.setup.field.setting is None


@pytest.mark.parametrize("value", ["jungle", "", 3, ["snow"]])
def test_a_damaged_one_is_refused_with_the_choices(value):
    cause = refusal(edit(saved(setting="snow"), ["setup", "field", "setting"], value))
    assert "setup, field, setting" in cause
    assert "desert" in cause


def test_the_fixture_keeps_its_setting():
    assert read_save(FIXTURES / "format-2-d20-setting.json").match.setup.field.setting == "desert"
