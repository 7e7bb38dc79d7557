"""The squad builder's screen."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import ComposeResult

from skirmish.content import key_help, library
from skirmish.content.drafts.loadout_draft import LoadoutDraft
from skirmish.content.generate.squads import BUDGETS
from skirmish.content.loadouts import read_loadout
from skirmish.content.points import LOADOUT_RULES, squad_points
from skirmish.content.problems import BadFile, Problem
from skirmish.tui.builder.panes import PANES_CSS, UNIT_KEYS, SquadPanes
from skirmish.tui.builder.weapon_dialog import OTHER_RULES, other_rules
from skirmish.tui.draft_screen import DRAFT_KEYS, DraftScreen
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.fields import choose, number_field, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.keys import Bindings, KeyBinding
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Span, row
from skirmish.tui.setup.screen import SetupScreen

BUILDER: Bindings = {
    **UNIT_KEYS,
    Do.OWN_WEAPON: KeyBinding(("m",), "Make or change a custom weapon"),
    Do.DETAILS: KeyBinding(("e",), "Squad's name and budget"),
    Do.RULES: OTHER_RULES,
    **DRAFT_KEYS,
}

_BUDGET_STEP = 10


class SquadBuilderScreen(DraftScreen[LoadoutDraft]):
    CSS = PANES_CSS
    SCOPED_CSS = False
    KEYS = BUILDER
    HEADING = "Squad builder"
    NOUN = "squad"
    MENU = Do.DETAILS, Do.ADD, Do.COPY, Do.REMOVE, Do.MOVE_UP, Do.MOVE_DOWN, Do.OWN_WEAPON, Do.RULES

    def __init__(self, path: Path | None) -> None:
        """With no path, or no file there, the squad is a new one. Raises BadFile."""
        draft = LoadoutDraft(path)
        self._panes = SquadPanes(draft, LOADOUT_RULES, self.say)
        super().__init__(draft)

    def take(self, draft: LoadoutDraft) -> None:
        super().take(draft)
        self._panes.take(draft)
        self._budget: int | None = None
        """None means the usual budget for the squad's era."""

    def parts(self) -> ComposeResult:
        yield from (self.header, self._panes, self.status, self.keys)

    @property
    def budget(self) -> int:
        return self._budget or BUDGETS[self.draft.era]

    def play(self) -> None:
        self.app.push_screen(SetupScreen(None, {"blue": self.draft.loadout}))

    def act(self, command: Command) -> bool:
        if command == Do.DETAILS:
            self.app.push_screen(FormDialog("The squad", self._details))
        elif command == Do.RULES:
            self._panes.rules = other_rules(self._panes.rules)
        else:
            return self._panes.act(command)
        return True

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
                points = squad_points(other.sheets, self._panes.rules)
                options.append(
                    (Item(other.name, f"{points} points"), partial(self._set_budget, points))
                )
        choose(screen, "Use the points of which squad?", options)

    def redraw(self) -> None:
        self.show_header(self.draft.loadout.name, row(Span(f"{self.draft.era} ", "dim")))
        self._panes.redraw()
        self.status.show([self.said or self._panes.budget_meter(self.budget)])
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
