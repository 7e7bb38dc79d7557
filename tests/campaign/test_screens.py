"""A run on the screen, from the menu to its ending."""

import os
from errno import ENOSPC
from functools import partial

import pytest

from skirmish.ai.recruit import Recruit
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.progress import begin
from skirmish.campaign.report import report_of
from skirmish.match.game import HUMAN, new_game
from skirmish.rules.model.actions import Withdraw
from skirmish.rules.model.units import SIDES
from skirmish.saves.runs import RunFile, run_paths
from skirmish.sim.battles import play_out
from skirmish.sim.bots import player_named
from skirmish.tui.battle.outlook import best_shot
from skirmish.tui.battle.screen import BattleScreen
from skirmish.tui.camp.cards import mission_rows
from skirmish.tui.camp.screen import CampScreen
from skirmish.tui.kit.commands import Do
from skirmish.tui.play.deploy import DeployScreen
from skirmish.tui.play.replay import ReplayScreen
from skirmish.tui.play.result import ResultScreen
from skirmish.wording import percent
from tests.campaign.plays import (
    DEAD,
    STORY,
    TINY,
    begun,
    first_release,
    mission,
    next_setup,
    pretend,
    roster,
    tiny,
)
from tests.campaign.test_saves import fight, reloaded, started
from tests.rules.table import Table
from tests.scenes import unit
from tests.screens import app_for, click, driven, game_on, press, screen_text, settle


async def set_out(pilot):
    while not isinstance(pilot.app.screen, BattleScreen):
        await press(pilot, "space" if isinstance(pilot.app.screen, DeployScreen) else "enter")


async def win_or_lose(pilot):
    """From the camp, through any promotions and a battle, to the page that tells of it."""
    app = pilot.app
    await set_out(pilot)
    while not (match := game_on(app).match).outcome:
        app.screen._play(Recruit().choose(match.view()))
        await settle(pilot)
    await press(pilot, "enter")
    assert "To camp" in screen_text(app) and "Rematch" not in screen_text(app)
    await press(pilot, "enter")


@driven
async def test_a_whole_run_is_played_listed_and_replayed(home):
    (home / "campaigns").mkdir()
    (home / "campaigns" / "tiny.toml").write_text(TINY)
    async with app_for().run_test() as pilot:
        await settle(pilot)
        for text in "Campaign", "Tiny [/]", "Easy":
            await click(pilot, text)
        assert "It begins." in screen_text(pilot.app)
        while not (run_paths() and reloaded().run.ending):
            await win_or_lose(pilot)
        assert "It is won." in screen_text(pilot.app) and "fought in" in screen_text(pilot.app)
        await press(pilot, "enter", "escape")
        await click(pilot, "Campaign")
        await click(pilot, "won")
        await press(pilot, "down", "r")
        assert isinstance(pilot.app.screen, ReplayScreen)


@driven
async def test_what_is_done_in_camp_is_saved_at_once():
    async with app_for(partial(CampScreen, started())).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter")
        await click(pilot, "[ ] F")
        assert "Only 5 can go" in screen_text(pilot.app)
        for text in "[x] A", "[ ] F", "Leather coat":
            await click(pilot, text)
        await press(pilot, "enter")
        run = reloaded().run
        assert ([each.name for each in run.squad], run.money) == (list("BCDEF"), 20)


@driven
async def test_continue_resumes_in_mid_battle_and_after_its_end():
    steps = len(fight(started(), 3).game.match.steps)
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter")
        assert len(game_on(pilot.app).match.steps) >= steps
        pilot.app.screen.perform(Do.LEAVE)
        await settle(pilot)
        assert "`skirmish campaign`" in pilot.app.farewell and "Continue" in screen_text(pilot.app)
    fight(reloaded())
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter")
        assert "To camp" in screen_text(pilot.app)
    assert len(reloaded().run.story) == 1


@driven
async def test_a_failed_save_is_tried_again_on_leaving_camp(monkeypatch):
    def full(*_):
        raise OSError(ENOSPC, "No space left on device")

    async with app_for(partial(CampScreen, started())).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter")
        with monkeypatch.context() as disk:
            disk.setattr("os.fsync", full)
            await click(pilot, "[x] A")
            await press(pilot, "enter", "escape")
            assert "lose what is not saved" in screen_text(pilot.app)
        await press(pilot, "enter", "escape")
        assert len(reloaded().run.squad) == 4


