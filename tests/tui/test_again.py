"""One key shows again what happened since the player's last order."""

import pytest

from skirmish.match.game import new_game
from skirmish.rules.model.actions import Concede, Move, Wait
from skirmish.rules.model.events import Stepped
from skirmish.rules.model.plans import FireAtWill, Go
from skirmish.saves.autosave import Autosaver
from skirmish.saves.store import read_save, save_as
from skirmish.seats.seat import Turn
from skirmish.seats.table import GameTable
from skirmish.seats.two_screens import TwoScreenTable
from skirmish.tui.app import Replay
from skirmish.tui.battle.again_screen import AgainScreen
from skirmish.tui.battle.phases import Paused, now
from tests.hosting.guests import RIGHT, host_sees, hosting, new_chat, until
from tests.hosting.guests import duel as linked_duel
from tests.scenes import unit
from tests.screens import app_for, click, driven, press, screen_text, settle
from tests.tui.routines import played, script_the_enemy
from tests.tui.test_following import duel
from tests.tui.test_secrets import DOC, IKE, styled
from tests.tui.yard import HOT_SEAT, RULES, fought, scene

both = pytest.mark.parametrize("rules", RULES)
NOTHING = "nothing to see since your last order"


@pytest.fixture
def frames(monkeypatch):
    """The view, the frame and the log's lines at each moment that is shown again."""
    shown, show_frame = [], AgainScreen.show_frame

    def note_and_show(screen):
        lines = [line.text for line in screen.battle_log.lines]
        shown.append((screen.mode.view, screen.frame, lines))
        show_frame(screen)

    monkeypatch.setattr(AgainScreen, "show_frame", note_and_show)
    return shown


@pytest.fixture
def table_for():
    savers = []

    def table(game, two_screens=False):
        savers.append(saver := Autosaver(game, pytest.fail))
        return TwoScreenTable(game, saver, new_chat()) if two_screens else GameTable(game, saver)

    yield table
    for saver in savers:
        saver.close()


def events_of(witness):
    return list(iter(witness.next_event, None))


async def watch_again(pilot, key="V"):
    battle = pilot.app.screen
    await press(pilot, key)
    await until(lambda: pilot.app.screen is battle)
    await settle(pilot)


async def be_shot_at(pilot):
    await settle(pilot)
    while not pilot.app.screen.battle_log.traces.tolls:
        await press(pilot, "space")


@both
@driven
async def test_it_plays_the_news_and_leaves_the_decision_as_it_was(rules, frames):
    game = duel(rules)
    async with app_for(game).run_test() as pilot:
        await be_shot_at(pilot)
        await press(pilot, "up", "t")
        screen = pilot.app.screen
        before = styled(pilot.app), screen.mode, screen.phase.tip, list(game.match.steps)
        await watch_again(pilot)
        assert (styled(pilot.app), screen.mode, screen.phase.tip, game.match.steps) == before
        assert any(effect for _, effect, _ in frames)
        assert frames[0][2] != frames[-1][2] == [line.text for line in screen.battle_log.lines]


@pytest.mark.parametrize("key", ["space", "enter", "escape", "Z", "7"])
@driven
async def test_the_hint_can_be_clicked_and_any_key_only_ends_it(key):
    game = duel("d20")
    async with app_for(game, keys={"again": "Q"}).run_test() as pilot:
        await be_shot_at(pilot)
        await press(pilot, "z")
        before = styled(pilot.app), len(game.match.steps)
        pilot.app.change_settings(pilot.app.settings.model_copy(update={"speed": "slow"}))
        zoom = pilot.app.screen.panes.board.zoomed
        await click(pilot, "Q again")
        assert pilot.app.screen.panes.board.zoomed == zoom
        assert "Any key ends it" in screen_text(pilot.app)
        await press(pilot, key)
        assert (styled(pilot.app), len(game.match.steps)) == before


@both
@driven
async def test_before_anything_has_happened_it_says_so(rules):
    async with app_for(duel(rules)).run_test() as pilot:
        await settle(pilot)
        assert "V again" not in screen_text(pilot.app)
        await press(pilot, "escape")
        await click(pilot, "See that again")
        assert NOTHING in screen_text(pilot.app)


@both
@driven
async def test_a_squad_move_is_one_order(rules, monkeypatch):
    script_the_enemy(monkeypatch)
    grid = f"1{'.' * 30}#.\n1{'.' * 30}#2"
    game = scene(grid, [DOC, unit("Kate", "luger")], [IKE], rules, fog=True)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "right", "enter")
        start = pilot.app.screen.seat.view()
        await press(pilot, "M", "enter")
        assert len(played(game)) > 4
        first = pilot.app.screen.seat.since_last_order().view()
        assert [it.at for it in first.friends] == [it.at for it in start.friends]


def test_an_undo_goes_back_to_the_order_before(table_for):
    seat = table_for(duel("d20")).first_seat()
    seat.play(Move((1, 6)))
    first_walk = events_of(seat)
    seat.play(Move((2, 6)))
    assert events_of(seat) == events_of(seat.since_last_order())
    seat.undo()
    assert events_of(seat.since_last_order()) == first_walk
    assert [line.text for line in seat.log.lines[seat.log.news :]] == ["Doc moves 5'."]


