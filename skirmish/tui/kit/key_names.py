"""One name for each key, however a terminal reports it or a player spells it.

A key that types a character is named by that character. The others have Textual's names.
"""

import re
from functools import lru_cache

from rich.cells import cell_len
from textual import events
from textual.keys import REPLACED_KEYS, key_to_character

KEYPAD = "kp_"
"""The prefix of a keypad digit's name, on terminals that tell it from the top row's."""

_SHOWN = {
    "escape": "esc", "up": "↑", "down": "↓", "left": "←", "right": "→", "shift+tab": "S-tab",
}  # fmt: skip
_NAMED = re.compile(
    rf"up|down|left|right|home|end|page(up|down)|insert|delete|backspace|enter|escape|tab|space"
    rf"|f([1-9]|1[0-9]|2[0-4])|{KEYPAD}[1-9]"
)
_BETWEEN_KEYS = re.compile(r"(?<=\w) *[+-] *(?=.)")
"""The sign in "Ctrl+F" or "Ctrl-F". In "Ctrl++" the last one is the key itself."""
_SPELLINGS = {
    "esc": "escape", "return": "enter", "del": "delete", "ins": "insert", "pgup": "pageup",
    "pgdn": "pagedown", "pgdown": "pagedown", "spacebar": "space", "period": ".",
    "↑": "up", "↓": "down", "←": "left", "→": "right",
    # The keypad's signs.
    "add": "+", "subtract": "-", "multiply": "*", "divide": "/", "decimal": ".", "equal": "=",
}  # fmt: skip
_MODIFIERS = {
    "ctrl": "ctrl", "control": "ctrl", "c": "ctrl", "alt": "alt", "option": "alt", "m": "alt",
    "shift": "shift", "s": "shift", "super": "super", "meta": "meta", "hyper": "hyper",
}  # fmt: skip


def pressed(event: events.Key) -> str | None:
    """The name of the key pressed. None for Shift alone, Caps Lock and the like."""
    plain = event.is_printable and "+" not in event.key and not event.key.startswith(KEYPAD)
    return key_named(event.character if plain and event.character else event.key)


@lru_cache(maxsize=256)
def key_named(spelling: str) -> str | None:
    """The key that "p", "F5", "Ctrl-F" or "Page Up" stands for; None if there is no such key."""
    if not spelling:
        return None
    *held, last = _BETWEEN_KEYS.split(spelling.strip() or "space")
    key = _unmodified(last)
    if not key or any(each.lower() not in _MODIFIERS for each in held):
        return None
    modifiers = {_MODIFIERS[each.lower()] for each in held}
    if not modifiers:
        return key
    if len(key) == 1 and modifiers == {"shift"}:
        # What Shift makes of any key but a letter depends on the keyboard.
        return key.upper() if key.isalpha() else None
    return "+".join([*sorted(modifiers), key.lower()])


def _unmodified(name: str) -> str | None:
    """The name of a single key, such as "Esc", "x" or "comma"."""
    word = name.lower().replace(" ", "")
    word = _SPELLINGS.get(word, word)
    if _NAMED.fullmatch(word) or word in ("+", "-"):
        return word
    if len(name) == 1:
        return name if name.isprintable() else None
    character = key_to_character(REPLACED_KEYS.get(word, word))
    if character and character.isprintable() and cell_len(character) == 1:
        return character
    return None


def digit(key: str) -> int | None:
    """The digit from 1 to 9 that a key is, on the top row or the keypad."""
    key = key.removeprefix(KEYPAD)
    return int(key) if key in tuple("123456789") else None


def shown(key: str) -> str:
    return _SHOWN.get(key, key)
