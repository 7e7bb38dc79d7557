"""The app on this machine: it keeps the settings, opens the screens, and tidies the terminal."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from textual.screen import Screen

from skirmish.content.problems import BadFile
from skirmish.match.game import Game, NewBattle
from skirmish.tui.base.app import BaseApp
from skirmish.tui.crash import report
from skirmish.tui.kit.dialogs import message
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.settings import Settings, read_settings, write_changes
from skirmish.tui.kit.textual_internals import correct_input
from skirmish.tui.play.launch import open_battle, open_replay, start_battle

if TYPE_CHECKING:
    from skirmish.tui.play.result import ResultScreen

_SECONDS_TO_LEAVE = 3


class Replay(NamedTuple):
    game: Game


Start = Game | NewBattle | Replay | Callable[[], BaseScreen[Any]] | None
"""A battle to play or to watch, a function that makes any other screen, or None for the menu."""


class _BottomScreen(Screen[None]):
    """The bottom of the screen stack. It opens the title screen whenever it is uncovered."""

    def on_screen_resume(self) -> None:
        if self.is_active and isinstance(self.app, Skirmish):
            self.app.show_title()


class Skirmish(BaseApp):
    def __init__(self, start: Start = None) -> None:
        super().__init__("NO_COLOR" in os.environ)
        self._start = start
        settings, self._settings_error = read_settings()
        self._adopt(settings)

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
                signal.signal(number, partial(self._hang_up, asyncio.get_running_loop()))
        if isinstance(self._start, Game):
            open_battle(self, self._start)
        elif isinstance(self._start, NewBattle):
            start_battle(self, self._start)
        elif isinstance(self._start, Replay):
            open_replay(self, self._start.game)
        elif self._start:
            self.push_screen(self._start())
        else:
            self.show_title()
        if self._settings_error:
            notice = message("Some settings could not be used", str(self._settings_error))
            self.call_next(self.push_screen, notice)  # After the battle, to lie on top of it.

    def get_default_screen(self) -> Screen[None]:
        return _BottomScreen()

    def on_result_screen_campaign_wanted(self) -> None:
        from skirmish.tui.camp.campaigns import CampaignsScreen  # Late, for a quick start.

        self.push_screen(CampaignsScreen())

    def on_result_screen_rematch_wanted(self, wanted: "ResultScreen.RematchWanted") -> None:
        from skirmish.tui.lobby.hot_seat import HotSeatLobbyScreen

        self.push_screen(HotSeatLobbyScreen.after(wanted.game))

    def show_title(self) -> None:
        # Loaded here, since `skirmish play` starts without any of the menus.
        from skirmish.tui.menus.title import TitleScreen

        self.push_screen(TitleScreen())

    def change_settings(self, settings: Settings) -> None:
        old = self.settings
        super().change_settings(settings)
        try:
            write_changes(old, settings)
        except (BadFile, OSError) as error:
            self.push_screen(message("Changed, but not saved", str(error)))

    def _hang_up(self, loop: asyncio.AbstractEventLoop, number: int, _frame: object) -> None:
        """Exit on a signal, with the status that shells expect."""
        # Writing to a closed terminal can block the loop for ever, so an alarm backs this up.
        if sys.platform != "win32":
            signal.alarm(_SECONDS_TO_LEAVE)
        if not loop.is_closed():
            loop.call_soon_threadsafe(self.exit, None, 128 + number)


def _collect_garbage_again() -> None:
    """Collection is off while the game loads, since it would only slow the start."""
    gc.freeze()  # What is loaded stays for good, so no collection need look at it.
    gc.collect()  # Python spaces full collections by how many objects the last one saw.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 1)  # Only a full collection frees the rows of older frames.
    gc.enable()


def run(start: Start = None) -> int:
    """Run the app, and return its exit status."""
    # With the usual 5 ms, every key would queue many times behind the thinking AI.
    sys.setswitchinterval(0.0005)
    _collect_garbage_again()
    correct_input()
    app = Skirmish(start)
    # Each app replaces these while it runs. A guest's app may close last and restore them wrongly.
    with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
        app.run()
    if app.failure:
        print(report(app.failure), file=sys.stderr)
    elif app.farewell and not app.return_code:
        print(app.farewell)
    return app.return_code or 0
