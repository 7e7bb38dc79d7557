"""Makes the README's picture: python scripts/screenshot.py. It needs the DejaVu Sans Mono font."""

import asyncio
import os
import re
import tempfile
from itertools import count
from pathlib import Path

import resvg_py

from skirmish.ai.levels import LEVELS
from skirmish.content.library import prepare
from skirmish.match.game import HUMAN, Game, new_game
from skirmish.rules.model.actions import Fire
from skirmish.tui.app import Skirmish
from skirmish.tui.battle.mode_changes import previewing

PICTURE = Path(__file__).parent.parent / "docs" / "screenshot.png"


def telling_moment() -> tuple[Game, Fire]:
    """The first default battle in which blue comes to use full auto on more than one enemy."""
    player = LEVELS["veteran"]()
    for seed in count():
        game = new_game(prepare(seed=seed), {"blue": HUMAN, "red": "veteran"})
        match = game.match
        while not match.outcome:
            view = match.view()
            action = player.choose(view)
            sweeps = isinstance(action, Fire) and action.others and not action.hurried
            if sweeps and view.side == "blue" and view.time > 1:
                return game, action
            match.play(action)
    raise AssertionError


async def screen_as_svg() -> str:
    game, fire = telling_moment()
    app = Skirmish(game)
    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.pause(0.5)
        app.screen.mode = previewing(app.screen.mode, Fire(fire.target, fire.mode))
        app.screen.redraw()
        await pilot.pause()
        return app.export_screenshot(title="skirmish")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("NO_COLOR", None)
        os.environ.update(SKIRMISH_HOME=home, TERM="xterm-256color", COLORTERM="truecolor")
        svg = re.sub(r"@font-face \{.*?\}", "", asyncio.run(screen_as_svg()), flags=re.DOTALL)
    png = resvg_py.svg_to_bytes(svg_string=svg.replace("Fira Code", "DejaVu Sans Mono"))
    PICTURE.write_bytes(bytes(png))


if __name__ == "__main__":
    main()
