"""A unit's going out of the battle on its feet, with any friend that it carries."""

from typing import Literal

from skirmish.rules.model.fate_events import CarriedOff, MetFate
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.burdens import bring_out
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import conceal

Exit = Literal["captured", "fled", "withdrew", "escaped"]


def meet_fate(ref: Referee, unit: Unit, fate: Exit) -> None:
    ref.emit(MetFate(unit.id, fate))
    if fate == "escaped" and unit.burdened:
        bring_out(ref, unit)
    if unit.carrying is None or fate == "captured":
        return
    friend = ref.units[unit.carrying]
    conceal(ref, friend)
    if friend.awaits_help and fate == "escaped":  # The mission came for it.
        ref.emit(MetFate(friend.id, fate))
    else:
        ref.emit(CarriedOff(friend.id))
