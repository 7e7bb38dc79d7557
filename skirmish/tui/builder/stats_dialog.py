"""The form for the stats of a custom weapon, with its card and its cost beside it."""

import re
from functools import partial

from skirmish.content import armory
from skirmish.content.drafts.squad_edits import SquadEdits
from skirmish.content.points import squad_points, unit_points
from skirmish.content.problems import BadFile
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import SIDES
from skirmish.tui.builder.cards import gear_rows
from skirmish.tui.builder.weapon_dialog import WeaponDialog
from skirmish.tui.builder.weapon_stats import STATS, Stat, Value, shown
from skirmish.tui.draft_screen import DRAFT_KEYS
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import confirm
from skirmish.tui.kit.fields import choose
from skirmish.tui.kit.form import Field, Form
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.text import Row, at_most, wrap
from skirmish.tui.kit.text_prompt import TextPrompt
from skirmish.wording import capital

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


class StatsDialog(WeaponDialog):
    CSS = "StatsDialog Form { width: 37; } StatsDialog #note { height: 4; }"
    KEYS = {**WeaponDialog.KEYS, Do.UNDO: DRAFT_KEYS[Do.UNDO]}
    TITLE_FORM = "{}'s custom weapon"
    back_label = "Close"
    offers = (
        (Do.CONFIRM, "Change"),
        (Do.LEFT, "Less"),
        (Do.RIGHT, "More"),
        (Do.UNDO, "Undo"),
        (Do.RULES, "Other rules"),
    )

    def __init__(self, draft: SquadEdits, number: int, slot: int, rules: RulesId) -> None:
        self._form = Form()
        self._note = TextRows("note")
        super().__init__(draft, number, slot, rules, self._form, below=[self._note])
        self._own = self.sheet.gear[slot].weapon.id
        self._opened_at = draft.file.version
        self._model = armory.weapons()[draft.stock.models[self._own]]
        self._complaint = ""

    @property
    def _weapon(self) -> Weapon:
        return self.sheet.gear[self.slot].weapon

    def handle_command(self, command: Command) -> None:
        self._complaint = ""
        row_before = self._form.index
        if command == Do.UNDO:
            self._undo()
        elif not self._form.work(command):
            super().handle_command(command)
        row = self._form.index
        if row != row_before and row < len(STATS):  # Show the card that the stat is on.
            self.rules = STATS[row].rules or self.rules

    def _undo(self) -> None:
        """Going further back could take away the weapon that the form is about."""
        if self.draft.file.version is self._opened_at:
            self._complaint = "Nothing to undo in this form."
        else:
            self.draft.file.undo()

    def redraw(self) -> None:
        super().redraw()
        if self._own not in self.draft.stock.models:  # It has just been deleted.
            return
        note = "This takes the weapon from every unit in the squad."
        delete = Field("Delete it…", press=self._ask_to_delete, note=note)
        self._form.offer([*map(self._field, STATS), delete])
        width, height = self.card.size
        self.card.show(at_most(gear_rows(self.sheet.gear[self.slot], self.rules, width), height))
        self._note.show(at_most(self._notes(self._note.size.width), self._note.size.height))

    def _notes(self, width: int) -> list[Row]:
        squad = squad_points(self.draft.loadout.sheets, self.rules)
        unit = unit_points(self.sheet, self.rules)
        cost = f"The unit costs {unit} points, and the squad costs {squad}."
        rows = wrap(cost, width, "strong")
        if self._complaint:
            return [*rows, *wrap(self._complaint, width, "bad")]
        return [*rows, *wrap(self._form.field.note, width, "dim")]

    def _field(self, stat: Stat) -> Field:
        now = stat.of(self._weapon)
        usual = stat.of(self._model)
        value = shown(now)
        note = stat.note
        if now != usual and stat.column != "name":
            value += " *"
            note += f" The {self._model.name} has {shown(usual)}."
        if stat.choices:
            cycle = partial(self._cycle, stat)
            return Field(stat.label, value, cycle, partial(self._choose, stat), note)
        step = partial(self._step, stat) if stat.step else None
        return Field(stat.label, value, step, partial(self._ask, stat), note)

    def _step(self, stat: Stat, way: int) -> None:
        now = stat.of(self._weapon)
        stepped = now + way * stat.step if isinstance(now, int) else 0  # A band may be a word.
        self._complaint = self._change(stat, stepped)

    def _cycle(self, stat: Stat, way: int) -> None:
        """Take the next choice that fits. If none does, say what is wrong with the nearest."""
        now = stat.of(self._weapon)
        choices = stat.choices
        others = [cycled(choices, now, way * n) for n in range(1, len(choices))]
        fitting = [each for each in others if not self._objection(stat, each)]
        self._complaint = self._change(stat, fitting[0] if fitting else others[0])

    def _choose(self, stat: Stat) -> None:
        options: list[Option] = []
        for value in stat.choices:
            why = self._objection(stat, value)
            item = Item(shown(value), note=why or stat.note, enabled=not why)
            options.append((item, partial(self._change, stat, value)))
        choose(self, stat.label, options, stat.choices.index(stat.of(self._weapon)))

    def _ask(self, stat: Stat) -> None:
        def objection(typed: str) -> str:
            text = typed.strip()
            if stat.step and _NUMBER.fullmatch(text):
                return self._change(stat, int(text))
            if not text and stat.column != "name":
                return self._change(stat, None)
            return self._change(stat, text)

        self.app.push_screen(TextPrompt(stat.label, str(stat.of(self._weapon)), objection))

    def _change(self, stat: Stat, value: Value | None) -> str:
        """Set a stat, or with None restore the armory's. Returns why it was refused, if it was."""
        try:
            if value != stat.of(self._weapon):
                self.draft.change_weapon(self._own, stat.column, value)
        except BadFile as error:
            return cause_of(error, stat.label)
        return ""

    def _objection(self, stat: Stat, value: Value) -> str:
        try:
            self.draft.check_weapon(self._own, stat.column, value)
        except BadFile as error:
            return cause_of(error, stat.label)
        return ""

    def _ask_to_delete(self) -> None:
        question = f"Every unit that carries the {self._weapon.name} will lose it."
        confirm(self, "Delete it?", question, "Yes, delete it", self._delete)

    def _delete(self) -> None:
        self.draft.delete_weapon(self._own)
        self.dismiss()


def cause_of(error: BadFile, label: str) -> str:
    """Why a stat was refused. It is out of bounds, or clashes with another stat or a unit."""
    problem = error.problems[0]
    keys = problem.keys
    if keys and keys[0] in SIDES:  # In a map, a squad's keys are under its side.
        keys = keys[1:]
    if keys[:1] == ("units",):
        return f"It would not suit {problem}"
    if len(keys) > 2:  # The keys lead to one column of the weapon.
        return f"{label} {problem.cause.replace(', with no quotes', '')}"
    cause = problem.cause
    for stat in STATS:  # The form has its own words for a file's keys.
        cause = cause.replace(f"{stat.column} = ", f"{stat.label} ")
    return capital(cause)
