"""Single cases of what fog keeps back. test_twins.py tries it as a whole."""

import pytest

from skirmish.rules.abilities.doors import CloseDoor
from skirmish.rules.model.actions import Move, Throw, Wait
from skirmish.rules.model.events import Checked
from skirmish.rules.model.fate_events import Pinned
from skirmish.saves.store import save_as
from skirmish.seats.spectator import Spectator
from skirmish.tui.app import Replay
from tests.rules.table import TOUGH, Table, crowd
from tests.rules.test_fog import undo_refusal
from tests.scenes import unit
from tests.screens import app_for, click, driven, press, screen_text, settle, type_ahead
from tests.tui.yard import HOT_SEAT, RULES, fought

both = pytest.mark.parametrize("rules", RULES)


def log(table, side):
    spectator = Spectator(table.match, side)
    spectator.seek(len(table.match.steps))
    return " ".join(line.text for line in spectator.log.lines)


@both
def test_nerve_lost_over_an_unseen_fall_is_told_only_to_its_own_side(rules):
    red = [unit("Ike", hit_points=500, morale=2), unit("Billy", hit_points=1)]
    blue = [unit("Doc", "l2a1", **TOUGH)]
    table = Table("1.....22", blue, red, rules, fog=True, sight_feet=30)
    table.play(Throw(0, (6, 0)), d20=[20], d100=[1])
    while table[2].standing:
        table.play(Wait())
    assert "Ike is shaken and pinned." in log(table, "red")
    assert [each for each in table.told("blue", Checked) if each.test == "morale"] == []
    assert table.told("blue", Pinned) == []


def test_an_enemy_does_not_say_that_an_unseen_friend_stands_in_its_doorway():
    first = {"d10": [10, 3, 1]}
    table = Table("1...2/2", crowd(1), crowd(2), "percentile", first, fog=True, sight_feet=20)
    table.play(Move((5, 0)), CloseDoor((5, 0))).idle(30)
    assert "breaks off at a door. Someone stands there." in log(table, "red")
    assert "breaks off" in log(table, "blue") and "Someone" not in log(table, "blue")


def test_the_clock_on_show_does_not_run_on_to_an_unseen_decision():
    table = Table("1#2", crowd(1), crowd(1), "percentile", {"d10": [1, 7]}, fog=True).play(Wait())
    spectator = Spectator(table.match, "blue")
    spectator.seek(len(table.match.steps))
    assert (table.match.time, spectator.view().time) == (7, 1)


@both
def test_undo_does_not_tell_whether_an_unseen_enemy_has_decided(rules):
    def refusal(enemy_comes_between):
        blue = [unit("A", dexterity=10), unit("B", dexterity=12)]
        first = {"d6": [6, 2, 5 if enemy_comes_between else 1]}
        first["d10"] = [1, 1, 1 if enemy_comes_between else 9]
        grid = "1..........#2\n1..........#."
        table = Table(grid, blue, [unit("C", dexterity=11)], rules, first, fog=True)
        table.play(Move((10, 0))).until(1)
        assert len(table.match.steps) == 2 + enemy_comes_between
        return undo_refusal(table)

    assert refusal(True) == refusal(False)


def unfinished(players):
    game = fought(steps=9)
    game.players = players
    return game


@driven
async def test_an_unfinished_hot_seat_battle_in_fog_is_not_replayed(monkeypatch):
    app, frames = app_for(Replay(unfinished(HOT_SEAT))), []
    monkeypatch.setattr(app, "_display", lambda *_: frames.append(screen_text(app)))
    async with app.run_test() as pilot:
        await settle(pilot)
        assert "watched once it is over" in screen_text(app)
        type_ahead(app, "enter", "e", "i")
        await pilot.pause()
        await settle(pilot)
        assert "ReplayScreen" not in [type(screen).__name__ for screen in app.screen_stack]
    assert frames and not [frame for frame in frames if "Doc" in frame or "Ike" in frame]


@driven
async def test_the_load_screen_does_not_offer_that_replay_and_says_why():
    save_as(unfinished(HOT_SEAT), "secret")
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await click(pilot, "Load")
        assert "Replay" not in screen_text(pilot.app)
        await press(pilot, "r")
        assert "watched once it is over" in screen_text(pilot.app)
        await press(pilot, "escape")
        assert "human against human" in screen_text(pilot.app)


@driven
async def test_a_battle_with_no_human_in_it_keeps_no_secrets():
    async with app_for(Replay(unfinished({"blue": "elite", "red": "recruit"}))).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "tab")
        assert "Red's view" in screen_text(pilot.app)
