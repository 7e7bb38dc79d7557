"""The parts of a squad builder: the list of units, the chosen one's form, and its cards."""

from collections.abc import Callable
from typing import Any, cast

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from skirmish.content.drafts.loadout_draft import LoadoutDraft
from skirmish.content.points import squad_points
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import MOST_WEAPONS
from skirmish.tui.builder.cards import gear_rows, sheet_rows
from skirmish.tui.builder.unit_form import FIRST_WEAPON, UnitForm
from skirmish.tui.builder.unit_list import UnitList
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Digit, Do
from skirmish.tui.kit.form import Form
from skirmish.tui.kit.keys import Bindings, KeyBinding
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, meter, row, wrap

PANES_CSS = """
SquadPanes { padding-top: 1; }
SquadPanes #units { width: 15; margin-right: 1; }
SquadPanes #unit { width: 31; }
SquadPanes #note { height: 4; padding-left: 2; }
SquadPanes #cards { padding: 0 1 0 2; max-width: 70; }
.-wide SquadPanes #units, .-widest SquadPanes #units { width: 28; }
.-wide SquadPanes #unit, .-widest SquadPanes #unit { width: 42; }
"""
"""For the screen to load, since a widget's own rules would lose to the app's."""

UNIT_KEYS: Bindings = {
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
}


class SquadPanes(Horizontal):
    def __init__(
        self, draft: LoadoutDraft, rules: RulesId, say: Callable[[str, str], object]
    ) -> None:
        """`say` shows a message in a role."""
        super().__init__()
        self.rules = rules
        self._say = say
        self._units = UnitList("units")
        self._form = Form()
        self._card = TextRows("cards")
        self._note = TextRows("note")
        self.take(draft)

    def take(self, draft: LoadoutDraft) -> None:
        self.draft = draft
        self._number = 0
        self._form.index = FIRST_WEAPON

    def compose(self) -> ComposeResult:
        yield from (self._units, Vertical(self._form, self._note, id="unit"), self._card)

    @property
    def _owner(self) -> BaseScreen[Any]:
        return cast(BaseScreen[Any], self.screen)

    @property
    def _unit_form(self) -> UnitForm:
        return UnitForm(self._owner, self.draft, self._number, self.rules)

    def act(self, command: Command) -> bool:
        """True if the command was about a unit. Raises BadFile if a change is refused."""
        draft = self.draft
        number = self._number
        count = len(draft.loadout.entries)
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
            self._say("A squad needs at least one unit.", "bad")
        else:
            self._say(f"Removed {self._unit_form.sheet.name}. You can undo this.", "dim")
            self.draft.remove_unit(self._number)

    def _move(self, to: int) -> None:
        if 0 <= to < len(self.draft.loadout.entries):
            self.draft.swap_units(min(self._number, to))
            self._number = to
        else:
            end = "first" if to < 0 else "last"
            self._say(f"{self._unit_form.sheet.name} is {end} already.", "dim")

    def _own_weapon(self) -> None:
        slot = self._form.index - FIRST_WEAPON
        count = len(self._unit_form.sheet.gear)
        if 0 <= slot < count:
            self._unit_form.own_weapon(slot)
        elif count < MOST_WEAPONS:
            self._unit_form.own_weapon(count)
        else:
            self._say(
                "This unit can't carry another weapon. Choose one of its weapons to copy.", "bad"
            )

    def redraw(self) -> None:
        entries = self.draft.loadout.entries
        self._number = min(self._number, len(entries) - 1)
        self._units.show_items(entries, self._number, self._owner.keymap, self.rules)
        self._form.offer(self._unit_form.fields())
        self._form.styles.max_height = len(self._form.fields) + 1
        self._note.show(wrap(self._form.field.note, self._note.size.width, "dim"))
        width, height = self._card.size
        warning = []
        if words := self._unit_form.armor_warning:
            warning = [*wrap(f"! Armor class {words}", width, "bad"), ()]
        self._card.show(warning + self._cards(width, height - len(warning)))

    def _cards(self, width: int, height: int) -> list[Row]:
        """The highlighted weapon's card, or else the unit's and all its weapons', cut to fit."""
        sheet = self._unit_form.sheet
        slot = self._form.index - FIRST_WEAPON
        rules = self.rules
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

    def budget_meter(self, budget: int) -> Row:
        points = squad_points(self.draft.loadout.sheets, self.rules)
        if points > budget:
            role = "bad"
            balance = f"{points - budget} over"
        else:
            role = "good"
            balance = f"{budget - points} to spend"
        return row(
            " ",
            *meter(min(1, points / budget), 15, role),
            Span(f"  {points} of {budget} points under {self.rules}", "strong", Do.DETAILS),
            Span(f", {balance}", role, Do.DETAILS),
        )
