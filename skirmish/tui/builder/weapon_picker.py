"""Choosing a weapon from the armory, an era at a time."""

from functools import cache
from typing import get_args

from skirmish.content.drafts.squad_edits import SquadEdits
from skirmish.content.generate import ERAS
from skirmish.rules.model.equipment import Weapon, WeaponKind
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import Sheet
from skirmish.tui.builder.weapon_dialog import WeaponDialog
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Digit, Do
from skirmish.tui.kit.menu import Item, Menu
from skirmish.tui.kit.text import tabs

_KINDS = get_args(WeaponKind)


class WeaponPicker(WeaponDialog):
    SCOPED_CSS = False  # Scoped rules would miss a subclass.
    CSS = "WeaponPicker #eras { height: 2; } WeaponPicker Menu { width: 42; }"
    offers = ((Do.CONFIRM, "Take it"), (Do.RIGHT, "Next era"), (Do.RULES, "Other rules"))

    def __init__(self, draft: SquadEdits, number: int, slot: int, rules: RulesId) -> None:
        self._tabs = TextRows("eras")
        self._menu = Menu()
        super().__init__(draft, number, slot, rules, self._tabs, self._menu)
        self._era = ERAS.index(draft.era)
        self._weapons_of_era = cache(self._fitting)

    def _fitting(self, era: int) -> list[tuple[Weapon, Sheet]]:
        """Each weapon that the unit could use, with the unit as it would then be."""
        weapons = [
            weapon
            for weapon in self.draft.stock.weapons.values()
            if weapon.era == ERAS[era] and not (self.sheet.shield and weapon.hands == "2")
        ]
        weapons.sort(key=lambda weapon: _KINDS.index(weapon.kind))
        fitting = []
        for weapon in weapons:
            if sheet := self.trial({"id": weapon.id}):
                fitting.append((weapon, sheet))
        return fitting

    def command_for(self, key: str) -> Command | None:
        return Do.RIGHT if key == "tab" else super().command_for(key)

    def handle_command(self, command: Command) -> None:
        eras: dict[Command, int] = {Do.LEFT: self._era - 1, Do.RIGHT: self._era + 1}
        eras |= {Digit(n + 1): n for n in range(len(ERAS))}
        if command in eras:
            self._era = eras[command] % len(ERAS)
            self._menu.index = 0
        elif command == Do.CONFIRM:
            weapon, _ = self._weapons_of_era(self._era)[self._menu.index]
            self.take(weapon)
        elif not self._menu.steer(command):
            super().handle_command(command)

    def take(self, weapon: Weapon) -> None:
        self.draft.rearm(self.number, self.weapons_with({"id": weapon.id}))
        self.dismiss()

    def redraw(self) -> None:
        super().redraw()
        names = (f"{n} {era.title()}" for n, era in enumerate(ERAS, 1))
        self._tabs.show([tabs(names, self._era)])
        on_offer = self._weapons_of_era(self._era)
        self._menu.show_items(
            [Item(each.name, f"{each.kind} {self.price(sheet):>4}") for each, sheet in on_offer]
        )
        _, with_chosen = on_offer[self._menu.index]
        self.show_card(with_chosen)
