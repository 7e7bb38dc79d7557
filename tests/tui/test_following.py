"""Following the fight: the log's lines, the traces on the map, and the use of a large screen."""

import pytest

from skirmish.board.squares import Grid
from skirmish.narration import objectives
from skirmish.rules.abilities import SnapShot, Suppress, Watch
from skirmish.rules.model import events as ev
from skirmish.rules.model.actions import Fire, Move
from skirmish.seats.spectator import Spectator
from skirmish.tui.app import Skirmish
from skirmish.tui.battle.layout import share_out
from skirmish.tui.battle.log_panel import log_rows
from skirmish.tui.kit.settings import read_settings, settings_path
from skirmish.tui.map.sizes import SMALL, fighting_size
from tests.rules.table import Table
from tests.scenes import unit
from tests.screens import app_for, click, driven, press, screen_text, settle, square_on_screen
from tests.tui.yard import RULES, fought, scene, yard

NERVE = "morale", "surrender", "rout"
both = pytest.mark.parametrize("rules", RULES)
FIELD = "\n".join(["." * 32] * 6 + [f"1{'.' * 8}2{'.' * 22}"] + ["." * 32] * 7)


def watched(match, side="blue"):
    spectator = Spectator(match, side)
    return spectator, list(iter(spectator.next_event, None))


def text_of(rows):
    return ["".join(span.text for span in row).strip() for row in rows]


def duel(rules):
    blue, red = unit("Doc", "luger", hit_points=500), unit("Ike", "luger", hit_points=500)
    return scene(FIELD, [blue], [red], rules)


def test_a_volley_with_its_damage_and_its_fall_is_one_line():
    table = Table("1...2", [unit("Doc", "luger")], [unit("Ike", hit_points=10)], "d20")
    table.play(Fire(1, "double"), d20=[1, 20], d6=[1, 1], d8=[2, 2])
    spectator, seen = watched(table.match)
    (damage,) = (each.damage for each in seen if isinstance(each, ev.Wounded))
    (line,) = (line for line in spectator.log.lines if "at Ike" in line.text)
    assert line.text == f"Doc fires at Ike, flanked: 1 of 2 hit for {damage}, down."
    assert "d20 rolls 1, 20, needing" in line.detail


@both
@pytest.mark.parametrize("seed", range(6))
def test_every_roll_is_on_the_page_whole_and_none_is_in_a_line(rules, seed):
    spectator, seen = watched(fought(rules, seed).match)
    lines = spectator.log.lines
    page = text_of(log_rows(lines, spectator.view(), 40))
    assert all(len(row) <= 40 for row in page)
    dice = " ".join(line.detail for line in lines)
    assert all(" ".join(line.detail.split()) in " ".join(page) for line in lines)
    assert dice.count(" = ") == sum(isinstance(each, ev.Wounded) for each in seen) > 0
    assert dice.count("2d6 rolls") == sum(getattr(each, "test", "") in NERVE for each in seen)
    assert not [line for line in lines if "needing" in line.text or line.text.endswith(": hit.")]


@both
@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 60)])
@driven
async def test_a_shot_is_still_on_the_map_when_the_player_is_asked(rules, size):
    async with app_for(duel(rules)).run_test(size=size) as pilot:
        await settle(pilot)
        app = pilot.app
        while not (traces := app.screen.battle_log.traces).tolls:
            await press(pilot, "space")
        shot, (toll,) = traces.attacks[-1], traces.tolls.values()

        def at(x, y):
            column, row = square_on_screen(app, (x, y))
            return screen_text(app).split("\n")[row][column : column + 2]

        board = "\n".join(strip.text for strip in app.screen.panes.board._strips)
        assert "←" in board and f"-{toll.damage}" in board
        assert (at(*shot.target), at(*shot.origin)) == ("Do", "IK")
        await press(pilot, "right", "right", "right")
        board = "\n".join(strip.text for strip in app.screen.panes.board._strips)
        assert "•" in board and f"-{toll.damage}" in board


