"""A dialog about one of a unit's weapons, with the weapon's card at its side."""

from collections.abc import Sequence

from textual.containers import Horizontal
from textual.widget import Widget

from skirmish.content.drafts.squad_edits import SquadEdits
from skirmish.content.points import unit_points
from skirmish.content.validation import Entry
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import Sheet
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.builder.cards import gear_rows
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import Dialog
from skirmish.tui.kit.keys import COMMON, KeyBinding
from skirmish.tui.kit.text import wrap

OTHER_RULES = KeyBinding(("v",), "Show stats for the other rules")


def other_rules(rules: RulesId) -> RulesId:
    return next(each for each in RULESETS if each != rules)


class WeaponDialog(Dialog[None]):
    DEFAULT_CSS = "WeaponDialog #card { padding-left: 2; }"
    KEYS = {**COMMON, Do.RULES: OTHER_RULES}
    TITLE_FORM = "A weapon for {}"

    def __init__(
        self,
        draft: SquadEdits,
        number: int,
        slot: int,
        rules: RulesId,
        *body: Widget,
        below: Sequence[Widget] = (),
    ) -> None:
        """The last `body` widget goes beside the card. A slot past the last one adds a weapon."""
        self.draft = draft
        self.number = number
        self.slot = slot
        self.rules = rules
        self.card = TextRows("card")
        title = self.TITLE_FORM.format(self.sheet.name)
        super().__init__(title, *body[:-1], Horizontal(body[-1], self.card), *below)

    @property
    def sheet(self) -> Sheet:
        return self.draft.loadout.entries[self.number].sheet

    def weapons_with(self, *entry: Entry) -> list[Entry]:
        """The unit's weapons with this slot replaced by `entry`, or removed if none is given."""
        weapons = self.draft.weapons(self.number)
        return [*weapons[: self.slot], *entry, *weapons[self.slot + 1 :]]

    def trial(self, entry: Entry) -> Sheet | None:
        """The unit as it would be with `entry` in this slot, or None if that is not allowed."""
        return self.draft.trial_weapons(self.number, self.weapons_with(entry))

    def price(self, trial: Sheet) -> str:
        """How many points the unit would gain or lose by becoming `trial`, with the sign."""
        return f"{unit_points(trial, self.rules) - unit_points(self.sheet, self.rules):+}"

    def handle_command(self, command: Command) -> None:
        if command == Do.RULES:
            self.rules = other_rules(self.rules)
        else:
            super().handle_command(command)

    def show_card(self, sheet: Sheet, note: str = "") -> None:
        width = self.card.size.width
        card = gear_rows(sheet.gear[self.slot], self.rules, width)
        points = unit_points(sheet, self.rules)
        cost = wrap(f"{sheet.name} costs {points} points with it.", width, "strong")
        self.card.show([*card, (), *cost, *wrap(note, width, "dim")])
