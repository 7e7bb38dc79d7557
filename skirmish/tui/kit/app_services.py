"""What screens and widgets may ask of the app that they are in."""

from typing import Protocol

from skirmish.tui.kit.keys import Keymap
from skirmish.tui.kit.look import Look
from skirmish.tui.kit.settings import Settings


class Services(Protocol):
    look: Look
    settings: Settings
    farewell: str
    """A message to print after the app has closed."""

    def change_settings(self, settings: Settings) -> None: ...

    def show_help(self, keymap: Keymap) -> None: ...

    def show_settings(self) -> None: ...
