"""Choosing to play the rules as written, and seeing that a battle or a run is played so."""

from functools import partial

import pytest

from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.progress import begin
from skirmish.content.campaigns import make_campaign
from skirmish.content.library import open_map, prepare
from skirmish.match.game import HUMAN, new_game
from skirmish.rules.model.actions import Concede
from skirmish.saves.records import note_result, read_records
from skirmish.saves.runs import read_run, run_paths
from skirmish.saves.store import save_as
from skirmish.tui.battle.info_pages import briefing_rows
from skirmish.tui.camp.campaigns import CampaignsScreen
from skirmish.tui.play.result import ResultScreen
from skirmish.tui.setup.screen import SetupScreen
from tests.campaign.plays import TINY
from tests.screens import app_for, click, driven, press, screen_text, settle


def conceded(name="high-noon", as_written=True):
    game = new_game(prepare(name, as_written=as_written), {"blue": HUMAN, "red": "recruit"})
    game.match.play(Concede())
    return game


@pytest.fixture
def strict(home):
    """The name of a map that asks for the rules as written."""
    (home / "maps").mkdir()
    (home / "maps" / "strict.toml").write_text("as_written = true\n" + open_map("high-noon").text)
    return "strict"


@driven
async def test_the_setup_screen_starts_from_the_map_and_lets_the_player_change_it(
    strict, monkeypatch
):
    begun = []
    monkeypatch.setattr("skirmish.tui.setup.screen.start_battle", lambda _, it: begun.append(it))
    screen = partial(SetupScreen, open_map(strict))
    async with app_for(screen).run_test() as pilot:
        await settle(pilot)
        assert "Fog " in screen_text(pilot.app)  # The last row is still in sight.
        await click(pilot, "Played    as written")
        assert "Played    with house rules" in screen_text(pilot.app)
        await click(pilot, "Start the battle")
        await pilot.app.push_screen(screen())
        await settle(pilot)
        await press(pilot, "enter")
    assert [battle.setup.as_written for battle in begun] == [False, True]


@pytest.mark.parametrize("key", ["r", "s"])
@driven
async def test_the_result_names_it_and_a_rematch_keeps_it(key):
    again = []
    async with app_for(partial(ResultScreen, conceded(), again.append, print)).run_test() as pilot:
        await settle(pilot)
        assert "d20 rules as written" in screen_text(pilot.app)
        await press(pilot, key)
    assert again[0].setup.as_written


@driven
async def test_the_list_of_saves_names_it():
    save_as(conceded(), "duel")
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await click(pilot, "Load")
        assert "d20 as written, with fog" in screen_text(pilot.app)


@pytest.mark.parametrize("as_written", [False, True])
def test_the_briefing_names_it(as_written):
    rows = briefing_rows(prepare(as_written=as_written).first_state().view("blue"), 70)
    assert ("d20 as written" in "".join(span.text for row in rows for span in row)) is as_written


def test_a_grade_is_kept_only_for_a_map_that_is_played_as_it_asks(strict):
    note_result(conceded("high-noon", as_written=True))
    note_result(conceded(strict, as_written=False))
    assert read_records() == {}
    note_result(conceded("high-noon", as_written=False))
    note_result(conceded(strict, as_written=True))
    assert read_records().keys() == {"high-noon", strict}


@pytest.mark.parametrize(("key", "offered"), [("", "no"), ("as_written = true\n", "yes")])
@driven
async def test_a_new_run_is_played_as_the_player_chose(key, offered, home):
    (home / "campaigns").mkdir()
    (home / "campaigns" / "tiny.toml").write_text(key + TINY)
    chosen = not key
    async with app_for(CampaignsScreen).run_test() as pilot:
        await settle(pilot)
        for text in "Tiny [/]", f"As written: {offered}", "Easy":
            await click(pilot, text)
        await press(pilot, "enter")
        assert ("easy, as written" in screen_text(pilot.app)) is chosen
    file = read_run(run_paths()[0])
    assert setup_of(file.campaign, file.run, file.run.offers[0]).as_written is chosen


def test_a_mission_with_the_key_is_played_as_it_says(home):
    text = TINY.replace("[[missions]]", "[[missions]]\nas_written = true")
    campaign = make_campaign(text, home / "tiny.toml")
    run = begin(campaign, "normal", seed=1, as_written=False)
    assert setup_of(campaign, run, run.offers[0]).as_written
