"""A setting changes a generated map's words, and never its ground or its mission."""

from tomllib import loads

import pytest

from skirmish.board.landscapes import LANDSCAPES
from skirmish.content.generate import ERAS, STYLES, generate_map, map_text, quick_battle
from skirmish.content.generate.missions import MISSION_KINDS


def without_words(text):
    tables = loads(text)
    return {key: tables[key] for key in tables.keys() - {"name", "description", "setting"}}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("kind", MISSION_KINDS)
def test_only_the_words_depend_on_the_setting(kind, style):
    plain = map_text(3, style, kind=kind)
    assert "setting" not in plain
    for setting in LANDSCAPES:
        text = map_text(3, style, kind=kind, setting=setting)
        assert loads(text)["setting"] == setting
        assert without_words(text) == without_words(plain)


def test_the_name_and_the_landmark_suit_the_setting():
    plain, farmland, desert = (
        generate_map(3, "countryside", kind="rescue", setting=setting).field
        for setting in (None, "farmland", "desert")
    )
    assert (farmland.name, farmland.description) == (plain.name, plain.description)
    assert desert.name.endswith(("Flats", "Gulch", "Wash", "Basin"))
    assert desert.description == plain.description.replace("the farm", "the ranch")
    assert "the ranch" in desert.description


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("era", ERAS)
def test_a_quick_battle_has_a_setting_that_suits_its_era_and_style(era, style):
    settings = {quick_battle(era, seed, style, "survive")[0].field.setting for seed in range(20)}
    assert None not in settings
    assert len(settings) >= 3
    assert ("city" in settings) == (style != "countryside")
    assert ("trenches" in settings) == (style == "countryside" and era == "pulp")


def test_a_quick_battle_can_be_given_its_setting():
    chosen = quick_battle("colonial", 5, kind="hold")[0].field
    given = quick_battle("colonial", 5, kind="hold", setting="trenches")[0].field
    assert (given.setting, given.rows) == ("trenches", chosen.rows)
