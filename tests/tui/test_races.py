"""Things that arrive late, or out of turn: tips, clicks and dialogs."""

import threading
import time

import pytest

from skirmish.rules.actions import Move, Watch
from skirmish.saves import autosave
from skirmish.saves.store import read_save
from skirmish.tui.battle.conductor import Conductor
from tests.scenes import unit
from tests.screens import app_for, driven, press, screen_text, settle
from tests.tui.yard import HOT_SEAT, scene, yard


@driven
async def test_a_late_tip_does_not_take_the_place_of_the_players_own_choice(monkeypatch):
    released = threading.Event()

    def slow_hint(view):
        released.wait(60)
        return Watch(), "Watch."

    monkeypatch.setattr("skirmish.ai.hint.hint", slow_hint)
    game = yard(players=HOT_SEAT, fog=False)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        pilot.app.screen.perform("hint")
        await pilot.pause(0)
        pilot.app.screen.perform("right")
        released.set()
        await pilot.app.workers.wait_for_complete()
        await press(pilot, "enter")
        assert game.match.steps[-1].action == Move((2, 2))


@pytest.mark.parametrize("clicked", ["look 1", "target 1"])
@driven
async def test_a_click_on_an_enemy_that_has_since_gone_from_sight_does_nothing(clicked):
    game = scene("1....2\n.#####\n.#....", [unit("Doc", "luger")], [unit("Ike")], fog=True)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "j", "j", "enter")
        assert not game.match.view().enemies
        before = screen_text(pilot.app)
        pilot.app.screen.perform(clicked)
        await settle(pilot)
        assert screen_text(pilot.app) == before


@driven
async def test_a_dialog_opened_as_the_battle_ends_does_not_strand_the_player():
    game = scene("1..2", [unit("Doc", "thompson", level=10)], [unit("Ike", hit_points=1)])
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "f", "f")
        battle = pilot.app.screen
        battle.perform("confirm")
        battle.perform("briefing")
        await settle(pilot)
        assert "Put every enemy down" in screen_text(pilot.app)
        await press(pilot, "escape", "enter")
        assert "VICTORY" in screen_text(pilot.app)
        assert battle not in pilot.app.screen_stack


def test_no_action_or_undo_begins_before_the_last_is_on_disk(monkeypatch):
    game, write, behind = yard(fog=False), autosave.write, []

    def slow_write(*arguments):
        time.sleep(0.05)
        write(*arguments)

    def watched(change):
        def checked(*arguments):
            saved = game.autosave and read_save(game.autosave.path).match.steps
            behind.append(saved != game.match.steps)
            change(*arguments)

        return checked

    monkeypatch.setattr(autosave, "PATIENCE", 60)
    monkeypatch.setattr(autosave, "write", slow_write)
    game.match.play, game.match.undo = watched(game.match.play), watched(game.match.undo)
    conductor = Conductor(game, pytest.fail)
    conductor.save()
    conductor.play(Move((2, 2)))
    conductor.undo()
    conductor.play(Watch())
    conductor.close()
    assert behind == [False] * 3
