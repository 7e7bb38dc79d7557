"""Loot and captives: going along with a unit, being let go, and leaving the battle with it."""

from skirmish.rules.check.jobs import brings_captive_out, brings_loot_out
from skirmish.rules.model.fate_events import MetFate
from skirmish.rules.model.job_events import (
    Burdened,
    CaptiveHandled,
    Followed,
    LootHandled,
    LootMoved,
)
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.resolve.referee import Referee


def bring_along(ref: Referee, unit: Unit) -> None:
    """`unit` is as it was before its step. Each captive takes the square of the one in front."""
    if unit.loot is not None:
        ref.emit(LootMoved(unit.loot, ref.units[unit.id].at))
    vacated = unit.at
    for captive in [ref.units[each] for each in unit.leading]:
        if captive.standing and not ref.state.unit_at(vacated):
            ref.emit(Followed(captive.id, vacated))
            vacated = captive.at


def drop_loot(ref: Referee, unit_id: int) -> None:
    unit = ref.units[unit_id]
    if unit.loot is not None:
        ref.emit(Burdened(unit.id, None, unit.leading))
        ref.emit(LootHandled(unit.loot, ref.state.loot[unit.loot].keeper or unit.side, "ground"))


def stop_leading(ref: Referee, unit_id: int, captive: Unit) -> None:
    unit = ref.units[unit_id]
    ref.emit(Burdened(unit.id, unit.loot, tuple(it for it in unit.leading if it != captive.id)))
    ref.emit(CaptiveHandled(captive.id, captive.keeper or unit.side, led=False))


def release_burdens(ref: Referee) -> None:
    """Those who have fallen, fled or changed sides drop their loot, and their captives stop."""
    for unit in [it for it in ref.units.values() if it.burdened]:
        turned = unit.loot is not None and ref.state.loot[unit.loot].keeper == OTHER.get(unit.side)
        if turned or not unit.fighting:
            drop_loot(ref, unit.id)
        for captive in [ref.units[each] for each in unit.leading]:
            follows = captive.standing and captive.side == "neutral" and not captive.fleeing
            if not (follows and unit.fighting and captive.keeper == unit.side):
                stop_leading(ref, unit.id, captive)


def bring_out(ref: Referee, unit: Unit) -> None:
    """The unit has got out. What it should not take by that way is let go afterward."""
    state = ref.state
    leavers = [it for it in unit.leading if brings_captive_out(state, unit, ref.units[it])]
    leavers = [it for it in leavers if ref.units[it].standing]
    loot = unit.loot
    if loot is not None and brings_loot_out(state, unit):
        ref.emit(LootHandled(loot, unit.side, "out"))
        loot = None
    ref.emit(Burdened(unit.id, loot, tuple(it for it in unit.leading if it not in leavers)))
    for captive in leavers:
        ref.emit(Followed(captive, unit.at))
        ref.emit(MetFate(captive, "escaped"))
