"""The app on a guest's terminal. It has the lobby and what that leads to, and nothing else."""

import re
from collections.abc import Mapping
from functools import partial
from typing import cast

from rich.color import ColorSystem
from rich.console import Console
from textual.driver import Driver
from textual.filter import NoColor
from textual.strip import Strip

from skirmish.hosting.guest_terminal import GuestTerminal
from skirmish.rules.model.units import Side
from skirmish.seats.room import Room
from skirmish.tui.base.app import BaseApp
from skirmish.tui.hosting.driver import GuestDriver
from skirmish.tui.hosting.lobby import LobbyScreen
from skirmish.tui.input_fixes import correct_input
from skirmish.tui.kit.settings import Settings

_FEW_COLORS = re.compile(r"ansi|dumb|linux|screen|vt\d+|xterm|.*-(16)?color")
"""ssh does not send COLORTERM unless it is told to, so any other terminal is given 256."""


class GuestApp(BaseApp):
    def __init__(self, terminal: GuestTerminal, room: Room, side: Side, settings: Settings) -> None:
        """Changes to the settings are kept in the app alone."""
        no_color = "NO_COLOR" in terminal.environment
        super().__init__(no_color, cast(type[Driver], partial(GuestDriver, terminal)))
        # Textual has chosen these by the host's terminal.
        self.no_color, self._filters[1:] = no_color, [NoColor()] * no_color
        self.console._color_system = _color_system(terminal.environment)
        self._adopt(settings)
        self._guest_terminal, self._room, self._side = terminal, room, side

    def on_mount(self) -> None:
        self.push_screen(LobbyScreen(self._room, self._side), lambda _: self.exit())
        self.run_worker(self._leave_when_ended())

    async def _leave_when_ended(self) -> None:
        await self._guest_terminal.ended.wait()
        self.exit()

    async def serve(self) -> None:
        correct_input()
        setattr(Strip, "render", _render_afresh)  # noqa: B010
        await self.run_async(size=self._guest_terminal.size)
        why = "Your screen stopped on an error." if self.failure else "You have left."
        self._guest_terminal.end(f"{why} The same line brings you back while the host waits.")


def _color_system(environment: Mapping[str, str]) -> ColorSystem:
    if environment.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return ColorSystem.TRUECOLOR
    few = _FEW_COLORS.fullmatch(environment["TERM"][:40])
    return ColorSystem.STANDARD if few else ColorSystem.EIGHT_BIT


def _render_afresh(strip: Strip, console: Console) -> str:
    """Textual keeps each style's codes as first made, which would give one terminal the other's."""
    system = console._color_system or ColorSystem.TRUECOLOR
    codes = ((text, style and Strip.render_ansi(style, system)) for text, style, _ in strip)
    return "".join([f"\x1b[{code}m{text}\x1b[0m" if code else text for text, code in codes])
