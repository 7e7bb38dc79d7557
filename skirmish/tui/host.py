"""What screens and widgets may ask of the app that they are in."""

from typing import Protocol

from skirmish.saves.game import Game
from skirmish.tui.keys import Keymap
from skirmish.tui.look import Look
from skirmish.tui.settings import Settings


class Host(Protocol):
    look: Look
    settings: Settings
    farewell: str

    def change_settings(self, settings: Settings) -> None: ...

    def play(self, game: Game) -> None:
        """Open a battle over the present screen, to which it returns."""

    def watch_replay(self, game: Game) -> None: ...

    def show_help(self, keymap: Keymap) -> None: ...

    def show_settings(self) -> None: ...
