"""The screens that the host's lobby leads to. They are the guest's, with a few more keys."""

from collections.abc import Callable
from typing import Any, Self

from skirmish.tui.battle import dialogs
from skirmish.tui.battle.chat import CHAT_KEY
from skirmish.tui.battle.linked_screen import LinkedScreen
from skirmish.tui.hosting.deploy import LinkedDeployScreen
from skirmish.tui.hosting.result import LinkedResultScreen
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.keys import BATTLE, KeyBinding
from skirmish.tui.kit.screen import BaseScreen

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


class HostDeployScreen(_WithGuestKey, LinkedDeployScreen):
    KEYS = {**LinkedDeployScreen.KEYS, Do.GUEST: GUEST_KEY}
    ON_LEAVING = "The battle has not begun, so nothing is saved and the invitation stops working."


class HostBattleScreen(_WithGuestKey, LinkedScreen):
    KEYS = {
        **LinkedScreen.KEYS,
        **{it: BATTLE[it] for it in (Do.SAVE, Do.QUIT)},
        Do.GUEST: GUEST_KEY,
    }
    MENU = {**dialogs.GAME_MENU, Do.CHAT: CHAT_KEY.help, Do.GUEST: "Your guest"}


class HostResultScreen(_WithGuestKey, LinkedResultScreen):
    KEYS = {**LinkedResultScreen.KEYS, Do.GUEST: GUEST_KEY}
