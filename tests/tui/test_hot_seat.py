"""Two players at one keyboard: whose screen it is, who watches a stretch, and who is asked."""

import pytest

from skirmish.match.event_cursor import SharedCursor
from skirmish.match.game import new_game
from skirmish.match.series import Series
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.model.actions import Move
from skirmish.rules.model.events import Landed, Stepped
from skirmish.rules.model.plans import TOGETHER, FireAtWill, Go, Queue
from skirmish.saves.store import read_save, save_as
from skirmish.tui.battle import repeats
from skirmish.tui.battle.lull import Lull
from skirmish.tui.battle.screen import BattleScreen
from skirmish.tui.battle.signs import enemy_near
from skirmish.tui.kit.settings import PAUSES
from skirmish.tui.play.deploy import DeployScreen
from tests.scenes import scenario, unit
from tests.screens import app_for, driven, press, screen_text, settle
from tests.tui.routines import played
from tests.tui.test_secrets import styled
from tests.tui.yard import HOT_SEAT, RULES, yard

LANES = "\n".join(["1" + "." * 69, "#" * 69 + ".", "#" * 69 + ".", "2" + "." * 69])
"""Each side has a long lane of its own, and can't see the other's."""
DOC, IKE = unit("Doc", "luger", hit_points=200), unit("Ike", "luger", hit_points=200)
REPEATS = repeats.FIRST_REPEAT, repeats.NEXT_REPEAT


def between_friends(game, blue="Ann", red="Bob"):
    game.series = Series({"blue": blue, "red": red}, {"blue": 0, "red": 0}, {}, "", None)
    return game


def lanes(fog, blue=None, red=None, grid=LANES, **more):
    battle = scenario(
        grid, blue or [DOC], red or [IKE], "percentile", fog, quiet_markers=False, **more
    )
    return between_friends(new_game(battle, HOT_SEAT))


async def plan(pilot, *decisions):
    """Take the keyboard, make some changes of plan and press Space."""
    await settle(pilot)
    await press(pilot, "y")
    if "Close" in screen_text(pilot.app):  # The briefing.
        await press(pilot, "enter")
    for decision in decisions:
        pilot.app.screen._play(decision)
    await press(pilot, "space")


def walk(unit_id, x):
    return Queue(unit_id, Move((x, 3 * unit_id)))


def rows(pilot):
    return screen_text(pilot.app).splitlines()


@pytest.fixture
def steps_shown(monkeypatch):
    """Whose badge was on the screen for each step that was animated, with the square."""
    shown = []

    async def note(screen, event):
        if isinstance(event, Stepped):
            shown.append((screen._badge()[0].text.strip(), event.to))

    monkeypatch.setattr(BattleScreen, "_show_frames", note)
    monkeypatch.setattr("skirmish.tui.battle.screen._REACTION_SECONDS", 0)
    monkeypatch.setitem(PAUSES, "fast", 0.001)
    return shown


@pytest.fixture
def keys_repeat(monkeypatch, no_key_is_a_repeat):
    """Returns a function that lets time pass, since the guard's clock stands still."""
    clock = [0.0]
    monkeypatch.setattr(repeats, "FIRST_REPEAT", REPEATS[0])
    monkeypatch.setattr(repeats, "NEXT_REPEAT", REPEATS[1])
    monkeypatch.setattr(repeats, "now", lambda: clock[0])

    def wait(seconds):
        clock[0] += seconds

    return wait


# Whose screen it is


@pytest.mark.parametrize("rules", RULES)
@driven
async def test_the_top_row_names_the_player_only_between_two_people(rules):
    for game, start in (
        (between_friends(yard(rules, HOT_SEAT, fog=False)), " Ann (blue)  "),
        (yard(rules, HOT_SEAT, fog=False), " Blue  "),
        (yard(rules), " ◇ Hold"),
    ):
        async with app_for(game).run_test() as pilot:
            await settle(pilot)
            assert rows(pilot)[0].startswith(start)