@driven
async def test_continue_reads_the_run_as_it_is_when_chosen():
    started()
    async with app_for().run_test() as pilot:
        await settle(pilot)
        fight(reloaded()).end_battle()
        await press(pilot, "enter", "enter")
        assert reloaded().run.battle == 2


@driven
async def test_after_a_battle_enter_sets_out_on_the_highlighted_mission():
    campaign = first_release("salt-road")
    file = RunFile(campaign, begin(campaign, "normal", 1))
    async with app_for(partial(CampScreen, file)).run_test(size=(120, 40)) as pilot:
        app = pilot.app
        await settle(pilot)
        await press(pilot, "enter", "down", "down")
        await set_out(pilot)
        app.screen._play(Withdraw())
        await settle(pilot)
        while not isinstance(app.screen, CampScreen):
            await press(pilot, "enter")
        highlighted = next(line for line in screen_text(app).split("\n") if "▸" in line)
        await set_out(pilot)
        assert file.campaign.table.missions[file.offer.mission].name in highlighted[:30]


@driven
async def test_the_camp_says_when_a_run_moves_to_a_copy_and_reading_makes_none():
    file = started()
    async with app_for(partial(CampScreen, reloaded())).run_test() as pilot:
        await settle(pilot)
        file.run.money = 99
        file.save()
        await press(pilot, "enter")
        assert len(run_paths()) == 1
        await click(pilot, "[x] A")
        assert "Saved as a copy" in screen_text(pilot.app) and len(run_paths()) == 2


@driven
async def test_continue_says_why_the_last_run_cannot_be_opened():
    older, newer = started(1).path, started(2).path
    os.utime(older, (1, 1))
    newer.write_text(newer.read_text()[:500])
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter")
        assert "That run can't be opened" in screen_text(pilot.app)


@pytest.mark.parametrize(
    ("keys", "limit"),
    [
        ("rounds = 12", "round 12, the side that is ahead wins"),
        (
            'objectives = [{ side = "blue", goal = "survive", round = 7 }]',
            "round 7, you win",
        ),
        (
            'objectives = [{ side = "red", goal = "survive", round = 5 }]',
            "round 5, you lose",
        ),
    ],
)
def test_a_missions_card_gives_the_time_limit_that_applies(keys, limit):
    campaign = tiny(TINY.replace('name = "Yard"', f'name = "Yard"\n{keys}'))
    run = begin(campaign, "normal", 1)
    offer = next(each for each in run.offers if each.mission == 1)
    rows = mission_rows(campaign, run, offer, setup_of(campaign, run, offer), 80)
    assert f"Limit   After {limit}." in ["".join(span.text for span in row) for row in rows]


@driven
async def test_the_camp_works_a_missions_setup_out_once_for_a_redraw(monkeypatch):
    file = started()
    file.run.unread = False
    asked = []
    async with app_for().run_test(size=(120, 50)) as pilot:
        await settle(pilot)
        camp = CampScreen(file)
        pilot.app.push_screen(camp)
        await settle(pilot)
        monkeypatch.setattr(
            "skirmish.tui.camp.screen.setup_of", lambda *it: asked.append(it) or setup_of(*it)
        )
        camp.redraw()
        assert camp._map.display and len(asked) == 1


def in_camp(campaign, run):
    run.unread = False
    return app_for(partial(CampScreen, RunFile(campaign, run)))


def card(campaign, run, offer):
    rows = mission_rows(campaign, run, offer, setup_of(campaign, run, offer), 200)
    return "\n".join("".join(span.text for span in row) for row in rows)


@driven
async def test_a_choice_waits_until_it_is_made_and_is_then_saved_and_in_the_story():
    async with in_camp(*begun(STORY)).run_test() as pilot:
        await settle(pilot)
        assert all(it in screen_text(pilot.app) for it in ("A parley.", "Yes", "+1 coins"))
        await press(pilot, "escape")
        assert "waiting" in screen_text(pilot.app) and "One" not in screen_text(pilot.app)
        await press(pilot, "enter", "down", "enter")
        assert (reloaded().run.flags, reloaded().run.money) == (["no"], 2)
        assert "▸ One" in screen_text(pilot.app)
        await press(pilot, "e", "down")
        assert "You chose: No" in screen_text(pilot.app)


