"""Setting up a battle."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from rich.cells import cell_len

from skirmish.ai.levels import LEVELS
from skirmish.content import library
from skirmish.content.loadouts import Loadout
from skirmish.content.maps import Map
from skirmish.content.points import squad_points
from skirmish.content.problems import BadFile, printable
from skirmish.content.rules_names import ABOUT_AS_WRITTEN
from skirmish.content.validation import key_of
from skirmish.match.game import HUMAN
from skirmish.narration.objectives import description, goal
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import OTHER, SIDES, Side
from skirmish.saves.records import Records, read_records, suggested
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import ChoiceDialog, message
from skirmish.tui.kit.menu import Item
from skirmish.tui.kit.text import Row, Span, at_most, clip_apart, row, spread, wrap
from skirmish.tui.kit.text_prompt import TextPrompt
from skirmish.tui.map.land import land_of
from skirmish.tui.map.picture import Picture
from skirmish.tui.map.preview_screen import PreviewScreen
from skirmish.tui.play.launch import start_battle
from skirmish.tui.setup.choices import BattleChoices
from skirmish.tui.setup.words import ABOUT_FOG, ABOUT_RULES, OPEN_A_MAP, map_item
from skirmish.wording import count

T = TypeVar("T", Map, Loadout)
_ROWS = "start", "map", "rules", "as written", "blue", "red", "opponent", "side", "fog"
_OPPONENTS = {
    "recruit": "The easiest computer opponent. It walks at you and shoots, and ignores cover.",
    "veteran": "A sensible computer opponent. It takes cover and picks its shots.",
    "elite": "The hardest computer opponent. Its units work together, and it does not cheat.",
    HUMAN: "Two people take turns at this keyboard.",
}
_ABOUT_GRADES = "Your best grade against each opponent is at the right."


class SetupScreen(PreviewScreen):
    def __init__(
        self, first_map: Map | None = None, squads: dict[Side, Loadout] | None = None
    ) -> None:
        super().__init__()
        self.caption.styles.height = 6  # Any taller, and the last choice is hidden at 80x24.
        self._choices = BattleChoices(first_map, squads or {}, self.services.settings.opponent)
        self._records: Records = {}
        with suppress(BadFile):  # The result screen reports it, and leaves it as it is.
            self._records = read_records()

    @property
    def _row(self) -> str:
        return _ROWS[self.menu.index]

    @property
    def _squad_side(self) -> Side | None:
        """Whose squad is highlighted, if either's is."""
        for side in SIDES:
            if side == self._row:
                return side
        return None

    @property
    def _is_hot_seat(self) -> bool:
        return self._choices.opponent == HUMAN

    def handle_command(self, command: Command) -> None:
        if command == Do.CONFIRM:
            self._confirm()
        elif command in (Do.LEFT, Do.RIGHT):
            self._step(-1 if command == Do.LEFT else 1)
        elif not self.menu.steer(command):
            super().handle_command(command)

    def _confirm(self) -> None:
        if self._row == "start":
            self._start()
        elif self._row == "map":
            self._pick_map()
        elif side := self._squad_side:
            self._pick_squad(side)
        else:
            self._step(1)

    def _step(self, by: int) -> None:
        choices = self._choices
        if self._row in ("start", "map"):
            choices.step_map(by)
        elif self._row == "rules":
            choices.step_rules(by)
        elif self._row == "as written":
            choices.as_written = not choices.as_written
        elif side := self._squad_side:
            choices.step_squad(side, by)
        elif self._row == "opponent":
            choices.step_opponent(by)
            remembered = self.services.settings.model_copy(
                update={"opponent": choices.opponent_name}
            )
            self.services.change_settings(remembered)
        elif self._row == "side":
            choices.side = OTHER[choices.side]
        elif self._row == "fog":
            choices.fog = not choices.fog

    def _pick_squad(self, side: Side) -> None:
        shelf = self._choices.squads_for(side)
        items = [_item(path, squad, self._choices.rules) for path, squad in shelf.items()]
        self._pick(
            items,
            [*shelf.values()],
            self._choices.squads[side],
            partial(self._choices.take_squad, side),
        )

    def _pick_map(self) -> None:
        choices = self._choices
        items = [self._map_item(path, map_) for path, map_ in choices.maps.items()]
        items.append(OPEN_A_MAP)
        self._pick(items, [*choices.maps.values()], choices.map, choices.take_map, _ABOUT_GRADES)

    def _pick(
        self,
        items: list[Item],
        things: list[T | BadFile],
        now: T | BadFile,
        take: Callable[[T], None],
        preface: str = "",
    ) -> None:
        """Choose one of `things`. An item after the last of them asks for a map's path."""

        def picked(index: int | None) -> None:
            if index == len(things):
                self.app.push_screen(
                    TextPrompt("The path of a map file", objection=self._choices.open_map)
                )
            elif index is not None:
                thing = things[index]
                if not isinstance(thing, BadFile):
                    take(thing)

        first = things.index(now) if now in things else 0
        self.app.push_screen(ChoiceDialog(self._row.title(), items, first, preface), picked)

    def _map_item(self, path: Path, map_: Map | BadFile) -> Item:
        """A map's entry, with the player's best grade against each level, weakest first."""
        item = _item(path, map_, self._choices.rules)
        if not item.enabled:
            return item
        best = self._records.get(key_of(path.stem), {})
        grades = " ".join(best.get(level, "·") for level in LEVELS).replace("lost", "x")
        label = item.label
        if self._level_to_play_next(path):
            label += " ← next"
        note = f"{self._progress_note(path)} {item.note}".strip()
        return Item(label, f"{item.aside}  {grades}", note)

    def _level_to_play_next(self, path: Path) -> str | None:
        """The opponent to play, if this is the map that the game suggests next."""
        if suggestion := suggested(self._records, self._choices.opponent):
            name, level = suggestion
            if name == path.stem:
                return level
        return None

    def _progress_note(self, path: Path) -> str:
        """The player's best results on a map, and what to play next."""
        best = self._records.get(key_of(path.stem), {})
        sentences = []
        if results := [f"{best[level]} against the {level}" for level in LEVELS if level in best]:
            sentences.append(f"Your best: {', '.join(results)}.")
        if level := self._level_to_play_next(path):
            sentences.append(f"Try this map next, against the {level}.")
        return " ".join(sentences)

    def _start(self) -> None:
        try:
            battle = self._choices.battle()
        except BadFile as error:
            self.app.push_screen(message("This battle can't start", str(error)))
        else:
            self.dismiss()
            start_battle(self.app, battle)

    def redraw(self) -> None:
        field = self._choices.map.field
        self.show_title("New battle")
        self.menu.show_items(self._items())
        self.note.show(self._note_rows(self.note.size.width))
        about = description(field.description, self._choices.side)
        story = wrap(about, self.caption.size.width) if about else []
        self.show_preview(Picture(field.board, land_of(field), show_starts=True), story)
        if self._row == "start":
            offers = [(Do.CONFIRM, "Start"), (Do.RIGHT, "Other map"), (Do.DOWN, "Next")]
        else:
            offers = [(Do.CONFIRM, "Choose"), (Do.RIGHT, "Change"), (Do.DOWN, "Next")]
        self.key_bar.offer(self.keymap, offers, [(Do.BACK, "Back"), (Do.HELP, "Help")])

    def _items(self) -> list[Item]:
        """One for each of `_ROWS`."""
        choices = self._choices
        field = self._choices.map.field
        width, height = field.board.grid
        return [
            Item("Start the battle"),
            Item(f"Map       {field.name}", f"{width}×{height}"),
            Item(f"Rules     {choices.rules}"),
            Item(f"Played    {'as written' if choices.as_written else 'with house rules'}"),
            *(_squad_item(side, choices.squads[side], choices.rules) for side in SIDES),
            Item(f"Opponent  {choices.opponent_name}"),
            Item(f"You play  {choices.side}", enabled=not self._is_hot_seat),
            Item(f"Fog       {'on' if choices.fog else 'off'}"),
        ]

    def _note_rows(self, width: int) -> list[Row]:
        choices = self._choices
        if side := self._squad_side:
            return _squad_rows(choices.map, choices.squads[side], width)
        if note := self._explanation():
            return wrap(note, width, "dim")
        try:
            view = choices.battle().setup.first_state().view(choices.side)
        except BadFile as error:
            return wrap(str(error), width, "bad")
        if self._is_hot_seat:  # The other player is looking too.
            view = replace(view, objectives=tuple(it for it in view.objectives if not it.secret))
        rows = wrap(f"{choices.side.title()}: {goal(view, choices.side)}", width, "dim")
        rows += wrap(self._progress_note(choices.map.path), width, "good")
        return at_most(rows, self.note.size.height)

    def _explanation(self) -> str | None:
        """What the highlighted row's value means, if the row has such a note."""
        choices = self._choices
        match self._row:
            case "rules":
                return ABOUT_RULES[choices.rules]
            case "as written" if choices.as_written != choices.map.table.as_written:
                return f"{ABOUT_AS_WRITTEN[choices.as_written]} No grade is kept for this battle."
            case "as written":
                return ABOUT_AS_WRITTEN[choices.as_written]
            case "opponent":
                return _OPPONENTS.get(choices.opponent)
            case "fog":
                return ABOUT_FOG[choices.fog]
        return None


