"""Faults that players of other tactics games have met on the screen."""

import asyncio
import random
import re
import threading
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from skirmish.ai.levels import LEVELS
from skirmish.content.lessons import FIRST_STEPS
from skirmish.match.game import new_game
from skirmish.narration.labels import verdict
from skirmish.narration.names import names_in
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.scene import Ending, Outcome
from skirmish.saves import store
from skirmish.saves.store import latest_unfinished, list_saves, read_save, save_as
from skirmish.tui.app import Skirmish
from skirmish.tui.crash import report
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.keys import BATTLE
from skirmish.tui.kit.settings import read_settings
from skirmish.tui.kit.text import clip_apart
from tests.scenes import setup, unit
from tests.screens import (
    app_for,
    click,
    driven,
    press,
    screen_text,
    settle,
    square_on_screen,
    type_ahead,
)
from tests.tui.yard import HOT_SEAT, RULES, SOLO, scene, yard

both = pytest.mark.parametrize("rules", RULES)

AWKWARD = ["[/]", "Sgt [b", "Bob\\", "[Elite]", "こんにちは", "{name}"]


@pytest.mark.parametrize(("name", "rules"), list(zip(AWKWARD, RULES * 3, strict=True)))
@driven
async def test_names_are_shown_as_typed(name, rules):
    blue = [unit(name, "thompson", level=10)]
    game = scene("1..2", blue, [unit("Ike", hit_points=1)], rules, name=name, description=name)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        for keys in ["c"], ["i"], ["escape", "b"], ["escape", "d"], ["escape", "f", "f"], ["enter"]:
            await press(pilot, *keys)
            assert name in screen_text(pilot.app)
            strips = pilot.app.screen._compositor.render_strips()
            assert {cell_len(strip.text) for strip in strips} == {80}
        assert "VICTORY" in screen_text(pilot.app)


def test_every_unit_has_a_tag_of_its_own_two_columns_wide():
    names = [*AWKWARD, "ß", "é", "1", *["Wolf"] * 31]
    squad = [unit(name) for name in names]
    roster = names_in(setup("1" * 40 + "\n" + "2" * 40, squad, squad).first_state().view("blue"))
    assert len(set(roster.tags.values())) == len(set(roster.full.values())) == 80
    assert {cell_len(tag) for tag in roster.tags.values()} == {2}


@pytest.mark.parametrize("how", get_args(Ending))
def test_every_way_to_win_has_its_words(how):
    assert verdict(Outcome("blue", how)).startswith("Blue wins: ")


@both
@driven
async def test_the_preview_follows_the_shooter_and_the_mode(rules):
    blue = [
        unit("Doc", "thompson", dexterity=18),
        unit("Kate", {"id": "thompson", "accessories": ["scope-2"]}, dexterity=17),
    ]
    game = scene("1.....2\n1......", blue, [unit("Ike", hit_points=400, dexterity=3)], rules)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "f", "1")
        assert "scope" not in screen_text(pilot.app)
        await press(pilot, "escape", "space")
        while game.match.view().me.name != "Kate":
            await press(pilot, "space")
        await press(pilot, "f", "3")
        assert "scope" in screen_text(pilot.app)
        assert ("-2 bursts" if rules == "d20" else "4 shots, ") in screen_text(pilot.app)


@pytest.mark.parametrize(
    ("keys", "last"),
    [
        ("?", "Close"),
        ("d", "End the turn"),
        ("s", "Cancel"),
        ("i", "Close"),
        ("m", "Close"),
        ("e", "Close"),
    ],
)
@driven
async def test_dialogs_follow_a_resize(keys, last):
    async with app_for(yard()).run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        await press(pilot, keys)
        await pilot.resize_terminal(80, 24)
        await pilot.pause()
        before = screen_text(pilot.app)
        assert last in before
        await pilot.resize_terminal(20, 5)
        await pilot.pause()
        assert screen_text(pilot.app).split() == ["Too", "small.", "Skirmish", "needs", "80x24."]
        await pilot.resize_terminal(80, 24)
        await pilot.pause()
        assert screen_text(pilot.app) == before


@driven
async def test_typing_a_name_fires_no_game_key():
    game = yard()
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "s", *"q fr?w1", "enter")
        assert pilot.app.is_running
        assert len(game.match.steps) == 1
        assert "can't begin with a dot or hold" in screen_text(pilot.app)
        await press(pilot, "backspace", "backspace", "backspace", "enter")
        assert "q fr" in [entry.name for entry in list_saves()]
        await press(pilot, "s", *"q fr", "enter")
        await settle(pilot)
        assert "already" in screen_text(pilot.app)


@pytest.mark.parametrize(
    ("keys", "shown"),
    [(["?", "right"], "the unit whose turn it is"), (["s", *"quiq", "enter"], "Saved as quiq.")],
)
@driven
async def test_keys_typed_in_a_burst_reach_the_dialog_that_the_first_one_opens(keys, shown):
    game = yard()
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        type_ahead(pilot.app, *keys)
        for _ in range(50):
            if shown not in screen_text(pilot.app):
                await pilot.pause()
        assert shown in screen_text(pilot.app)
        assert len(game.match.steps) == 1


