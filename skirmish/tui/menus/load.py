"""The saved battles, each with a preview."""

from functools import lru_cache
from pathlib import Path

from skirmish.content.problems import BadFile, printable
from skirmish.content.rules_names import rules_name
from skirmish.match.game import Game
from skirmish.narration.names import names_in
from skirmish.saves.store import SaveEntry, delete_save, folder, list_saves, read_save
from skirmish.tui.battle.map_picture import picture_of
from skirmish.tui.hosting.launch import host_save
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import confirm, message
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import COMMON, KeyBinding
from skirmish.tui.kit.menu import Item
from skirmish.tui.kit.text import labeled, wrap
from skirmish.tui.map.land import land_of
from skirmish.tui.map.picture import Picture
from skirmish.tui.map.preview_screen import PreviewScreen
from skirmish.tui.play.launch import open_battle, open_replay


class LoadScreen(PreviewScreen):
    KEYS = {
        **COMMON,
        Do.REPLAY: KeyBinding(("r",), "Watch the battle so far"),
        Do.HOST: KeyBinding(("o",), "Host a two-player battle"),
        Do.DELETE: KeyBinding(("x", "delete"), "Delete the save"),
    }

    def __init__(self) -> None:
        super().__init__()
        self.note.display = False
        self._entries = list_saves()
        self._open = lru_cache(maxsize=8)(_open)

    @property
    def _game(self) -> Game | BadFile | None:
        """The highlighted save's game, or what is wrong with it. None if there are no saves."""
        if not self._entries:
            return None
        entry = self._entries[self.menu.index]
        return entry.error or self._open(entry.path)

    def handle_command(self, command: Command) -> None:
        if command in (Do.CONFIRM, Do.HOST):
            self._open.cache_clear()  # Another window may have played on since the preview.
        game = self._game
        if command == Do.CONFIRM and isinstance(game, Game):
            self.dismiss()
            open_battle(self.app, game)
        elif command == Do.REPLAY and isinstance(game, Game):
            open_replay(self.app, game)
        elif command == Do.HOST and isinstance(game, Game) and game.is_between_two:
            self.dismiss()
            host_save(self.app, game)
        elif command == Do.DELETE and game:
            entry = self._entries[self.menu.index]
            question = f'"{entry.name}" will be gone for good.'
            confirm(self, "Delete it?", question, "Yes, delete it", lambda: self._delete(entry))
        elif not self.menu.steer(command):
            super().handle_command(command)

    def _delete(self, entry: SaveEntry) -> None:
        try:
            delete_save(entry.path)
            self._entries.remove(entry)
        except OSError as error:
            self.app.push_screen(message("Not deleted", f"{error.strerror}."))
        self.redraw()

    def redraw(self) -> None:
        self.show_title("Load", printable(f"from {folder()}"))
        self.menu.show_items([_item(entry) for entry in self._entries])
        game = self._game
        width = self.caption.size.width
        if isinstance(game, Game):
            facts = _facts(self._entries[self.menu.index], game)
            self.show_preview(_picture(game), labeled(facts, width, gutter=7))
        elif game:
            self.show_preview(None, wrap(str(game), width, "bad"))
        else:
            self.show_preview(
                None, wrap("There are no saves yet. A battle saves itself as you play.", width)
            )
        self.key_bar.offer(self.keymap, _offers(game), [(Do.BACK, "Back"), (Do.HELP, "Help")])


def _offers(game: Game | BadFile | None) -> Offers:
    if game is None:
        return []
    offers = [(Do.CONFIRM, "Load")]
    if isinstance(game, Game) and game.is_between_two:
        offers.append((Do.HOST, "Host"))
    if not (isinstance(game, Game) and game.secret):
        offers.append((Do.REPLAY, "Replay"))
    return [*offers, (Do.DELETE, "Delete"), (Do.DOWN, "Next")]


def _open(path: Path) -> Game | BadFile:
    try:
        return read_save(path)
    except BadFile as error:
        return error


def _item(entry: SaveEntry) -> Item:
    if entry.summary is None:
        return Item(entry.name, "damaged", enabled=False)
    return Item(entry.name, entry.summary.progress)


def _facts(entry: SaveEntry, game: Game) -> list[tuple[str, str]]:
    summary = entry.summary
    view = game.match.view("blue")
    assert summary
    state = summary.progress
    if any(each.goal == "hold" for each in view.objectives):
        state += f"; the score is blue {view.points['blue']}, red {view.points['red']}"
    return [
        ("Map", summary.map_name),
        ("Rules", f"{rules_name(summary)}, {'with' if game.match.setup.fog else 'no'} fog"),
        ("Sides", summary.sides),
        ("State", state),
        ("Saved", f"{entry.saved:%Y-%m-%d %H:%M}"),
    ]


def _picture(game: Game) -> Picture:
    """The save's preview, which shows only what every player at the keyboard may know."""
    view = game.match.view(game.humans[0] if game.humans else "blue")
    if game.secret:
        return Picture(view.board, land_of(view.field))
    return picture_of(view, names_in(view), explored=view.board.grid.everywhere)
