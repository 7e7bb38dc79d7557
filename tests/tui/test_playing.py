"""Whole battles, and each kind of order, given through the screen."""

import re

import pytest

from skirmish.content import library
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.model import events as ev
from skirmish.rules.model.actions import Fire, Wait
from skirmish.rules.model.round_events import DrewLate
from skirmish.saves.store import latest_unfinished, list_saves, read_save, save_as
from skirmish.tui.play.deploy import DeployScreen
from skirmish.tui.play.result import ResultScreen
from tests.scenes import events, unit
from tests.screens import (
    app_for,
    click,
    driven,
    game_on,
    press,
    screen_text,
    settle,
    square_on_screen,
)
from tests.tui.yard import HOT_SEAT, RULES, fought, scene, yard

both = pytest.mark.parametrize("rules", RULES)

DUEL = "......\n1.=..2\n1....."
GUNNERS = [unit("Doc", "thompson", level=6), unit("Kate", "mp18", level=6)]
HUDDLE = "........2.\n1.......22\n........2."
FOUR = [unit(name, "luger", hit_points=200) for name in ("Ike", "Billy", "Frank", "Tom")]


def actions(game):
    return [step.action for step in game.match.steps if step.side == "blue"]


@both
@driven
async def test_a_whole_battle_by_keys_alone(rules):
    game = scene(DUEL, GUNNERS, [unit("Ike", "luger", hit_points=40)], rules, fog=True)
    app = app_for(game)
    async with app.run_test() as pilot:
        await settle(pilot)
        await press(pilot, "l", "enter")
        for _ in range(40):
            if not game.match.outcome:
                await press(pilot, *(["f", "f"] if game.match.view().me.main.loaded else ["r"]))
        await press(pilot, "enter")
        assert "VICTORY" in screen_text(app)
        assert events(game.match, ev.Stepped)[0].to == (1, 1)
        await press(pilot, "s")
        assert game_on(app).players == {"blue": "recruit", "red": "human"}


@both
@driven
async def test_a_whole_battle_by_mouse_alone(rules):
    game = scene(DUEL, GUNNERS, [unit("Ike", "luger", hit_points=40)], rules, fog=True)
    app = app_for(game)
    async with app.run_test() as pilot:
        await settle(pilot)
        await pilot.hover(offset=square_on_screen(app, (1, 1)))
        await click(pilot, square_on_screen(app, (1, 1)))
        for _ in range(40):
            if game.match.outcome:
                break
            if game.match.view().me.main.loaded:
                await click(pilot, "f Fire")
                await click(pilot, square_on_screen(app, game.match.view().enemies[0].at))
            else:
                await click(pilot, "Reload")
        await click(pilot, "See the result")
        assert "VICTORY" in screen_text(app)
        assert events(game.match, ev.Stepped)[0].to == (1, 1)
        await click(pilot, "Menu")
        assert "New battle" in screen_text(app)


@driven
async def test_the_player_picks_the_extra_targets_of_suppressive_fire():
    game = scene(HUDDLE, GUNNERS[:1], FOUR, players=HOT_SEAT)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "f", "4")
        offered = pilot.app.screen.mode.action
        await press(pilot, "x", "x", "enter")
        (left_out,) = {1, 2, 3, 4} - {offered.target, *offered.others}
        assert actions(game)[0].others == (offered.others[1], left_out)


@driven
async def test_a_sweep_is_laid_out_bullet_by_bullet():
    game = scene("1.......2\n.........\n........2", GUNNERS[:1], FOUR[:2], "percentile", HOT_SEAT)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "f", "4", "o", "x", "x", "up", "+", "+")
        assert "13 rounds" in screen_text(pilot.app)
        assert "85% 80% 75% 70% 65%" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert actions(game) == [Fire(1, "full-auto", others=(2,), bullets=(5, 3))]


@driven
async def test_attacks_can_be_split_and_held():
    game = scene(HUDDLE, GUNNERS[:1], FOUR, players=HOT_SEAT)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "f", "3", "o", "enter")
        assert "2 attacks left" in screen_text(pilot.app)
        await press(pilot, "tab", "o", "enter", "space")
        assert len({each.chance.target for each in events(game.match, ev.Rolled)}) == 2
        assert game.match.view("blue").units[0].main.loaded == 40


