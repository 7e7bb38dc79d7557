"""The columns of a weapon that the builder offers, as its form words them."""

from typing import NamedTuple, get_args, get_type_hints

from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.scene import RulesId

Value = str | int | bool


class FigureField(NamedTuple):
    column: str
    """Its key in a loadout."""
    label: str
    note: str
    rules: RulesId | None = None
    """The ruleset whose card shows it, if only one does."""
    by: int = 0
    """What left and right add to a number. With 0 it is text, or one of `choices`."""

    @property
    def _field(self) -> str:
        return "break_" if self.column == "break" else self.column

    def of(self, weapon: Weapon) -> Value:
        value: Value = getattr(weapon, self._field)
        return value

    @property
    def choices(self) -> tuple[Value, ...]:
        hint = _HINTS[self._field]
        return () if self.by else (False, True) if hint is bool else get_args(hint)


def shown(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) or "none"


_HINTS = get_type_hints(Weapon)
_BAND = 'Added to the chance to hit. Or type "no" for no shot, "s" for a flat 5%, or "1%".'
_BANDS = {"M": 5, "S": 30, "I": 60, "L": 120, "E": 200, "D": 400}
_CLASSES = (
    "a is automatic and b self-loading; c reloads whole, k and f a round at a time, d and e "
    "after each shot; x needs no drawing or reloading."
)

FIGURES = (
    FigureField("name", "Name", "As the game shows it."),
    FigureField("damage", "Damage", "Dice, such as 2d6, 1d6+1d8 or 1d10+2."),
    FigureField("capacity", "Capacity", "The rounds that it holds.", by=1),
    FigureField("kind", "Kind", "It sets how the weapon is used, and which accessories fit."),
    FigureField(
        "era", "Era", "Where it is listed. The newest weapon sets the squad's usual budget."
    ),
    FigureField("hands", "Hands", "Two one-handed guns can be paired."),
    FigureField("mount", "Mount", "It steadies automatic fire while the unit keeps still."),
    FigureField("special_ammo", "Special ammo", "Whether it takes explosive rounds and the like."),
    FigureField("three_round", "3-round burst", "Whether an automatic has a three-round setting."),
    FigureField(
        "effect", "Effect", "A shell bursts where it lands. Stun and smoke are for bursts."
    ),
    FigureField("blast", "Blast", "The d6s of a grenade's or a shell's blast.", by=1),
    FigureField("fragments", "Fragments", "How many a grenade or a shell throws.", by=1),
    FigureField("d20_action", "Action", "It sets the fire modes.", "d20"),
    FigureField(
        "d20_increment", "Range step", "The feet in each of its range increments.", "d20", 5
    ),
    FigureField("d20_feed", "Feed", "How it reloads.", "d20"),
    FigureField("d20_cartridge", "Cartridge", "How much armor it ignores.", "d20"),
    FigureField("d20_draw", "Draw", "Added to initiative when it is drawn.", "d20", 1),
    FigureField("rof_class", "Fire class", _CLASSES, "percentile"),
    *(
        FigureField(band, f"Hit to {feet}'", _BAND, "percentile", 5)
        for band, feet in _BANDS.items()
    ),
    FigureField("shock", "Shock", "Added to the shock of a hit.", "percentile", 1),
    FigureField(
        "pen_class", "Pen class", "The kind of hit, which armor is set against.", "percentile"
    ),
    FigureField("pen", "Pen", "How well it passes armor.", "percentile", 5),
    FigureField("fire_ticks", "Fire time", "In tenths of a second.", "percentile", 1),
    FigureField(
        "cycle_ticks", "Cycle time", "Between shots, in tenths of a second.", "percentile", 1
    ),
    FigureField("load_ticks", "Load time", "In tenths of a second.", "percentile", 5),
    FigureField(
        "break", "Breaks above", "The damage that it can take; 0 for any.", "percentile", 1
    ),
    FigureField("min_strength", "Strength", "A weaker unit hits less often.", "percentile", 1),
    FigureField("min_dexterity", "Dexterity", "A clumsier unit hits less often.", "percentile", 1),
)
