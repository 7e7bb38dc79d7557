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
from skirmish.match.game import HUMAN
from skirmish.narration import labels
from skirmish.rules.model.units import OTHER, SIDES, Side
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import ChoiceDialog, message
from skirmish.tui.kit.menu import Item
from skirmish.tui.kit.text import Row, Span, clip_apart, row, spread, wrap
from skirmish.tui.map.picture import Picture
from skirmish.tui.map.preview_screen import PreviewScreen
from skirmish.tui.play.launch import open_battle
from skirmish.tui.setup.choices import BattleChoices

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


class SetupScreen(PreviewScreen):
    def __init__(
        self, first_map: Map | None = None, squads: dict[Side, Loadout] | None = None
    ) -> None:
        super().__init__()
        self._choices = BattleChoices(first_map, squads or {}, self.host.settings.opponent)

    @property
    def _row(self) -> str:
        return _ROWS[self.menu.index]

    @property
    def _squad_side(self) -> Side | None:
        """Whose squad is highlighted, if either's is."""
        return next((side for side in SIDES if side == self._row), None)

    def handle_command(self, command: Command) -> None:
        if command == Do.CONFIRM:
            self._confirm()
        elif command in (Do.LEFT, Do.RIGHT):
            self._step(-1 if command == Do.LEFT else 1)
        elif not self.menu.steer(command):
            super().handle_command(command)

    def _confirm(self) -> None:
        choices = self._choices
        if self._row == "start":
            self._start()
        elif self._row == "map":
            self._pick(choices.maps, choices.map, choices.take_map)
        elif side := self._squad_side:
            self._pick(choices.loadouts, choices.squads[side], partial(choices.take_squad, side))
        else:
            self._step(1)

    def _step(self, by: int) -> None:
        choices = self._choices
        if self._row in ("start", "map"):
            choices.step_map(by)
        elif self._row == "rules":
            choices.step_rules(by)
        elif side := self._squad_side:
            choices.step_squad(side, by)
        elif self._row == "opponent":
            choices.step_opponent(by)
            remembered = self.host.settings.model_copy(update={"opponent": choices.opponent_name})
            self.host.change_settings(remembered)
        elif self._row == "side":
            choices.side = OTHER[choices.side]
        else:
            choices.fog = not choices.fog

    def _pick(
        self, shelf: Mapping[Path, T | BadFile], now: T | BadFile, take: Callable[[T], None]
    ) -> None:
        things = list(shelf.values())

        def picked(index: int | None) -> None:
            if index is not None and not isinstance(thing := things[index], BadFile):
                take(thing)

        items = [_item(path, thing) for path, thing in shelf.items()]
        first = things.index(now) if now in things else 0
        self.app.push_screen(ChoiceDialog(self._row.title(), items, first), picked)

    def _start(self) -> None:
        try:
            game = self._choices.game()
        except BadFile as error:
            self.app.push_screen(message("This battle can't start", str(error)))
        else:
            self.dismiss()
            open_battle(self.app, game)

    def redraw(self) -> None:
        field = self._choices.map.field
        self.show_title("New battle")
        self.menu.list(self._items())
        self.note.show(self._note_rows(self.note.size.width))
        story = wrap(field.description, self.caption.size.width) if field.description else []
        self.show_preview(Picture(field.board, show_starts=True), story)
        confirm, right = ("Start", "Other map") if self._row == "start" else ("Choose", "Change")
        offers = [(Do.CONFIRM, confirm), (Do.RIGHT, right), (Do.DOWN, "Next")]
        self.keys.offer(self.keymap, offers, [(Do.BACK, "Back"), (Do.HELP, "Help")])

    def _items(self) -> list[Item]:
        """One for each of `_ROWS`."""
        choices, field = self._choices, self._choices.map.field
        (width, height), hot_seat = field.board.grid, choices.opponent == HUMAN
        return [
            Item("Start the battle"),
            Item(f"Map       {field.name}", f"{width}×{height}"),
            Item(f"Rules     {choices.rules}"),
            *(_squad_item(side, choices.squads[side]) for side in SIDES),
            Item(f"Opponent  {choices.opponent_name}"),
            Item(f"You play  {choices.side}", enabled=not hot_seat),
            Item(f"Fog       {'on' if choices.fog else 'off'}"),
        ]

    def _note_rows(self, width: int) -> list[Row]:
        choices, field = self._choices, self._choices.map.field
        if side := self._squad_side:
            return _squad_rows(choices.squads[side], width)
        notes = {
            "rules": _RULES[choices.rules],
            "opponent": _OPPONENTS.get(choices.opponent),
            "fog": _FOG[choices.fog],
        }
        goal = f"{choices.side.title()}: {labels.goal(field, choices.side, choices.rules)}"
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