@driven
async def test_a_holstered_gun_is_drawn_and_fired_in_one_round():
    game = scene(
        DUEL, [unit("Doc", "colt-navy", ready=0, dexterity=18)], FOUR[:1], players=HOT_SEAT
    )
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "f")
        assert "Use it this round, at -2 initiative" in screen_text(pilot.app)
        await press(pilot, "enter", "f", "1")
        assert "-2 drawing" in screen_text(pilot.app)
        assert events(game.match, DrewLate)[0].change == -2


@driven
async def test_fire_with_empty_hands_offers_the_draw_before_a_special_move():
    doc = unit("Doc", "colt-navy", ready=0, dexterity=18, traits=["scout", "sergeant"])
    game = scene(DUEL, [doc], FOUR[:1], players=HOT_SEAT)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "f", "enter")
        assert game.match.view("blue").units[0].hands == (0,)


@driven
async def test_an_empty_gun_offers_a_hurried_reload():
    game = scene(DUEL, [unit("Doc", "ingram", dexterity=18)], FOUR[:1], players=HOT_SEAT)
    game.match.play(Fire(1, "full-auto"))
    while game.match.side == "red":
        game.match.play(Wait())
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "f", "f")
        assert actions(game)[-1].hurried
        await press(pilot, "e")
        assert "reloads the Ingram M10 in a hurry" in screen_text(pilot.app)


@driven
async def test_reload_on_the_clock_loads_the_rest():
    game = scene(
        DUEL, [unit("Doc", "webley-38")], [unit("Ike", hit_points=200)], "percentile", HOT_SEAT
    )
    match = game.match
    while match.side == "red" or match.view().me.main.loaded > 4:
        match.play(Wait() if match.side == "red" else Fire(1))
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "r")
        assert actions(game)[-1] == Reload(0, keep=True)


@both
@driven
async def test_an_attack_that_can_hit_a_friend_is_asked_about(rules):
    game = scene("1.....12", [unit("Doc", "mills-bomb"), unit("Kate")], FOUR[:1], rules, HOT_SEAT)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "g", "enter")
        assert "This can hit Kate" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert not actions(game)
        await press(pilot, "enter", "down", "enter")
        assert [action.kind for action in actions(game)] == ["throw"]


@both
@driven
async def test_what_is_unavailable_says_why(rules):
    game = scene("1.#.2", GUNNERS[:1], FOUR[:1], rules)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        for keys, why in [
            (["r"], "The weapon is full."),
            (["g"], "no grenade"),
            (["u"], "Only your last move"),
            (["l", "l", "enter"], "can't be entered"),
            (["f"], "No shot: the view is blocked by the wall, marked >< on the map."),
        ]:
            await press(pilot, *keys)
            assert why in screen_text(pilot.app)
        assert not actions(game)


@driven
async def test_undo_restores_the_screen():
    async with app_for(yard(fog=False)).run_test() as pilot:
        await settle(pilot)
        before = screen_text(pilot.app)
        await press(pilot, "l", "l", "enter")
        assert "Doc moves 10'" in screen_text(pilot.app)
        await press(pilot, "u", "c")
        assert screen_text(pilot.app) == before
    assert len(read_save(latest_unfinished()).match.steps) == 1


@both
@driven
async def test_a_tip_is_shown_and_can_be_taken(rules):
    game = yard(rules, HOT_SEAT, fog=False)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "t")
        assert "Tip: " in screen_text(pilot.app)
        assert not actions(game)
        await press(pilot, "enter")
        assert len(actions(game)) == 1


@driven
async def test_conceding_ends_the_battle():
    game = yard()
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "escape")
        await click(pilot, "Concede")
        await press(pilot, "down", "enter", "enter")
        assert isinstance(pilot.app.screen, ResultScreen)
        assert "Red wins: Blue conceded" in screen_text(pilot.app)


@both
@driven
async def test_quit_and_continue(rules):
    game = yard(rules)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "l", "enter", "space")
        left = screen_text(pilot.app)
        await pilot.press("q")
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter")
        assert screen_text(pilot.app) == left
    assert len(list_saves()) == 1


