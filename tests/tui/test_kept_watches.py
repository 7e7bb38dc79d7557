"""A watch is kept up unasked, until it fires, is called off, or there is something to judge."""

from dataclasses import replace

import pytest

from benchmarks.first_contact import BlueSeat
from skirmish.match.game import new_game
from skirmish.rules.abilities.aid import Aid
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.rules.model.events import WatchSet, WatchSprung
from skirmish.rules.model.plans import CallOff, Plan, StopReason
from skirmish.tui.battle.routine import Routine
from tests.scenes import events, setup, unit
from tests.screens import app_for, click, driven, press, screen_text, settle, square_on_screen
from tests.tui.routines import played, script_the_enemy
from tests.tui.yard import HOT_SEAT, RULES, scene

FIELD = """
1...........#...
............#.2.
1...........##..
................
"""
OPEN = "1...........\n..........2.\n1..........."
SQUAD = [unit(name, "lee-enfield", hit_points=200) for name in ("Ann", "Bob")]
FOE = [unit("Foe", "luger", hit_points=200)]
QUIET = {"fog": True, "quiet_markers": False}
ROUND = {"d20": 1, "percentile": 40}


@pytest.fixture(autouse=True)
def idle_enemy(monkeypatch):
    script_the_enemy(monkeypatch)


def watches_of_ann(game):
    return [event.at for event in events(game.match, WatchSet) if event.unit == 0]


async def pass_time(pilot, game, until):
    """Only Bob may be asked meanwhile."""
    while game.match.time < until:
        assert game.match.view().me.name == "Bob"
        await press(pilot, "n" if game.match.view().clocked else "space")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("keys", "at"), [(["w"], None), (["W", "L", "enter"], (5, 0))])
@driven
async def test_a_watch_or_an_ambush_is_kept_up_while_a_friend_is_asked(rules, keys, at):
    game = scene(FIELD, SQUAD, FOE, rules, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, *keys)
        assert "A watch is kept up until something happens." in screen_text(pilot.app)
        await pass_time(pilot, game, 6 * ROUND[rules])
        assert len(watches_of_ann(game)) >= 4
        assert set(watches_of_ann(game)) == {at}


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_a_squad_that_is_all_watching_is_asked_after_a_while(rules):
    game = scene(FIELD, SQUAD, FOE, rules, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        for _ in range(2):
            await press(pilot, "w")
        assert 3 * ROUND[rules] <= game.match.time <= 5 * ROUND[rules]
        assert "Nothing has stirred for a while. Press w to keep" in screen_text(pilot.app)
        asked_at = game.match.time
        await press(pilot, "w")
        assert game.match.time >= asked_at + 3 * ROUND[rules], "one answer does for the squad"


@driven
async def test_the_last_rounds_do_not_pass_unasked():
    game = scene(FIELD, SQUAD[:1], FOE, rounds=3, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "w")
        assert game.match.time == 2
        assert "Time is running out." in screen_text(pilot.app)


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_a_watch_that_has_fired_is_not_set_again(rules, monkeypatch):
    script_the_enemy(monkeypatch, [(ROUND[rules] // 2, Move((10, 2)))])
    game = scene(OPEN, SQUAD[:1], FOE, rules, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "w")
        assert events(game.match, WatchSprung)
        assert played(game) == [Watch()]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("grid", "order", "why"),
    [
        (FIELD, Move((11, 3)), "Foe is sighted."),
        (OPEN, Move((10, 2)), "Foe is in sight."),
        (OPEN, Fire(0), "Ann is under attack."),
    ],
)
@driven
async def test_news_hands_an_ambusher_back_with_its_place_at_hand(
    rules, grid, order, why, monkeypatch
):
    script_the_enemy(monkeypatch, [(ROUND[rules] // 2, order)])
    game = scene(grid, SQUAD[:1], FOE, rules, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "W")
        pilot.app.screen.mode.point((3, 0))
        await press(pilot, "enter")
        assert played(game) == [Watch((3, 0))]
        assert f"{why} Press W to keep Ann watching." in screen_text(pilot.app)
        await press(pilot, "W", "enter")
        assert played(game)[1] == Watch((3, 0))


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_x_calls_a_watch_off(rules):
    game = scene(FIELD, SQUAD, FOE, rules, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "w")
        if rules == "percentile":
            await press(pilot, "space")  # Ann has settled by now.
        assert "X Call off" in screen_text(pilot.app)
        await press(pilot, "X")
        assert "You will be asked for new orders for Ann." in screen_text(pilot.app)
        for _ in range(3):
            if game.match.view().actor != 0:
                await press(pilot, "n")
        assert game.match.view().actor == 0
        assert len(watches_of_ann(game)) == 1
        assert (CallOff(0) in played(game)) == (rules == "percentile")


@driven
async def test_clicking_a_watcher_offers_to_call_it_off():
    game = scene(FIELD, SQUAD, FOE, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "w", "k", "k")
        assert "Ann is keeping watch. Call it off?" in screen_text(pilot.app)
        await click(pilot, square_on_screen(pilot.app, (0, 0)))
        assert "You will be asked for new orders for Ann." in screen_text(pilot.app)
        await press(pilot, "X")
        assert "Nobody is keeping watch." in screen_text(pilot.app)


def test_an_order_that_names_a_watcher_hands_it_back():
    view = scene(FIELD, SQUAD, FOE).match.view()
    routine = Routine()
    routine.watches.keep(1, Watch())
    routine.overruled(view, Aid(1))
    assert not routine.has_orders


@driven
async def test_on_an_open_hot_seat_map_a_watcher_hears_of_the_other_players_move():
    ann_always_first = [unit("Ann", "luger", dexterity=18)]
    foe = [unit("Foe", "luger", dexterity=3, hit_points=200)]
    game = scene(OPEN, ann_always_first, foe, players=HOT_SEAT)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "w", "n")
        assert (game.match.side, played(game)) == ("red", [Watch(), Watch()])
        await press(pilot, "j", "enter", "n")
        assert events(game.match, WatchSprung)
        assert (game.match.side, played(game)) == ("blue", [Watch(), Watch()])


@driven
async def test_in_stretches_a_watch_does_not_run_out():
    game = new_game(setup(FIELD, SQUAD[:1], FOE, "percentile", **QUIET), HOT_SEAT)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y")
        if game.match.side == "red":
            await press(pilot, "space", "y")
        await press(pilot, "w")
        while game.match.time < 150:
            await press(pilot, "space", "y")
        assert game.match.view("blue").units[0].watching


def test_a_stop_of_the_clock_for_the_whole_squad_is_left_to_the_player():
    game = scene(FIELD, SQUAD[:1], FOE, "percentile", **QUIET)
    seat = BlueSeat(game.match)
    routine = Routine()
    routine.overruled(game.match.view(), Watch())
    seat.play(Watch())
    while game.match.side == "red":
        game.match.play(Wait())
    routine.catch_up(seat)
    assert routine.watches.renewal(seat.view()) == Watch()
    stopped = replace(seat.view(), plans={0: Plan(alarms=(StopReason("news"),))})
    seat.view = lambda: stopped
    assert not routine.play(seat)


@driven
async def test_in_hot_seat_each_player_is_told_that_a_watch_is_kept_up():
    """Or its absence would tell the second that the first had set a watch."""
    game = scene("1.#.2\n..#.2", SQUAD[:1], [*FOE, unit("Gus", "luger")], players=HOT_SEAT, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y", "w", "y", "w")
        assert played(game) == played(game, "red") == [Watch()]
        assert "A watch is kept up" in screen_text(pilot.app)