@driven
async def test_the_screen_says_what_space_does_even_with_long_names():
    game = between_friends(lanes(fog=True), "[b]Annabelle", "長い名前です")
    async with app_for(game).run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        assert "[b]Annabelle (blue) to play" in screen_text(pilot.app)
        for label in "Pass to 長い名前です", "Run the clock":
            await press(pilot, "y", "right")
            *_, status, keys = rows(pilot)
            assert status.endswith(f"space: {label}")
            assert keys.startswith(f" space {label} ")
            await press(pilot, "space")


@driven
async def test_a_squad_is_arranged_under_its_players_name():
    async with app_for().run_test() as pilot:
        battle = scenario("1..2\n...2", [DOC], [IKE], name="The Yard")
        await pilot.app.push_screen(DeployScreen(battle, "red", True, name="Bob"))
        await settle(pilot)
        assert "I am Bob" in screen_text(pilot.app)
        await press(pilot, "y")
        assert rows(pilot)[0].startswith(" Bob (red)  The Yard")


# Watching together


@driven
async def test_without_fog_a_stretch_plays_once_for_both(steps_shown):
    async with app_for(lanes(fog=False), speed="fast").run_test() as pilot:
        await plan(pilot, walk(0, 2))
        await plan(pilot, walk(1, 2))
        assert "Ann and Bob, both watch" in screen_text(pilot.app)
        assert not steps_shown
        await press(pilot, "enter")
        assert rows(pilot)[0].startswith(" Both ")
        assert "Bob plans, then Ann. Ann, look away." in screen_text(pilot.app)
        await plan(pilot)
        await press(pilot, "y")
        assert "Plan for Doc" in screen_text(pilot.app)
        assert sorted(steps_shown) == [("Both", (x, y)) for x in (1, 2) for y in (0, 3)]


@driven
async def test_the_shared_view_is_the_same_whatever_is_planned_beyond_the_stretch():
    async def seen(blue_later, red_later, secret):
        aims = [{"side": "blue", "goal": "reach", "area": [secret, 0], "secret": True}]
        blue = {"units": [DOC], "briefing": f"Secret {secret}"}
        red = {"units": [IKE], "briefing": f"Secret {secret}"}
        game = lanes(False, blue, red, objectives=aims)
        async with app_for(game).run_test(size=(120, 40)) as pilot:
            await plan(pilot, walk(0, 30), *blue_later)
            await plan(pilot, walk(1, 30), *red_later)
            frames = []
            for key in "enter", "b", "v", "m", "escape", "e", "escape", "right", "p", "n":
                await press(pilot, key)
                frames.append(styled(pilot.app))
            assert "6.0s of" in screen_text(pilot.app)
            onlooker = pilot.app.screen._onlooker
            return frames, onlooker.view().units, onlooker.log.lines

    plain = await seen([], [], 40)
    assert plain == await seen([walk(0, 5), FireAtWill(0, on=False)], [], 50)
    assert plain == await seen([], [Queue(1, TOGETHER), walk(1, 60)], 40)


def test_in_fog_there_is_no_shared_view():
    with pytest.raises(ValueError, match="fog"):
        SharedCursor(lanes(fog=True).match)


@driven
async def test_one_key_runs_on_and_p_chooses_who_plans():
    game = lanes(fog=False)
    async with app_for(game).run_test() as pilot:
        await plan(pilot, walk(0, 60))
        await plan(pilot, walk(1, 60))
        await press(pilot, "enter", "n")
        assert game.match.time == 60
        assert "Ann plans, then Bob." in screen_text(pilot.app)
        await press(pilot, "p", "p", "y")
        assert rows(pilot)[0].startswith(" Bob (red)")
        assert "space Run the clock" in screen_text(pilot.app)
        await press(pilot, "space")
        assert game.match.time == 90


