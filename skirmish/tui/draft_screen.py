"""The base of the editor and the builder: opening, saving, undo and unsaved changes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from skirmish import wording
from skirmish.content import library
from skirmish.content.drafts.draft import Draft, Version
from skirmish.content.drafts.protected_files import is_shipped
from skirmish.content.problems import BadFile, printable
from skirmish.home import home
from skirmish.tui.kit.canvas import Bar, TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import ChoiceDialog, confirm, message
from skirmish.tui.kit.fields import choose
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.keys import COMMON, Bindings, KeyBinding, Keymap
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, row, spread
from skirmish.tui.kit.text_prompt import TextPrompt

DRAFT_KEYS: Bindings = {
    Do.PLAY: KeyBinding(("p",), "Play it now"),
    Do.SAVE: KeyBinding(("s",), "Save"),
    Do.SAVE_AS: KeyBinding(("S",), "Save under a new name"),
    Do.OPEN: KeyBinding(("o",), "Open another, or a new one"),
    Do.UNDO: KeyBinding(("u",), "Undo"),
    Do.REDO: KeyBinding(("U",), "Redo"),
    Do.CLOSE: KeyBinding(("Q",), "Close this screen"),
    Do.BACK: COMMON[Do.BACK],
    Do.HELP: COMMON[Do.HELP],
    Do.QUIT: KeyBinding(("q",), "Quit the game"),
}

D = TypeVar("D", bound=Draft)
Then = Callable[[], object]
"""What to do next, once a dialog has been answered."""


class CommandMenu(ChoiceDialog):
    """A menu of commands, in which each command's own key works too."""

    def __init__(self, title: str, names: Sequence[Do], keymap: Keymap) -> None:
        items = [Item(keymap.commands[name].help, keymap.key(name)) for name in names]
        super().__init__(title, items)
        self._names = names
        self._shortcuts = {key: name for name in names for key in keymap.keys(name)}

    def command_for(self, key: str) -> Command | None:
        return self._shortcuts.get(key) or super().command_for(key)

    def handle_command(self, command: Command) -> None:
        if command in self._names:
            self.chosen(self._names.index(command))
        else:
            super().handle_command(command)