@both
@driven
async def test_it_works_on_a_loaded_battle_and_once_that_is_over(rules, frames):
    game = read_save(save_as(fought(rules, steps=14), "again"))
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await watch_again(pilot)
        assert frames
        while not game.match.outcome:
            await press(pilot, "space")
        frames.clear()
        await watch_again(pilot)
        assert frames[-1][0].outcome and isinstance(pilot.app.screen.phase, Paused)


@both
@driven
async def test_what_an_unseen_enemy_does_changes_no_frame(rules, frames, monkeypatch):
    grid = f"1{'.' * 20}#{'.' * 20}\n{'.' * 21}#{'.' * 19}2"
    seen = []
    for order in Wait(), Move((39, 0)):
        script_the_enemy(monkeypatch, [(0, order)])
        game = scene(grid, [DOC], [IKE], rules, fog=True)
        async with app_for(game).run_test() as pilot:
            await settle(pilot)
            await press(pilot, *["right"] * 11, "enter")  # A run, after which the enemy decides.
            assert order in played(game, "red")
            frames.clear()
            await watch_again(pilot)
            seen.append([(view.units, effect, lines) for view, effect, lines in frames])
            assert not [view for view, _, _ in frames if view.enemies]
    assert seen[0] and seen[0] == seen[1]


@both
@driven
async def test_in_hot_seat_each_sees_only_their_own_and_nobody_behind_the_curtain(rules, frames):
    game = scene("1..#..2", [DOC], [IKE], rules, HOT_SEAT, fog=True)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y", "right", "enter", "space", "V")
        assert "V is not a key here" in screen_text(pilot.app)
        await press(pilot, "y", "V")
        assert NOTHING in screen_text(pilot.app) and not frames


def test_on_two_screens_a_move_that_can_be_undone_is_held_back(table_for):
    table = table_for(scene("1....2", [DOC], [IKE], "d20", HOT_SEAT), two_screens=True)
    blue, red = table.seats["blue"], table.seats["red"]
    blue.play(Move((1, 0)))
    assert events_of(red) == events_of(red.since_last_order()) == []
    blue.play(Wait())
    assert events_of(red.since_last_order()) == []  # It goes no further than the seat has.
    seen = events_of(red)
    assert any(isinstance(each, Stepped) for each in seen)
    assert events_of(red.since_last_order()) == seen


@pytest.mark.parametrize("side", ["blue", "red"])
def test_the_last_stretch_can_be_seen_while_planning_and_while_ready(side, table_for):
    seats = table_for(new_game(*linked_duel("percentile")), two_screens=True).seats
    for seat in seats.values():
        seat.play(Go())
    seat = seats[side]
    stretch = events_of(seat)
    assert stretch and seat.turn is Turn.MINE

    def begins_with_the_stretch():
        events_of(seat)
        return events_of(seat.since_last_order())[: len(stretch)] == stretch

    seat.play(FireAtWill(seat.view().me.id, on=False))
    assert begins_with_the_stretch()
    seat.play(Go())
    assert seat.turn is Turn.ELSEWHERE and begins_with_the_stretch()
    seat.undo()
    assert begins_with_the_stretch() and seat.log.lines[seat.log.news :]


@driven
async def test_the_host_and_the_guest_can_both_watch_again(frames):
    async with hosting(linked_duel("percentile", "1....2\n1....2")) as host:
        guest = await host.join()
        await until(lambda: host.room.table)
        await host_sees(host, "Help")
        await guest.falls_quiet()
        await press(host.pilot, "space")
        guest.send(" ")
        await guest.sees("V again")
        await host_sees(host, "V again")
        guest.send("V")
        await guest.sees("Any key ends it")
        guest.send(RIGHT)
        await guest.sees("V again")
        await watch_again(host.pilot)
        assert {view.side for view, _, _ in frames} == {"blue", "red"}


@driven
async def test_news_from_the_other_screen_waits_until_it_has_ended():
    async with hosting(linked_duel("percentile", "1....2\n1....2")) as host:
        guest = await host.join()
        await guest.falls_quiet()
        await press(host.pilot, "space")
        guest.send(" ")
        await host_sees(host, "V again")
        host.app.change_settings(host.app.settings.model_copy(update={"speed": "slow"}))
        battle = host.app.screen
        await until(lambda: now() >= battle.phase.acts_after)
        await press(host.pilot, "space")
        await host_sees(host, "You are ready")
        await press(host.pilot, "V")
        step = battle.seat.step
        host.room.table.seats["red"].play(Concede())
        await host.pilot.pause(0.1)
        assert isinstance(host.app.screen, AgainScreen) and battle.seat.step == step
        await press(host.pilot, "x")
        await host_sees(host, "The battle is over")


@both
@driven
async def test_in_hot_seat_it_shows_the_last_attack(rules, frames):
    game = new_game(*linked_duel(rules, fog=False))
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        while not any("fires at" in line.text for line in pilot.app.screen.seat.log.lines):
            stretch = ["y", "space", "y", "space", "enter", "y"]
            await press(pilot, *(stretch if rules == "percentile" else ["f", "f"]))
        await watch_again(pilot)
        assert any("fires at" in line for line in frames[-1][2])


@driven
async def test_a_replay_plays_to_its_end_and_can_be_paused():
    async with app_for(Replay(fought(steps=8))).run_test() as pilot:
        await settle(pilot)
        screen = pilot.app.screen
        await press(pilot, "space", "space")
        assert not screen.playing and not screen.frame
        await press(pilot, "home", "space")
        await until(lambda: not screen.playing)
        assert screen.witness.step == 8
