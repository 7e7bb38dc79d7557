"""The screen that shows again what happened since the player's last order."""

import asyncio
from collections.abc import Callable

from skirmish.seats.seat import Witness
from skirmish.tui.battle.panes import Panes
from skirmish.tui.battle.playback_screen import PlaybackScreen
from skirmish.tui.battle.view_screen import status_row
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import COMMON
from skirmish.tui.kit.settings import PAUSES
from skirmish.tui.kit.text import Row, Span
from skirmish.tui.map.board_view import BoardView

_LAST_LOOK_SECONDS = 0.6
"""How long the end stays on show, at normal speed."""


class AgainScreen(PlaybackScreen):
    KEYS = {Do.QUIT: COMMON[Do.QUIT]}

    def __init__(self, witness: Witness, like: Panes, then: Callable[[bool], None]) -> None:
        """It is laid out `like` the battle. `then` is told whether it ran to its end."""
        super().__init__(witness)
        self._then = then
        self.panes.board.zoomed = like.board.zoomed
        self.panes.board.corner = like.board.corner
        self.panes.badge = like.badge
        self.panes.for_both = like.for_both
        self.panes.coach.display = like.coach.display
        self.panes.above_keys = [TextRows(classes="one-row") for _ in like.above_keys]

    @property
    def pace(self) -> float:
        return PAUSES[self.services.settings.speed] or PAUSES["fast"]

    def cue(self) -> bool:
        """Go to the first thing to show, before the screen opens. False if there is nothing."""
        if self.next_frame():
            return True
        log = self.battle_log
        return not all(line.routine for line in log.lines[log.news :])

    def on_mount(self) -> None:
        self.call_after_refresh(self.show_frame)  # Or the first would pass before it is drawn.

    def played_out(self) -> None:
        self.redraw()
        self.run_worker(self._close_after_a_last_look())

    async def _close_after_a_last_look(self) -> None:
        await asyncio.sleep(_LAST_LOOK_SECONDS * self.pace)
        await self.uncovered()
        self._close(ran_out=True)

    def _close(self, ran_out: bool) -> None:
        self.stop_playing()
        self._then(ran_out)
        self.dismiss()

    def key_pressed(self, key: str, command: Command | None, time: float) -> None:
        self.perform(command or Do.SKIP)

    def handle_command(self, command: Command) -> None:
        if command is Do.QUIT:
            self.leave_game()
        else:
            self._close(ran_out=False)

    def pointed(self, message: BoardView.Pointed) -> None:
        if message.how == "release":
            self.perform(Do.SKIP)

    def status(self, width: int) -> Row:
        what = "The stretch again" if self.panes.for_both else "Again, from your last order"
        return status_row(Span(f"{what}. Any key ends it.", "title"), width)

    def offers(self) -> tuple[Offers, Offers]:
        return (), ()
