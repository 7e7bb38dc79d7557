"""The interface that every AI level and bot provides."""

from typing import Protocol

from skirmish.rules.model.actions import Action
from skirmish.rules.model.view import View


class Player(Protocol):
    def choose(self, view: View) -> Action:
        """An action for `view.me`.

        The game's own players go by the view alone, so a resumed battle plays on just the same.
        """
