"""Changing the settings, and rebinding keys."""

from typing import get_args

from textual import events

from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.colors import PALETTES
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import Dialog
from skirmish.tui.kit.key_names import pressed, shown
from skirmish.tui.kit.keys import BATTLE, Keymap, cycled, why_reserved
from skirmish.tui.kit.menu import Item, Menu
from skirmish.tui.kit.settings import AnimationSpeed
from skirmish.tui.kit.text import wrap

_CHOICES: dict[str, tuple[str, tuple[object, ...]]] = {
    "theme": ("Theme", tuple(PALETTES)),
    "ascii": ("ASCII only", (False, True)),
    "speed": ("Animation speed", get_args(AnimationSpeed)),
}
"""Each setting's label, and the values that it steps through."""
_REBINDABLE = [name for name in BATTLE if name not in (Do.CONFIRM, Do.BACK)]
_ROWS: list[str | Do] = [*_CHOICES, "reset", *_REBINDABLE]


class SettingsDialog(Dialog[None]):
    back_label = "Close"
    offers = ((Do.CONFIRM, "Change"), (Do.DOWN, "Next"))

    def __init__(self) -> None:
        self._menu = Menu()
        self._note = TextRows(classes="one-row")
        self._rebinding: Do | None = None
        """The command whose new key is awaited."""
        self._message = ""
        super().__init__("Settings", self._menu, self._note, height=19)

    def on_key(self, event: events.Key) -> None:
        key = pressed(event)
        if self._rebinding and key:
            event.stop()
            event.prevent_default()
            name = self._rebinding
            self._rebinding = None
            self._message = "" if key == "escape" else self._bind(name, key)
            self.redraw()

    def _bind(self, name: Do, key: str) -> str:
        """Bind a key, and return a message. A command that had the key is given another."""
        if cause := why_reserved(key, name):
            return cause
        rebound = self.services.settings.keys
        keys = {other: its_key for other, its_key in rebound.items() if its_key != key}
        keys[name.value] = key
        sentences = []
        for other, new_key in Keymap(BATTLE, keys).displaced.items():
            keys[other.value] = new_key
            sentences.append(f'"{BATTLE[other].help}" is now {shown(new_key)}.')
        self._change(keys=keys)
        return " ".join(sentences)

    def _change(self, **changes: object) -> None:
        self.services.change_settings(self.services.settings.model_copy(update=changes))

    def _step(self, name: str, direction: int) -> None:
        _, values = _CHOICES[name]
        now = getattr(self.services.settings, name)
        self._change(**{name: cycled(values, now, direction)})

    def handle_command(self, command: Command) -> None:
        name = _ROWS[self._menu.index]
        self._message = ""
        self._rebinding = None
        steps = command in (Do.CONFIRM, Do.LEFT, Do.RIGHT)
        if steps and isinstance(name, str) and name in _CHOICES:
            self._step(name, -1 if command == Do.LEFT else 1)
        elif command == Do.CONFIRM and name == "reset":
            self._change(keys={})
        elif command == Do.CONFIRM and isinstance(name, Do):
            self._rebinding = name
            self._message = "Press the new key, or esc to keep the old one."
        elif not self._menu.steer(command):
            super().handle_command(command)

    def redraw(self) -> None:
        super().redraw()
        settings = self.services.settings
        keymap = Keymap(BATTLE, settings.keys)
        values = settings.model_dump() | {"ascii": "on" if settings.ascii else "off"}
        items = [Item(label, values[name]) for name, (label, _) in _CHOICES.items()]
        items.append(Item("Reset the keys below"))
        items += [Item(f"  {BATTLE[name].help}", keymap.key(name)) for name in _REBINDABLE]
        self._menu.show_items(items)
        self._note.show(wrap(self._message, self._note.size.width, "title"))
