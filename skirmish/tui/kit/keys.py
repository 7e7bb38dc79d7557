"""Which keys give which commands. The help, the key bars and rebinding all go by this."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from textual.geometry import clamp

from skirmish.board.squares import Grid, Square
from skirmish.tui.kit.commands import Command, Digit, Do
from skirmish.tui.kit.key_names import digit, shown

T = TypeVar("T")


class KeyBinding(NamedTuple):
    keys: tuple[str, ...]
    help: str


Bindings = Mapping[Do, KeyBinding]

COMMON: Bindings = {
    Do.UP: KeyBinding(("up", "k"), "Cursor or choice up"),
    Do.DOWN: KeyBinding(("down", "j"), "Cursor or choice down"),
    Do.LEFT: KeyBinding(("left", "h"), "Cursor left"),
    Do.RIGHT: KeyBinding(("right", "l"), "Cursor right"),
    Do.FAR_UP: KeyBinding(("K", "shift+up", "pageup"), "Five squares or a page up"),
    Do.FAR_DOWN: KeyBinding(("J", "shift+down", "pagedown"), "Five squares or a page down"),
    Do.FAR_LEFT: KeyBinding(("H", "shift+left", "home"), "Five squares left"),
    Do.FAR_RIGHT: KeyBinding(("L", "shift+right", "end"), "Five squares right"),
    Do.CONFIRM: KeyBinding(("enter",), "Move there, or confirm"),
    Do.BACK: KeyBinding(("escape",), "Back out, or open the menu"),
    Do.HELP: KeyBinding(("?",), "Keys, legend and rules"),
    Do.QUIT: KeyBinding(("q",), "Save and quit"),
}

BATTLE: Bindings = {
    **COMMON,
    Do.NEXT: KeyBinding(("tab",), "Next target"),
    Do.PREVIOUS: KeyBinding(("shift+tab",), "Previous target"),
    Do.FIRE: KeyBinding(("f",), "Choose an attack, then fire"),
    Do.EXTRAS: KeyBinding(("x",), "Full auto: choose its targets"),
    Do.MORE: KeyBinding(("+", "="), "Full auto: more bullets"),
    Do.FEWER: KeyBinding(("-",), "Full auto: fewer bullets"),
    Do.ORDERS: KeyBinding(("o",), "Split attacks, or keep firing"),
    Do.SPECIAL: KeyBinding(("E",), "Use a trait's special move"),
    Do.AIM: KeyBinding(("a",), "Aim at the target"),
    Do.RELOAD: KeyBinding(("r",), "Reload, or clear a jam"),
    Do.WATCH: KeyBinding(("w",), "Watch for a moving enemy"),
    Do.AMBUSH: KeyBinding(("W",), "Ambush: watch one place"),
    Do.SUPPRESS: KeyBinding(("S",), "Fire at an area to pin enemies"),
    Do.THROW: KeyBinding(("g",), "Throw or lob a grenade"),
    Do.AID: KeyBinding(("A",), "First aid, or free a prisoner"),
    Do.CARRY: KeyBinding(("B",), "Carry a friend, or put down"),
    Do.DOOR: KeyBinding(("O",), "Open or close a door"),
    Do.USE: KeyBinding(("U",), "Mission work, or knock out"),
    Do.ACTIONS: KeyBinding(("d",), "Change weapon; other actions"),
    Do.END: KeyBinding(("space",), "End the turn; wait; or go on"),
    Do.WAIT: KeyBinding(("n",), "Wait until something changes"),
    Do.COVER: KeyBinding(("C",), "Cursor to a flank, or to cover"),
    Do.SQUAD_MOVE: KeyBinding(("M",), "Move the whole squad"),
    Do.AFTER: KeyBinding(("D",), "d20: act after a friend"),
    Do.PLAN: KeyBinding(("p", "P"), "Clock: plan orders ahead"),
    Do.NEXT_UNIT: KeyBinding((".",), "Clock: plan for the next unit"),
    Do.PREVIOUS_UNIT: KeyBinding((",",), "Clock: plan for previous unit"),
    Do.CALL_OFF: KeyBinding(("X", "backspace"), "Call off watches, or a plan"),
    Do.AT_WILL: KeyBinding(("F",), "Clock: fire at will, or hold"),
    Do.TOGETHER: KeyBinding(("N",), "Clock: wait, then go together"),
    Do.ON_CONTACT: KeyBinding(("R",), "Clock: stop and fire on contact"),
    Do.UNDO: KeyBinding(("u",), "Take back a move or a plan"),
    Do.HINT: KeyBinding(("t",), "Tip: what the best AI would do"),
    Do.INSPECT: KeyBinding(("i",), "Inspect a unit and its weapons"),
    Do.OVERLAY: KeyBinding(("v",), "Show danger or weapon ranges"),
    Do.CENTER: KeyBinding(("c",), "Cursor to the active unit"),
    Do.ZOOM: KeyBinding(("z",), "Large or small squares"),
    Do.OVERVIEW: KeyBinding(("m",), "The whole map"),
    Do.LOG: KeyBinding(("e",), "The whole log, with every roll"),
    Do.AGAIN: KeyBinding(("V",), "See again what just happened"),
    Do.BRIEFING: KeyBinding(("b",), "The briefing"),
    Do.SAVE: KeyBinding(("s",), "Save under a name"),
    # A command of its own, so that no key pressed twice both ends a turn and lifts the curtain.
    # Every keyboard layout has a 0.
    Do.TAKE_OVER: KeyBinding(("y", "0", "Y"), "Hot-seat: take the keyboard"),
}

STEPS: dict[Command, Square] = {
    Do.UP: (0, -1), Do.DOWN: (0, 1), Do.LEFT: (-1, 0), Do.RIGHT: (1, 0),
    Do.FAR_UP: (0, -5), Do.FAR_DOWN: (0, 5), Do.FAR_LEFT: (-5, 0), Do.FAR_RIGHT: (5, 0),
    # The digits lie round the 5, as on a keypad.
    Digit(7): (-1, -1), Digit(8): (0, -1), Digit(9): (1, -1), Digit(4): (-1, 0),
    Digit(6): (1, 0), Digit(1): (-1, 1), Digit(2): (0, 1), Digit(3): (1, 1),
}  # fmt: skip


def stepped(cursor: Square, command: Command, grid: Grid, stride: int = 1) -> Square:
    """Where one of `STEPS` takes a cursor."""
    x, y = cursor
    dx, dy = STEPS[command]
    x, y = x + dx * stride, y + dy * stride
    return clamp(x, 0, grid.width - 1), clamp(y, 0, grid.height - 1)


def cycled(things: Sequence[T], now: T, by: int) -> T:
    """The item `by` places after `now`, wrapping round; or the first, if `now` is not listed."""
    return things[(things.index(now) + by) % len(things)] if now in things else things[0]


_FIXED = {
    "up": Do.UP, "down": Do.DOWN, "left": Do.LEFT, "right": Do.RIGHT, "enter": Do.CONFIRM,
    "escape": Do.BACK, "ctrl+c": Do.QUIT, "ctrl+q": Do.QUIT,
}  # fmt: skip
"""Keys that can't be rebound, so that the player can always undo a bad binding."""
_SAME_KEYS = {
    "ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+m": "enter", "ctrl+[": "esc",
    "ctrl+space": "ctrl+@", "alt+b": "ctrl+left", "alt+f": "ctrl+right",
}  # fmt: skip


