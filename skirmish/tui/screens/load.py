"""The saved battles, each with a preview."""

from functools import lru_cache
from pathlib import Path

from skirmish.content.problems import BadFile, printable
from skirmish.narration.roster import Roster
from skirmish.rules.units import SIDES
from skirmish.saves.game import HUMAN, Game
from skirmish.saves.store import Entry, folder, list_saves, read_save
from skirmish.tui.battle.scenery import scenery
from skirmish.tui.drawing.picture import Picture
from skirmish.tui.keys import COMMON, Command
from skirmish.tui.screens.browser import Browser
from skirmish.tui.screens.dialogs import confirm, message
from skirmish.tui.text import labeled, wrap
from skirmish.tui.widgets.menu import Item


class LoadScreen(Browser):
    KEYS = {
        **COMMON,
        "replay": Command(("r",), "Watch the battle so far"),
        "delete": Command(("x", "delete"), "Delete the save"),
    }

    def __init__(self) -> None:
        super().__init__()
        self.note.display = False
        self._entries = list_saves()
        self._open = lru_cache(maxsize=8)(_open)

    @property
    def _game(self) -> Game | BadFile | None:
        entry = self._entries[self.menu.index] if self._entries else None
        return (entry.error or self._open(entry.path)) if entry else None

    def obey(self, command: str) -> None:
        game = self._game
        if command == "confirm" and isinstance(game, Game):
            self.dismiss()
            self.host.play(game)
        elif command == "replay" and isinstance(game, Game):
            self.host.watch_replay(game)
        elif command == "delete" and game:
            entry = self._entries[self.menu.index]
            confirm(
                self,
                "Delete it?",
                f'"{entry.name}" will be gone for good.',
                "Yes, delete it",
                lambda: self._delete(entry),
            )
        elif not self.menu.steer(command):
            super().obey(command)

    def _delete(self, entry: Entry) -> None:
        try:
            entry.path.unlink(missing_ok=True)
            self._entries.remove(entry)
        except OSError as error:
            self.app.push_screen(message("Not deleted", f"{error.strerror}."))
        self.menu.index = max(0, min(self.menu.index, len(self._entries) - 1))
        self.redraw()

    def redraw(self) -> None:
        self.show_title("Load", printable(f"from {folder()}"))
        self.menu.list(
            [
                Item(
                    each.name,
                    each.summary.progress if each.summary else "damaged",
                    enabled=bool(each.summary),
                )
                for each in self._entries
            ]
        )
        game, width = self._game, self.caption.size.width
        if isinstance(game, Game):
            entry = self._entries[self.menu.index]
            assert entry.summary
            facts = [
                ("Map", entry.summary.map_name),
                ("Rules", f"{entry.summary.rules}, {'with' if game.match.setup.fog else 'no'} fog"),
                ("Sides", entry.summary.sides),
                ("State", _standing(game, entry.summary.progress)),
                ("Saved", f"{entry.saved:%Y-%m-%d %H:%M}"),
            ]
            self.show_preview(_picture(game), labeled(facts, width, 7))
        else:
            self.show_preview(
                None,
                wrap(str(game), width, "bad") if game else wrap("There are no saves yet.", width),
            )
        offers = (
            [("confirm", "Load"), ("replay", "Replay"), ("delete", "Delete"), ("down", "Next")]
            if self._entries
            else []
        )
        self.keys.offer(self.keymap, offers, [("back", "Back"), ("help", "Help")])


def _open(path: Path) -> Game | BadFile:
    try:
        return read_save(path)
    except BadFile as error:
        return error


def _standing(game: Game, progress: str) -> str:
    view = game.match.view("blue")
    score = f", blue {view.points['blue']} red {view.points['red']}"
    return progress + score * (view.field.objective == "hold")


def _picture(game: Game) -> Picture:
    """No more than any player at the keyboard may know."""
    match, humans = game.match, [side for side in SIDES if game.players[side] == HUMAN]
    if len(humans) == 2 and match.setup.fog and not match.outcome:
        return Picture(match.view("blue").board)
    return scenery(match.view(next(iter(humans), "blue")), Roster(match.setup.units))
