"""The app on any terminal: its look, its keys, and the dialogs that every screen can open."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message_pump import MessagePump

from skirmish.tui.base.settings_dialog import SettingsDialog
from skirmish.tui.kit.keys import BATTLE, COMMON, Keymap
from skirmish.tui.kit.look import ASCII_ONLY, Depth, Look
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.settings import Settings
from skirmish.tui.kit.textual_internals import QuietApp

_DEPTHS: dict[str | None, Depth] = {"standard": "sixteen", "windows": "sixteen", "256": "256"}
"""By the names that Rich gives to color systems."""


class BaseApp(QuietApp):
    CSS_PATH = Path(__file__).parent.parent / "skirmish.tcss"
    ENABLE_COMMAND_PALETTE = False
    # The kitty protocol gives Ctrl+C by the letter on that key: Cyrillic, Greek, Hebrew or Arabic.
    BINDINGS = [Binding(f"ctrl+{c}", "quit", priority=True) for c in "c\u0441\u03c8\u05d1\u0624"]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide"), (170, "-widest")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall"), (46, "-tallest")]

    def __init__(self, no_color: bool, driver: type[Driver] | None = None) -> None:
        # Textual chooses its NO_COLOR filter here. The one for RGB themes would turn all black.
        super().__init__(driver, ansi_color=no_color or None)
        self.farewell = ""
        """A message to print after the app has closed."""

    async def on_event(self, event: events.Event) -> None:
        """Let each key be handled before the next is sent on. A key may open a dialog or move
        the focus, and those behind it would then race each other through different queues."""
        receiver = None
        if isinstance(event, events.Key) and not event.is_forwarded:
            receiver = self.focused or self.screen
        await super().on_event(event)
        if receiver:
            await caught_up(receiver)

    def show_help(self, keymap: Keymap) -> None:
        from skirmish.tui.base.help import HelpDialog  # Rich's Markdown is slow to load.

        # A menu's keys are on its key bar already, so show the battle's keys instead.
        if keymap.commands is COMMON:
            keymap = Keymap(BATTLE, self.settings.keys)
        if not isinstance(self.screen, HelpDialog):
            self.push_screen(HelpDialog(keymap))

    def show_settings(self) -> None:
        self.push_screen(SettingsDialog())

    def change_settings(self, settings: Settings) -> None:
        self._adopt(settings)
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.restyle()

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

    def panic(self, *renderables: RenderableType) -> None:
        """Textual's input thread reports errors here, and would leave the exit status at 0."""
        text = ""
        for renderable in renderables:
            text += "".join(segment.text for segment in self.console.render(renderable))
        self.failure = self.failure or RuntimeError(text)
        self.exit(return_code=1)
        super().panic()


async def caught_up(pump: MessagePump) -> None:
    """Wait until an app, a screen or a widget has handled all that it has been sent, or closed."""
    handled = asyncio.get_running_loop().create_future()
    # A lambda, since Textual reads each callback's signature, and a built-in's is slow to read.
    if pump.is_running and pump.call_later(lambda: handled.set_result(None)):
        either = [handled]
        if not isinstance(pump, App):
            either.append(pump.task)  # This ends when it closes.
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
