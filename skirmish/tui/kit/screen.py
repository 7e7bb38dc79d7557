"""What every screen shares: commands from keys or the mouse, redrawing and a minimum size."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from skirmish.tui.kit.app_services import Services
from skirmish.tui.kit.canvas import MouseCommand, Resized, TextRows
from skirmish.tui.kit.commands import Command, Digit, Do
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.key_names import digit, pressed
from skirmish.tui.kit.keys import COMMON, Bindings, Keymap
from skirmish.tui.kit.text import wrap
from skirmish.tui.kit.textual_internals import forget_closed_screens

LEAST_WIDTH = 80
LEAST_HEIGHT = 24

Result = TypeVar("Result")


class BaseScreen(Screen[Result]):
    """A screen lists its widgets in `parts`, acts in `handle_command` and draws in `redraw`."""

    AUTO_FOCUS = ""
    ALLOW_SELECT = False
    KEYS: Bindings = COMMON

    def __init__(self) -> None:
        super().__init__()
        self._notice = TextRows(classes="too-small")
        self.keymap = Keymap(self.KEYS, {})
        self._resumed = asyncio.Event()

    @property
    def services(self) -> Services:
        return cast(Services, self.app)

    @property
    def too_small(self) -> bool:
        return self.app.size.width < LEAST_WIDTH or self.app.size.height < LEAST_HEIGHT

    def parts(self) -> ComposeResult:
        raise NotImplementedError

    def handle_command(self, command: Command) -> None:
        """Carry out one of `KEYS`, a clicked span's command, or a digit."""
        if command == Do.BACK:
            self.dismiss()
        elif command == Do.QUIT:
            self.leave_game()
        elif command == Do.HELP:
            self.services.show_help(self.keymap)
        elif command == Do.SETTINGS:
            self.services.show_settings()

    def redraw(self) -> None:
        """Called after every command, resize and return to this screen."""

    def leave_game(self) -> None:
        """Quit, unless this screen or one under it has something to lose."""
        for screen in reversed(self.app.screen_stack):
            if isinstance(screen, BaseScreen) and screen.asks_before_leaving(self.leave_game):
                return
        self.app.exit()

    def asks_before_leaving(self, then: Callable[[], object]) -> bool:
        """Ask about any unsaved work and return True. `then` is called if the player goes on."""
        return False

    def compose(self) -> ComposeResult:
        yield from self.parts()
        yield self._notice

    def command_for(self, key: str) -> Command | None:
        if number := digit(key):
            return Digit(number)
        return self.keymap.command(key)

    def on_key(self, event: events.Key) -> None:
        if not self.is_active:
            # An earlier key changed the screen while this one was queued, so pass it on.
            event.stop()
            again = events.Key(event.key, event.character)
            again.time = event.time
            self.app.screen.post_message(again)
            return
        key = pressed(event)
        if key and (self.focused is None or key == "escape"):
            event.stop()
            command = self.command_for(key)
            if command == Do.QUIT or not self.too_small:
                self.key_pressed(key, command, event.time)

    def key_pressed(self, key: str, command: Command | None, time: float) -> None:
        if command:
            self.perform(command)
        elif len(key) == 1:
            for bar in self.query(KeyBar):
                bar.remark(f"{key} is not a key here.")

    def on_mouse_command(self, message: MouseCommand) -> None:
        message.stop()
        self.perform(message.command)

    def perform(self, command: Command) -> None:
        if self.is_active:  # A double click may reach a screen that has just closed.
            self.handle_command(command)
            if self.is_active:
                self.redraw()

    async def uncovered(self) -> None:
        """Wait for any dialog to close, so that what is typed in it can't reach the next screen."""
        while not self.is_active:
            self._resumed.clear()
            await self._resumed.wait()

    def on_unmount(self) -> None:
        forget_closed_screens()

    def on_screen_resume(self) -> None:
        self._resumed.set()
        self.restyle()

    def on_resized(self, message: Resized) -> None:
        message.stop()
        self.restyle()

    def on_resize(self) -> None:
        self._notice.display = self.too_small

    def restyle(self) -> None:
        """Draw everything again, with the settings and the size as they now are."""
        self.keymap = Keymap(self.KEYS, self.services.settings.keys)
        notice = f"Too small. Skirmish needs {LEAST_WIDTH}x{LEAST_HEIGHT}."
        self._notice.show(wrap(notice, self._notice.size.width))
        self.redraw()