@driven
async def test_a_long_scene_is_shown_whole_and_a_choice_too_dear_cannot_be_made():
    options = '[{ label = "Pay", money = -500, sets = "paid" }, { label = "Go", say = "We went." }]'
    scene = f'scenes = [{{ say = "{"Word " * 200}Last.", options = {options} }}]'
    async with in_camp(*begun(scene, roster(), mission("One"))).run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        assert "Last." in screen_text(pilot.app)
        await press(pilot, "enter", "up", "enter")
        assert "You have only 30 coins" in screen_text(pilot.app)
        await press(pilot, "down", "enter")
        assert "We went." in screen_text(pilot.app) and reloaded().run.flags == []


def test_a_card_says_what_a_mission_brings_and_costs_and_its_danger_follows_the_squad():
    stakes = 'fork = "x"\nwon.card = "a gun for us"\nleft.card = "a gun for them"'
    foes = 'red.units = [{ name = "Foe", weapons = ["luger"], count = 2 }]'
    campaign, run = begun(
        roster(), mission("A", f"{stakes}\n{foes}"), mission("B", 'fork = "x"'), mission("End")
    )
    text = card(campaign, run, run.offers[0])
    assert "Brings  A gun for us." in text and "If left A gun for them;" in text
    assert "Danger  Light" in text and "coins" not in text
    run.roster[0].going = run.roster[1].going = False
    assert "Danger  Deadly" in card(campaign, run, run.offers[0])


def test_a_card_gives_the_pay_as_one_sum_and_keeps_apart_what_is_not_sure():
    stakes = """won.money = 5
left.card = "a gun for them"
met.wait = { money = 7 }
objectives = [{ side = "blue", name = "wait", goal = "survive", round = 2, optional = true }]"""
    campaign, run = begun(
        "pay = 10", "wares = { luger = 1 }", roster(), mission("A", stakes), mission("End")
    )
    text = card(campaign, run, run.offers[0])
    assert "Brings  15 coins." in text and "At best +7 coins." in text
    assert "If lost A gun for them." in text


@driven
async def test_a_soldier_is_renamed_and_the_dead_stay_in_camp():
    campaign, run = begun(roster(Tom='past = "Tom kept bees."'), mission("One"), mission("Two"))
    pretend(campaign, run, ours=[DEAD])
    async with in_camp(campaign, run).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "tab", "r", *"Eve", "enter")
        assert "Somebody else has that name." in screen_text(pilot.app)
        await press(pilot, *"n[b]", "enter")
        assert "Even[b] kept bees." in screen_text(pilot.app)
        assert '"Even[b]"' in run_paths()[0].read_text()
        await press(pilot, "down", "down")
        assert "†  Ada" in screen_text(pilot.app) and "The end came at" in screen_text(pilot.app)


@driven
async def test_the_shop_gives_a_guns_odds_as_a_battle_would():
    campaign, run = begun("wares = { thompson = 1 }", roster(), mission("One"))
    enemy = unit("Enemy", "colt-army", level=3)
    drops = []
    for gun in "luger", "thompson":
        view = Table("1..2", [unit("Ada", gun)], [enemy]).view
        drops.append(percent(best_shot(view, view.units[0], view.units[1]).risk.drop))
    async with in_camp(campaign, run).run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        await press(pilot, "tab", "tab")
        assert "→".join(drops) in screen_text(pilot.app) and "points" not in screen_text(pilot.app)
        await press(pilot, "enter", "enter")
        assert "Luger 9mm" in screen_text(pilot.app) and "free" in screen_text(pilot.app)


@driven
async def test_a_campaign_is_opened_by_its_path(tmp_path):
    (path := tmp_path / "friend.toml").write_text('opening = "Hello."' + roster() + mission("One"))
    async with app_for().run_test() as pilot:
        await settle(pilot)
        for text in "Campaign", "Open a file":
            await click(pilot, text)
        await press(pilot, *"nowhere", "enter")
        assert "there is no such campaign" in screen_text(pilot.app)
        await press(pilot, "ctrl+u", *str(path), "enter", "enter")
        assert "Hello." in screen_text(pilot.app)


@driven
async def test_a_soldier_left_bleeding_is_listed_as_missing_and_not_as_dead():
    foe = 'red.units = [{ name = "Foe", weapons = ["thompson"], hit_points = 500 }]'
    campaign, run = begun(roster(), mission("One", foe, "111....2"))
    game = new_game(next_setup(campaign, run), {"blue": HUMAN, "red": "recruit"})
    play_out(game.match, {side: player_named("recruit", 1) for side in SIDES})
    missing = sum(each.left_bleeding for each in report_of(game.match).ours)
    async with app_for(partial(ResultScreen, game, None, print)).run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        assert missing and f"{missing} missing" in screen_text(pilot.app)
