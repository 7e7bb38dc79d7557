"""Driving the app with no terminal, and reading its screen as text."""

import asyncio
from functools import wraps

from textual import events
from textual.keys import _character_to_key, key_to_character

from skirmish.tui.app import Skirmish

PATIENCE = 120
"""Seconds after which a test that waits for ever fails instead."""


def driven(test):
    """Lets pytest run an `async def` test."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), PATIENCE))

    return run


def app_for(start=None, **settings):
    """The app with no pauses for animation."""
    app = Skirmish(start)
    app.change_settings(app.settings.model_copy(update={"speed": "instant", **settings}))
    return app


def screen_text(app):
    strips = app.screen._compositor.render_strips()
    return "\n".join(strip.text.rstrip() for strip in strips) + "\n"


async def settle(pilot):
    """Wait until the battle, if there is one, wants something of the player, or the app stops."""
    app = pilot.app
    await pilot.pause(0)
    while app.return_code is None and _at_work(app):
        await pilot.pause(0.005)
    for _ in range(2):  # A widget asks for a new layout in one pass, and gets it in the next.
        await pilot.pause(0)


def _at_work(app):
    """A tip counts, or what the next key does would depend on the speed of the machine."""
    return getattr(app.screen, "busy", False) or any(each.group == "hint" for each in app.workers)


def type_ahead(app, *keys):
    """Keys that arrive all at once, as they do over a slow link."""
    for key in keys:
        name = _character_to_key(key) if len(key) == 1 else key
        app.post_message(events.Key(name, key if len(key) == 1 else key_to_character(key)))


async def press(pilot, *keys):
    """Much quicker than `pilot.press`, which waits for the process to fall idle."""
    for key in keys:
        type_ahead(pilot.app, key)
        await pilot.pause(0)
        await settle(pilot)


def find(app, text):
    """Where some text begins on the screen, looking from the bottom up."""
    for y, line in reversed(list(enumerate(screen_text(app).split("\n")))):
        if text in line:
            return line.index(text), y
    raise AssertionError(f"{text!r} is not on the screen:\n{screen_text(app)}")


async def click(pilot, where):
    """Click some text, or an (x, y) of the screen."""
    await pilot.click(offset=find(pilot.app, where) if isinstance(where, str) else where)
    await settle(pilot)


def square_on_screen(app, square):
    board = app.screen.query_one("BoardView")
    x, y = board.offset_of(square)
    return board.content_region.x + x, board.content_region.y + y


def game_on(app):
    """The game behind the battle screen, which the screen itself never reaches."""
    return app.screen.seat._game
