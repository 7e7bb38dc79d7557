"""The lobby on each of two screens. The guest has this one, and the host's extends it."""

from functools import partial

from skirmish.seats.rival import Rival
from skirmish.seats.room import Room
from skirmish.seats.shelves import Shelves
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import confirm
from skirmish.tui.kit.form import Field
from skirmish.tui.kit.text import Span
from skirmish.tui.lobby.screen import LobbyScreen
from skirmish.tui.lobby.squad_picker import SquadPickerScreen


class LinkedLobbyScreen(LobbyScreen):
    """It closes once both are ready, or this player leaves."""

    ON_LEAVING = "Your name and your squad are kept for as long as the host waits."

    def __init__(self, room: Room, player: Rival) -> None:
        super().__init__(room.lobby, [player], room.chat)
        self.room = room
        self.has_left = False

    def on_mount(self) -> None:
        self.run_worker(self._close_for_battle())

    async def _close_for_battle(self) -> None:
        await self.room.news.until(lambda: not self.room.is_in_lobby)
        await self.uncovered()
        self.app.bell()
        self.dismiss()

    @property
    def shelves(self) -> Shelves:
        return self.room.guests_shelves

    @property
    def shared_shelves(self) -> Shelves:
        return self.room.guests_shelves

    @property
    def _is_ready(self) -> bool:
        return self.player in self.lobby.ready

    def usual_name(self, player: Rival) -> str:
        return "Host" if player is self.room.host else "Guest"

    def first_field(self) -> Field:
        other = self.lobby.other(self.player).name
        if self._is_ready:
            note = f"The battle begins when {other} is ready too."
            return Field("Wait, I am not ready", None, None, partial(self._set_ready, False), note)
        note = "You can both change the terms. The battle begins when both are ready."
        return Field("I am ready", None, None, partial(self._set_ready, True), note)

    def _set_ready(self, ready: bool) -> None:
        if ready and (fault := self.lobby.squad_fault(self.player)):
            self.complaint = f"Your squad {fault}. Choose its row to change it."
        else:
            self.room.set_ready(self.player, ready)

    def squad_name(self, player: Rival) -> str:
        squad = self.lobby.brought(player)
        return squad.name if squad else "the scenario's"

    def pick_squad(self, player: Rival) -> None:
        self.app.push_screen(SquadPickerScreen(self.lobby, player, self.chat, self.shelves.squads))

    def doing(self, player: Rival) -> Span:
        if player in self.lobby.ready:
            return Span(" is ready.", "good")
        if player is self.player and self.lobby.terms.map:
            role = "bad" if self.lobby.is_over_budget(player) else "dim"
            points = f"{self.lobby.points(player)} of {self.lobby.terms.budget} points"
            return Span(f" is you. Your squad costs {points}.", role)
        return Span(" is not ready yet.", "dim")

    def tell_of(self, change: str) -> None:
        other = self.lobby.other(self.player)
        again = f", so {other.name} must agree again" if other in self.lobby.ready else ""
        self.room.chat.say(None, f"{self.player.name} {change}{again}.")

    def handle_command(self, command: Command) -> None:
        if not self.room.is_in_lobby:  # The other player has just agreed, and this is closing.
            return
        if command is Do.BACK:
            confirm(self, "Leave?", self.ON_LEAVING, "Yes, leave", self._leave)
            return
        # Or the battle could begin while a squad or a term was half changed.
        if command is Do.CONFIRM and self._is_ready and not self.is_on_first_row:
            self.room.set_ready(self.player, False)
        super().handle_command(command)

    def _leave(self) -> None:
        self.has_left = True
        self.dismiss()