@driven
async def test_a_wide_map_fills_the_screen_and_every_square_can_be_pointed_at():
    async with app_for(duel("d20")).run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        assert square_on_screen(pilot.app, (21, 13)) == (84, 28)
        for x in range(1, 9):
            left, y = square_on_screen(pilot.app, (x, 2))
            for column in left, square_on_screen(pilot.app, (x + 1, 2))[0] - 1:
                await pilot.hover(offset=(column, y))
                assert pilot.app.screen.mode.cursor == (x, 2)


@pytest.mark.parametrize("size", [(120, 36), (160, 46), (200, 56)])
@pytest.mark.parametrize("grid", [Grid(23, 15), Grid(24, 16), Grid(32, 14)])
def test_the_other_panes_never_cost_the_map_its_large_squares(grid, size):
    (width, height), layout = size, share_out(grid, *size, fighting_size)
    square = fighting_size(grid, width - layout.panel, height - layout.log)
    assert square == layout.square
    least_panel = 32 if width < 150 else 40
    assert square == fighting_size(grid, width - least_panel, height - 4) != SMALL


def test_the_goal_on_the_clock_speaks_of_seconds():
    goal = objectives.goal(yard("percentile").match.view("blue"), "blue")
    assert "for 20 seconds" in goal and " round" not in goal


@driven
async def test_the_help_explains_the_terms():
    async with app_for(yard()).run_test(size=(120, 100)) as pilot:
        await settle(pilot)
        await press(pilot, "?")
        await click(pilot, "Terms")
        page = screen_text(pilot.app)
        assert all(term in page for term in ("shock", "readying", "stunned", "load+", "band"))


@pytest.mark.parametrize(("steps", "name", "fog"), [(1, "elite", "on"), (2, "hot-seat", "off")])
@driven
async def test_the_opponent_last_chosen_is_offered_next_time(steps, name, fog):
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await click(pilot, "New battle")
        await press(pilot, *["down"] * 6, *["right"] * steps)
    async with Skirmish().run_test() as pilot:
        await settle(pilot)
        await click(pilot, "Quick battle")
        await press(pilot, "enter")
        assert f"Opponent  {name}" in screen_text(pilot.app)
        assert f"Fog       {fog}" in screen_text(pilot.app)


def test_an_unknown_opponent_is_named_and_the_usual_one_is_used():
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text('opponent = "ace"\nspeed = "fast"\n')
    settings, error = read_settings()
    assert (settings.opponent, settings.speed) == ("veteran", "fast")
    assert 'opponent: should be one of recruit, veteran, elite, hot-seat, not "ace"' in str(error)


def test_a_snap_shot_and_the_attack_after_it_are_two_lines():
    blue = [unit("Doc", "thompson", traits=["fast-draw"])]
    table = Table("1.....2", blue, [unit("Ike", "luger", hit_points=500)], "d20")
    table.play(SnapShot(1), Suppress((6, 0)), d20=[1])
    lines = [line.text for line in watched(table.match)[0].log.lines]
    assert "Doc fires at Ike: miss." in lines
    assert any(line.startswith("Doc lays down suppressing fire") for line in lines)


def test_a_watch_shot_at_one_who_is_passing_a_friend_is_not_told_as_at_the_friend():
    blue = [unit("Doc", "luger", hit_points=500), unit("Kate", "luger")]
    table = Table("#1#\n#1#\n#.#\n#.#\n#2#", blue, [unit("Ike", "luger")], "d20")
    table.until(2).play(Watch())
    table.until(0).play(Move((1, 2)))
    (line,) = (it.text for it in watched(table.match)[0].log.lines if "on watch" in it.text)
    assert "at Doc" in line and "Kate" not in line


def test_the_rest_of_a_volley_is_told_after_what_came_between():
    red = [unit("Ike", hit_points=1), *(unit(name) for name in ("Bo", "Cy", "Di"))]
    table = Table("1...2222", [unit("Doc", "luger")], red, "d20")
    table.play(Fire(1, "double", split=True), d20=[20], d6=[6] * 6)
    before = len(watched(table.match)[0].log.lines)
    table.play(Fire(2, "double"), d20=[2])
    assert "at Bo" in watched(table.match)[0].log.lines[before].text