@driven
async def test_a_bad_map_is_listed_with_its_fault_beside_the_good(home):
    (home / "maps").mkdir()
    (home / "maps" / "aa-bad.txt").write_text("1..")
    (home / "maps" / "aa-good.txt").write_text("1...2\n" * 4)
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await click(pilot, "New battle")
        await press(pilot, "down", "enter", "pageup", "pageup")
        assert "no start square for red" in screen_text(pilot.app)
        await press(pilot, "down", "enter", "up", "enter")
        assert game_on(pilot.app).match.setup.field.name == "aa-good"


@driven
async def test_each_row_of_the_setup_reaches_the_battle():
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await click(pilot, "New battle")
        await press(pilot, "down", "down", *["right", "down"] * 3, "down")
        while "hot-seat" not in screen_text(pilot.app):
            await press(pilot, "right")
        assert "Fog       off" in screen_text(pilot.app)
        await press(pilot, "right", "down", "enter")
        assert "Fog       on" in screen_text(pilot.app)
        await press(pilot, "down", "enter", "down", "enter")
        if isinstance(pilot.app.screen, DeployScreen):
            await press(pilot, "space")
        game, usual = game_on(pilot.app), library.prepare()
        assert game.players == {"blue": "recruit", "red": "human"}
        assert not game.match.setup.fog
        assert game.match.setup.rules != usual.rules
        assert game.match.setup.as_written
        assert game.match.setup.units[0].sheet != usual.units[0].sheet


@driven
async def test_a_quick_battle_is_four_keys_away():
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await click(pilot, "Quick battle")
        await press(pilot, "enter", "enter")
        if isinstance(pilot.app.screen, DeployScreen):
            await press(pilot, "space")
        units = game_on(pilot.app).match.setup.units.values()
        assert {arm.weapon.era for each in units for arm in each.arms} == {"colonial"}


@both
@driven
async def test_a_replay_steps_both_ways_and_from_each_view(rules):
    async with app_for(fought(rules)).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "w", "down")
        middle = screen_text(pilot.app)
        await press(pilot, "end")
        assert "wins" in screen_text(pilot.app)
        await press(pilot, "home", "down", "right", "left")
        assert screen_text(pilot.app) == middle
        for eyes in "Blue's view", "Red's view", "From above":
            await press(pilot, "tab")
            assert eyes in screen_text(pilot.app)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@driven
async def test_the_whole_log_opens_at_its_end(size):
    async with app_for(fought("percentile")).run_test(size=size) as pilot:
        await settle(pilot)
        await press(pilot, "w", "end", "e")
        await pilot.pause()
        assert "▲" in screen_text(pilot.app)
        assert "▼" not in screen_text(pilot.app)


@driven
async def test_fire_opens_on_the_shot_that_the_panel_recommends():
    game = scene("1....=2\n.......\n.......\n.......2", GUNNERS[:1], FOUR[:2], players=HOT_SEAT)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        assert "Best: bursts at Billy" in screen_text(pilot.app)
        await press(pilot, "f", "f")
        assert actions(game) == [Fire(2, "bursts")]


@driven
async def test_a_save_is_deleted_only_when_the_player_says_yes():
    save_as(yard(), "old")
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await click(pilot, "Load")
        await press(pilot, "x", "enter")
        assert list_saves()
        await press(pilot, "x", "down", "enter")
        assert not list_saves()
        assert "no saves" in screen_text(pilot.app)


@driven
async def test_every_tab_of_the_rules_has_its_chapter():
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await press(pilot, "?", "right")
        for heading in (
            "18 of its 26 hit points left",
            "The board",
            "Units and gear",
            "The fight",
            "Initiative",
            "tick",
            "Explosions",
            "preview",
            "OSR",
        ):
            await press(pilot, "right")
            assert heading in screen_text(pilot.app)


@both
@driven
async def test_the_outlook_says_why_an_enemy_has_no_shot(rules):
    red = [unit("Ike", "luger", ready=0), unit("Tom", "derringer")]
    async with app_for(scene(f"1{'.' * 20}22", GUNNERS[:1], red, rules)).run_test() as pilot:
        await settle(pilot)
        assert re.search(r"Ike +exposed +\d+%", screen_text(pilot.app))
        assert "after drawing it" in screen_text(pilot.app)
        assert re.search(r"Tom +can't reach you", screen_text(pilot.app))
