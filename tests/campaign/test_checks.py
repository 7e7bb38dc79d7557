"""What `check` finds in a campaign, and that a run can stage whatever it offers."""

import pytest

from skirmish.campaign.checks import campaign_flaws
from skirmish.campaign.mission_setup import exact_setup, setup_of
from skirmish.campaign.offers import offer_of
from skirmish.campaign.progress import begin
from skirmish.cli.check_report import examine
from skirmish.content.problems import BadFile
from skirmish.saves.runs import RunFile, read_run, run_paths
from skirmish.sim.runs import Runs
from tests.campaign.plays import TINY, pretend, tiny

FINALE = 'finale = true\ngrid = "111111..2222"'
ROOMY = TINY.replace("111111..2222", "111111....22222222")
BYSTANDER_IN_THE_FINALE = TINY.replace(
    FINALE, 'finale = true\ngenerate = "eliminate"\nbystanders = [{ name = "Pat", at = [14, 8] }]'
)
CRAMPED_FINALE = TINY.replace(FINALE, 'finale = true\ngrid = "11111222"').replace("60]", "600]")
NO_SOLDIERS = TINY.replace('  { name = "', '# { name = "')


@pytest.fixture
def errors(tmp_path):
    def errors(text):
        path = tmp_path / "tiny.toml"
        path.write_text(text)
        with pytest.raises(BadFile) as caught:
            examine(str(path))
        return [str(each) for each in caught.value.problems]

    return errors


def test_a_short_list_is_told_its_length(errors):
    assert errors(NO_SOLDIERS) == ["roster: is empty."]
    assert errors(TINY.replace("[40, 50, 60]", "[40]")) == ["threat: has 1, and needs at least 2."]


def test_every_cause_is_told_at_once(errors):
    text = TINY
    for old, new in [
        ('"A",', '"A", level = 99,'),
        ("thompson = 10", "tompson = 10"),
        ('name = "Patrol"', 'name = "Patrol"\nsquad = 99'),
        ('who = "nemesis"', 'who = "Nobody"'),
    ]:
        text = text.replace(old, new)
    assert sorted(each.partition(":")[0] for each in errors(text)) == [
        'mission 1 ("Patrol"), squad',
        'mission 3 ("The end"), objective 1, who',
        'roster 1 ("A"), level',
        "wares",
    ]


@pytest.mark.parametrize(
    "key", ["finale", "generate", "prize", "grid", "threat", "meetings", "roster", "felled", "who"]
)
def test_a_key_in_the_wrong_case_is_one_error(key, errors):
    (error,) = errors(TINY.replace(f"{key} =", f"{key.title()} =", 1))
    assert error.endswith(f'Did you mean "{key}"?')


def test_a_missions_misspelled_name_is_not_missing_too(errors):
    (error,) = errors(TINY.replace('name = "Yard"', 'Name = "Yard"'))
    assert error == 'mission 2, Name: is not a known key. Did you mean "name"?'


@pytest.mark.parametrize(
    ("old", "new", "flaw"),
    [
        ('prize = "thompson"', 'generate = "hold"', "`grid` is used in place of"),
        ("finale = true", 'finale = true\nprize = "luger"', "`prize` does nothing"),
        ("finale = true", "finale = true\nheartens = true", "`heartens` does nothing"),
        ("finale = true", "finale = true\nfirst = 2", "`first` does nothing"),
        ("finale = true", "finale = true\npoints = 2", "`points` does nothing"),
        ('"Second"', '"Second", felled = "Gone."', "`felled` does nothing"),
    ],
)
def test_a_key_that_is_overruled_is_a_flaw_and_no_error(old, new, flaw):
    (found,) = campaign_flaws(tiny(ROOMY.replace(old, new)))
    assert flaw in found


def test_check_tries_the_worst_case():
    assert any("can't stand at 14,8" in it for it in campaign_flaws(tiny(BYSTANDER_IN_THE_FINALE)))
    flaw = "Battle 3 may bring 12 troops, but there is room for only 2"
    assert any(flaw in it for it in campaign_flaws(tiny(CRAMPED_FINALE)))


@pytest.mark.parametrize("text", [BYSTANDER_IN_THE_FINALE, CRAMPED_FINALE], ids=["wall", "room"])
def test_every_finale_on_offer_can_be_exact_setup(text):
    campaign = tiny(text)
    for seed in range(12):
        run = pretend(campaign, pretend(campaign, begin(campaign, "normal", seed)))
        (offer,) = run.offers
        assert exact_setup(campaign, run, offer).field.name == "The end"


def test_a_mission_that_cannot_be_staged_is_named_and_not_offered():
    campaign = tiny(TINY.replace('grid = "111111..2222"', 'grid = "111112"', 1))
    assert any("not offered for battle 1" in it for it in campaign_flaws(campaign))
    assert [each.mission for each in begin(campaign, "normal", 1).offers] == [0]


@pytest.mark.parametrize("text", [BYSTANDER_IN_THE_FINALE, CRAMPED_FINALE], ids=["wall", "room"])
def test_a_stored_run_whose_finale_does_not_fit_plays_on(text):
    campaign = tiny(text)
    run = begin(campaign, "normal", 1)
    run.battle = campaign.battles
    with pytest.raises(BadFile):
        for draw in range(50):
            run.offers = [offer_of(campaign, run, 2, "fair", run.rng(str(draw)))]
            exact_setup(campaign, run, run.offers[0])
    RunFile(campaign, run).save()
    stored = read_run(run_paths()[0])
    assert setup_of(campaign, stored.run, stored.run.offers[0]).field.name == "The end"
    assert pretend(campaign, stored.run).ending == "victory"


def test_a_run_with_a_cramped_finale_is_played_to_its_end():
    assert Runs(tiny(CRAMPED_FINALE), "easy", "recruit").play(1).run.ending
