"""The app: it holds the settings, opens the screens, and leaves the terminal as it found it."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import Screen

from skirmish.content.problems import BadFile
from skirmish.match.game import Game, NewBattle
from skirmish.tui.input_fixes import correct_input
from skirmish.tui.kit.dialogs import message
from skirmish.tui.kit.keys import BATTLE, COMMON, Keymap
from skirmish.tui.kit.look import ASCII_ONLY, Depth, Look
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.settings import Settings, read_settings, write_changes
from skirmish.tui.play.launch import open_battle, open_replay, start_battle

_SECONDS_TO_START = 1
_SECONDS_TO_LEAVE = 3
_DEPTHS: dict[str | None, Depth] = {"standard": "sixteen", "windows": "sixteen", "256": "256"}
"""By the names that Rich gives to color systems."""


class Replay(NamedTuple):
    game: Game


Start = Game | NewBattle | Replay | Callable[[], BaseScreen[Any]] | None
"""A battle to play or to watch, a maker of any other screen, or None for the menu."""


class _BottomScreen(Screen[None]):
    """The bottom of the screen stack. It opens the title screen whenever it is uncovered."""

    def on_screen_resume(self) -> None:
        if self.is_active and isinstance(self.app, Skirmish):
            self.app.show_title()


class Skirmish(App[None]):
    CSS_PATH = "skirmish.tcss"
    ENABLE_COMMAND_PALETTE = False
    # The kitty protocol gives Ctrl+C by the letter on that key: Cyrillic, Greek, Hebrew or Arabic.
    BINDINGS = [Binding(f"ctrl+{c}", "quit", priority=True) for c in "c\u0441\u03c8\u05d1\u0624"]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide"), (170, "-widest")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall"), (46, "-tallest")]

    def __init__(self, start: Start = None) -> None:
        # Textual chooses its NO_COLOR filter here. The one for RGB themes would turn all black.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self._start = start
        self.farewell = ""
        """A message to print after the app has closed."""
        self.failure: Exception | None = None
        settings, self._complaint = read_settings()
        self._adopt(settings)

    def on_mount(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT:
                signal.signal(number, partial(self._hang_up, asyncio.get_running_loop()))
        self.set_timer(_SECONDS_TO_START, _collect_garbage_again)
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
        if self._complaint:
            notice = message("Some settings are not as written", str(self._complaint))
            self.call_next(self.push_screen, notice)  # After the battle, to lie on top of it.

    async def on_event(self, event: events.Event) -> None:
        """Let each key be handled before the next is sent on. A key may open a dialog or move
        the focus, and those behind it would then race each other through different queues."""
        new_key = isinstance(event, events.Key) and not event.is_forwarded
        taker = (self.focused or self.screen) if new_key else None
        await super().on_event(event)
        if taker and taker.is_running:
            handled = asyncio.get_running_loop().create_future()
            if taker.call_later(handled.set_result, None):
                await asyncio.wait([handled, taker.task], return_when=asyncio.FIRST_COMPLETED)

    def get_default_screen(self) -> Screen[None]:
        return _BottomScreen()

    def show_title(self) -> None:
        from skirmish.tui.menus.title import TitleScreen

        self.push_screen(TitleScreen())

    def show_help(self, keymap: Keymap) -> None:
        from skirmish.tui.menus.help import HelpDialog

        # A menu's keys are on its key bar already, so show the battle's keys instead.
        if keymap.commands is COMMON:
            keymap = Keymap(BATTLE, self.settings.keys)
        if not isinstance(self.screen, HelpDialog):
            self.push_screen(HelpDialog(keymap))

    def show_settings(self) -> None:
        from skirmish.tui.menus.settings_dialog import SettingsDialog

        self.push_screen(SettingsDialog())

    def change_settings(self, settings: Settings) -> None:
        old = self.settings
        self._adopt(settings)
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.restyle()
        try:
            write_changes(old, settings)
        except (BadFile, OSError) as error:
            self.push_screen(message("Changed, but not saved", str(error)))

    def _adopt(self, settings: Settings) -> None:
        self.settings = settings
        self.look = Look(settings.theme, self._depth(), settings.ascii)
        theme = self.look.textual_theme()
        self.register_theme(theme)
        self.theme = theme.name

    def _depth(self) -> Depth:
        return "none" if self.no_color else _DEPTHS.get(self.console.color_system, "full")

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, ASCII_ONLY] if self.settings.ascii else filters

    async def action_quit(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.leave_game()

    def _hang_up(self, loop: asyncio.AbstractEventLoop, number: int, _frame: object) -> None:
        # Writing to a closed terminal can block the loop for ever, so an alarm backs this up.
        if sys.platform != "win32":
            signal.alarm(_SECONDS_TO_LEAVE)
        if not loop.is_closed():
            loop.call_soon_threadsafe(self.exit, None, 128 + number)

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own report would print local variables, hidden units among them."""
        self.failure = self.failure or error
        super()._handle_exception(error)
        self._exit_renderables.clear()

    def panic(self, *renderables: RenderableType) -> None:
        """Textual's input thread reports errors here, and would leave the exit status at 0."""
        lines = (line for each in renderables for line in self.console.render(each))
        self.failure = self.failure or RuntimeError("".join(line.text for line in lines))
        self._return_code = 1
        super().panic()


def _collect_garbage_again() -> None:
    """The command line turns collection off, since it would only slow the start."""
    if not gc.isenabled():
        gc.collect()
        gc.freeze()  # What is loaded stays for good, so no later collection need look at it.
        gc.enable()


def run(start: Start = None) -> int:
    """Run the app, and return its exit status."""
    # With the usual 5 ms, every key would queue many times behind the thinking AI.
    sys.setswitchinterval(0.0005)
    correct_input()
    app = Skirmish(start)
    app.run()
    if app.failure:
        from skirmish.tui.crash import report

        print(report(app.failure), file=sys.stderr)
    elif app.farewell and not app.return_code:
        print(app.farewell)
    return app.return_code or 0