@driven
async def test_quitting_works_while_the_ai_thinks(monkeypatch):
    thinking, released = threading.Event(), threading.Event()

    class Ponderer:
        def choose(self, view):
            thinking.set()
            released.wait(60)
            return Wait()

    monkeypatch.setitem(LEVELS, "recruit", Ponderer)
    app = app_for(scene("1..2", [unit("Doc")], [unit("Ike")]))
    async with app.run_test() as pilot:
        await settle(pilot)
        await pilot.press("space")
        assert await asyncio.to_thread(thinking.wait, 60)
        await pilot.press("q")
        assert "Saved in" in app.farewell
        released.set()
    assert read_save(latest_unfinished()).match.side == "red"


@driven
async def test_play_goes_on_when_the_autosave_fails(home):
    (home / "saves").write_text("a file where the folder should be")
    game = yard()
    async with app_for(game).run_test() as pilot:
        while "Not saved" not in screen_text(pilot.app):
            await pilot.pause(0.01)
        await press(pilot, "enter", "l", "enter", "q")
        assert len(game.match.steps) == 2
        assert "lose what is not saved" in screen_text(pilot.app)


@driven
async def test_a_failed_autosave_is_told_over_the_curtain_without_lifting_it(home):
    (home / "saves").write_text("a file where the folder should be")
    async with app_for(yard(players=HOT_SEAT)).run_test() as pilot:
        while "Not saved" not in screen_text(pilot.app):
            await pilot.pause(0.01)
        for key in "y", "enter", "q", "escape":
            await press(pilot, key)
            assert "Doc" not in screen_text(pilot.app)
        await press(pilot, "y")
        assert "Doc" in screen_text(pilot.app)


@driven
async def test_an_error_leaves_the_autosave_and_a_report(home, monkeypatch):
    app = app_for(yard())
    with pytest.raises(ZeroDivisionError):
        async with app.run_test() as pilot:
            await settle(pilot)
            await press(pilot, "l", "enter")
            monkeypatch.setattr(app.screen, "handle_command", lambda _: 1 / 0)
            await pilot.press("f")
    assert app.return_code == 1
    assert len(read_save(latest_unfinished()).match.steps) == 2
    said = report(app.failure)
    (written,) = (home / "reports").iterdir()
    assert str(written) in said
    assert "ZeroDivisionError" in written.read_text()


