"""Making a custom weapon: choosing one to copy, and naming the copy."""

from typing import Any

from skirmish.content.drafts.squad_edits import SquadEdits
from skirmish.content.problems import BadFile
from skirmish.content.validation import Entry
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.scene import RulesId
from skirmish.tui.builder.stats_dialog import StatsDialog, cause_of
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
            open_stats(screen, draft, number, slot, rules)

    offered = draft.spare_weapon_name(start["id"])
    screen.app.push_screen(TextPrompt("Name the new weapon", offered, objection), named)


def open_stats(
    screen: BaseScreen[Any], draft: SquadEdits, number: int, slot: int, rules: RulesId
) -> None:
    """If `screen` is a dialog it is closed first, since the form's changes would outdate it."""
    app = screen.app
    if isinstance(screen, Dialog):
        screen.dismiss()
    app.push_screen(StatsDialog(draft, number, slot, rules))


class ModelPicker(WeaponPicker):
    TITLE_FORM = "Choose a weapon to copy for {}"
    offers = ((Do.CONFIRM, "Copy it"), *WeaponPicker.offers[1:])

    def take(self, weapon: Weapon) -> None:
        make_weapon(self, self.draft, self.number, self.slot, self.rules, {"id": weapon.id})
