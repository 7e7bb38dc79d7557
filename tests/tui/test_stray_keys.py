"""A key that is pressed out of habit, or once too often, costs nothing."""

from dataclasses import replace

import pytest

from skirmish.match.game import Game
from skirmish.match.match import Match
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.choices import legal_attacks, preview
from skirmish.rules.model.actions import Move, Wait
from skirmish.rules.model.plans import Queue
from skirmish.rules.model.round_events import TurnBegan
from skirmish.tui.battle.screen import BattleScreen
from skirmish.tui.battle.spent_turns import SpaceGuard
from tests.scenes import LoadedDice, unit
from tests.screens import app_for, click, driven, press, screen_text, settle
from tests.tui.yard import HOT_SEAT, RULES, scene

FIELD = "1...........#..\n1...........#.2\n1...........#.."
SQUAD = [unit(name, "luger", hit_points=200) for name in ("Ann", "Bob", "Cid")]
FOE = [unit("Foe", "luger", hit_points=200)]
RUN = ["L", "L", "enter"]


def played(game):
    return [step.action for step in game.match.steps if step.side == "blue"]


@pytest.mark.parametrize(
    ("grid", "keys"),
    [(FIELD, RUN), (FIELD, ["w"]), (FIELD, ["n"]), (FIELD.replace("#", "."), ["f", "f"])],
    ids=["run", "watch", "idle", "fire"],
)
@pytest.mark.parametrize("size", [1, 3])
@driven
async def test_space_after_a_turn_that_ended_by_itself_spends_no_other(grid, keys, size):
    game = scene(grid, SQUAD[:size], FOE)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, *keys)
        before = played(game)
        await press(pilot, "space")
        assert played(game) == before
        assert "Ann's turn had ended already." in screen_text(pilot.app)
        await press(pilot, "space")
        assert played(game)[len(before) :] == [Wait()]


@driven
async def test_space_ends_a_turn_that_is_open_and_then_the_next():
    game = scene(FIELD, SQUAD, FOE)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "l", "enter", "space", "space")
        assert played(game) == [Move((1, 0)), Wait(), Wait()]


@driven
async def test_in_hot_seat_space_does_not_spend_the_other_players_turn():
    game = scene(FIELD, SQUAD[:1], FOE, players=HOT_SEAT)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, *RUN, "space")
        assert (game.match.side, game.match.time) == ("red", 1)


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_leaving_the_battle_is_never_highlighted_and_is_asked_about(rules):
    game = scene(FIELD, SQUAD, FOE, rules)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter")
        assert "▸ Leave" not in screen_text(pilot.app)
        await click(pilot, "Leave the battle")
        await press(pilot, "enter")
        assert not played(game)
        await press(pilot, "d")
        await click(pilot, "Leave the battle")
        await click(pilot, "Yes, leave")
        assert played(game)[0] == Leave()


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_a_tip_to_leave_is_asked_about_too(rules, monkeypatch):
    monkeypatch.setattr("skirmish.ai.hint.hint", lambda view: (Leave(), "Leave."))
    game = scene(FIELD, SQUAD, FOE, rules)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "t", "enter", "enter")
        assert not played(game)


@driven
async def test_enter_on_a_friend_is_refused():
    async with app_for(scene(FIELD, SQUAD, FOE)).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "j", "enter")
        assert isinstance(pilot.app.screen, BattleScreen)
        assert "Bob stands there." in screen_text(pilot.app)


@driven
async def test_enter_on_the_end_of_a_friends_planned_walk_is_refused():
    game = scene(FIELD, SQUAD, FOE, "percentile")
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "p", "L", "enter", ".", "L", "k")
        assert "Ann is going there." in screen_text(pilot.app)
        await press(pilot, "enter")
        assert "Ann is going there." in screen_text(pilot.app)
        assert played(game) == [Queue(0, Move((5, 0)))]


def with_rounds(game, rounds):
    """The game begun again, with so many rounds in Ann's gun."""
    setup = game.match.setup
    ann, *others = setup.placements
    placements = (replace(ann, rounds=rounds), *others)
    dice = LoadedDice(d6=[6, 5, 4, 1])
    return Game(Match(replace(setup, placements=placements), roller=dice), game.players)


@pytest.mark.parametrize("size", [1, 3])
@driven
async def test_a_run_ends_the_turn_if_the_gun_hardly_needs_loading(size):
    game = with_rounds(scene(FIELD, SQUAD[:size], FOE), 7)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, *RUN)
        assert played(game) == [Move((10, 0)), Wait()]
        await press(pilot, "space")
        assert played(game) == [Move((10, 0)), Wait()]
        assert "Ann's turn had ended already." in screen_text(pilot.app)


@driven
async def test_a_run_leaves_the_turn_open_for_a_gun_that_is_half_empty():
    game = with_rounds(scene(FIELD, SQUAD, FOE), 4)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, *RUN)
        assert (played(game), game.match.view().actor) == ([Move((10, 0))], 0)
        await press(pilot, "space")
        assert played(game) == [Move((10, 0)), Wait()]


@driven
async def test_a_run_that_a_sighting_cuts_short_leaves_the_turn_open():
    grid = "1............\n########.####\n########.####\n########2####"
    game = with_rounds(scene(grid, SQUAD[:1], FOE, fog=True), 7)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, *RUN)
        assert played(game) == [Move((10, 0))]
        assert game.match.view().me.at == (8, 0)


@pytest.mark.parametrize("key", ["f", "W", "g", "M"])
@driven
async def test_space_does_not_end_a_turn_while_an_order_is_being_chosen(key):
    grid = "1" + "." * 20 + "#.2" if key == "M" else "1.....2"
    game = scene(grid, [unit("Ann", "luger", "mills-bomb")], FOE)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, key, "space")
        assert not played(game)
        assert "That order is not given yet." in screen_text(pilot.app)


@driven
async def test_space_holds_the_rest_of_a_volley():
    game = scene("1.....2", SQUAD[:1], FOE)
    view = game.match.view()
    fires = [replace(it, split=True) for it in legal_attacks(view, view.me, view.enemies[0])]
    game.match.play(max(fires, key=lambda fire: preview(view, fire).odds.rounds))
    assert game.match.view().volley
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "space")
        assert played(game)[1:] == [Wait()]


def test_a_turn_that_is_given_again_in_the_same_round_is_another_turn():
    view = scene(FIELD, SQUAD, FOE).match.view()
    guard = SpaceGuard()
    guard.acted(view, Wait())
    assert not guard.warning(view, "space")
    guard.notice(TurnBegan(view.actor))
    assert "Ann's turn had ended already." in guard.warning(view, "space")