@driven
async def test_running_on_does_not_cut_a_squad_move_short():
    game = lanes(fog=False, grid="1" + "." * 30 + "\n" + ("#" * 30 + ".\n") * 2 + "2" + "." * 30)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y", "M", *"LLLLLL", "enter", "space")
        await plan(pilot, walk(1, 30))
        await press(pilot, "enter")
        for _ in range(8):
            if not enemy_near(game.match.view("blue")):
                await press(pilot, "n")
        view = game.match.view("blue")
        assert enemy_near(view) and view.agenda(view.units[0])
        before = played(game)
        await press(pilot, "n")
        assert played(game) == [*before, Go()]


@driven
async def test_without_fog_only_the_side_that_saw_something_is_asked():
    game = lanes(fog=False)
    async with app_for(game).run_test() as pilot:
        await plan(pilot)
        await plan(pilot, walk(1, 60))
        await press(pilot, "enter")
        assert "Only Ann plans." in screen_text(pilot.app)


@driven
async def test_the_last_stretch_of_a_battle_is_watched_together():
    game = lanes(False, grid="1.2", blue=[DOC], red=[unit("Ike", hit_points=1)])
    async with app_for(game).run_test() as pilot:
        await plan(pilot)
        await plan(pilot)
        await press(pilot, "enter")
        while not game.match.outcome:
            await press(pilot, "n")
        assert rows(pilot)[0].startswith(" Both ")
        assert "The battle is over." in screen_text(pilot.app)


# Fog, and saves


def one_stretch_in(fog):
    game = lanes(fog)
    for decision in walk(0, 2), Go(), walk(1, 2), Go():
        game.match.play(decision)
    loaded = read_save(save_as(game, "stretch"))
    return between_friends(loaded)


@pytest.mark.parametrize("loaded", [False, True])
@driven
async def test_in_fog_each_sees_their_own_stretch_before_planning(loaded, steps_shown):
    game = one_stretch_in(fog=True) if loaded else lanes(fog=True)
    async with app_for(game, speed="fast").run_test() as pilot:
        await settle(pilot)
        if loaded:
            await press(pilot, "y")
        else:
            await plan(pilot, walk(0, 2))
            await plan(pilot, walk(1, 2))
        assert steps_shown == [("Bob (red)", (1, 3)), ("Bob (red)", (2, 3))]
        await press(pilot, "space", "y")
        assert steps_shown[2:] == [("Ann (blue)", (1, 0)), ("Ann (blue)", (2, 0))]


@driven
async def test_a_stretch_that_was_saved_unwatched_is_watched_together(steps_shown):
    async with app_for(one_stretch_in(fog=False), speed="fast").run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter")
        assert [who for who, _ in steps_shown] == ["Both"] * 4
        assert "Bob plans, then Ann." in screen_text(pilot.app)


@driven
async def test_plans_that_are_undone_after_loading_hide_no_stretch():
    game = lanes(fog=False)
    for x in 5, 8, 11, 14:
        game.match.play(walk(0, x))
    async with app_for(read_save(save_as(game, "planned"))).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y", *"uuuu", "space", "y", "space", "enter")
        assert rows(pilot)[0].startswith(" Both") and "3.0s of" in rows(pilot)[0]


# Stops with nothing to decide


async def until_the_curtain(pilot):
    while "to play" not in screen_text(pilot.app):
        assert rows(pilot)[0].startswith(" Bob (red)")
        await press(pilot, "space")


@driven
async def test_a_side_on_its_way_is_passed_over_for_a_while_and_then_sees_it_all(steps_shown):
    game = lanes(fog=True)
    async with app_for(game, speed="fast").run_test() as pilot:
        await plan(pilot, walk(0, 60))
        await plan(pilot)
        await press(pilot, "space")
        assert "Ann's orders stood, and the clock ran." in screen_text(pilot.app)
        await until_the_curtain(pilot)
        assert game.match.time == 120
        assert not steps_shown
        await press(pilot, "y")
        reached, _ = game.match.view("blue").units[0].at
        assert steps_shown == [("Ann (blue)", (x, 0)) for x in range(1, reached + 1)]


@driven
async def test_a_side_is_asked_once_its_unit_has_run_out_of_orders():
    game = lanes(fog=True)
    async with app_for(game).run_test() as pilot:
        await plan(pilot, walk(0, 10))
        await plan(pilot)
        await until_the_curtain(pilot)
        assert game.match.time == 60
        assert game.match.view("blue").units[0].at == (10, 0)


