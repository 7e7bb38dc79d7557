"""The host's room screen. It adds the server, the invitation and the saves to the guest's."""

from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import Literal, cast

from textual import on
from textual.events import Unmount

from skirmish.ai.levels import LEVELS
from skirmish.hosting.addresses import THIS_MACHINE, reached_at
from skirmish.hosting.guest_terminal import GuestTerminal
from skirmish.hosting.invitation import battle_mark, remember
from skirmish.hosting.server import Server
from skirmish.match.game import Game
from skirmish.rules.check.refusals import Refused
from skirmish.rules.model.setup import Setup
from skirmish.saves.autosave import AutosaveFile, Autosaver
from skirmish.seats.room import Room, RoomStart
from skirmish.seats.two_screens import TwoScreenTable
from skirmish.tui.battle.primer import Primer
from skirmish.tui.crash import report
from skirmish.tui.hosting.guest_app import GuestApp
from skirmish.tui.hosting.host_screens import (
    GUEST_KEY,
    HostBattleScreen,
    HostDeployScreen,
    HostLobbyScreen,
    HostResultScreen,
)
from skirmish.tui.hosting.room_screen import RoomScreen
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import message
from skirmish.tui.kit.fields import choose
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import KeyBinding
from skirmish.tui.kit.menu import Item, Option, do_nothing
from skirmish.tui.kit.settings import Settings
from skirmish.tui.kit.text import Row, wrap
from skirmish.tui.play.launch import tell_of_saving


