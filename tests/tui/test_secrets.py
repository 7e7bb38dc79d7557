"""The screen never shows what its player should not know."""

import pytest

from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.saves.store import read_save, save_as
from skirmish.tui.app import Replay
from tests.scenes import unit
from tests.screens import app_for, click, driven, press, screen_text, settle
from tests.tui.yard import HOT_SEAT, RULES, fought, scene, yard

both = pytest.mark.parametrize("rules", RULES)

DOC, IKE = unit("Doc", "thompson", hit_points=99), unit("Ike", "luger", hit_points=99)
NAMES = "Doc", "Wyatt", "Kate", "Ike", "Billy", "Frank", "Thompson", "Yard", "·"


def styled(app):
    return [list(strip) for strip in app.screen._compositor.render_strips()]


@both
@driven
async def test_where_an_unseen_enemy_stands_changes_no_screen(rules):
    seen = []
    for grid in "1.#2..\n..#...\n..+...", "1.#...\n..#...\n..+2..":
        async with app_for(scene(grid, [DOC], [IKE], rules, fog=True)).run_test() as pilot:
            await settle(pilot)
            frames = []
            for key in "lllljjhvvvvfam":
                await press(pilot, key)
                frames.append(styled(pilot.app))
            seen.append(frames)
    assert seen[0] == seen[1]


@both
@driven
async def test_an_unseen_unit_is_in_neither_the_log_nor_the_order_of_play(rules):
    async with app_for(scene("1.#..2", [DOC], [IKE], rules, fog=True)).run_test(
        size=(200, 50)
    ) as pilot:
        await settle(pilot)
        for key in "space", "space", "e":
            await press(pilot, key)
            assert "Ike" not in screen_text(pilot.app)
            assert "IK" not in screen_text(pilot.app)


@both
@driven
async def test_no_frame_of_a_hand_over_shows_either_view(rules, monkeypatch):
    game = scene("1....2", [DOC], [IKE], rules, HOT_SEAT, fog=True)
    app, frames = app_for(game), []
    async with app.run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y")
        assert "Doc" in screen_text(app)
        monkeypatch.setattr(app, "_display", lambda *_: frames.append(screen_text(app)))
        await press(pilot, "space", "space", "enter", "enter", "escape", "?", "e", "tab")
        for size in (120, 40), (20, 5), (80, 24):
            await pilot.resize_terminal(*size)
            await pilot.pause()
        assert len(frames) > 2
        assert not [frame for frame in frames if any(name in frame for name in NAMES)]
        await click(pilot, "I am Red")
        assert "Luger" in screen_text(app)


@both
@driven
async def test_a_loaded_hot_seat_battle_opens_behind_the_curtain(rules, monkeypatch):
    game = fought(rules, steps=9)
    game.players = HOT_SEAT
    app, frames = app_for(read_save(save_as(game, "secret"))), []
    monkeypatch.setattr(app, "_display", lambda *_: frames.append(screen_text(app)))
    async with app.run_test() as pilot:
        await settle(pilot)
        await pilot.pause()
        assert "to play" in frames[-1]
        assert not [frame for frame in frames if "Doc" in frame or "Ike" in frame]


@driven
async def test_the_recap_holds_what_the_side_saw_and_no_more():
    blue = [unit("Doc", "luger", dexterity=18), unit("Kate", "luger", dexterity=16)]
    game = scene(
        "1......2\n########\n1.#.....\n########",
        blue,
        [{**IKE, "dexterity": 3}],
        players=HOT_SEAT,
        fog=True,
    )
    for action in Move((1, 0)), Fire(2), Move((1, 2)), Wait():
        game.match.play(action)
    async with app_for(game).run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        await press(pilot, "y")
        recap = screen_text(pilot.app)
        assert "what happened meanwhile" in recap
        assert "Doc fires at Ike" in recap
        assert "Kate" not in recap
        await press(pilot, "e")
        assert "Doc moves 5'" in screen_text(pilot.app)
        assert "Kate" not in screen_text(pilot.app)


@driven
async def test_an_unfinished_battle_is_not_replayed_through_the_enemys_eyes():
    async with app_for(Replay(fought(steps=8))).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "tab")
        assert "Blue's view" in screen_text(pilot.app)


@driven
async def test_the_preview_of_a_hot_seat_save_in_fog_shows_no_unit():
    save_as(yard(players=HOT_SEAT), "secret")
    async with app_for().run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        await click(pilot, "Load")
        assert "◇" in screen_text(pilot.app)
        assert "Do" not in screen_text(pilot.app)


@driven
async def test_the_camera_does_not_tell_where_the_last_player_was_looking():
    seen = []
    for x in 39, 46:
        grid = "\n".join(["." * x + "1" + "." * (79 - x), "#" * 80, "." * 42 + "2" + "." * 37])
        game = scene(grid, [DOC], [IKE], players=HOT_SEAT, fog=True)
        async with app_for(game).run_test() as pilot:
            await settle(pilot)
            await press(pilot, "y", "space", "y")
            assert "Luger" in screen_text(pilot.app)
            seen.append(styled(pilot.app))
    assert seen[0] == seen[1]
