"""Makes the README's animation: python -m scripts.animation. It needs the DejaVu Sans Mono font.

The elite plays a run's first two battles unseen. Then the real screens are given real keys.
"""

import asyncio
import os
import re
import tempfile
from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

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
SEED = 3
SHOTS = 5
CAMP_TOUR = [([], 2.5), (["enter"], 2.5), (["tab"], 2.5), (["tab", "tab"], 0.5)]
"""The keys to press in camp, and the seconds to show the screen for after them."""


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
    """Each frame as SVG, with the seconds that it stays for."""
    app = app_for(lambda: CampScreen(file))
    async with app.run_test(size=(110, 32)) as pilot:
        await settle(pilot)
        for keys, seconds in CAMP_TOUR:
            await press(pilot, *keys)
            yield app.export_screenshot(title="skirmish"), seconds
        while not isinstance(app.screen, BattleScreen):
            await press(pilot, "space" if isinstance(app.screen, DeployScreen) else "enter")
        shots = 0
        match = file.game.match
        while shots < SHOTS and not match.outcome:
            await press(pilot, "t")
            fires = isinstance(app.screen.phase.tip, Fire)
            if fires:
                shots += 1
            if shots > 0:  # The moves before the first shot are left out.
                yield app.export_screenshot(title="skirmish"), 2 if fires else 1
            await press(pilot, "enter")
            if fires:
                yield app.export_screenshot(title="skirmish"), 1.5


def picture(svg):
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    png = resvg_py.svg_to_bytes(svg_string=svg.replace("Fira Code", "DejaVu Sans Mono"), width=1000)
    return Image.open(BytesIO(bytes(png))).convert("RGB").quantize(64, dither=Image.Dither.NONE)


async def main():
    shown = [each async for each in frames(run_under_way())]
    first, *rest = (picture(svg) for svg, _ in shown)
    times = [1000 * seconds for _, seconds in shown]
    first.save(ANIMATION, save_all=True, append_images=rest, duration=times, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("NO_COLOR", None)
        os.environ.update(SKIRMISH_HOME=home, TERM="xterm-256color", COLORTERM="truecolor")
        asyncio.run(main())