class HostRoomScreen(RoomScreen):
    KEYS = {
        **RoomScreen.KEYS,
        Do.COPY: KeyBinding(("c",), "Copy the invitation"),
        Do.GUEST: GUEST_KEY,
    }

    def __init__(self, opening: RoomStart, server: Server) -> None:
        self._host_app = self.app  # In code that the guest's keys run, `self.app` is theirs.
        room = Room(opening, server.invitation.side, self._saver_for)
        super().__init__(room, room.host, Primer(on=False))
        self._server = server
        self.guest_settings = Settings()
        self._guest_primer = Primer()
        self._goes_ahead = False
        """Whether the host has chosen not to wait for the guest before opening the lobby."""
        self._arrivals: list[str] = []
        """The address of each connection that has joined with the present code."""

    def _saver_for(self, game: Game) -> Autosaver:
        """Either player's screen may be the one that begins the battle."""
        saver = Autosaver(game, partial(self._host_app.call_later, tell_of_saving, self._host_app))
        saver.resumed_by = "skirmish host --resume"
        return saver

    async def run_battles(self) -> None:
        """Start the server and wait for the guest first."""
        await self._server.start(self._serve_guest)
        self._try_to_save_invitation()
        self.run_worker(self.room.news.follow(self.redraw))
        await self.room.news.until(lambda: self.room.chat.present or self._goes_ahead)
        self.app.bell()
        await super().run_battles()

    @on(Unmount)
    async def _stop_hosting(self) -> None:
        table = self.room.table
        farewell = "The host has left."
        if not (table or self._server.invitation.battle):
            farewell = "The host has left before the battle began. You will need a new invitation."
        elif self.room.can_be_resumed:
            farewell += " If they host this again, use the same invitation."
        await self._server.stop(farewell)
        if table:
            self._try_to_save_invitation()
            table.saver.close()

    async def _serve_guest(self, terminal: GuestTerminal) -> None:
        self._note_arrival(terminal)
        guest = GuestApp(terminal, self.room, self.guest_settings, self._guest_primer)
        await guest.serve()
        self.guest_settings = guest.settings
        if guest.failure:
            self._host_app.call_later(
                self._host_app.push_screen, message("Your guest's screen", report(guest.failure))
            )
        self._host_app.bell()

    def _note_arrival(self, terminal: GuestTerminal) -> None:
        """Anyone may have the invitation, so the host is told of everyone after the first."""
        if terminal.took_over:
            self.room.chat.tell_host(f"A new connection took {self.room.guest.name}'s seat.")
        elif self._arrivals:
            self.room.chat.tell_host(f"{self.room.guest.name} has joined again.")
        self._arrivals.append(terminal.address)

    def _try_to_save_invitation(self) -> None:
        with suppress(OSError):  # Then a restart will give a new invitation.
            self._save_invitation()

    def _save_invitation(self) -> None:
        """Raises OSError."""
        invitation = self._server.invitation
        table = self.room.table
        saved = table.saver.flush() if table else None
        if table and isinstance(saved, Path):
            invitation.side = cast(Literal["blue", "red"], self.player.side)
            invitation.save = str(saved)
            invitation.battle = battle_mark(table.game)
        remember(invitation)

    def lobby_screen(self) -> HostLobbyScreen:
        return HostLobbyScreen(self.room, self.player).with_guest_menu(self._show_guest_menu)

    def deploy_screen(self, setup: Setup) -> HostDeployScreen:
        screen = HostDeployScreen(setup, self.room.chat, self.player)
        return screen.with_guest_menu(self._show_guest_menu)

    def battle_screen(self, table: TwoScreenTable, briefed: bool) -> HostBattleScreen:
        self._try_to_save_invitation()
        seat = table.sit_down(self.player.side)
        screen = HostBattleScreen(seat, table.saver, self.room.chat, briefed, self.primer)
        return screen.with_guest_menu(self._show_guest_menu)

    def result_screen(self, table: TwoScreenTable) -> HostResultScreen:
        return HostResultScreen(self.room, table.game, self.player).with_guest_menu(
            self._show_guest_menu
        )

    # What the host can do about the guest

    def _show_guest_menu(self) -> None:
        table = self.room.table
        if table and self.room.guest.side not in table.game.humans:
            self.app.push_screen(message("Your guest", "The AI has taken over their side."))
            return
        self.room.chat.tell_host("")
        preface = [self._server.line(), self._server.fingerprint]
        if self._arrivals:
            preface.append(f"The last connection came from {self._arrivals[-1]}.")
        if len(self._arrivals) > 1:
            preface.append(f"The one before it came from {self._arrivals[-2]}.")
        choose(self, "Your guest", self._guest_options(), preface="\n".join(preface))

    def _guest_options(self) -> list[Option]:
        keep = Item(
            "Change nothing", note="They can rejoin from anywhere with the same invitation."
        )
        options: list[Option] = [(keep, do_nothing)]
        table = self.room.table
        if table and table.game.awaits_two:
            for level in LEVELS:
                label = f"Let the {level} AI play {self.room.guest.side}"
                item = Item(label, note="They can't come back after that, and it ends the match.")
                options.append((item, partial(self.call_later, self._hand_to_ai, table, level)))
        options.append((Item("Copy the invitation"), self._copy_invitation))
        note = "The old one stops working, and your guest is disconnected."
        options.append((Item("Make a new invitation", note=note), self._make_new_invitation))
        if len(reached_at(self._server.invitation.listen)) > 1:
            note = "Use this if your friend can't reach the present address."
            options.append((Item("Use another address", note=note), self._ask_address))
        return options

    async def _hand_to_ai(self, table: TwoScreenTable, level: str) -> None:
        if table.game.match.outcome:  # It ended while the host was choosing.
            return
        await self._server.stop("The host has handed your side to the AI.")
        with suppress(Refused):  # The guest's last key may have ended it.
            table.hand_to_ai(self.room.guest.side, level)
            table.saver.resumed_by = AutosaveFile.RESUMED_BY
            self.room.chat.join(self.room.guest)
            self.room.chat.say(None, f"The {level} has taken over.")

    def _copy_invitation(self) -> None:
        self.app.copy_to_clipboard(self._server.line())

    def _make_new_invitation(self) -> None:
        self._server.change_code()
        self._arrivals.clear()
        self._invitation_changed()

    def _ask_address(self) -> None:
        invitation = self._server.invitation
        addresses = reached_at(invitation.listen)
        options = [(Item(each), partial(self._pick_address, each)) for each in addresses]
        choose(
            self, "The address in the invitation", options, addresses.index(invitation.address())
        )

    def _pick_address(self, address: str) -> None:
        self._server.invitation.picked = address
        self._invitation_changed()

    def _invitation_changed(self) -> None:
        self._show_guest_menu()
        try:
            self._save_invitation()
        except OSError as error:
            text = f"{error}\nAfter a restart, the battle would have its old invitation again."
            self.app.push_screen(message("The new invitation was not saved", text))

    def handle_command(self, command: Command) -> None:
        if command is Do.COPY:
            self._copy_invitation()
        elif command is Do.GUEST:
            self._show_guest_menu()
        elif command is Do.CONFIRM and self.room.is_in_lobby:
            self._goes_ahead = True
            self.room.news.tell()
        else:
            super().handle_command(command)

    # Drawing

    def rows(self, width: int) -> list[Row]:
        if self.room.guest in self.room.chat.present:
            return super().rows(width)
        return [
            *wrap("Send this invitation only to your friend, who runs it in a terminal:", width),
            (),
            *wrap(self._server.line(), width, "strong"),
            (),
            *wrap("The first time, ssh asks them to trust this key:", width),
            (),
            *wrap(self._server.fingerprint, width, "strong"),
            (),
            *wrap(self._how_to_reach(), width, "dim"),
            (),
            *wrap("Waiting for them to join.", width, "title"),
        ]

    def _how_to_reach(self) -> str:
        invitation = self._server.invitation
        address = invitation.address()
        port = invitation.port
        if ip_address(address).is_loopback:
            words = "That works in a second terminal on this machine."
        else:
            words = (
                "That works on your own network. For a friend beyond your router, forward port "
                f"{port} to this machine, and put the router's address in the invitation."
            )
        if len(reached_at(invitation.listen)) > 1:
            words += (
                f" Press {self.keymap.key(Do.GUEST)} to use another of this machine's addresses."
            )
        elif address == THIS_MACHINE:
            words += (
                " To go through a machine that you can both reach, run the command below, and "
                "have your friend put -J MACHINE after ssh.\n"
                f"ssh -N -o ExitOnForwardFailure=yes -R {port}:{address}:{port} MACHINE"
            )
        return words

    def offers(self) -> Offers:
        lobby = (Do.CONFIRM, "To the lobby") if self.room.is_in_lobby else None
        return [
            (Do.COPY, "Copy the invitation"),
            lobby,
            (Do.GUEST, "Your guest"),
            *super().offers(),
        ]