class DraftScreen(BaseScreen[Path | None], Generic[D]):
    """The screen's result is the draft's path, if it has one."""

    HEADING: ClassVar[str]
    NOUN: ClassVar[str]
    MENU: ClassVar[tuple[Do, ...]]
    """The screen's own commands that its menu lists."""

    def __init__(self, draft: D) -> None:
        super().__init__()
        self.header = Bar()
        self.status = TextRows(classes="one-row")
        self.keys = KeyBar()
        self.said: Row = ()
        """A status message, shown until the next command."""
        self.take(draft)

    def take(self, draft: D) -> None:
        """Begin to edit this draft."""
        self.draft = draft
        self._discarded: Version | None = None
        """The version that the player has agreed to lose."""

    def act(self, command: Command) -> bool:
        """Carry out a command of the screen's own, if it is one. May raise BadFile."""
        raise NotImplementedError

    def play(self) -> None:
        raise NotImplementedError

    def say(self, text: str, role: str = "good") -> None:
        self.said = row(Span(f" {printable(text)}", role))

    def handle_command(self, command: Command) -> None:
        self.said = ()
        handlers: dict[Command, Then] = {
            Do.PLAY: self.play,
            Do.SAVE: self._save,
            Do.SAVE_AS: self._save_as,
            Do.OPEN: self._browse,
            Do.UNDO: partial(self._undo_or_redo, self.draft.undo, "undo"),
            Do.REDO: partial(self._undo_or_redo, self.draft.redo, "redo"),
            Do.BACK: self._menu,
            Do.CLOSE: self._leave,
        }
        try:
            if self.act(command):
                return
            if command in handlers:
                handlers[command]()
            else:
                super().handle_command(command)
        except BadFile as error:
            self.say(str(error.problems[0]), "bad")

    def show_header(self, name: str, aside: Row) -> None:
        draft = self.draft
        file = "not saved" if draft.path is None else printable(draft.path.name)
        state = "built in" if draft.path and is_shipped(draft.path) else ""
        left = row(
            Span(f" {self.HEADING}  ", "title"),
            Span(name, "strong"),
            Span("*" if draft.changed else "", "key"),
            Span(f"  {wording.listed(file, state)}", "dim"),
        )
        self.header.show([spread(left, aside, self.size.width)])

    def _undo_or_redo(self, step: Callable[[], bool], word: str) -> None:
        if not step():
            self.say(f"Nothing to {word}.", "dim")

    def _leave(self) -> None:
        self._ask_if_unsaved(lambda: self.dismiss(self.draft.path))

    def _menu(self) -> None:
        names = (
            Do.PLAY,
            *self.MENU,
            Do.SAVE,
            Do.SAVE_AS,
            Do.OPEN,
            Do.UNDO,
            Do.REDO,
            Do.CLOSE,
            Do.QUIT,
        )

        def chosen(number: int | None) -> None:
            if number is not None:
                self.perform(names[number])

        self.app.push_screen(CommandMenu(self.HEADING, names, self.keymap), chosen)

    def _browse(self) -> None:
        paths = library.on_hand(self.draft.SHELF).values()
        options: list[Option] = [(Item(f"A new {self.NOUN}"), partial(self._open, None))]
        options += [
            (
                Item(printable(path.stem), "built in" if is_shipped(path) else ""),
                partial(self._open, path),
            )
            for path in sorted(paths, key=is_shipped)
        ]
        choose(self, "Open", options)

    def _open(self, path: Path | None) -> None:
        def swap() -> None:
            try:
                self.take(type(self.draft)(path))
            except BadFile as error:
                self.app.push_screen(message("It can't be opened", str(error)))
            self.redraw()

        self._ask_if_unsaved(swap)

    def _save(self, then: Then = lambda: None) -> None:
        if self.draft.needs_a_name:
            self._save_as(then)
        else:
            self._write(self.draft.place, then)

    def _save_as(self, then: Then = lambda: None) -> None:
        def named(name: str | None) -> None:
            if name is not None:
                self._write(self.draft.path_for(name), then)

        def objection(name: str) -> str | None:
            try:
                self.draft.path_for(name)
            except BadFile as error:
                return error.problems[0].cause
            return None

        title = f"Save in {printable(str(home() / self.draft.SHELF))[-40:]} as"
        draft = self.draft
        wanted = draft.path.stem if draft.path else draft.data.get("name", f"my-{self.NOUN}")
        self.app.push_screen(TextPrompt(title, draft.free_name(wanted), objection), named)

    def _write(self, path: Path, then: Then, overwrite: bool = False) -> None:
        try:
            self.draft.save(path, overwrite)
        except FileExistsError as error:
            why = printable(f"{path.name} {error.strerror}.")
            again = partial(self._write, path, then, overwrite=True)
            confirm(self, "Replace it?", why, "Yes, replace it", again)
        except OSError as error:
            self.app.push_screen(message("Not saved", printable(f"{path}: {error.strerror}.")))
        except BadFile as error:
            self.app.push_screen(message("Not saved", printable(str(error))))
        else:
            self.say(f"Saved as {path.name} in {path.parent}")
            self.redraw()
            then()

    @property
    def _has_unsaved_work(self) -> bool:
        return self.draft.changed and self.draft.version != self._discarded

    def asks_before_leaving(self, then: Then) -> bool:
        def discard() -> None:
            self._discarded = self.draft.version
            then()

        if not self._has_unsaved_work:
            return False
        options: list[Option] = [
            (Item("Save them"), partial(self._save, then)),
            (Item("Discard them"), discard),
            (Item("Go back"), lambda: None),
        ]
        choose(self, "Unsaved changes", options, 0, f"This {self.NOUN} has unsaved changes.")
        return True

    def _ask_if_unsaved(self, then: Then) -> None:
        if not self.asks_before_leaving(then):
            then()

    def on_unmount(self) -> None:
        """Save unsaved work under a new name, since a signal or a crash leaves no time to ask."""
        if self._has_unsaved_work:
            name = self.draft.free_name(f"{self.draft.place.stem[:40]}-recovered")
            with suppress(OSError, BadFile):
                self.draft.save(self.draft.path_for(name))
