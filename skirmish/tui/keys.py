"""Commands and their keys. The help page, the key bars and rebinding are all made from these."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from textual.geometry import clamp
from textual.keys import key_to_character

from skirmish.board.squares import Grid, Square

T = TypeVar("T")


class Command(NamedTuple):
    keys: tuple[str, ...]
    help: str


Commands = Mapping[str, Command]

COMMON: Commands = {
    "up": Command(("up", "k"), "Cursor or choice up"),
    "down": Command(("down", "j"), "Cursor or choice down"),
    "left": Command(("left", "h"), "Cursor left"),
    "right": Command(("right", "l"), "Cursor right"),
    "far-up": Command(("K", "shift+up", "pageup"), "Five squares or a page up"),
    "far-down": Command(("J", "shift+down", "pagedown"), "Five squares or a page down"),
    "far-left": Command(("H", "shift+left", "home"), "Five squares left"),
    "far-right": Command(("L", "shift+right", "end"), "Five squares right"),
    "confirm": Command(("enter",), "Move there, or confirm"),
    "back": Command(("escape",), "Back out, or open the menu"),
    "help": Command(("question_mark",), "Keys, legend and rules"),
    "quit": Command(("q",), "Save and quit"),
}

BATTLE: Commands = {
    **COMMON,
    "next": Command(("tab",), "Next target"),
    "previous": Command(("shift+tab",), "Previous target"),
    "fire": Command(("f",), "Choose an attack, then fire"),
    "extras": Command(("x",), "Full auto: choose its targets"),
    "more": Command(("plus", "equals_sign"), "Full auto: more bullets"),
    "fewer": Command(("minus",), "Full auto: fewer bullets"),
    "orders": Command(("o",), "Split attacks, or keep firing"),
    "aim": Command(("a",), "Aim at the target"),
    "reload": Command(("r",), "Reload, or clear a jam"),
    "watch": Command(("w",), "Watch for a moving enemy"),
    "throw": Command(("g",), "Throw a grenade"),
    "actions": Command(("d",), "Draw, and all other actions"),
    "end": Command(("space",), "End the turn, or wait a second"),
    "wait": Command(("n",), "Wait until something changes"),
    "undo": Command(("u",), "Take back a move"),
    "hint": Command(("t",), "Tip: what the best AI would do"),
    "inspect": Command(("i",), "Inspect a unit and its weapons"),
    "overlay": Command(("v",), "Enemy fire, watch, my ranges"),
    "center": Command(("c",), "Cursor to the active unit"),
    "zoom": Command(("z",), "Large or small squares"),
    "overview": Command(("m",), "The whole map"),
    "log": Command(("e",), "The whole log, with every roll"),
    "briefing": Command(("b",), "The briefing"),
    "save": Command(("s",), "Save under a name"),
}

STEPS: dict[str, Square] = {
    "up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0),
    "far-up": (0, -5), "far-down": (0, 5), "far-left": (-5, 0), "far-right": (5, 0),
}  # fmt: skip


def stepped(cursor: Square, command: str, grid: Grid, stride: int = 1) -> Square:
    """Where one of `STEPS` takes a cursor."""
    (x, y), (dx, dy) = cursor, STEPS[command]
    x, y = x + dx * stride, y + dy * stride
    return clamp(x, 0, grid.width - 1), clamp(y, 0, grid.height - 1)


def beside(things: Sequence[T], now: T, by: int) -> T:
    """So many places on in a list, round its ends; or the first, if `now` is not in it."""
    return things[(things.index(now) + by) % len(things)] if now in things else things[0]


RESERVED = frozenset("y123456789")
"""Digits pick from lists, and y takes over in hot-seat, which no doubled key may do."""

_SHOWN = {
    "escape": "esc",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "plus": "+",
    "minus": "-",
    "shift+tab": "S-tab",
}


@cache
def shown(key: str) -> str:
    character = key_to_character(key) or ""
    return _SHOWN.get(key) or (character if character.isprintable() and character.strip() else key)


class Keymap:
    """Some commands with the player's own keys. A rebound key leaves whatever else had it."""

    def __init__(self, commands: Commands, rebound: Mapping[str, str]) -> None:
        self.commands = commands
        own = {key: name for name, key in rebound.items() if name in commands}
        usual = {key: name for name, command in commands.items() for key in command.keys}
        # The common commands keep their usual keys too, so the menus can always be worked.
        kept = {key: name for key, name in usual.items() if name in COMMON or name not in rebound}
        self._by_key = own | {key: name for key, name in kept.items() if key not in own}

    def command(self, key: str) -> str | None:
        return self._by_key.get(key)

    def keys(self, name: str) -> list[str]:
        return [key for key, command in self._by_key.items() if command == name]

    def key(self, name: str) -> str:
        """A command's first key, as it is shown."""
        return next(map(shown, self.keys(name)), "")

    def table(self) -> list[tuple[str, str]]:
        """Each command's first key, with any others of one character, and what it does."""
        table = []
        for name, command in self.commands.items():
            others = [key for key in map(shown, self.keys(name)[1:]) if len(key) == 1]
            table.append((" ".join([self.key(name), *others]), command.help))
        return table
