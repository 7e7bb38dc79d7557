"""Keeps a key that one player held down, or pressed twice, from giving the next order."""

from skirmish.tui.battle.phases import now
from skirmish.tui.kit.commands import Command, Do

FIRST_REPEAT = 0.7
"""The seconds after which a key that is held down has begun to repeat."""
NEXT_REPEAT = 0.3
"""The most seconds between two repeats, or the two halves of a double click."""
_GOING_ON = (Do.END, Do.CONFIRM, Do.WAIT)


class RepeatGuard:
    def __init__(self) -> None:
        self._until = 0.0

    def arm(self, after_own_key: bool = False) -> None:
        """`after_own_key` means that the new player has just taken over with a key of their own."""
        self._until = now() + (NEXT_REPEAT if after_own_key else FIRST_REPEAT)

    def drops(self, command: Command) -> bool:
        """The keys that go on count only after a lull, or after some other key."""
        if command in _GOING_ON and now() < self._until:
            self._until = max(self._until, now() + NEXT_REPEAT)
            return True
        self._until = 0.0
        return False
