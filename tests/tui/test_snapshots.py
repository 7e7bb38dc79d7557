"""The main screens as text. After a change that is meant: pytest tests/tui --snapshot-update."""

import re
from pathlib import Path

import pytest

from skirmish.saves.store import save_as
from skirmish.seats.spectator import Spectator
from skirmish.tui.battle.log_panel import log_rows
from tests.screens import app_for, driven, press, screen_text, settle
from tests.tui.yard import BLUE, GRID, HOT_SEAT, RED, RULES, fought, scene, yard

SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])


@pytest.fixture
def matches(snapshot):
    snapshot.snapshot_dir = Path(__file__).parent / "snapshots"

    def check(app, name):
        text = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "2000-01-01 00:00", screen_text(app))
        snapshot.assert_match(text, f"{name}-{app.size.width}x{app.size.height}.txt")

    return check


@SIZES
@pytest.mark.parametrize("rules", RULES)
@driven
async def test_battle(matches, rules, size):
    close = GRID.replace("1", ".").replace("....=......**", "....=...1..**")
    app = app_for(scene(close.replace("...T....,", "1.1T....,"), BLUE, RED, rules, name="The Yard"))
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        for name, keys in {
            "moving": ["L", "l", "l", "j"],
            "targeting": ["f", "4"],
            "sweeping": ["x"],
            "inspect": ["i"],
            "throwing": ["escape", "escape", "escape", "g"],
            "actions": ["escape", "d"],
        }.items():
            await press(pilot, *keys)
            matches(app, f"{rules}-{name}")


@SIZES
@driven
async def test_menus(matches, size):
    app = app_for()
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        matches(app, "menu")
        for name, keys in {
            "help-keys": ["?"],
            "help-legend": ["right"],
            "settings": ["escape", "down", "down", "down", "enter"],
            "setup": ["escape", *["up"] * 7, "enter"],
        }.items():
            await press(pilot, *keys)
            matches(app, name)


@SIZES
@driven
async def test_load(matches, size, monkeypatch):
    monkeypatch.setattr("skirmish.tui.menus.load.folder", lambda: "home/saves")
    save_as(fought(steps=12), "Before the rush")
    app = app_for()
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        await press(pilot, *["down"] * 5, "enter")
        assert "Before the rush" in screen_text(app)
        matches(app, "load")


@SIZES
@pytest.mark.parametrize("rules", RULES)
@driven
async def test_result_and_replay(matches, rules, size):
    app = app_for(fought(rules))
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        matches(app, f"{rules}-result")
        await press(pilot, "w", "down", "right")
        matches(app, f"{rules}-replay")


@SIZES
@driven
async def test_hand_over(matches, size):
    app = app_for(yard(players=HOT_SEAT))
    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        matches(app, "hand-over")


@pytest.mark.parametrize("rules", RULES)
def test_transcript(snapshot, rules):
    match = fought(rules).match
    spectator = Spectator(match, "blue")
    spectator.seek(len(match.steps))
    rows = log_rows(spectator.log.lines, spectator.view(), 140)
    snapshot.snapshot_dir = Path(__file__).parent / "snapshots"
    text = "".join("".join(span.text for span in row) + "\n" for row in rows)
    snapshot.assert_match(text, f"{rules}-transcript.txt")
