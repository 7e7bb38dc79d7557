"""The title screen."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from textual.app import ComposeResult
from textual.containers import Horizontal

from skirmish.content.problems import BadFile
from skirmish.saves.store import Entry, list_saves, read_save
from skirmish.tui.battle.coach import first_battle
from skirmish.tui.screens.banner import banner
from skirmish.tui.screens.base import Base
from skirmish.tui.screens.dialogs import message
from skirmish.tui.text import Span, centered, row
from skirmish.tui.widgets.keybar import KeyBar
from skirmish.tui.widgets.lines import Lines
from skirmish.tui.widgets.menu import Item, Menu


class MenuScreen(Base[None]):
    def __init__(self) -> None:
        super().__init__()
        self._banner, self._menu, self._note, self._keys = (
            Lines("banner"),
            Menu(),
            Lines(),
            KeyBar(),
        )
        self._entries: list[tuple[Item, Callable[[], object]]] = []

    def parts(self) -> ComposeResult:
        yield from (self._banner, Horizontal(self._menu, id="middle"), self._note, self._keys)

    def on_screen_resume(self) -> None:
        if not self.is_active:
            return
        saves, first_visit = list_saves(), not self._entries
        latest = next((each for each in saves if each.summary and not each.summary.finished), None)
        self._entries = self._list(latest, newcomer=not saves)
        if first_visit or not self._entries[self._menu.index][0].enabled:
            wanted = "Continue" if latest else "New battle" if saves else "Learn to play"
            self._menu.index = [item.label for item, _ in self._entries].index(wanted)
        self.redraw()

    def _list(
        self, latest: Entry | None, newcomer: bool
    ) -> list[tuple[Item, Callable[[], object]]]:
        summary = latest.summary if latest else None
        resume = (
            f"{summary.map_name}, {summary.progress}, {summary.sides}."
            if summary
            else "No battle is under way."
        )
        learn = "New here? " * newcomer + "A guided first battle, in about five minutes."
        return [
            (Item("Continue", note=resume, enabled=bool(latest)), partial(self._resume, latest)),
            (
                Item("New battle", note="Choose a map, squads, rules and an opponent."),
                self._opener("screens.setup", "SetupScreen"),
            ),
            (
                Item(
                    "Quick battle", note="A new map and two even squads, in an era of your choice."
                ),
                self._opener("screens.quick", "QuickBattle"),
            ),
            (
                Item("Load", note="Resume a saved battle, or watch one again."),
                self._opener("screens.load", "LoadScreen"),
            ),
            (
                Item("Learn to play", "start here" * newcomer, learn),
                lambda: self.host.play(first_battle()),
            ),
            (
                Item("Map editor", note="Draw a map, and play it at once."),
                self._opener("editor.screen", "MapEditorScreen", None),
            ),
            (
                Item("Squad builder", note="Arm a squad of your own."),
                self._opener("builder.screen", "SquadBuilderScreen", None),
            ),
            (Item("Settings", note="Theme, speed and keys."), self.host.show_settings),
            (Item("Quit"), self.leave_game),
        ]

    def _opener(self, module: str, screen: str, *arguments: object) -> Callable[[], object]:
        """A screen's code is loaded when it is first opened, to keep the start quick."""
        return lambda: self.app.push_screen(
            getattr(import_module(f"skirmish.tui.{module}"), screen)(*arguments)
        )

    def _resume(self, entry: Entry | None) -> None:
        try:
            if entry:
                self.host.play(read_save(entry.path))
        except BadFile as error:
            self.app.push_screen(message("That save can't be loaded", str(error)))

    def obey(self, command: str) -> None:
        if command == "confirm" and self._entries:
            self._entries[self._menu.index][1]()
        elif command != "back" and not self._menu.steer(command):
            super().obey(command)

    def redraw(self) -> None:
        if not self._entries:
            return
        self._banner.show(banner(*self._banner.size))
        self._menu.list([item for item, _ in self._entries])
        note = row(Span(self._entries[self._menu.index][0].note, "dim"))
        self._note.show([centered(note, self.size.width)])
        self._keys.offer(
            self.keymap,
            [("confirm", "Choose"), ("down", "Next")],
            [("help", "Help"), ("quit", "Quit")],
        )
