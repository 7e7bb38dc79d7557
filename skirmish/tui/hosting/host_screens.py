"""The host's lobby and battle screen, which are the guest's with the invitation and the saves."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path

from textual import on
from textual.events import Unmount

from skirmish.ai.levels import LEVELS
from skirmish.hosting.guest_terminal import GuestTerminal
from skirmish.hosting.invitation import battle_mark, remember
from skirmish.hosting.server import Server
from skirmish.match.game import Game, NewBattle
from skirmish.rules.model.units import OTHER
from skirmish.saves.autosave import AutosaveFile, Autosaver
from skirmish.seats.room import Room
from skirmish.seats.two_screens import TwoScreenTable
from skirmish.tui.battle import dialogs
from skirmish.tui.battle.chat import CHAT_KEY
from skirmish.tui.battle.linked_screen import LinkedScreen
from skirmish.tui.crash import report
from skirmish.tui.hosting.guest_app import GuestApp
from skirmish.tui.hosting.lobby import LobbyScreen
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import ChoiceDialog, message
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import BATTLE, KeyBinding
from skirmish.tui.kit.menu import Item
from skirmish.tui.kit.settings import Settings
from skirmish.tui.kit.text import Row, wrap
from skirmish.tui.play.launch import tell_not_saved

_GUEST_KEY = KeyBinding(("G",), "The guest: the line, or the AI")


class HostLobbyScreen(LobbyScreen):
    KEYS = {**LobbyScreen.KEYS, Do.COPY: KeyBinding(("c",), "Copy the line"), Do.GUEST: _GUEST_KEY}

    def __init__(self, battle: NewBattle | Game, server: Server) -> None:
        self._host_app = self.app  # In what the guest sets off, `self.app` is the guest's.
        super().__init__(Room(battle, self._saver_for), server.invitation.side)
        self._server, self.guest_settings = server, Settings()
        self._joined = False

    def _saver_for(self, game: Game) -> Autosaver:
        """Either player's screen may be the one that begins the battle."""
        saver = Autosaver(game, partial(self._host_app.call_later, tell_not_saved, self._host_app))
        saver.resumed_by = "skirmish host --resume"
        return saver

    async def attend(self) -> None:
        await self._server.start(self._serve_guest)
        self._remember()
        await self.room.news.until(lambda: self.room.chat.present)
        self._joined = True
        self.app.bell()
        self.run_worker(self.room.news.follow(self.redraw))
        await super().attend()

    @on(Unmount)
    async def _stop_hosting(self) -> None:
        await self._server.stop(
            "The host has left. If they host this battle again, use the same line."
        )
        if self.room.table:
            self.room.table.saver.close()

    async def _serve_guest(self, terminal: GuestTerminal) -> None:
        guest = GuestApp(terminal, self.room, OTHER[self.side], self.guest_settings)
        await guest.serve()
        self.guest_settings = guest.settings
        if guest.failure:
            self._host_app.call_later(
                self._host_app.push_screen, message("Your guest's screen", report(guest.failure))
            )
        self._host_app.bell()

    def _remember(self) -> None:
        if self.room.table and isinstance(path := self.room.table.saver.flush(), Path):
            self._server.invitation.save = str(path)
            self._server.invitation.battle = battle_mark(self.room.table.game)
            with suppress(OSError):  # Then a restart will give a new line.
                remember(self._server.invitation)

    def battle_screen(self, table: TwoScreenTable, briefed: bool) -> LinkedScreen:
        self._remember()
        screen = HostBattleScreen(table.sit_down(self.side), table.saver, self.room.chat, briefed)
        screen.about_guest = partial(self._about_guest, table)
        return screen

    def _about_guest(self, table: TwoScreenTable) -> None:
        side = OTHER[self.side]

        async def chosen(index: int | None) -> None:
            if index:
                await self._server.stop("The host has handed your side to the AI.")
                table.hand_to_ai(side, [*LEVELS][index - 1])
                table.saver.resumed_by = AutosaveFile.RESUMED_BY
                self.room.chat.come(side)
                self.room.chat.say(None, f"The {table.game.players[side]} has taken over.")

        if side in table.game.humans:
            items = [Item("Keep their seat", note="The same line brings them back, from anywhere.")]
            items += [
                Item(f"Hand {side} to the {it}", note="They can't come back after that.")
                for it in LEVELS
            ]
            preface = f"{self._server.invitation.line()}\n{self._server.fingerprint}"
            self.app.push_screen(ChoiceDialog("Your guest", items, preface=preface), chosen)

    def handle_command(self, command: Command) -> None:
        if command is Do.COPY:
            self.app.copy_to_clipboard(self._server.invitation.line())
        elif command is Do.GUEST and self.room.table:
            self._about_guest(self.room.table)
        else:
            super().handle_command(command)

    def rows(self, width: int) -> list[Row]:
        if self._joined and OTHER[self.side] in self.room.chat.present:
            return super().rows(width)
        invitation = self._server.invitation
        first, *others = invitation.addresses()
        if ip_address(first).is_loopback:
            reach = "That works in a second terminal on this machine."
        else:
            reach = (
                "That works on your own network. For a friend beyond your router, forward port "
                f"{invitation.port} to this machine, and put the router's address in the line."
            )
        reach += f" This machine is also {', '.join(others[:3])}." * bool(others)
        return [
            *wrap("Send your friend this line, and nobody else:", width),
            (),
            *wrap(f"{invitation.line()}", width, "strong"),
            (),
            *wrap("The first time, ssh asks them to trust this key:", width),
            (),
            *wrap(self._server.fingerprint, width, "strong"),
            (),
            *wrap(reach, width, "dim"),
            (),
            *wrap("Waiting for them to join.", width, "title"),
        ]

    def offers(self) -> Offers:
        return [(Do.COPY, "Copy the line"), *super().offers()]


class HostBattleScreen(LinkedScreen):
    KEYS = {
        **LinkedScreen.KEYS,
        **{it: BATTLE[it] for it in (Do.SAVE, Do.QUIT)},
        Do.GUEST: _GUEST_KEY,
    }
    MENU = {**dialogs.GAME_MENU, Do.CHAT: CHAT_KEY.help, Do.GUEST: "Your guest"}
    about_guest: Callable[[], None]

    def handle_command(self, command: Command) -> None:
        if command is Do.GUEST:
            self.about_guest()
        else:
            super().handle_command(command)
