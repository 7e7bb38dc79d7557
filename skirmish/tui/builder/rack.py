"""Choosing a weapon from the armory, an era at a time."""

from functools import cache
from typing import get_args

from skirmish.content.drafts.loadout_draft import LoadoutDraft
from skirmish.content.generate import ERAS
from skirmish.rules.armory import Kind, Weapon
from skirmish.rules.scene import RulesId
from skirmish.rules.units import Sheet
from skirmish.tui.builder.carded import Carded
from skirmish.tui.text import tabs
from skirmish.tui.widgets.lines import Lines
from skirmish.tui.widgets.menu import Item, Menu

_KINDS = get_args(Kind)


class RackDialog(Carded):
    CSS = "RackDialog #eras { height: 2; } RackDialog Menu { width: 42; }"
    offers = (("confirm", "Take it"), ("right", "Next era"), ("rules", "Other rules"))

    def __init__(self, draft: LoadoutDraft, number: int, slot: int, rules: RulesId) -> None:
        self._tabs, self._menu = Lines("eras"), Menu()
        super().__init__(draft, number, slot, rules, self._tabs, self._menu)
        self._era = ERAS.index(draft.era)
        self._shelf = cache(self._fitting)

    def _fitting(self, era: int) -> list[tuple[Weapon, Sheet]]:
        """Each weapon that the unit could use, with the unit as it would then be."""
        weapons = [
            weapon
            for weapon in self.draft.stock.weapons.values()
            if weapon.era == ERAS[era] and not (self.sheet.shield and weapon.hands == "2")
        ]
        weapons.sort(key=lambda weapon: _KINDS.index(weapon.kind))
        return [(each, sheet) for each in weapons if (sheet := self.trial({"id": each.id}))]

    def command_for(self, key: str) -> str | None:
        return "right" if key == "tab" else super().command_for(key)

    def obey(self, command: str) -> None:
        turns = {"left": self._era - 1, "right": self._era + 1}
        turns |= {f"pick {n + 1}": n for n in range(len(ERAS))}
        if command in turns:
            self._era, self._menu.index = turns[command] % len(ERAS), 0
        elif command == "confirm":
            weapon, _ = self._shelf(self._era)[self._menu.index]
            self.draft.rearm(self.number, self.weapons_with({"id": weapon.id}))
            self.dismiss()
        elif not self._menu.steer(command):
            super().obey(command)

    def redraw(self) -> None:
        super().redraw()
        names = (f"{n} {era.title()}" for n, era in enumerate(ERAS, 1))
        self._tabs.show([tabs(names, self._era)])
        shelf = self._shelf(self._era)
        self._menu.list(
            [Item(each.name, f"{each.kind} {self.price(sheet):>4}") for each, sheet in shelf]
        )
        self.show_card(shelf[self._menu.index][1])
