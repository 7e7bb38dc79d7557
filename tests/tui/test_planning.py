"""Giving orders and plans from the battle screen."""

import asyncio

import pytest

from skirmish.match.game import new_game
from skirmish.rules.model.actions import Fire, Move
from skirmish.rules.model.plans import TOGETHER, Plan
from skirmish.tui.kit.settings import PAUSES
from tests.scenes import unit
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
from tests.tui.yard import HOT_SEAT, RULES, scene, yard


def plans(app):
    return game_on(app).match.view("blue").plans


@driven
async def test_orders_are_queued_for_any_unit_shown_called_off_and_undone():
    async with app_for(yard("percentile", fog=False)).run_test() as pilot:
        await settle(pilot)
        await press(pilot, ".", "right", "right", "enter", "F")
        assert plans(pilot.app) == {1: Plan((Move((3, 4)),), at_will=True)}
        await press(pilot, "up")
        for shown in "Plan for Wyatt, next: Walk 5'", "walk 10' east,", "then fire at will":
            assert shown in screen_text(pilot.app)
        await press(pilot, "X")
        assert not plans(pilot.app)[1].actions
        await press(pilot, ".", "u")
        for shown in "Plan for Wyatt", "walk 10' east", "to Wyatt's orders is undone.":
            assert shown in screen_text(pilot.app)
        await press(pilot, "escape")
        assert "Doc: move the cursor" in screen_text(pilot.app)


@driven
async def test_an_attack_is_chosen_from_where_the_walk_ends():
    game = scene("1#2\n...", [unit("A", "luger")], [unit("B")], "percentile")
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "p", "down", "right", "right", "enter", "f", "enter")
        assert plans(pilot.app)[0].actions == (Move((2, 1)), Fire(1, keep=True))


@driven
async def test_a_click_on_a_friend_picks_it():
    async with app_for(yard("percentile")).run_test() as pilot:
        await settle(pilot)
        await click(pilot, square_on_screen(pilot.app, (1, 6)))
        assert "Plan for Kate" in screen_text(pilot.app)


@pytest.mark.parametrize(
    ("rules", "prompt", "key"),
    [("d20", "A: go on as ordered?", "enter"), ("percentile", "B is in sight. Change", "space")],
)
@driven
async def test_one_key_goes_on_with_a_walk_that_stopped(rules, prompt, key):
    grid = "1....\n##.##\n##.##\n##2##"
    game = scene(grid, [unit("A")], [unit("B", speed_feet=10)], rules, fog=True)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "L", "enter")
        assert prompt in screen_text(pilot.app)
        await press(pilot, key)
        assert game.match.view("blue").units[0].at == (4, 0)


@driven
async def test_a_stop_says_whom_it_affects_and_a_new_order_replaces_the_walk():
    grid = "1....\n##.##\n##.##\n##2##"
    game = scene(grid, [unit("A")], [unit("B", speed_feet=10)], "percentile", fog=True)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "L", "enter")
        for shown in "The clock has stopped", "affects", "unless replaced:":
            assert shown in screen_text(pilot.app)
        await press(pilot, "left", "enter", "space")
        assert game.match.view("blue").units[0].at == (1, 0)


@driven
async def test_going_together_and_firing_on_contact_are_shown_and_undone():
    async with app_for(yard("percentile", fog=False)).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "N", "right", "enter", "R")
        assert plans(pilot.app) == {0: Plan((TOGETHER, Move((2, 2))), on_contact=True)}
        for shown in "wait to go together,", "stop and fire on contact":
            assert shown in screen_text(pilot.app)
        await press(pilot, "u", "u", "u")
        assert not plans(pilot.app)


@driven
async def test_one_key_steps_through_the_squares_with_cover():
    game = scene("1.=.....2\n....=....", [unit("A")], [unit("B")])
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        visited = []
        for _ in range(3):
            await press(pilot, "C")
            visited.append(pilot.app.screen.mode.cursor)
        assert visited[:2] == [(1, 0), (1, 1)]


@driven
async def test_two_players_plan_in_turn_behind_a_curtain_even_without_fog():
    game = new_game(yard("percentile", fog=False).match.setup, HOT_SEAT)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y", "right", "enter", "space")
        assert "Pass the keyboard to Red" in screen_text(pilot.app)
        await press(pilot, "y")
        assert "Plan for Ike" in screen_text(pilot.app)
        assert game.match.view().units[0].at == (1, 2)
        await press(pilot, "space")
        assert (game.match.side, game.match.view().units[0].at) == ("red", (2, 2))


@driven
async def test_the_prompt_warns_of_a_square_that_a_friend_is_making_for():
    game = scene("1.....2\n1......", [unit("Ann"), unit("Bob")], [unit("R")], "percentile")
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, ".", "up", "right", "enter", "escape", "right")
        assert "Bob is going there too" in screen_text(pilot.app)
        await press(pilot, "p", "right", "right", "enter", ".", "left", "enter", ",", "X")
        assert "Bob is heading for this square" in screen_text(pilot.app)


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_walks_are_drawn_step_by_step_to_their_end(rules, monkeypatch):
    monkeypatch.setitem(PAUSES, "fast", 0.001)
    game = scene("1......#2\n1......#.", [unit("A"), unit("C")], [unit("B")], rules)
    async with app_for(game, speed="fast").run_test() as pilot:
        await settle(pilot)
        while game.match.view("blue").units[0].at == (0, 0):
            await asyncio.sleep(0.3)  # Keys that follow an animation too closely are dropped.
            await press(pilot, "L", "enter")
        while game.match.view("blue").units[0].task == "walk":
            await asyncio.sleep(0.3)
            await press(pilot, "space")
        assert game.match.view("blue").units[0].at == (5, 0)


@pytest.mark.parametrize("keys", [("p", "f"), ("f",), ("p", "W")])
@driven
async def test_space_does_not_run_the_clock_over_a_half_chosen_order(keys):
    game = scene("1..2", [unit("A", "luger")], [unit("B")], "percentile")
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        steps = len(game.match.steps)
        await press(pilot, *keys, "space")
        assert len(game.match.steps) == steps
        assert "That order is not given yet." in screen_text(pilot.app)