@driven
async def test_the_clock_is_not_said_to_have_stopped_before_it_has_run():
    async with app_for(lanes(fog=True)).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y")
        assert "The clock is stopped" not in screen_text(pilot.app)


@driven
async def test_the_player_who_keeps_the_keyboard_is_told_that_the_clock_has_stopped():
    async with app_for(lanes(fog=True)).run_test() as pilot:
        await plan(pilot, walk(0, 60))
        await plan(pilot)
        assert rows(pilot)[0].startswith(" Bob (red)")
        assert "The clock is stopped" in screen_text(pilot.app)
        await press(pilot, "right", "enter")
        assert "The clock is stopped" not in screen_text(pilot.app)


@driven
async def test_a_side_with_no_orders_at_all_is_never_passed_over():
    game = lanes(fog=True)
    async with app_for(game).run_test() as pilot:
        await plan(pilot)
        await plan(pilot, walk(1, 60))
        assert "Pass to Ann if needed" in screen_text(pilot.app)
        await until_the_curtain(pilot)
        assert game.match.time == 30


@driven
async def test_a_side_on_watch_is_asked_as_soon_as_it_has_news():
    game = lanes(
        fog=True, grid="1" + "." * 12 + "\n" + "#" * 12 + ".\n" + "#" * 12 + ".\n2" + "." * 12
    )
    async with app_for(game).run_test() as pilot:
        await plan(pilot, Queue(0, Watch()))
        await plan(pilot, Queue(1, Move((12, 0))))
        await until_the_curtain(pilot)
        assert 30 < game.match.time < 120
        assert game.match.view("blue").enemies


@driven
async def test_a_side_with_nobody_to_order_is_never_handed_the_keyboard():
    game = lanes(fog=True, blue=[{**DOC, "unaware": True}])
    async with app_for(game).run_test() as pilot:
        await plan(pilot)
        await plan(pilot)
        for _ in range(6):
            await press(pilot, "space")
        assert game.match.time == 210


def test_a_stop_a_moment_after_the_last_needs_news():
    match = lanes(fog=False).match
    lull = Lull()
    view = match.view("blue")
    lull.begin(view)
    lull.notice(Stepped(1, (1, 3), 2), view)
    view.time = 30
    assert not lull.holds(view)
    view.time = 1
    assert lull.holds(view)
    lull.notice(Landed(None), view)
    assert not lull.holds(view)


# Stray keys


@driven
async def test_space_and_enter_never_carry_past_a_hand_over_on_the_clock():
    game = lanes(fog=False)
    async with app_for(game).run_test() as pilot:
        await plan(pilot)
        await press(pilot, *["space", "enter"] * 3)
        assert not played(game, "red")
        await plan(pilot)
        steps = len(game.match.steps)
        await press(pilot, "y", "space", *["enter", "space"] * 3)
        assert rows(pilot)[0].startswith(" Both ")
        assert len(game.match.steps) == steps


@pytest.mark.parametrize("key", ["space", "enter"])
@driven
async def test_a_held_key_gives_no_order_for_the_next_player_on_an_open_map(key, keys_repeat):
    game = between_friends(yard("d20", HOT_SEAT, fog=False))
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        while game.match.side == "blue":
            await press(pilot, "space")
        keys_repeat(0.5)
        for _ in range(8):
            await press(pilot, key)
            keys_repeat(0.1)
        assert not played(game, "red")
        assert "too soon" in screen_text(pilot.app)
        keys_repeat(0.3)
        await press(pilot, "space")
        assert len(played(game, "red")) == 1


@driven
async def test_a_held_space_runs_the_clock_and_does_not_pass_the_next_plan_too(keys_repeat):
    game = lanes(fog=True)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "y", "right", "space", "y", "space")
        assert not played(game, "red")
        await press(pilot, "right", "space", "space", "space")
        assert played(game, "red") == [Go()]
