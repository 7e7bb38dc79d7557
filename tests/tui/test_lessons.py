"""Each lesson can be played as its coach says, and leads on to the next thing."""

from dataclasses import replace
from itertools import combinations

import pytest

from skirmish.content.lessons import AGAINST_THE_CLOCK, FIRST_STEPS
from skirmish.content.library import prepare
from skirmish.match.game import new_game
from skirmish.rules.abilities.aid import Aid
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.model.actions import Move, Throw
from skirmish.rules.model.events import WatchSprung
from skirmish.rules.model.fate_events import Aided
from skirmish.tui.battle import coach
from skirmish.tui.battle.moving import Moving
from skirmish.tui.kit.keys import BATTLE, Keymap
from skirmish.tui.kit.text import wrap
from tests.scenes import events
from tests.screens import (
    app_for,
    click,
    driven,
    game_on,
    press,
    screen_text,
    settle,
)
from tests.tui.yard import SOLO


def deciding(pilot):
    return pilot.app.screen.mode.view.me


async def walk(pilot, square):
    """Go on with the walk if news stops it."""
    name = deciding(pilot).name
    pilot.app.screen.go_to(square)
    await press(pilot, "enter")
    while f"{name}: go on as ordered?" in screen_text(pilot.app):
        await press(pilot, "enter")


@driven
async def test_the_first_has_the_player_watch_pin_and_flank():
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter")
        match, seen = game_on(pilot.app).match, ""
        while not match.outcome:
            assert len(seen) < 200_000, screen_text(pilot.app)
            me, text = deciding(pilot), screen_text(pilot.app)
            seen += text
            ready = me.at == (4, 4) if me.name == "Ada" else me.at == (17, 3)
            if match.time == 1:
                await press(pilot, "w")
            elif me.name == "Ada" and ready:
                await press(
                    pilot,
                    *["r"] if me.main.loaded < 10 else ["f" if "finish" in text else "S", "enter"],
                )
            elif me.walked or ready:
                await press(pilot, *["f", "enter"] if ready and me.main.loaded else ["space"])
            else:
                stops = [(4, 4)] if me.name == "Ada" else [(8, 3), (17, 3)]
                await walk(pilot, next(at for at in stops if at[0] > me.at[0]))
        assert all(each in seen for each in ("1/3 Watch", "2/3 Pin", "3/3 Flank", "Now finish it"))
        assert (match.outcome.winner, bool(events(match, WatchSprung))) == ("blue", True)
        await press(pilot, "enter")
        assert "Next: Against the Clock" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert "1/4 Walk" in screen_text(pilot.app)
        await press(pilot, "escape")
        await click(pilot, " Withdraw  ")
        assert "Left behind, wounded: Eve." in screen_text(pilot.app)
        await click(pilot, "Yes, withdraw")
        await press(pilot, "enter")
        assert "END OF THE LESSON" in screen_text(pilot.app)


@driven
async def test_the_second_has_the_player_throw_give_aid_and_withdraw():
    async with app_for(new_game(AGAINST_THE_CLOCK.setup(), SOLO)).run_test() as pilot:
        await settle(pilot)
        match = game_on(pilot.app).match
        while not events(match, Aided):
            me = deciding(pilot)
            if me.at[0] == 1:
                await walk(pilot, (6, 5) if me.name == "Cal" else (6, 2))
            elif me.name == "Cal":
                await press(pilot, "A")
            else:
                await press(pilot, *["g", "enter"] if me.arms[1].loaded else ["space"])
        assert "4/4 Withdraw" in screen_text(pilot.app)
        await press(pilot, "escape")
        await click(pilot, " Withdraw  ")
        assert "Gets away: Cal, Dee, Eve." in screen_text(pilot.app)
        await click(pilot, "Yes, withdraw")
        await press(pilot, "enter")
        assert "Blue: 3 withdrew" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert game_on(pilot.app).match.setup.field == prepare().field


def hint(lesson, played, **changes):
    """The advice when some units, by name, are not as they began."""
    state = lesson.setup().first_state()
    units = {it.id: it._replace(**changes.get(it.name, {})) for it in state.units.values()}
    actor = next(it.id for it in units.values() if it.standing)
    view = replace(state.view("blue"), units=units, actor=actor)
    return coach.advice(played, Moving(view), Keymap(BATTLE, {}))


DOWN = {"standing": False, "fate": "bleeding"}
DEAD = {"standing": False, "fate": "dead"}
UP_AGAIN = {"standing": True, "fate": "", "revived": True, "hp": 13}


def test_once_eve_is_up_the_hint_does_not_go_back_to_her_when_dee_falls():
    played = [Move((6, 5)), Throw(1, (12, 2)), Aid(2)]
    text = hint(AGAINST_THE_CLOCK, played, Eve=UP_AGAIN, Dee=DOWN)
    assert text.startswith("4/4 Withdraw. Dee is down") and "Eve" not in text


def test_a_walk_that_did_not_bring_cal_to_eve_does_not_count():
    assert hint(AGAINST_THE_CLOCK, [Move((6, 5))], Dee={"at": (6, 5)}).startswith("1/4 Walk")
    assert hint(AGAINST_THE_CLOCK, [], Cal={"at": (6, 5)}).startswith("2/4 Lob")


@pytest.mark.parametrize(
    ("lesson", "names"),
    [(FIRST_STEPS, ["Ada", "Ben", "Moe", "Nick", "Otto"]), (AGAINST_THE_CLOCK, ["Cal", "Dee"])],
)
def test_whoever_dies_the_hint_fits_its_rows_and_names_only_the_living(lesson, names):
    steps = [Watch(), Suppress((0, 0)), Throw(1, (12, 2))]
    for dead in [(), *combinations(names, 1), *combinations(names, 2)]:
        if set(dead) in ({"Ada", "Ben"}, {"Cal", "Dee"}):
            continue
        for done in range(len(steps) + 1):
            text = hint(lesson, steps[:done], **dict.fromkeys(dead, DEAD))
            assert not any(name in text for name in dead), text
            assert len(wrap(text, 78)) <= 3, text


def test_nobody_is_told_to_lob_at_a_fallen_man_or_to_pin_with_an_empty_gun():
    assert "3/4 Aid" in hint(AGAINST_THE_CLOCK, [], Cal={"at": (6, 5)}, Rat=DOWN)
    thompson, *others = FIRST_STEPS.setup().units[0].arms
    empty = {"arms": (thompson._replace(loaded=0, spare=0), *others)}
    assert "3/3 Flank" in hint(FIRST_STEPS, [Watch()], Ada=empty)
