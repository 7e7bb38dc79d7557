"""Waking the guards who have seen or heard something."""

from collections.abc import Iterator

from skirmish.board.squares import Square, feet
from skirmish.rules.check.noticing import smells
from skirmish.rules.model.events import Event, Exploded, Fired, Located, Revealed, Stepped, Wounded
from skirmish.rules.model.fate_events import Fell, Pinned
from skirmish.rules.model.ground_events import Heard
from skirmish.rules.model.state import State
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.model.view import HEARD_FEET, Sound
from skirmish.rules.model.warning_events import Warned
from skirmish.rules.resolve.alarm import raise_alarm, wake
from skirmish.rules.resolve.referee import Referee

WARNING_TICKS = 40
"""On the clock, the time from a warning to the deed."""
_LOUD: tuple[Sound, ...] = "gunfire", "blast"
_QUIET: tuple[Sound, ...] = "door", "steps"


def rouse_guards(ref: Referee, news: list[Event]) -> None:
    state = ref.state
    alarm = state.field.alarm
    if alarm and any(_hears(state, unit, news, _LOUD) for unit in state.standing(alarm.side)):
        raise_alarm(ref, alarm.side, "noise")
    for guard in [unit for unit in ref.units.values() if unit.unaware and unit.standing]:
        if _hears(state, guard, news, _LOUD):
            wake(ref, guard)
        elif _is_struck(guard, news) or _notices_trouble(state, guard, news):
            _startle(ref, guard)
        elif not guard.facing and _hears(state, guard, news, _QUIET):
            wake(ref, guard)


def _startle(ref: Referee, guard: Unit) -> None:
    """A guard on a post or a round takes a moment to shout, and can be silenced first."""
    if guard.facing:
        wake(ref, guard, WARNING_TICKS)
        ref.emit(Warned(guard.id, "shout", guard.at, guard.id))
    else:
        wake(ref, guard)


def follow_scents(ref: Referee) -> None:
    """Keep a marker on each hidden enemy that is near a unit with a nose."""
    state = ref.state
    for dog in [it for it in ref.units.values() if Perk.SMELLS in it.sheet.perks and it.fighting]:
        for enemy in state.standing(OTHER[dog.side]):
            marker = state.markers[dog.side].get(enemy.id)
            is_placed = enemy.id in state.known[dog.side] or (marker and marker.unit.at == enemy.at)
            if smells(dog, enemy.at) and not is_placed:
                ref.emit(Located(enemy.id))


def _hears(state: State, unit: Unit, news: list[Event], sounds: tuple[Sound, ...]) -> bool:
    return any(
        sound in sounds and feet(unit.at, at) <= HEARD_FEET[sound]
        for sound, at in _sounds(state, unit, news)
    )


def _sounds(state: State, guard: Unit, news: list[Event]) -> Iterator[tuple[Sound, Square]]:
    """A friend's gun is as alarming as an enemy's, but a friend's door is not."""
    for event in news:
        match event:
            case Fired(unit, slot) if state.units[unit].arms[slot].weapon.is_gun:
                yield "gunfire", state.units[unit].at
            case Exploded(charge) if charge.weapon.effect != "smoke":
                yield "blast", charge.at
            case Heard(noise) if guard.side in event.noticed_by:
                if noise.sound != "steps" or guard.has(Perk.HEARS_STEPS):
                    yield noise.sound, noise.at


def _is_struck(guard: Unit, news: list[Event]) -> bool:
    """Whether it was hurt or pinned, or its side was told where the enemy is."""
    return any(
        isinstance(event, Revealed)
        or (isinstance(event, Wounded | Pinned) and event.unit == guard.id)
        for event in news
    )


def _notices_trouble(state: State, guard: Unit, news: list[Event]) -> bool:
    """Whether it sees or smells an enemy, if only in passing, or sees a friend fall or lie."""
    intruders = [at for unit in state.standing(OTHER[guard.side]) for at in trodden(unit, news)]
    if any(guard.sees(state.board, at) or smells(guard, at) for at in intruders):
        return True
    if guard.facing:
        fallen = [unit for unit in state.units.values() if unit.lost and not unit.gone]
    else:
        fallen = [state.units[event.unit] for event in news if isinstance(event, Fell)]
    return any(unit.side == guard.side and guard.sees(state.board, unit.at) for unit in fallen)


def trodden(unit: Unit, news: list[Event]) -> list[Square]:
    """Where a unit is, and where it has just passed."""
    return [unit.at, *(it.to for it in news if isinstance(it, Stepped) and it.unit == unit.id)]
