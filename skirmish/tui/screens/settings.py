"""Changing the settings, and rebinding keys."""

from typing import get_args

from textual import events

from skirmish.tui.key_names import pressed, shown
from skirmish.tui.keys import BATTLE, Keymap, beside, why_reserved
from skirmish.tui.palettes import PALETTES
from skirmish.tui.screens.dialogs import Dialog
from skirmish.tui.settings import Speed
from skirmish.tui.text import wrap
from skirmish.tui.widgets.lines import Lines
from skirmish.tui.widgets.menu import Item, Menu

_CHOICES: dict[str, tuple[str, tuple[object, ...]]] = {
    "theme": ("Theme", tuple(PALETTES)),
    "ascii": ("ASCII only", (False, True)),
    "speed": ("Speed of animation", get_args(Speed)),
}
_ROWS = [*_CHOICES, "reset", *(name for name in BATTLE if name not in ("confirm", "back"))]


class SettingsDialog(Dialog[None]):
    way_out = "Close"
    offers = (("confirm", "Change"), ("down", "Next"))

    def __init__(self) -> None:
        self._menu, self._note = Menu(), Lines(classes="one-row")
        self._listening = False
        self._said = ""
        super().__init__("Settings", self._menu, self._note, height=19)

    def on_key(self, event: events.Key) -> None:
        if self._listening and (key := pressed(event)):
            event.stop()
            event.prevent_default()
            self._listening = False
            name = _ROWS[self._menu.index]
            self._said = "" if key == "escape" else self._bind(name, key)
            self.redraw()

    def _bind(self, name: str, key: str) -> str:
        """A key that was another command's is traded for this one's, so none is left without."""
        if cause := why_reserved(key, name):
            return cause
        rebound = self.host.settings.keys
        keys = {other: its for other, its in rebound.items() if its != key} | {name: key}
        displaced = Keymap(BATTLE, keys).displaced
        self._change(keys=keys | displaced)
        return " ".join(f'"{BATTLE[n].help}" is now {shown(to)}.' for n, to in displaced.items())

    def _change(self, **changes: object) -> None:
        self.host.change_settings(self.host.settings.model_copy(update=changes))

    def obey(self, command: str) -> None:
        name, self._said, self._listening = _ROWS[self._menu.index], "", False
        if command in ("confirm", "left", "right") and name in _CHOICES:
            (_, values), now = _CHOICES[name], getattr(self.host.settings, name)
            self._change(**{name: beside(values, now, -1 if command == "left" else 1)})
        elif command == "confirm" and name == "reset":
            self._change(keys={})
        elif command == "confirm":
            self._listening, self._said = True, "Press the new key, or esc."
        elif not self._menu.steer(command):
            super().obey(command)

    def redraw(self) -> None:
        super().redraw()
        settings = self.host.settings
        keymap = Keymap(BATTLE, settings.keys)
        values = settings.model_dump() | {"ascii": "on" if settings.ascii else "off"}
        items = [Item(label, values[name]) for name, (label, _) in _CHOICES.items()]
        items.append(Item("Reset the keys below"))
        items += [Item(f"  {BATTLE[name].help}", keymap.key(name)) for name in _ROWS[len(items) :]]
        self._menu.list(items)
        self._note.show(wrap(self._said, self._note.size.width, "title"))
