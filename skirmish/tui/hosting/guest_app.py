"""The app on a guest's terminal. It has the room's screens, and nothing else."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from io import StringIO
from typing import Literal, cast

from rich.console import Console
from textual.driver import Driver
from textual.filter import LineFilter, Monochrome, NoColor

from skirmish.hosting.guest_terminal import GuestTerminal
from skirmish.seats.room import Room
from skirmish.tui.base.app import BaseApp
from skirmish.tui.battle.primer import Primer
from skirmish.tui.hosting.driver import GuestDriver
from skirmish.tui.hosting.room_screen import RoomScreen
from skirmish.tui.kit.settings import Settings
from skirmish.tui.kit.textual_internals import correct_input, keep_terminals_apart

_FEW_COLORS = re.compile(r"ansi|dumb|linux|screen|vt\d+|xterm|.*-(16)?color")
"""ssh does not send COLORTERM unless it is told to, so any other terminal is given 256."""


class GuestApp(BaseApp):
    def __init__(
        self, terminal: GuestTerminal, room: Room, settings: Settings, primer: Primer
    ) -> None:
        """Changes to the settings are kept in the app alone."""
        no_color = "NO_COLOR" in terminal.environment
        super().__init__(no_color, cast(type[Driver], partial(GuestDriver, terminal)))
        # Textual has chosen these by the host's terminal.
        self.no_color = no_color
        self.console = Console(
            color_system=_color_system(terminal.environment),
            file=StringIO(),
            force_terminal=True,
            legacy_windows=False,
            no_color=False,
            highlight=False,
            emoji=False,
        )
        self._color_filters = [NoColor()] if no_color else []
        self._adopt(settings)
        self._guest_terminal = terminal
        self._room = room
        self._primer = primer

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The guest's NO_COLOR counts, and the host's does not."""
        usual = super().get_line_filters()
        kept = [each for each in usual if not isinstance(each, NoColor | Monochrome)]
        return [*kept, *self._color_filters]

    def on_mount(self) -> None:
        self.push_screen(
            RoomScreen(self._room, self._room.guest, self._primer), lambda _: self.exit()
        )
        self.run_worker(self._leave_when_ended())

    async def _leave_when_ended(self) -> None:
        await self._guest_terminal.ended.wait()
        self.exit()

    async def serve(self) -> None:
        correct_input()
        keep_terminals_apart()
        await self.run_async(size=self._guest_terminal.size)
        why = "Your screen stopped on an error." if self.failure else "You have left."
        self._guest_terminal.end(f"{why} Run the same command to rejoin while the host waits.")


def _color_system(environment: Mapping[str, str]) -> Literal["standard", "256", "truecolor"]:
    if environment.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return "truecolor"
    return "standard" if _FEW_COLORS.fullmatch(environment["TERM"][:40]) else "256"
