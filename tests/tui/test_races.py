"""Things that arrive late, or out of turn: tips, clicks and dialogs."""

import threading
import time
from pathlib import Path

import pytest

from skirmish.rules.abilities.watch import Watch
from skirmish.rules.model.actions import Move
from skirmish.saves import autosave
from skirmish.saves.store import read_save, save_as
from skirmish.seats.table import GameTable
from skirmish.tui.battle.screen import BattleScreen
from skirmish.tui.kit.commands import Do, UnitCommand
from skirmish.tui.play.deploy import DeployScreen
from tests.scenes import unit
from tests.screens import app_for, click, driven, press, screen_text, settle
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
        pilot.app.screen.perform(Do.HINT)
        await pilot.pause(0)
        pilot.app.screen.perform(Do.RIGHT)
        released.set()
        await settle(pilot)
        await press(pilot, "enter")
        assert game.match.steps[-1].action == Move((2, 2))


@pytest.mark.parametrize("clicked", [UnitCommand(Do.CENTER, 1), UnitCommand(Do.FIRE, 1)])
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
        battle.perform(Do.CONFIRM)
        battle.handle_view_command(Do.BRIEFING)
        await settle(pilot)
        assert "Put every enemy down" in screen_text(pilot.app)
        await press(pilot, "escape", "enter")
        assert "VICTORY" in screen_text(pilot.app)
        assert battle not in pilot.app.screen_stack


def test_no_action_or_undo_begins_before_the_last_is_on_disk(monkeypatch):
    game, write, behind = yard(fog=False), autosave.AutosaveFile.write, []

    def slow_write(*arguments):
        time.sleep(0.05)
        return write(*arguments)

    def watched(change):
        def checked(*arguments):
            saved = game.autosave and read_save(Path(game.autosave.path)).match.steps
            behind.append(saved != game.match.steps)
            change(*arguments)

        return checked

    monkeypatch.setattr(autosave, "PATIENCE", 60)
    monkeypatch.setattr(autosave.AutosaveFile, "write", slow_write)
    game.match.play, game.match.undo = watched(game.match.play), watched(game.match.undo)
    saver = autosave.Autosaver(game, pytest.fail)
    seat = GameTable(game, saver).first_seat()
    saver.save()
    seat.play(Move((2, 2)))
    seat.undo()
    seat.play(Watch())
    saver.close()
    assert behind == [False] * 3


@pytest.mark.parametrize("entry", ["New battle", "Quick battle", "Load", "Continue"])
@driven
async def test_the_result_follows_a_battle_however_it_was_opened(entry):
    save_as(yard(), "mine")
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await click(pilot, entry)
        for _ in range(2):  # The second is a rematch.
            while not isinstance(pilot.app.screen, BattleScreen):
                await press(
                    pilot, "space" if isinstance(pilot.app.screen, DeployScreen) else "enter"
                )
            pilot.app.screen.perform(Do.CONCEDE)
            await settle(pilot)
            await click(pilot, "Yes, concede")
            await press(pilot, "enter")
            assert "DEFEAT" in screen_text(pilot.app)
            await press(pilot, "r")
