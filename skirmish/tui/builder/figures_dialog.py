"""The form for a weapon of the squad's own, with its card and its points in view."""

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
from skirmish.tui.builder.figures import FIGURES, FigureField, Value, shown
from skirmish.tui.builder.weapon_dialog import WeaponDialog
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

_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


class FiguresDialog(WeaponDialog):
    CSS = "FiguresDialog Form { width: 37; } FiguresDialog #note { height: 4; }"
    KEYS = {**WeaponDialog.KEYS, Do.UNDO: DRAFT_KEYS[Do.UNDO]}
    TITLE_FORM = "{}'s weapon, your own"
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
        self._complaint, was = "", self._form.index
        if command == Do.UNDO:
            self._undo()
        elif not self._form.work(command):
            super().handle_command(command)
        if was != self._form.index < len(FIGURES):  # Show the card that the figure is on.
            self.rules = FIGURES[self._form.index].rules or self.rules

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
        delete = Field("Delete it…", press=self._ask_to_delete, note="From the whole squad.")
        self._form.offer([*map(self._field, FIGURES), delete])
        width, height = self.card.size
        self.card.show(at_most(gear_rows(self.sheet.gear[self.slot], self.rules, width), height))
        self._note.show(at_most(self._notes(self._note.size.width), self._note.size.height))

    def _notes(self, width: int) -> list[Row]:
        squad = squad_points(self.draft.loadout.sheets)
        cost = f"{unit_points(self.sheet)} points for the unit, and {squad} for the squad."
        text, role = (self._complaint, "bad") if self._complaint else (self._form.field.note, "dim")
        return [*wrap(cost, width, "strong"), *wrap(text, width, role)]

    def _field(self, figure: FigureField) -> Field:
        now = figure.of(self._weapon)
        usual = figure.of(self._model)
        changed = now != usual and figure.column != "name"
        note = figure.note + f" The {self._model.name} has {shown(usual)}." * changed
        step = self._cycle if figure.choices else self._step if figure.by else None
        press = partial(self._choose if figure.choices else self._ask, figure)
        return Field(
            figure.label, shown(now) + " *" * changed, step and partial(step, figure), press, note
        )

    def _step(self, figure: FigureField, way: int) -> None:
        now = figure.of(self._weapon)
        self._complaint = self._change(figure, now + way * figure.by if isinstance(now, int) else 0)

    def _cycle(self, figure: FigureField, way: int) -> None:
        """Take the next choice that fits. If none does, say what is wrong with the nearest."""
        now = figure.of(self._weapon)
        choices = figure.choices
        others = [cycled(choices, now, way * n) for n in range(1, len(choices))]
        fitting = (each for each in others if not self._objection(figure, each))
        self._complaint = self._change(figure, next(fitting, others[0]))

    def _choose(self, figure: FigureField) -> None:
        options: list[Option] = []
        for value in figure.choices:
            why = self._objection(figure, value)
            item = Item(shown(value), note=why or figure.note, enabled=not why)
            options.append((item, partial(self._change, figure, value)))
        choose(self, figure.label, options, figure.choices.index(figure.of(self._weapon)))

    def _ask(self, figure: FigureField) -> None:
        def objection(typed: str) -> str:
            text = typed.strip()
            if figure.by and _NUMBER.fullmatch(text):
                return self._change(figure, int(text))
            return self._change(figure, text if text or figure.column == "name" else None)

        self.app.push_screen(TextPrompt(figure.label, str(figure.of(self._weapon)), objection))

    def _change(self, figure: FigureField, value: Value | None) -> str:
        """Set a figure, or with None go back to the model's. Returns the cause of a refusal."""
        try:
            if value != figure.of(self._weapon):
                self.draft.change_weapon(self._own, figure.column, value)
        except BadFile as error:
            return cause_of(error, figure.label)
        return ""

    def _objection(self, figure: FigureField, value: Value) -> str:
        try:
            self.draft.check_weapon(self._own, figure.column, value)
        except BadFile as error:
            return cause_of(error, figure.label)
        return ""

    def _ask_to_delete(self) -> None:
        question = f"Every unit that carries the {self._weapon.name} will lose it."
        confirm(self, "Delete it?", question, "Yes, delete it", self._delete)

    def _delete(self) -> None:
        self.draft.delete_weapon(self._own)
        self.dismiss()


def cause_of(error: BadFile, label: str) -> str:
    """Why a figure was refused: for itself, for the weapon's others, or for a unit that has it."""
    problem = error.problems[0]
    keys = problem.keys[1:] if problem.keys and problem.keys[0] in SIDES else problem.keys
    if keys[:1] == ("units",):
        return f"It would not suit {problem}"
    if keys[2:]:
        return f"{label} {problem.cause.replace(', with no quotes', '')}"
    cause = problem.cause
    for figure in FIGURES:  # The form has its own words for a file's keys.
        cause = cause.replace(f"{figure.column} = ", f"{figure.label} ")
    return cause[:1].upper() + cause[1:]
