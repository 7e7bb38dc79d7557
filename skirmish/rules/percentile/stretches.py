"""Playing in stretches, for two players: when the clock stops for both.

Both sides plan at the same tick, and neither's orders begin before the other has had its say. The
clock stops early only for what both sides see, or hear as they do a grenade landing, so that a stop
gives no unit away.
"""

from collections.abc import Sequence

from skirmish.rules.model.clock_events import Asked, Stopped
from skirmish.rules.model.events import Landed, Record
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.model.state import State
from skirmish.rules.model.units import OTHER, SIDES
from skirmish.rules.resolve.referee import Referee

SHORTEST = 10
"""Only a grenade stops the clock sooner than this many ticks after the last stop."""


def stretch_ends(state: State) -> int:
    return 0 if state.stopped is None else state.stopped + state.stretch


def is_over(state: State, records: Sequence[Record], was_in_contact: bool) -> bool:
    """Whether the stretch ends with the tick that these records tell of."""
    if state.time >= stretch_ends(state) or any(isinstance(it.event, Landed) for it in records):
        return True
    fall = any(isinstance(event, Fell) and seen == SIDES for event, seen in records)
    news = fall or (state.in_contact() and not was_in_contact)
    return news and state.time >= (state.stopped or 0) + SHORTEST


def stop(ref: Referee) -> None:
    """The side that has the keyboard plans first, so that it changes hands once a stop."""
    first = ref.state.last_asked
    ref.emit(Stopped((first, OTHER[first])))


def ask_next_side(ref: Referee) -> None:
    ref.emit(Asked(ref.state.first_to_plan(ref.state.unasked[0]).id))
