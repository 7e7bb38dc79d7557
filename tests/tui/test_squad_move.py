"""One order moves the whole squad, until it arrives or meets a sign of the enemy."""

from dataclasses import replace
from statistics import median

import pytest

from benchmarks.first_contact import MOST_ORDERS, first_contact
from skirmish.board.cover import cover
from skirmish.board.squares import feet
from skirmish.match.game import new_game
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.rules.model.events import Stepped, WatchSprung
from skirmish.rules.model.view import Marker, Noise
from skirmish.tui.battle.signs import enemy_near
from skirmish.tui.battle.squad_move import SquadMove
from skirmish.tui.battle.squad_places import likely_goals, places_at
from tests.scenes import battle, events, setup, unit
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
from tests.tui.routines import played, script_the_enemy, squares
from tests.tui.yard import HOT_SEAT, RULES, scene

ROAD = """
1....=....=....=....=.........#.
1.............................#.
1....=....=....=....=.........#2
..............................#.
###########################.###.
###########################.....
"""
LONG_ROAD = "\n".join(
    ["1" + "." * 70 + "#2", "1" + "." * 70 + "#.", "#" * 70 + ".#.", "#" * 70 + "..."]
)
SQUAD = [unit(name, "luger", hit_points=200) for name in ("Ann", "Bob", "Cid")]
FOE = [unit("Foe", "luger", hit_points=200)]
QUIET = {"fog": True, "quiet_markers": False}
TO_THE_THIRD_WALL = ["M", "H", "H", "H", "h", "h", "h"]


@pytest.fixture(autouse=True)
def idle_enemy(monkeypatch):
    script_the_enemy(monkeypatch)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@driven
async def test_two_keys_take_the_squad_to_its_first_sighting(rules, size):
    game = scene(ROAD, SQUAD, FOE, rules, **QUIET)
    async with app_for(game).run_test(size=size) as pilot:
        await settle(pilot)
        assert "M Move squad" in screen_text(pilot.app)
        await press(pilot, "M")
        assert "Move the whole squad here" in screen_text(pilot.app)
        assert not played(game)
        await press(pilot, "enter")
        assert "The squad stops. Foe is sighted." in screen_text(pilot.app)
        assert all(x > 18 for x, _ in squares(game))
        view = game.match.view()
        assert not refusal(view, Fire(3)), "whoever saw the enemy can still shoot"
        before = played(game)
        if rules == "d20":
            await press(pilot, "space")
            assert "The squad had stopped already." in screen_text(pilot.app)
        await press(pilot, "M")
        assert played(game) == before
        assert "Foe is in sight. Each unit needs its own order." in screen_text(pilot.app)
        assert "Move squad" not in screen_text(pilot.app)


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_the_squad_goes_from_cover_to_cover_to_the_places_that_were_shown(rules):
    game = scene(ROAD, SQUAD, FOE, rules, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, *TO_THE_THIRD_WALL)
        places = pilot.app.screen.mode.places
        assert screen_text(pilot.app).count("' to cover") == 3
        await press(pilot, "enter")
        assert "The squad has arrived." in screen_text(pilot.app)
        assert squares(game) == [places[n] for n in range(3)]
        moves = [action for action in played(game) if isinstance(action, Move)]
        assert len(moves) >= 6
        assert all(cover(game.match.view().board, move.to, (31, 2)) for move in moves)
        assert Watch() in played(game)
        assert Wait() not in played(game)


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_the_quick_wait_for_the_slow(rules):
    grid = "\n".join(["1" + "." * 70 + "#."] * 2 + ["." * 71 + "#2"])
    squad = [unit("Hare", "luger"), unit("Snail", "luger", speed_feet=10)]
    game = scene(grid, squad, FOE, rules, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "M", "enter")
        assert "The squad has arrived." in screen_text(pilot.app)
    at = {0: (0, 0), 1: (0, 1)}
    for step in events(game.match, Stepped):
        at[step.unit] = step.to
        assert feet(at[0], at[1]) <= 60


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_a_click_points_and_another_confirms(rules):
    game = scene(ROAD, SQUAD, FOE, rules, **QUIET)
    async with app_for(game).run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        await press(pilot, "z")
        await click(pilot, "Move squad")
        for _ in range(2):
            if not played(game):
                await click(pilot, square_on_screen(pilot.app, (9, 1)))
        assert [x for x, _ in squares(game)] == [9, 9, 9]


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_a_key_stops_the_squad_and_the_same_place_is_offered_again(rules):
    game = scene(ROAD, SQUAD, FOE, rules, **QUIET)
    async with app_for(game, speed="slow").run_test() as pilot:
        await settle(pilot)
        await press(pilot, *TO_THE_THIRD_WALL)
        goal = pilot.app.screen.mode.cursor
        type_ahead(pilot.app, "enter", "space")
        await pilot.pause(0)
        await settle(pilot)
        assert "The squad stops, as you ordered." in screen_text(pilot.app)
        assert all(x < 9 for x, _ in squares(game))
        await press(pilot, "M")
        assert pilot.app.screen.mode.cursor == goal


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_a_line_of_the_story_stops_the_squad(rules):
    cue = {"when": "time", "round": 2, "say": "A whistle blows."}
    game = scene(ROAD, SQUAD, FOE, rules, events=[cue], **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "M", "enter")
        assert "The squad stops. There is news in the log." in screen_text(pilot.app)
        assert "A whistle blows." in screen_text(pilot.app)


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_a_noise_stops_the_squad(rules, monkeypatch):
    script_the_enemy(monkeypatch, [(2, Move((6, 4)))])
    grid = "\n".join(["1" + "." * 30] * 3 + ["#" * 31, "...2.+." + "#" * 24])
    game = scene(grid, SQUAD, FOE, rules, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "M", *"LLLLLL", "enter")
        assert "The squad stops. You hear a door." in screen_text(pilot.app)


