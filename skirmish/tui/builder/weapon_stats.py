"""The rows of the form for a weapon's stats. `content/key_help.py` explains each one."""

from typing import NamedTuple, get_args, get_type_hints

from skirmish.content import key_help
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.scene import RulesId

Value = str | int | bool

_TYPES = get_type_hints(Weapon)


class Stat(NamedTuple):
    column: str
    """Its key in a loadout."""
    label: str
    rules: RulesId | None = None
    """The ruleset whose card shows it, if only one does."""
    step: int = 0
    """How much left and right change a number. With 0 it is text, or one of `choices`."""

    @property
    def note(self) -> str:
        return key_help.WEAPON[self.column]

    @property
    def _attribute(self) -> str:
        return "break_" if self.column == "break" else self.column

    def of(self, weapon: Weapon) -> Value:
        value: Value = getattr(weapon, self._attribute)
        return value

    @property
    def choices(self) -> tuple[Value, ...]:
        """The values to choose from. There are none for a number or for free text."""
        if self.step:
            return ()
        type_ = _TYPES[self._attribute]
        return (False, True) if type_ is bool else get_args(type_)


def shown(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) or "none"


STATS = (
    Stat("name", "Name"),
    Stat("damage", "Damage"),
    Stat("capacity", "Capacity", step=1),
    Stat("kind", "Kind"),
    Stat("era", "Era"),
    Stat("hands", "Hands"),
    Stat("mount", "Mount"),
    Stat("special_ammo", "Special ammo"),
    Stat("three_round", "3-round burst"),
    Stat("effect", "Effect"),
    Stat("blast", "Blast", step=1),
    Stat("fragments", "Fragments", step=1),
    Stat("d20_action", "Action", "d20"),
    Stat("d20_increment", "Range step", "d20", step=5),
    Stat("d20_feed", "Feed", "d20"),
    Stat("d20_cartridge", "Cartridge", "d20"),
    Stat("d20_draw", "Draw", "d20", step=1),
    Stat("rof_class", "Fire class", "percentile"),
    *(
        Stat(band, f"Hit to {feet}'", "percentile", step=5)
        for band, feet in key_help.BAND_FEET.items()
    ),
    Stat("shock", "Shock", "percentile", step=1),
    Stat("pen_class", "Pen class", "percentile"),
    Stat("pen", "Penetration", "percentile", step=5),
    Stat("fire_ticks", "Fire time", "percentile", step=1),
    Stat("cycle_ticks", "Cycle time", "percentile", step=1),
    Stat("load_ticks", "Load time", "percentile", step=5),
    Stat("break", "Breaks above", "percentile", step=1),
    Stat("min_strength", "Min strength", "percentile", step=1),
    Stat("min_dexterity", "Min dexterity", "percentile", step=1),
    Stat("attacks", "Attacks"),
)
