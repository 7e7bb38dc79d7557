"""A list acts on its highlighted row, also after its rows have changed."""

from functools import partial
from random import Random

import pytest

from skirmish.saves.store import save_as
from skirmish.tui.builder.screen import SquadBuilderScreen
from skirmish.tui.camp.campaigns import CampaignsScreen
from skirmish.tui.camp.screen import CampScreen
from skirmish.tui.editor.screen import MapEditorScreen
from skirmish.tui.kit.dialogs import message
from skirmish.tui.kit.menu import Menu
from skirmish.tui.menus.load import LoadScreen
from skirmish.tui.setup.screen import SetupScreen
from tests.campaign.test_saves import started
from tests.saves.battles import random_game
from tests.screens import app_for, driven, press, screen_text, settle

SCREENS = {
    "camp": lambda: CampScreen(started()),
    "campaigns": CampaignsScreen,
    "load": LoadScreen,
    "setup": SetupScreen,
    "builder": partial(SquadBuilderScreen, None),
    "editor": partial(MapEditorScreen, None),
}
WAYS_IN = {
    "camp": "enter tab tab enter enter",  # Buy something.
    "campaigns": "up x down enter",  # Delete the last run.
    "load": "up x down enter",
    "setup": "down enter down enter",
    "builder": "w enter a x",
    "editor": "e",
}


def assert_up_to_date(app):
    """Each list has drawn its mark on the row that Enter would act on, and its rows are today's."""
    for menu in app.screen.query(Menu):
        marked = [n for n, row in zip(menu._shown, menu.rows, strict=False) if "▸" in row[0].text]
        assert marked == [menu.index] or not menu.items
    shown = screen_text(app)
    if app.screen.query(Menu):
        app.screen.redraw()
        assert screen_text(app) == shown


@pytest.mark.parametrize("name", SCREENS)
@driven
async def test_no_key_leaves_a_list_out_of_date(name):
    for number in range(3):
        save_as(random_game("d20", number), f"save {number}")
        started(number)
    dice = Random(name)
    keys = dice.choices(["down", "down", "up", "right", "enter", "enter", "escape"], k=20)
    async with app_for(SCREENS[name]).run_test(size=(100, 30)) as pilot:
        await settle(pilot)
        for key in [*WAYS_IN[name].split(), *keys]:
            await press(pilot, key)
            assert_up_to_date(pilot.app)


@pytest.mark.parametrize("name", ["campaigns", "load", "setup", "builder"])
@driven
async def test_a_list_shows_what_the_answer_to_a_dialog_did_to_it(name):
    """A dialog that the app opened is answered after the screen under it has been drawn."""
    for number in range(2):
        save_as(random_game("d20", number), f"save {number}")
    async with app_for(SCREENS[name]).run_test() as pilot:
        await settle(pilot)
        app, menu = pilot.app, pilot.app.screen.query_one(Menu)
        app.call_next(app.push_screen, message("News", ""), lambda _: setattr(menu, "index", 1))
        await settle(pilot)
        await press(pilot, "enter")
        assert menu.index == 1
        assert_up_to_date(app)