@driven
async def test_it_can_be_ordered_while_the_clock_is_stopped_for_the_squad():
    cue = {"when": "time", "round": 2, "say": "A whistle blows."}
    game = scene(ROAD, SQUAD, FOE, "percentile", events=[cue], **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        while not pilot.app.screen.phase.entry.stopped_for:
            await press(pilot, "n")
        await press(pilot, *TO_THE_THIRD_WALL, "enter")
        assert "The squad has arrived." in screen_text(pilot.app)
        assert all(x >= 9 for x, _ in squares(game))


def test_an_enemy_is_near_if_it_was_lately_seen_or_heard_close_by():
    match = battle(ROAD, SQUAD, FOE, fog=True)
    view = replace(match.view(), time=5)
    foe = match.view("red").friends[0]

    def seen(at, time):
        return enemy_near(replace(view, markers={3: Marker(foe._replace(at=at), time)}))

    assert not enemy_near(view)
    assert seen((8, 3), 4) == "Foe was close by just now."
    assert not seen((8, 3), 1)
    assert not seen((25, 3), 5)
    assert enemy_near(replace(view, noises=(Noise("door", (4, 1), 6),)))
    assert not enemy_near(replace(view, noises=(Noise("door", (20, 1), 6),)))


def test_the_first_place_offered_is_the_objective_and_those_who_must_stand_on_it():
    grid = ROAD.replace("......................#.\n#", "..***.................#.\n#")
    view = battle(grid, SQUAD, FOE, fog=True, objective="hold").view()
    assert likely_goals(view)[:2] == [(10, 3), (31, 2)]
    assert sorted(places_at(view, (10, 3)).values()) == [(9, 1), (10, 3), (14, 3)]
    view = battle(grid, SQUAD, FOE, objective="breakthrough", attacker="blue", points=3).view()
    assert sorted(places_at(view, (10, 3)).values()) == [(10, 3), (11, 3), (12, 3)]


def test_there_is_no_place_where_the_squad_has_no_way():
    view = battle("1..#######.2", SQUAD[:1], FOE, fog=True).view()
    assert not places_at(view, (10, 0))
    assert places_at(view, (3, 0)), "a wall stands for the ground beside it"


def test_on_the_clock_a_unit_that_waits_out_of_sight_is_freed_for_the_fight():
    match = battle("1.....2\n.######\n1......", SQUAD[:2], FOE, "percentile", fog=True)
    move = SquadMove(match.view(), (0, 1))
    waiting = [each._replace(task="watching") for each in match.view().friends]
    [change] = move.cut_short(match.view().with_units(*waiting))
    assert (change.kind, match.view().units[change.unit].at) == ("call-off", (0, 2))


@driven
async def test_in_hot_seat_a_squad_moves_on_while_the_other_player_keeps_the_keyboard():
    game = scene(ROAD, SQUAD, FOE, players=HOT_SEAT, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y", *TO_THE_THIRD_WALL, "enter", "y")
        assert pilot.app.screen.seat.side == "red"
        await press(pilot, "space", "space")
        assert pilot.app.screen.seat.side == "red"
        assert "Ann" not in screen_text(pilot.app)
        assert played(game, "red") == [Wait(), Wait()]
        assert all(x >= 9 for x, _ in squares(game))
        while game.match.side == "red":
            await press(pilot, "space")
        await press(pilot, "y")
        log = pilot.app.screen.battle_log
        assert sum("moves" in line.text for line in log.lines[log.news :]) >= 3


@driven
async def test_in_hot_seat_with_fog_the_mover_is_asked_every_few_rounds():
    game = scene(LONG_ROAD, SQUAD[:1], FOE, players=HOT_SEAT, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y", "M", "enter", "y")
        while game.match.side == "red":
            await press(pilot, "space")
        await press(pilot, "y")
        assert game.match.time == 4
        assert "It has gone a while without orders." in screen_text(pilot.app)


@pytest.mark.parametrize(("key", "goes_on"), [("space", True), ("X", False)])
@driven
async def test_on_an_open_map_the_other_players_skip_does_not_stop_the_squad(key, goes_on):
    ann_always_first = [unit("Ann", "luger", dexterity=18)]
    game = scene(LONG_ROAD, ann_always_first, [unit("Foe", dexterity=3)], players=HOT_SEAT)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "M", "enter")
        screen = pilot.app.screen
        assert screen.seat.side == "red"
        pilot.app.change_settings(pilot.app.settings.model_copy(update={"speed": "slow"}))
        type_ahead(pilot.app, "space")
        while "The squad is on its way. X stops it." not in screen_text(pilot.app):
            await pilot.pause(0)
        await press(pilot, key)
        assert bool(screen.routines["blue"].squad_move) == goes_on


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_the_squad_stops_short_of_a_known_watcher(rules, monkeypatch):
    monkeypatch.setattr("skirmish.seats.table.decisions", lambda player, view: [Watch()])
    walled = "." * 8 + "#" + "." * 14
    grid = "\n".join([f"1{walled}2", f"1{walled}.", f".{walled}.", f".{walled}.", "." * 25])
    game = scene(grid, SQUAD[:2], [unit("Foe", "thompson")], rules)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        while not game.match.view().enemies[0].watching:
            await press(pilot, "space")
        await press(pilot, "M", "enter")
        assert "The squad stops. Foe is watching the way ahead." in screen_text(pilot.app)
        assert not events(game.match, WatchSprung)


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_the_last_rounds_do_not_pass_unasked(rules):
    game = scene(LONG_ROAD, SQUAD[:2], FOE, rules, rounds=5, **QUIET)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        for _ in range(2):
            before = squares(game)
            await press(pilot, "M", "enter")
            assert "The squad stops. Time is running out." in screen_text(pilot.app)
            assert squares(game) != before
            assert not game.match.outcome


def test_it_stops_when_the_enemy_is_about_to_win():
    grid = LONG_ROAD.replace("#2", "#2*").replace("#.\n", "#..\n") + "."
    view = battle(grid, SQUAD[:1], FOE, objective="hold", points=3, **QUIET).view()
    move = SquadMove(view, (30, 0))
    assert not move.why_stop(view)
    losing = replace(view, points={"blue": 0, "red": 2})
    assert move.why_stop(losing) == "The squad stops. Red is one point from winning, after round 1."
    assert not SquadMove(losing, (30, 0)).why_stop(losing), "the player may order it even so"


def stretches():
    return new_game(setup(ROAD, SQUAD, FOE, "percentile", **QUIET), HOT_SEAT)


async def sit_down_as_blue(pilot, game):
    """Red gives no orders."""
    await press(pilot, "y")
    while game.match.side == "red":
        await press(pilot, "space", "y")


@driven
async def test_in_stretches_it_fills_the_plans_and_one_undo_takes_them_back():
    game = stretches()
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await sit_down_as_blue(pilot, game)
        await press(pilot, "M", "enter")
        view = game.match.view()
        assert (view.side, view.time) == ("blue", 0)
        assert all(len(view.plan(each).actions) >= 2 for each in view.friends)
        assert all(view.plan(each).on_contact for each in view.friends)
        await press(pilot, "u")
        assert not played(game)


@driven
async def test_in_stretches_the_plans_are_topped_up_and_are_cut_short_by_a_sighting():
    game = stretches()
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await sit_down_as_blue(pilot, game)
        await press(pilot, "M", "enter")
        for _ in range(12):
            if "The squad stops." not in screen_text(pilot.app):
                await press(pilot, "space")
                await sit_down_as_blue(pilot, game)
        assert "The squad stops. Foe is sighted." in screen_text(pilot.app)
        view = game.match.view()
        assert all(len(view.agenda(each)) <= 1 for each in view.friends)
        assert not any(view.plan(each).on_contact for each in view.friends)
        before = played(game)
        await press(pilot, "u")
        assert played(game) == before[:-1], "the stop is not taken back as if it were the march"
        assert "last plans are taken back" not in screen_text(pilot.app)


@pytest.mark.parametrize("rules", RULES)
def test_on_generated_maps_the_first_sighting_takes_few_orders(rules):
    contacts = [first_contact(rules, seed, squad_moves=True) for seed in range(9)]
    assert median(contact.orders for contact in contacts if contact) <= MOST_ORDERS
