"""Each lesson can be played as its coach says, and leads on to the next thing."""

from skirmish.content.lessons import AGAINST_THE_CLOCK
from skirmish.content.library import prepare
from skirmish.match.game import new_game
from skirmish.rules.model.events import WatchSprung
from skirmish.rules.model.fate_events import Aided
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
