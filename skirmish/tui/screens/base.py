"""What every screen shares: commands from keys or the mouse, redrawing, and a least size."""

from collections.abc import Callable
from typing import ClassVar, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from skirmish.tui.host import Host
from skirmish.tui.key_names import digit, pressed
from skirmish.tui.keys import COMMON, Commands, Keymap
from skirmish.tui.text import wrap
from skirmish.tui.widgets.keybar import KeyBar
from skirmish.tui.widgets.lines import Commanded, Lines, Resized

LEAST_WIDTH, LEAST_HEIGHT = 80, 24

Result = TypeVar("Result")


class Base(Screen[Result]):
    """A screen says what it holds in `parts`, acts in `obey`, and draws its state in `redraw`."""

    AUTO_FOCUS = ""
    ALLOW_SELECT = False
    KEYS: ClassVar[Commands] = COMMON

    def __init__(self) -> None:
        super().__init__()
        self._notice = Lines(classes="too-small")
        self.keymap = Keymap(self.KEYS, {})

    @property
    def host(self) -> Host:
        return cast(Host, self.app)

    @property
    def too_small(self) -> bool:
        return self.app.size.width < LEAST_WIDTH or self.app.size.height < LEAST_HEIGHT

    def parts(self) -> ComposeResult:
        raise NotImplementedError

    def obey(self, command: str) -> None:
        """Carry out one of `KEYS`, a clicked span's command, or `pick N` for a digit."""
        if command == "back":
            self.dismiss()
        elif command == "quit":
            self.leave_game()
        elif command == "help":
            self.host.show_help(self.keymap)
        elif command == "settings":
            self.host.show_settings()

    def redraw(self) -> None:
        """Called after every command, resize and return to this screen."""

    def leave_game(self) -> None:
        """Quit, unless this screen or one under it has something to lose."""
        screens = (each for each in reversed(self.app.screen_stack) if isinstance(each, Base))
        if not any(each.holds_back(self.leave_game) for each in screens):
            self.app.exit()

    def holds_back(self, then: Callable[[], object]) -> bool:
        """A screen with unsaved work asks about it, gives True, and calls `then` once settled."""
        return False

    def compose(self) -> ComposeResult:
        yield from self.parts()
        yield self._notice

    def command_for(self, key: str) -> str | None:
        return f"pick {digit(key)}" if digit(key) else self.keymap.command(key)

    def on_key(self, event: events.Key) -> None:
        if not self.is_active:
            # Typed in a burst, it was sent here before the key ahead of it changed the screen.
            event.stop()
            again = events.Key(event.key, event.character)
            again.time = event.time
            self.app.screen.post_message(again)
        elif (key := pressed(event)) and (self.focused is None or key == "escape"):
            event.stop()
            command = self.command_for(key)
            if command == "quit" or not self.too_small:
                self.key_pressed(key, command, event.time)

    def key_pressed(self, key: str, command: str | None, time: float) -> None:
        if command:
            self.perform(command)
        elif len(key) == 1:
            for bar in self.query(KeyBar):
                bar.remark(f"{key} is not a key here.")

    def on_commanded(self, message: Commanded) -> None:
        message.stop()
        self.perform(message.command)

    def perform(self, command: str) -> None:
        if self.is_active:  # A double click may reach a screen that has just closed.
            self.obey(command)
            if self.is_active:
                self.redraw()

    def on_screen_resume(self) -> None:
        self.restyle()

    def on_resized(self, message: Resized) -> None:
        message.stop()
        self.restyle()

    def on_resize(self) -> None:
        self._notice.display = self.too_small

    def restyle(self) -> None:
        """Draw all again, with the settings and the size as they now are."""
        self.keymap = Keymap(self.KEYS, self.host.settings.keys)
        notice = f"Too small. Skirmish needs {LEAST_WIDTH}x{LEAST_HEIGHT}."
        self._notice.show(wrap(notice, self._notice.size.width))
        self.redraw()
