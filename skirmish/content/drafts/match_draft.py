"""A squad that a player brings to a match."""

from pathlib import Path

from skirmish.content import armory
from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.loadout_draft import LoadoutDraft
from skirmish.content.drafts.squad_edits import spare_name
from skirmish.content.drafts.toml_text import pairs
from skirmish.content.loadouts import Loadout
from skirmish.rules.model.units import Side


class MatchDraft(LoadoutDraft):
    """It has no file. Points price made-up weapons and creatures too loosely, so it adds none."""

    def __init__(self, text: str, names: Side, is_stock: bool = False) -> None:
        """New units get the names that the generator gives to that side."""
        super().__init__(text=text)
        self.may_own_weapons = False
        self.may_be_creatures = False
        self._names = names
        self._is_stock = is_stock

    @property
    def is_built(self) -> bool:
        """Whether it holds any work of the player's."""
        return self.changed or not self._is_stock

    @property
    def place(self) -> Path:
        """Errors begin with this, and a guest must not be shown the host's folders."""
        return Path("Your squad")

    def spare_name(self) -> str:
        return spare_name([sheet.name for sheet, _ in self.loadout.entries], self._names)


def copy_of(name: str, text: str, names: Side) -> MatchDraft:
    """A loadout's file need not give its name, so that is written in."""
    return MatchDraft(toml_edits.put(f"{text}\n", ("name",), name), names, is_stock=True)


def new_squad(name: str, like: Loadout, names: Side) -> MatchDraft:
    """One soldier, with a weapon from another squad so that the armory opens at that era."""
    carried = [gear.weapon.id for sheet in like.sheets for gear in sheet.gear]
    weapons = [each for each in carried if each in armory.weapons()][:1]
    unit = pairs({"name": spare_name([], names), "weapons": weapons})
    lines = [*pairs({"name": name}), "", "[[units]]", *unit, ""]
    return MatchDraft("\n".join(lines), names, is_stock=True)
