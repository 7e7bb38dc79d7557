"""Setting up a battle."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from rich.cells import cell_len

from skirmish.content.loadouts import Loadout
from skirmish.content.maps import Map
from skirmish.content.points import squad_points
from skirmish.content.problems import BadFile, printable
from skirmish.rules.objectives import OBJECTIVES
from skirmish.rules.units import OTHER, SIDES, Side
from skirmish.saves.game import HUMAN
from skirmish.tui.drawing.picture import Picture
from skirmish.tui.screens.browser import Browser
from skirmish.tui.screens.dialogs import Choice, message
from skirmish.tui.screens.lineup import Lineup
from skirmish.tui.text import Row, Span, clip_apart, row, spread, wrap
from skirmish.tui.widgets.menu import Item

T = TypeVar("T", Map, Loadout)

_ROWS = "start", "map", "rules", "blue", "red", "opponent", "side", "fog"
_RULES = {
    "d20": "Rounds: in order of initiative, each unit walks and takes one action.",
    "percentile": "A live clock: every action takes time, so a quick pistol can beat a slow rifle.",
}
_OPPONENTS = {
    "recruit": "Walks at you and shoots, with no thought of cover.",
    "veteran": "Uses cover, range and fire modes with sense.",
    "elite": "Plays its squad as one, with the same dice and the same fog as you.",
    HUMAN: "Two players at one keyboard.",
}
_FOG = {True: "Each side sees only what its units see.", False: "Every unit is in view."}


class SetupScreen(Browser):
    def __init__(
        self, first_map: Map | None = None, squads: dict[Side, Loadout] | None = None
    ) -> None:
        super().__init__()
        self._lineup = Lineup(first_map, squads or {})

    @property
    def _row(self) -> str:
        return _ROWS[self.menu.index]

    @property
    def _squad_side(self) -> Side | None:
        """Whose squad is highlighted, if either's is."""
        return next((side for side in SIDES if side == self._row), None)

    def obey(self, command: str) -> None:
        if command == "confirm":
            self._confirm()
        elif command in ("left", "right"):
            self._step(-1 if command == "left" else 1)
        elif not self.menu.steer(command):
            super().obey(command)

    def _confirm(self) -> None:
        lineup = self._lineup
        if self._row == "start":
            self._start()
        elif self._row == "map":
            self._pick(lineup.maps, lineup.map, lineup.take_map)
        elif side := self._squad_side:
            self._pick(lineup.loadouts, lineup.squads[side], partial(lineup.take_squad, side))
        else:
            self._step(1)

    def _step(self, by: int) -> None:
        lineup = self._lineup
        if self._row in ("start", "map"):
            lineup.step_map(by)
        elif self._row == "rules":
            lineup.step_rules(by)
        elif side := self._squad_side:
            lineup.step_squad(side, by)
        elif self._row == "opponent":
            lineup.step_opponent(by)
        elif self._row == "side":
            lineup.side = OTHER[lineup.side]
        else:
            lineup.fog = not lineup.fog

    def _pick(
        self, shelf: Mapping[Path, T | BadFile], now: T | BadFile, take: Callable[[T], None]
    ) -> None:
        things = list(shelf.values())

        def picked(index: int | None) -> None:
            if index is not None and not isinstance(thing := things[index], BadFile):
                take(thing)

        items = [_item(path, thing) for path, thing in shelf.items()]
        first = things.index(now) if now in things else 0
        self.app.push_screen(Choice(self._row.title(), items, first), picked)

    def _start(self) -> None:
        try:
            game = self._lineup.game()
        except BadFile as error:
            self.app.push_screen(message("This battle can't start", str(error)))
        else:
            self.dismiss()
            self.host.play(game)

    def redraw(self) -> None:
        field = self._lineup.map.field
        self.show_title("New battle")
        self.menu.list(self._items())
        self.note.show(self._note_rows(self.note.size.width))
        story = wrap(field.description, self.caption.size.width) if field.description else []
        self.show_preview(Picture(field.board, show_starts=True), story)
        confirm, right = ("Start", "Other map") if self._row == "start" else ("Choose", "Change")
        offers = [("confirm", confirm), ("right", right), ("down", "Next")]
        self.keys.offer(self.keymap, offers, [("back", "Back"), ("help", "Help")])

    def _items(self) -> list[Item]:
        """One for each of `_ROWS`."""
        lineup, field = self._lineup, self._lineup.map.field
        (width, height), hot_seat = field.board.grid, lineup.opponent == HUMAN
        return [
            Item("Start the battle"),
            Item(f"Map       {field.name}", f"{width}×{height}"),
            Item(f"Rules     {lineup.rules}"),
            *(_squad_item(side, lineup.squads[side]) for side in SIDES),
            Item(f"Opponent  {'hot-seat' if hot_seat else lineup.opponent}"),
            Item(f"You play  {lineup.side}", enabled=not hot_seat),
            Item(f"Fog       {'on' if lineup.fog else 'off'}"),
        ]

    def _note_rows(self, width: int) -> list[Row]:
        lineup, field = self._lineup, self._lineup.map.field
        if side := self._squad_side:
            return _squad_rows(lineup.squads[side], width)
        notes = {
            "rules": _RULES[lineup.rules],
            "opponent": _OPPONENTS.get(lineup.opponent),
            "fog": _FOG[lineup.fog],
        }
        goal = f"{lineup.side.title()}: {OBJECTIVES[field.objective].goal(field, lineup.side)}"
        return wrap(notes.get(self._row) or goal, width, "dim")


def _item(path: Path, thing: Map | Loadout | BadFile) -> Item:
    if isinstance(thing, BadFile):
        note = f"{thing.problems[0]} `skirmish check` lists all."
        return Item(printable(path.stem), "has errors", note, enabled=False)
    if isinstance(thing, Map):
        field = thing.field
        return Item(field.name, f"{field.objective}, {thing.rules}", field.description)
    size = f"{len(thing.sheets)} units, {squad_points(thing.sheets)} pts"
    return Item(thing.name, size, thing.description)


def _squad_item(side: Side, squad: Loadout | BadFile) -> Item:
    if isinstance(squad, BadFile):
        return Item(f"{side.title():<10}has errors")
    return Item(f"{side.title():<10}{squad.name}", f"{squad_points(squad.sheets)} pts")


def _squad_rows(squad: Loadout | BadFile, width: int) -> list[Row]:
    if isinstance(squad, BadFile):
        return wrap(str(squad), width, "bad")
    rows, names = [], tuple(sheet.name for sheet in squad.sheets)
    for sheet in squad.sheets:
        weapon = sheet.gear[0].weapon.name[: width - 12] if sheet.gear else "unarmed"
        name = clip_apart(names, width - cell_len(weapon) - 1)[sheet.name]
        rows.append(spread(row(name), row(Span(weapon, "dim")), width))
    return rows
