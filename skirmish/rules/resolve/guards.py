"""Waking the guards who have seen or heard something."""

from collections.abc import Iterator

from skirmish.board.sight import sees
from skirmish.board.squares import Square, feet
from skirmish.rules.model.events import Event, Exploded, Fired, Revealed, Stepped, Wounded
from skirmish.rules.model.fate_events import Fell, Pinned
from skirmish.rules.model.ground_events import Heard
from skirmish.rules.model.mission_events import Woke
from skirmish.rules.model.state import State
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.model.view import Sound
from skirmish.rules.resolve.ground import HEARD_FEET
from skirmish.rules.resolve.referee import Referee

SURPRISE_TICKS = 10


def alarm_guards(ref: Referee, news: list[Event]) -> None:
    state = ref.state
    for guard in [unit for unit in ref.units.values() if unit.unaware and unit.standing]:
        heard = any(
            feet(guard.at, at) <= HEARD_FEET[sound] for sound, at in _sounds(state, guard, news)
        )
        if heard or _is_struck(guard, news) or _sees_trouble(state, guard, news):
            wake(ref, guard)


def wake(ref: Referee, unit: Unit) -> None:
    if unit.unaware:
        surprise = SURPRISE_TICKS if ref.state.clocked else 0
        ref.emit(Woke(unit.id, ref.state.time + surprise))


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


def _sees_trouble(state: State, guard: Unit, news: list[Event]) -> bool:
    """Whether it sees an enemy, if only in passing, or a friend fall."""
    squares = [at for unit in state.standing(OTHER[guard.side]) for at in trodden(unit, news)]
    fallen = (state.units[event.unit] for event in news if isinstance(event, Fell))
    squares += [unit.at for unit in fallen if unit.side == guard.side]
    return any(sees(state.board, guard.at, at) for at in squares)


def trodden(unit: Unit, news: list[Event]) -> list[Square]:
    """Where a unit is, and where it has just passed."""
    return [unit.at, *(it.to for it in news if isinstance(it, Stepped) and it.unit == unit.id)]
