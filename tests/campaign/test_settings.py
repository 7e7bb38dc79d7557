"""A campaign's `setting`, and a mission's own."""

from dataclasses import replace

import pytest

from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.offers import offer_of
from skirmish.campaign.progress import new_run_without_offers
from skirmish.cli.check_report import examine
from skirmish.content.problems import BadFile
from tests.campaign.plays import TINY, first_release, tiny


def setups(campaign):
    """A battle of each mission."""
    run = new_run_without_offers(campaign, "hard", seed=0)
    for number, mission in enumerate(campaign.table.missions):
        run.battle = campaign.battles if mission.finale else mission.first
        offer = offer_of(campaign, run, number, "heavy", run.rng("test"))
        yield setup_of(campaign, run, offer)


def settings(campaign):
    return [setup.field.setting for setup in setups(campaign)]


def with_own_setting(text, mission, setting):
    return text.replace(f'name = "{mission}"', f'name = "{mission}"\nsetting = "{setting}"')


def test_a_campaign_needs_no_setting():
    assert settings(tiny()) == [None, None, None]
    assert settings(tiny(with_own_setting(TINY, "Yard", "city"))) == [None, "city", None]


def test_a_mission_has_the_campaigns_setting_unless_it_has_its_own():
    text = 'setting = "Snow"' + TINY
    assert settings(tiny(text)) == ["snow", "snow", "snow"]
    assert settings(tiny(with_own_setting(text, "Yard", "City"))) == ["snow", "city", "snow"]
    assert settings(tiny(with_own_setting(text, "Patrol", "forest"))) == ["forest", "snow", "snow"]


@pytest.mark.parametrize(("name", "setting"), [("salt-road", "desert"), ("snow-line", "snow")])
def test_a_campaign_has_the_same_battles_without_its_setting(name, setting):
    plain = tiny(first_release(name).text)
    campaign = tiny(f'setting = "{setting}"\n' + plain.text)
    for with_it, without in zip(setups(campaign), setups(plain), strict=True):
        assert (with_it.field.setting, without.field.setting) == (setting, None)
        assert replace(with_it, field=replace(with_it.field, setting=None)) == without


@pytest.mark.parametrize(
    "text", ['setting = "jungle"' + TINY, with_own_setting(TINY, "Patrol", "jungle")]
)
def test_an_unknown_setting_is_told_once_with_its_line_and_the_choices(text, tmp_path):
    path = tmp_path / "tiny.toml"
    path.write_text(text)
    with pytest.raises(BadFile) as caught:
        examine(str(path))
    line = text.splitlines().index('setting = "jungle"') + 1
    assert len(caught.value.problems) == 1
    for words in f"{path}:{line}: ", "desert", "trenches":
        assert words in str(caught.value)
