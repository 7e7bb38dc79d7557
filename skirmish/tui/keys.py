"""Commands and their keys. The help page, the key bars and rebinding are all made from these."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from textual.geometry import clamp

from skirmish.board.squares import Grid, Square
from skirmish.tui.key_names import digit, shown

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
    "help": Command(("?",), "Keys, legend and rules"),
    "quit": Command(("q",), "Save and quit"),
}

BATTLE: Commands = {
    **COMMON,
    "next": Command(("tab",), "Next target"),
    "previous": Command(("shift+tab",), "Previous target"),
    "fire": Command(("f",), "Choose an attack, then fire"),
    "extras": Command(("x",), "Full auto: choose its targets"),
    "more": Command(("+", "="), "Full auto: more bullets"),
    "fewer": Command(("-",), "Full auto: fewer bullets"),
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
    # A command of its own, so that no key pressed twice both ends a turn and lifts the curtain.
    # Every keyboard layout has a 0.
    "take-over": Command(("y", "0", "Y"), "Hot-seat: take the keyboard"),
}

STEPS: dict[str, Square] = {
    "up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0),
    "far-up": (0, -5), "far-down": (0, 5), "far-left": (-5, 0), "far-right": (5, 0),
    # The digits lie round the 5, as on a keypad.
    "pick 7": (-1, -1), "pick 8": (0, -1), "pick 9": (1, -1), "pick 4": (-1, 0),
    "pick 6": (1, 0), "pick 1": (-1, 1), "pick 2": (0, 1), "pick 3": (1, 1),
}  # fmt: skip


def stepped(cursor: Square, command: str, grid: Grid, stride: int = 1) -> Square:
    """Where one of `STEPS` takes a cursor."""
    (x, y), (dx, dy) = cursor, STEPS[command]
    x, y = x + dx * stride, y + dy * stride
    return clamp(x, 0, grid.width - 1), clamp(y, 0, grid.height - 1)


def beside(things: Sequence[T], now: T, by: int) -> T:
    """So many places on in a list, round its ends; or the first, if `now` is not in it."""
    return things[(things.index(now) + by) % len(things)] if now in things else things[0]


_FIXED = {
    "up": "up", "down": "down", "left": "left", "right": "right", "enter": "confirm",
    "escape": "back", "ctrl+c": "quit", "ctrl+q": "quit",
}  # fmt: skip
"""The keys that always give the same command, so that any other can be put right."""
_TWINS = {
    "ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+m": "enter", "ctrl+[": "esc",
    "ctrl+space": "ctrl+@", "alt+b": "ctrl+left", "alt+f": "ctrl+right",
}  # fmt: skip


def why_reserved(key: str, name: str) -> str | None:
    """Why a command can't be rebound to a key; None if it can."""
    if digit(key):
        return f"{key} is kept for lists and the cursor."
    if key in _TWINS:
        return f"{key} is the same as {_TWINS[key]} on most terminals."
    return f'{shown(key)} is kept for "{_FIXED[key]}".' if _FIXED.get(key, name) != name else None


class Keymap:
    """Some commands with the player's own keys. Every command keeps at least one key."""

    def __init__(self, commands: Commands, rebound: Mapping[str, str]) -> None:
        self.commands = commands
        own = {key: name for name, key in rebound.items() if name in commands}
        usual = {key: name for name, command in commands.items() for key in command.keys}
        # Some terminals can't send a key such as Ctrl+Shift+W, so the usual one stays beside it.
        moved = [name for key, name in own.items() if "+" not in key[:-1]]
        kept = {key: name for key, name in usual.items() if key in _FIXED or name not in moved}
        self._by_key = own | {key: name for key, name in kept.items() if key not in own}
        self.displaced = {name: self._give_key(name) for name in commands if not self.keys(name)}
        """The commands whose keys were all taken by others, with the key that each has instead."""
        for key, name in usual.items():
            if name in COMMON:  # These keep their usual keys too, where nothing else needs them.
                self._by_key.setdefault(key, name)

    def _give_key(self, name: str) -> str:
        """The key that the taker of its own gave up, or a capital; but never a cursor key."""
        lost = self.commands[name].keys[0]
        offered = *self.commands[self._by_key[lost]].keys, lost.upper()[0], *ascii_uppercase
        cursor = [key for each in COMMON if each in STEPS for key in COMMON[each].keys]
        key = next(key for key in offered if key not in self._by_key and key not in cursor)
        self._by_key[key] = name
        return key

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
            others = [key for key in map(shown, self.keys(name)[1:]) if len(key) == 1][:1]
            table.append((" ".join([self.key(name), *others]), command.help))
        return table
