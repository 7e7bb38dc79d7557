"""The lobby at one keyboard. Both see its form, and each picks a squad behind a curtain."""

from collections.abc import Callable
from functools import partial
from typing import Self

from textual.app import ComposeResult

from skirmish.content.problems import BadFile
from skirmish.match.game import Game
from skirmish.seats.lobby import NO_ROOM, Lobby
from skirmish.seats.rival import Rival
from skirmish.seats.shelves import Shelves
from skirmish.seats.terms import BattleTerms
from skirmish.tui.battle.curtain import Curtain
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import confirm
from skirmish.tui.kit.form import Field
from skirmish.tui.kit.keys import BATTLE, COMMON
from skirmish.tui.kit.menu import Option
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.lobby.home_files import keep_fields, open_map_option
from skirmish.tui.lobby.screen import LobbyScreen
from skirmish.tui.lobby.squad_picker import SquadPickerScreen
from skirmish.tui.play.launch import start_battle


class HotSeatLobbyScreen(LobbyScreen):
    def __init__(self, terms: BattleTerms) -> None:
        lobby = Lobby((Rival("blue"), Rival("red")), terms)
        super().__init__(lobby, lobby.players, None)
        self._shelves = Shelves(with_home=True)
        self._have_picked: set[Rival] = set()
        self._may_lose_squads = False

    @classmethod
    def after(cls, game: Game) -> Self:
        screen = cls(BattleTerms(game.match.setup, None))
        screen.lobby.go_on_from(game)
        return screen

    @property
    def shelves(self) -> Shelves:
        return self._shelves

    def usual_name(self, player: Rival) -> str:
        return f"Player {self.mine.index(player) + 1}"

    def first_field(self) -> Field:
        note = "Each of you has the squad that is named here. Choose that row to bring another."
        return Field("Start the battle", None, None, self._start, note)

    def squad_name(self, player: Rival) -> str:
        if player in self._have_picked:
            return "chosen in secret"
        return "as last time" if player in self.lobby.bringing else "the scenario's"

    def pick_squad(self, player: Rival) -> None:
        def pick(is_there: bool | None) -> None:
            if is_there:
                self._have_picked.add(player)
                self.app.push_screen(
                    SquadPickerScreen(self.lobby, player, None, self.shelves.squads)
                )

        self.app.push_screen(CurtainScreen(player), pick)

    def more_fields(self) -> list[Field]:
        return keep_fields(self)

    def more_maps(self) -> list[Option]:
        return [open_map_option(self)]

    def _start(self) -> None:
        for player in self.mine:
            if fault := self.lobby.squad_fault(player):
                self.complaint = f"{player.name}'s squad {fault}."
                return
        try:
            battle = self.lobby.battle()
        except BadFile:
            self.complaint = NO_ROOM
        else:
            self.dismiss()
            start_battle(self.app, battle)

    def handle_command(self, command: Command) -> None:
        if not (command is Do.BACK and self.asks_before_leaving(partial(self.perform, Do.BACK))):
            super().handle_command(command)

    def asks_before_leaving(self, then: Callable[[], object]) -> bool:
        def leave() -> None:
            self._may_lose_squads = True
            self.call_later(then)

        if self._may_lose_squads or not self._have_picked:
            return False
        confirm(self, "Leave?", "The squads that you chose here will be lost.", "Yes, leave", leave)
        return True


class CurtainScreen(BaseScreen[bool]):
    """The result is whether the player took the keyboard."""

    KEYS = {**COMMON, Do.TAKE_OVER: BATTLE[Do.TAKE_OVER]}

    def __init__(self, player: Rival) -> None:
        super().__init__()
        self._player = player
        self._curtain = Curtain()

    def parts(self) -> ComposeResult:
        yield self._curtain

    def handle_command(self, command: Command) -> None:
        if command is Do.TAKE_OVER:
            self.dismiss(True)
        else:
            super().handle_command(command)

    def redraw(self) -> None:
        player = self._player
        self._curtain.announce(player.side, player.name, self.keymap.keys(Do.TAKE_OVER))
