"""The alarm: a level that both sides watch, and that shouts, noise and a bell raise."""

from skirmish.board.squares import feet
from skirmish.rules.model.mission_events import Woke
from skirmish.rules.model.units import OTHER, Side, Unit
from skirmish.rules.model.warning_events import AlarmCause, AlarmRose
from skirmish.rules.resolve.ground import hear
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look

SURPRISE_TICKS = 10
SHOUT_FEET = 40


def raise_alarm(ref: Referee, side: Side, cause: AlarmCause) -> None:
    """A bell fills it, and anything else adds one. Noise counts only once in a round."""
    state = ref.state
    alarm = state.field.alarm
    if alarm is None or alarm.side != side or state.alarm_has_reached():
        return
    last = state.noise_raised_alarm
    if cause == "noise" and last is not None and state.time < last + ref.ruleset.ROUND:
        return
    ref.emit(AlarmRose(alarm.full if cause == "bell" else state.alarm + 1, cause))
    if state.alarm_has_reached():
        for unit in state.standing(side):
            wake(ref, unit)


def shout(ref: Referee, guard: Unit) -> None:
    enemy = OTHER[guard.side]
    if guard.id not in ref.state.known[enemy]:
        hear(ref, enemy, "shout", guard.at)
    raise_alarm(ref, guard.side, "shout")
    for friend in ref.state.standing(guard.side):
        if feet(friend.at, guard.at) <= SHOUT_FEET:
            wake(ref, friend)


def wake(ref: Referee, unit: Unit, ticks: int = SURPRISE_TICKS) -> None:
    """`ticks` is how long it takes on the clock to gather its wits."""
    if ref.units[unit.id].unaware:
        ref.emit(Woke(unit.id, ref.state.time + (ticks if ref.state.clocked else 0)))
        if unit.facing:
            look(ref)
