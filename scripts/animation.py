"""Makes the README's animation: python -m scripts.animation. It needs the DejaVu Sans Mono font.

The elite plays a run's first two battles unseen. Then the real screens are given real keys.
"""

import asyncio
import os
import tempfile
from pathlib import Path

from PIL import Image

from scripts.screenshot import screenshot
from skirmish.ai.levels import LEVELS
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.progress import begin
from skirmish.content.campaigns import read_campaign
from skirmish.content.library import find
from skirmish.match.game import HUMAN, new_game
from skirmish.rules.model.actions import Fire
from skirmish.saves.runs import RunFile
from skirmish.sim.battles import play_out
from skirmish.sim.runs import choose_in_camp
from skirmish.tui.battle.screen import BattleScreen
from skirmish.tui.camp.screen import CampScreen
from skirmish.tui.play.deploy import DeployScreen
from tests.screens import app_for, press, settle

ANIMATION = Path(__file__).parent.parent / "docs" / "play.gif"
SEED = 6
ORDERS = 10


def run_under_way():
    campaign = read_campaign(find("campaigns", "salt-road"))
    file = RunFile(campaign, begin(campaign, "normal", SEED))
    for _ in range(2):
        offer = choose_in_camp(campaign, file.run)
        game = new_game(setup_of(campaign, file.run, offer), {"blue": HUMAN, "red": "veteran"})
        play_out(game.match, {"blue": LEVELS["elite"](), "red": LEVELS["veteran"]()})
        file.begin_battle(offer, game)
        file.end_battle()
    return file


async def frames(file):
    """Each frame as a picture, with the seconds that it stays for."""
    shown = []
    app = app_for(lambda: CampScreen(file))
    async with app.run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        while not isinstance(app.screen, CampScreen):  # The last battle's page, and any scene.
            await press(pilot, "enter")
        shown.append((screenshot(app), 3))
        while not isinstance(app.screen, BattleScreen):
            await press(pilot, "space" if isinstance(app.screen, DeployScreen) else "enter")
        while not app.screen.mode.view.enemies:  # The walk to the fight is left out.
            await press(pilot, "t", "enter")
        film_the_effects(app, shown)
        for _ in range(ORDERS):
            if file.game.match.outcome:
                break
            await press(pilot, "t")
            shown.append((screenshot(app), 2 if isinstance(app.screen.phase.tip, Fire) else 1))
            await press(pilot, "enter")
        shown.append((screenshot(app), 3))
    return shown


def film_the_effects(app, shown):
    app.change_settings(app.settings.model_copy(update={"speed": "fast"}))
    screen = app.screen
    redraw = screen.redraw

    def redraw_and_film(follow=True):
        redraw(follow)
        if screen.frame:
            shown.append((screenshot(app), screen.frame.seconds))

    screen.redraw = redraw_and_film


async def main():
    shown = await frames(run_under_way())
    # One palette for all, so that each frame is stored as only what changed.
    samples = [picture for picture, _ in shown[:: len(shown) // 12]]
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for n, picture in enumerate(samples):
        sheet.paste(picture, (0, n * height))
    palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (it.quantize(palette=palette, dither=Image.Dither.NONE) for it, _ in shown)
    times = [1000 * seconds for _, seconds in shown]
    first.save(ANIMATION, save_all=True, append_images=rest, duration=times, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("NO_COLOR", None)
        os.environ.update(SKIRMISH_HOME=home, TERM="xterm-256color", COLORTERM="truecolor")
        asyncio.run(main())
