"""Missions on the screen: deployment, briefings, the mission's key, endings and grades."""

from dataclasses import replace

import pytest

from skirmish.content.library import prepare
from skirmish.content.problems import BadFile
from skirmish.match.game import HUMAN, Game, NewBattle
from skirmish.match.match import Match
from skirmish.rules.model.actions import Concede, Wait
from skirmish.saves.records import note_result, read_records, suggested
from skirmish.tui.app import Replay
from tests.scenes import scenario, unit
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
from tests.tui.yard import HOT_SEAT, SOLO

ANN, BOB, FOE = unit("Ann", "luger"), unit("Bob", "luger"), unit("Foe", "luger")
GRID = "1..........#2\n1..........#2\n1..........#."


def squares(app):
    return [each.at for each in game_on(app).match.setup.placements]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", [(0, 0), (0, 1)]),
        ("down down enter", [(0, 2), (0, 1)]),
        ("down enter", [(0, 1), (0, 0)]),
        ("right enter", [(0, 0), (0, 1)]),
    ],
)
@driven
async def test_a_player_arranges_the_squad_and_the_ai_gets_the_default(keys, expected):
    async with app_for(NewBattle(scenario(GRID, [ANN, BOB], [FOE]), SOLO)).run_test() as pilot:
        await settle(pilot)
        await press(pilot, *keys.split(), "space")
        assert squares(pilot.app) == [*expected, (12, 0)]


@driven
async def test_after_a_swap_of_sides_the_ai_has_the_default_again():
    async with app_for(NewBattle(scenario(GRID, [ANN], [FOE]), SOLO)).run_test() as pilot:
        await settle(pilot)
        await click(pilot, square_on_screen(pilot.app, (0, 2)))
        await press(pilot, "space")
        assert squares(pilot.app)[0] == (0, 2)
        pilot.app.screen._play(Concede())
        await settle(pilot)
        await press(pilot, "enter", "s", "space")
        assert squares(pilot.app)[0] == (0, 0)


@pytest.mark.parametrize("grid", [GRID, "1.........#2"])
@driven
async def test_a_private_briefing_waits_behind_the_hand_over_even_without_fog(grid):
    blue, red = ({"units": [it], "briefing": f"{it['name']}'s secret"} for it in (ANN, FOE))
    async with app_for(NewBattle(scenario(grid, blue, red), HOT_SEAT)).run_test() as pilot:
        await settle(pilot)
        read = set()
        for _ in range(4):
            curtain = screen_text(pilot.app)
            assert "to play" in curtain and "secret" not in curtain
            mine, theirs = ("Ann", "Foe") if "Blue to" in curtain else ("Foe", "Ann")
            await press(pilot, "y")
            assert f"{theirs}'s secret" not in screen_text(pilot.app)
            read |= {mine} if f"{mine}'s secret" in screen_text(pilot.app) else set()
            await press(pilot, *["enter"] * ("Close" in screen_text(pilot.app)), "space")
            if len(read) == 2:
                return
        pytest.fail("A side never saw its briefing.")


@driven
async def test_a_mission_is_shown_won_graded_and_recorded(home, tmp_path):
    (path := tmp_path / "lever.toml").write_text("""
grid = "1.........#2"
labels = { "[/]" = [8, 0] }
blue = { ending = "The gate [b]falls.", units = [{ name = "Ann" }] }
red = { units = [{ name = "Foe" }] }
objectives = [{ side = "blue", goal = "use", area = [1, 0], text = "Pull the lever" }]
""")
    async with app_for(opponent="recruit").run_test() as pilot:
        await settle(pilot)
        await click(pilot, "New battle")
        await press(pilot, "down", "enter")
        await click(pilot, "Open a file")
        await press(pilot, *str(path), "enter", "down", "down", "down")
        assert "from the map itself" in screen_text(pilot.app)
        await click(pilot, "Start the battle")
        assert all(it in screen_text(pilot.app) for it in ("[ ] Pull the lever", "U Use"))
        await press(pilot, "U", "enter")
        text = screen_text(pilot.app)
        assert all(it in text for it in ("The gate [b]falls.", "[x] Pull the lever", "Grade A"))
    assert read_records() == {"lever": {"recruit": "A"}}


def test_the_best_grade_is_kept_and_the_next_scenario_is_suggested(home):
    def conceded_by(side):
        match = Match(prepare())
        while match.side != side:
            match.play(Wait())
        match.play(Concede())
        note_result(Game(match, {"blue": HUMAN, "red": "elite"}))
        return read_records()["warehouse"]["elite"], suggested(read_records(), "veteran")[0]

    assert [conceded_by(side) for side in ("blue", "red", "blue")] == [
        ("lost", "warehouse"),
        ("A", "high-noon"),
        ("A", "high-noon"),
    ]
    (home / "records.json").write_text("{")
    with pytest.raises(BadFile, match="is damaged"):
        conceded_by("red")
    assert (home / "records.json").read_text() == "{"


@driven
async def test_a_replay_keeps_the_enemys_briefing_even_without_fog():
    game = Game(Match(scenario(GRID, [ANN], {"units": [FOE], "briefing": "Hush"})), SOLO)
    async with app_for(Replay(game)).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "tab", "b")
        assert "Hush" not in screen_text(pilot.app)


def test_grades_are_kept_for_a_map_of_any_name():
    match = Match(replace(prepare(), scenario="portals"))
    match.play(Concede())
    note_result(Game(match, SOLO))
    assert "portals" in read_records()