def why_reserved(key: str, name: Do) -> str | None:
    """Why a command can't be rebound to a key; None if it can."""
    if digit(key):
        return f"{key} is kept for lists and the cursor."
    if key in _SAME_KEYS:
        return f"{key} is the same as {_SAME_KEYS[key]} on most terminals."
    return (
        f'{shown(key)} is kept for "{_FIXED[key].value}".'
        if _FIXED.get(key, name) != name
        else None
    )


class Keymap:
    """A screen's commands, with the player's rebound keys. Every command keeps at least one key."""

    def __init__(self, commands: Bindings, rebound: Mapping[str, str]) -> None:
        self.commands = commands
        own = {key: Do(name) for name, key in rebound.items() if Do(name) in commands}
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

    def _give_key(self, name: Do) -> str:
        """Find a key for a command that lost its own: the other command's old key, or a capital."""
        lost = self.commands[name].keys[0]
        offered = *self.commands[self._by_key[lost]].keys, lost.upper()[0], *ascii_uppercase
        cursor = [key for each in COMMON if each in STEPS for key in COMMON[each].keys]
        key = next(key for key in offered if key not in self._by_key and key not in cursor)
        self._by_key[key] = name
        return key

    def command(self, key: str) -> Do | None:
        return self._by_key.get(key)

    def keys(self, name: Do) -> list[str]:
        return [key for key, command in self._by_key.items() if command == name]

    def key(self, name: Do) -> str:
        """A command's first key, as it is shown."""
        return next(map(shown, self.keys(name)), "")

    def table(self) -> list[tuple[str, str]]:
        """Each command's first key, with any others of one character, and what it does."""
        table = []
        for name, command in self.commands.items():
            others = [key for key in map(shown, self.keys(name)[1:]) if len(key) == 1][:1]
            table.append((" ".join([self.key(name), *others]), command.help))
        return table