@driven
async def test_without_color_everything_can_still_be_told_apart(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with app_for(yard()).run_test() as pilot:
        await settle(pilot)
        app = pilot.app

        def at(*square):
            x, y = square_on_screen(app, square)
            return screen_text(app).split("\n")[y].ljust(80)[x : x + 2]

        await press(pilot, "l", "l", "l")
        assert at(3, 2)[1] + at(5, 2)[0] == "[]"
        assert (at(1, 4), at(20, 5)) == ("Wy", "BI")
        end_of_walk, seen, fog, cover = at(6, 4), at(17, 5), at(21, 0), at(6, 2)
        assert len({end_of_walk, seen, fog, cover}) == 4
        await press(pilot, "escape", "escape", "space", "f")
        strips = app.screen._compositor.render_strips()
        assert not [
            each
            for strip in strips
            for each in strip
            if each.style and each.style.color and not each.style.color.is_default
        ]


@driven
async def test_without_color_the_suppression_area_is_marked(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    game = scene(".........\n1......2.\n.........", [unit("Doc", "thompson")], [unit("Ike")])
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "f", "1")
        assert "^" not in screen_text(pilot.app)
        await press(pilot, "4")
        assert "^" in screen_text(pilot.app)


@both
@driven
async def test_in_16_colors_marks_stand_in_for_every_tint(rules, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM")
    grid = "1........2......#.\n" + "................#.\n" * 2
    game = scene(grid, [unit("Doc", "thompson")], [unit("Ike")], rules, fog=True)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        app = pilot.app

        def at(*square):
            x, y = square_on_screen(app, square)
            return screen_text(app).split("\n")[y].ljust(80)[x : x + 2]

        await press(pilot, "l", "l", "l")
        assert at(2, 0)[1] + at(4, 0)[0] == "[]"
        assert (at(0, 0), at(9, 0)) == ("Do", "IK")
        assert [at(x, 2) for x in (2, 5, 11, 15, 17)] == ["  ", " ▕", "  ", "  ", "░░"]
        await press(pilot, "L")
        assert at(11, 2) == " ▕"
        await press(pilot, "f", "4")
        assert at(9, 2) == "^ "


@both
@driven
async def test_ascii_mode_draws_nothing_else(rules):
    async with app_for(yard(rules, fog=False), ascii=True).run_test(size=(200, 50)) as pilot:
        await settle(pilot)
        battle = "l v z f 4 x i escape m escape escape escape g escape"
        for key in f"{battle} ? right right pagedown pagedown escape escape".split():
            await press(pilot, key)
            assert not [each for each in screen_text(pilot.app) if not each.isascii()], key


@driven
async def test_settings_and_rebound_keys_are_kept(home):
    (home / "settings.toml").write_text('# mine\nspeed = "instant"\n')
    async with Skirmish(yard(fog=False)).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "escape")
        await click(pilot, "Settings")
        await press(pilot, "enter", "pagedown")
        await click(pilot, BATTLE[Do.FIRE].help)
        await press(pilot, "r", "escape", "r")
        assert "full auto" in screen_text(pilot.app)
    settings, _ = read_settings()
    assert (settings.theme, settings.keys) == ("light", {"fire": "r", "reload": "f"})
    assert "# mine" in (home / "settings.toml").read_text()


@driven
async def test_bad_settings_are_named_and_left_alone(home):
    (home / "settings.toml").write_text('theme = "lihgt"')
    async with Skirmish().run_test() as pilot:
        await settle(pilot)
        assert '"light"?' in screen_text(pilot.app)
        pilot.app.change_settings(pilot.app.settings)
    assert (home / "settings.toml").read_text() == 'theme = "lihgt"'


async def monkey(game, seed, moves):
    """Random keys, clicks and resizes. Any error in the app is raised as it closes."""
    rng = random.Random(seed)
    keys = [key for command in BATTLE.values() for key in command.keys if key != "q"]
    keys += ["enter", "f", "escape"] * 6 + list("y12345")
    async with app_for(game).run_test() as pilot:
        for _ in range(moves):
            app, roll = pilot.app, rng.random()
            if len(app.screen_stack) < 3 or not app.is_running:
                return
            if roll < 0.85:
                await press(pilot, rng.choice(keys))
            elif roll < 0.98:
                await click(pilot, (rng.randrange(app.size.width), rng.randrange(app.size.height)))
            else:
                await pilot.resize_terminal(
                    *rng.choice([(80, 24), (120, 40), (200, 50), (81, 25), (30, 8)])
                )


@both
@pytest.mark.parametrize("hot_seat", [False, True])
@driven
async def test_random_keys_clicks_and_resizes(rules, hot_seat):
    game = yard(rules, HOT_SEAT) if hot_seat else yard(rules)
    await monkey(game, seed=hot_seat, moves=120)
    assert read_save(Path(game.autosave.path)).match.steps == game.match.steps


@both
@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 50)])
@driven
async def test_names_that_begin_alike_are_told_apart(rules, size):
    red = [unit("Billy Clanton", "luger"), unit("Billy Claiborne", "luger")]
    game = scene("1....2\n.....2", [unit("Doc", "thompson")], red, rules)
    async with app_for(game).run_test(size=size) as pilot:
        await settle(pilot)
        for key in "c", "f", "4", "x":
            await press(pilot, key)
            assert not re.search(r"Bill(y( C(la?)?)?)?…", screen_text(pilot.app))


@given(st.lists(st.text("ab 1", min_size=1, max_size=14), unique=True), st.integers(5, 12))
def test_no_two_names_are_cut_to_the_same(names, width):
    short = clip_apart(tuple(names), width)
    assert len(set(short.values())) == len(names)
    assert all(cell_len(each) <= width for each in short.values())


@driven
async def test_only_a_lesson_has_a_coach():
    mine = scene("1..2", [unit("Doc")], [unit("Ike")], name="First Steps")
    for game, coached in (
        (mine, False),
        (read_save(save_as(new_game(FIRST_STEPS.setup(), SOLO), "lesson")), True),
    ):
        async with app_for(game).run_test() as pilot:
            await settle(pilot)
            assert ("are your squad" in screen_text(pilot.app)) == coached


@driven
async def test_between_decisions_the_menu_offers_only_what_works():
    doc, ike = unit("Doc", "luger"), unit("Ike", hit_points=99)
    async with app_for(scene("1..2", [doc], [ike], players=HOT_SEAT, fog=True)).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y", "f", "enter", "t")
        assert "Red decides next. Press enter to go on." in screen_text(pilot.app)
        await press(pilot, "escape")
        menu = screen_text(pilot.app)
        assert "Briefing" in menu
        assert not any(word in menu for word in ("Concede", "Tip", "Undo"))


@driven
async def test_the_menu_reads_no_more_saves_than_it_must(home, monkeypatch):
    text = save_as(yard(), "one").read_text()
    for number in range(200):
        (home / "saves" / f"{number}.json").write_text(text)
    monkeypatch.setattr("skirmish.saves.store.read_text", pytest.fail)
    store._read_summary.cache_clear()
    async with app_for().run_test() as pilot:
        await settle(pilot)
        assert "The Yard, round 1" in screen_text(pilot.app)
    assert store._read_summary.cache_info().misses == 1
