"""Making a weapon of the squad's own: choosing one to start from, and naming the new one."""

from typing import Any

from skirmish.content.drafts.squad_edits import SquadEdits
from skirmish.content.problems import BadFile
from skirmish.content.validation import Entry
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.scene import RulesId
from skirmish.tui.builder.figures_dialog import FiguresDialog, cause_of
from skirmish.tui.builder.weapon_picker import WeaponPicker
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.dialogs import Dialog
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text_prompt import TextPrompt


def make_weapon(
    screen: BaseScreen[Any],
    draft: SquadEdits,
    number: int,
    slot: int,
    rules: RulesId,
    start: Entry,
) -> None:
    """Ask for a name, put a copy of the weapon `start` in the unit's slot, and open its form."""

    def objection(name: str) -> str | None:
        try:
            draft.make_weapon(number, slot, start, name)
        except BadFile as error:
            return cause_of(error, "Name")
        return None

    def named(name: str | None) -> None:
        if name is not None:
            open_figures(screen, draft, number, slot, rules)

    offered = draft.spare_weapon_name(start["id"])
    screen.app.push_screen(TextPrompt("Name the new weapon", offered, objection), named)


def open_figures(
    screen: BaseScreen[Any], draft: SquadEdits, number: int, slot: int, rules: RulesId
) -> None:
    """The form takes the place of a dialog, which would be out of date when it closed."""
    app = screen.app
    if isinstance(screen, Dialog):
        screen.dismiss()
    app.push_screen(FiguresDialog(draft, number, slot, rules))


class ModelPicker(WeaponPicker):
    TITLE_FORM = "Make a weapon for {}, starting from"
    offers = ((Do.CONFIRM, "Start from it"), *WeaponPicker.offers[1:])

    def take(self, weapon: Weapon) -> None:
        make_weapon(self, self.draft, self.number, self.slot, self.rules, {"id": weapon.id})