def _item(path: Path, thing: Map | Loadout | BadFile, rules: RulesId) -> Item:
    if isinstance(thing, BadFile):
        note = f"{thing.problems[0]} `skirmish check` lists every error."
        return Item(printable(path.stem), "has errors", note, enabled=False)
    if isinstance(thing, Map):
        return map_item(thing)
    size = f"{count(len(thing.sheets), 'unit')}, {squad_points(thing.sheets, rules)} points"
    return Item(thing.name, size, thing.description)


def _squad_item(side: Side, squad: Loadout | BadFile, rules: RulesId) -> Item:
    if isinstance(squad, BadFile):
        return Item(f"{side.title():<10}has errors")
    return Item(f"{side.title():<10}{squad.name}", f"{squad_points(squad.sheets, rules)} pts")


def _squad_rows(map_: Map, squad: Loadout | BadFile, width: int) -> list[Row]:
    if isinstance(squad, BadFile):
        return wrap(str(squad), width, "bad")
    rows = wrap(library.origin(map_, squad), width, "dim")
    names = tuple(sheet.name for sheet in squad.sheets)
    for sheet in squad.sheets:
        weapon = sheet.gear[0].weapon.name[: width - 12] if sheet.gear else "unarmed"
        name = clip_apart(names, width - cell_len(weapon) - 1)[sheet.name]
        rows.append(spread(row(name), row(Span(weapon, "dim")), width))
    return rows
