"""The screens that the host's room leads to. They are the guest's, with a few more keys."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

from skirmish.seats.shelves import Shelves
from skirmish.tui.battle import dialogs
from skirmish.tui.battle.chat import CHAT_KEY
from skirmish.tui.battle.linked_screen import LinkedScreen
from skirmish.tui.hosting.deploy import LinkedDeployScreen
from skirmish.tui.hosting.lobby import LinkedLobbyScreen
from skirmish.tui.hosting.result import LinkedResultScreen
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import confirm
from skirmish.tui.kit.fields import cycle_field
from skirmish.tui.kit.form import Field
from skirmish.tui.kit.keys import BATTLE, KeyBinding
from skirmish.tui.kit.menu import Option
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.lobby.home_files import keep_fields, open_map_option

GUEST_KEY = KeyBinding(("G",), "Invitation, or hand over to AI")


class _WithGuestKey(BaseScreen[Any]):
    def with_guest_menu(self, show_guest_menu: Callable[[], None]) -> Self:
        """Set the function that the key for the guest calls."""
        self._show_guest_menu = show_guest_menu
        return self

    def handle_command(self, command: Command) -> None:
        if command is Do.GUEST:
            self._show_guest_menu()
        else:
            super().handle_command(command)


class HostLobbyScreen(_WithGuestKey, LinkedLobbyScreen):
    KEYS = {**LinkedLobbyScreen.KEYS, Do.GUEST: GUEST_KEY}
    ON_LEAVING = "Your guest is disconnected, and any squad that has not been in a battle is lost."

    @cached_property
    def shelves(self) -> Shelves:
        return Shelves(with_home=True)

    def more_fields(self) -> list[Field]:
        names = {False: "only the game's", True: "yours too"}
        note = "The maps and squads that your guest can choose from, beside any map you pick."
        lists = cycle_field(
            "Guest gets", self.room.shares_files, names, self.room.share_files, note
        )
        return [lists, *keep_fields(self)]

    def more_maps(self) -> list[Option]:
        return [open_map_option(self)]

    def asks_before_leaving(self, then: Callable[[], object]) -> bool:
        confirm(self, "Leave?", self.ON_LEAVING, "Yes, leave", self.app.exit)
        return True


class HostDeployScreen(_WithGuestKey, LinkedDeployScreen):
    KEYS = {**LinkedDeployScreen.KEYS, Do.GUEST: GUEST_KEY}
    ON_LEAVING = "This battle has not begun, so nothing of it is saved."


class HostBattleScreen(_WithGuestKey, LinkedScreen):
    KEYS = {
        **LinkedScreen.KEYS,
        **{it: BATTLE[it] for it in (Do.SAVE, Do.QUIT)},
        Do.GUEST: GUEST_KEY,
    }
    MENU = {**dialogs.GAME_MENU, Do.CHAT: CHAT_KEY.help, Do.GUEST: "Your guest"}


class HostResultScreen(_WithGuestKey, LinkedResultScreen):
    KEYS = {**LinkedResultScreen.KEYS, Do.GUEST: GUEST_KEY}

    def handle_command(self, command: Command) -> None:
        if command is Do.BACK and not self._solo:
            self._ask_to_stop(self.dismiss)
        else:
            super().handle_command(command)

    def asks_before_leaving(self, then: Callable[[], object]) -> bool:
        if not self._solo:
            self._ask_to_stop(self.app.exit)
        return not self._solo

    def _ask_to_stop(self, then: Callable[[], object]) -> None:
        question = "Your guest is disconnected. The score is saved."
        confirm(self, "Stop hosting?", question, "Yes, stop", then)
