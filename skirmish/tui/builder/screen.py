"""The squad builder's screen."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from skirmish.content import key_help, library
from skirmish.content.drafts.loadout_draft import LoadoutDraft
from skirmish.content.generate.squads import BUDGETS
from skirmish.content.loadouts import read_loadout
from skirmish.content.points import LOADOUT_RULES, squad_points
from skirmish.content.problems import BadFile, Problem
from skirmish.rules.model.units import MOST_WEAPONS
from skirmish.tui.builder.cards import gear_rows, sheet_rows
from skirmish.tui.builder.unit_form import FIRST_WEAPON, UnitForm
from skirmish.tui.builder.unit_list import UnitList
from skirmish.tui.builder.weapon_dialog import OTHER_RULES, other_rules
from skirmish.tui.draft_screen import DRAFT_KEYS, DraftScreen
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Digit, Do
from skirmish.tui.kit.fields import choose, number_field, text_field
from skirmish.tui.kit.form import Field, Form, FormDialog
from skirmish.tui.kit.keys import Bindings, KeyBinding
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, meter, row, wrap
from skirmish.tui.setup.screen import SetupScreen

BUILDER: Bindings = {
    Do.UP: KeyBinding(("up", "k"), "The row above"),
    Do.DOWN: KeyBinding(("down", "j"), "The row below"),
    Do.LEFT: KeyBinding(("left", "h"), "Less, or the previous choice"),
    Do.RIGHT: KeyBinding(("right", "l"), "More, or the next choice"),
    Do.CONFIRM: KeyBinding(("enter",), "Change the row"),
    Do.NEXT: KeyBinding(("tab", "pagedown"), "Next unit, or type its number"),
    Do.PREVIOUS: KeyBinding(("shift+tab", "pageup"), "Previous unit"),
    Do.ADD: KeyBinding(("a",), "Add a unit"),
    Do.COPY: KeyBinding(("c",), "Copy the unit"),
    Do.REMOVE: KeyBinding(("x", "delete"), "Remove the unit"),
    Do.MOVE_UP: KeyBinding(("K", "shift+up"), "Move the unit up"),
    Do.MOVE_DOWN: KeyBinding(("J", "shift+down"), "Move the unit down"),
    Do.WEAPON: KeyBinding(("w",), "Add a weapon"),
    Do.OWN_WEAPON: KeyBinding(("m",), "Make or change a custom weapon"),
    Do.DETAILS: KeyBinding(("e",), "Squad's name and budget"),
    Do.RULES: OTHER_RULES,
    **DRAFT_KEYS,
}

_BUDGET_STEP = 10


class SquadBuilderScreen(DraftScreen[LoadoutDraft]):
    CSS = """
    SquadBuilderScreen Horizontal { padding-top: 1; }
    SquadBuilderScreen #units { width: 15; margin-right: 1; }
    SquadBuilderScreen #unit { width: 31; }
    SquadBuilderScreen #note { height: 4; padding-left: 2; }
    SquadBuilderScreen #cards { padding: 0 1 0 2; max-width: 70; }
    SquadBuilderScreen.-wide #units, SquadBuilderScreen.-widest #units { width: 28; }
    SquadBuilderScreen.-wide #unit, SquadBuilderScreen.-widest #unit { width: 42; }
    """
    KEYS = BUILDER
    HEADING = "Squad builder"
    NOUN = "squad"
    MENU = Do.DETAILS, Do.ADD, Do.COPY, Do.REMOVE, Do.MOVE_UP, Do.MOVE_DOWN, Do.OWN_WEAPON, Do.RULES

    def __init__(self, path: Path | None) -> None:
        """With no path, or no file there, the squad is a new one. Raises BadFile."""
        self._units = UnitList("units")
        self._form = Form()
        self._card = TextRows("cards")
        self._note = TextRows("note")
        self._rules = LOADOUT_RULES
        super().__init__(LoadoutDraft(path))

    def take(self, draft: LoadoutDraft) -> None:
        super().take(draft)
        self._number = 0
        self._form.index = FIRST_WEAPON
        self._budget: int | None = None
        """None means the usual budget for the squad's era."""

    def parts(self) -> ComposeResult:
        unit = Vertical(self._form, self._note, id="unit")
        yield from (self.header, Horizontal(self._units, unit, self._card))
        yield from (self.status, self.keys)

    @property
    def _unit_form(self) -> UnitForm:
        return UnitForm(self, self.draft, self._number, self._rules)

    @property
    def budget(self) -> int:
        return self._budget or BUDGETS[self.draft.era]

    def play(self) -> None:
        self.app.push_screen(SetupScreen(None, {"blue": self.draft.loadout}))

    def act(self, command: Command) -> bool:
        draft = self.draft
        number = self._number
        count = len(self.draft.loadout.entries)
        if command in (Do.NEXT, Do.PREVIOUS):
            way = 1 if command == Do.NEXT else -1
            self._number = (number + way) % count
        elif isinstance(command, Digit):
            self._number = command.number - 1
        elif command == Do.ADD:
            draft.add_unit({"name": draft.spare_name()}, count)
            self._number = count
            self._form.index = FIRST_WEAPON
        elif command == Do.COPY:
            self._copy()
        elif command == Do.REMOVE:
            self._remove()
        elif command in (Do.MOVE_UP, Do.MOVE_DOWN):
            self._move(number + 1 if command == Do.MOVE_DOWN else number - 1)
        elif command == Do.WEAPON:
            self._unit_form.add_weapon()
        elif command == Do.OWN_WEAPON:
            self._own_weapon()
        elif command == Do.DETAILS:
            self.app.push_screen(FormDialog("The squad", self._details))
        elif command == Do.RULES:
            self._rules = other_rules(self._rules)
        else:
            return self._form.work(command)
        return True

    def _copy(self) -> None:
        copy = self.draft.unit(self._number)
        copy["name"] = self.draft.spare_name()
        copy.pop("leader", None)
        self.draft.add_unit(copy, self._number + 1)
        self._number += 1

    def _remove(self) -> None:
        if len(self.draft.loadout.entries) == 1:
            self.say("A squad needs at least one unit.", "bad")
        else:
            self.say(f"Removed {self._unit_form.sheet.name}. You can undo this.", "dim")
            self.draft.remove_unit(self._number)

    def _move(self, to: int) -> None:
        if 0 <= to < len(self.draft.loadout.entries):
            self.draft.swap_units(min(self._number, to))
            self._number = to
        else:
            end = "first" if to < 0 else "last"
            self.say(f"{self._unit_form.sheet.name} is {end} already.", "dim")

    def _own_weapon(self) -> None:
        slot = self._form.index - FIRST_WEAPON
        count = len(self._unit_form.sheet.gear)
        if 0 <= slot < count:
            self._unit_form.own_weapon(slot)
        elif count < MOST_WEAPONS:
            self._unit_form.own_weapon(count)
        else:
            self.say(
                "This unit can't carry another weapon. Choose one of its weapons to copy.", "bad"
            )

    def _details(self, screen: BaseScreen[Any]) -> list[Field]:
        loadout = self.draft.loadout
        note = (
            "The budget is only a guide. Leave it empty to get the usual one for the squad's era."
        )

        def text_row(key: str, value: str) -> Field:
            change = partial(self.draft.set, key)
            return text_field(screen, key.title(), value, change, key_help.LOADOUT[key])

        return [
            text_row("name", loadout.name),
            text_row("description", loadout.description),
            number_field(screen, "Budget", self.budget, self._set_budget, note, by=_BUDGET_STEP),
            Field("Match another squad's points…", press=partial(self._match, screen)),
        ]

    def _set_budget(self, points: object) -> None:
        if not (points is None or (isinstance(points, int) and points > 0)):
            raise BadFile(self.draft.place, Problem("budget", "should be a whole number above 0."))
        self._budget = points

    def _match(self, screen: BaseScreen[Any]) -> None:
        options: list[Option] = []
        for path in library.on_hand("loadouts").values():
            with suppress(BadFile):
                other = read_loadout(path)
                points = squad_points(other.sheets, self._rules)
                options.append(
                    (Item(other.name, f"{points} points"), partial(self._set_budget, points))
                )
        choose(screen, "Use the points of which squad?", options)

    def redraw(self) -> None:
        loadout = self.draft.loadout
        self._number = min(self._number, len(loadout.entries) - 1)
        self.show_header(loadout.name, row(Span(f"{self.draft.era} ", "dim")))
        self._units.show_items(loadout.entries, self._number, self.keymap, self._rules)
        self._form.offer(self._unit_form.fields())
        self._form.styles.max_height = len(self._form.fields) + 1
        self._note.show(wrap(self._form.field.note, self._note.size.width, "dim"))
        self._card.show(self._cards(*self._card.size))
        self.status.show([self.said or self._budget_meter()])
        offers = [
            (Do.CONFIRM, "Change"),
            (Do.NEXT, "Unit"),
            (Do.MOVE_UP, "Up"),
            (Do.MOVE_DOWN, "Down"),
            (Do.UNDO, "Undo"),
            (Do.PLAY, "Play"),
            (Do.SAVE, "Save"),
            (Do.WEAPON, "Add a weapon"),
            (Do.OWN_WEAPON, "Make weapon"),
            (Do.DETAILS, "Name and budget"),
            (Do.OPEN, "Open"),
        ]
        self.keys.offer(self.keymap, offers, [(Do.BACK, "Menu"), (Do.HELP, "Help")])

    def _cards(self, width: int, height: int) -> list[Row]:
        """The highlighted weapon's card, or else the unit's and all its weapons', cut to fit."""
        sheet = self._unit_form.sheet
        slot = self._form.index - FIRST_WEAPON
        rules = self._rules
        if 0 <= slot < len(sheet.gear):
            return gear_rows(sheet.gear[slot], rules, width)
        rows = sheet_rows(sheet, rules, width)
        cards = [[(), *gear_rows(gear, rules, width)] for gear in sheet.gear]
        if len(rows) + sum(len(card) for card in cards) > height:
            cards = [[(), *gear_rows(gear, rules, width, brief=True)] for gear in sheet.gear]
        for card in cards:
            if len(rows) + len(card) <= height:
                rows += card
        return rows

    def _budget_meter(self) -> Row:
        points = squad_points(self.draft.loadout.sheets, self._rules)
        budget = self.budget
        if points > budget:
            role = "bad"
            balance = f"{points - budget} over"
        else:
            role = "good"
            balance = f"{budget - points} to spend"
        return row(
            " ",
            *meter(min(1, points / budget), 15, role),
            Span(f"  {points} of {budget} points under {self._rules}", "strong", Do.DETAILS),
            Span(f", {balance}", role, Do.DETAILS),
        )
