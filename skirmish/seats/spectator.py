"""Following a battle's record through one side's eyes, with a log of what is seen."""

from skirmish.match.event_cursor import EventCursor, SharedCursor
from skirmish.match.match import Match
from skirmish.narration.log import Log
from skirmish.rules.model.clock_events import Ticked
from skirmish.rules.model.events import Event, Sighted
from skirmish.rules.model.ground_events import Heard, Surveyed
from skirmish.rules.model.units import Side
from skirmish.rules.model.view import View

OPENING = 1
"""The number of steps that a match has before anyone has played."""


class Spectator:
    def __init__(self, match: Match, side: Side, from_above: bool = False) -> None:
        self.side = side
        self.from_above = from_above
        self._cursor = EventCursor(match, side, from_above)
        self.log = Log(self.view())

    @property
    def step(self) -> int:
        """How many of the match's steps have been seen in full."""
        return self._cursor.step

    def view(self) -> View:
        return self._cursor.view()

    def next_event(self, until: int | None = None) -> Event | None:
        event = self._cursor.advance(until)
        # From above, everything is in view, so what a side comes to notice is not logged.
        is_noticing = isinstance(event, Sighted | Heard | Surveyed)
        if event and not (self.from_above and is_noticing):
            self.log.add(event, self.view())
        return event

    def seek(self, step: int) -> None:
        """Go forward or back to just after `step` steps, and mark the whole log as read."""
        if step < self.step:
            self._cursor.rewind()
            self.log = Log(self.view())
        while self.next_event(step):
            pass
        self.log.mark_read()


class Retrospect(Spectator):
    """Follows one part of the record, and no further."""

    def __init__(self, match: Match, side: Side, start: int, end: int) -> None:
        super().__init__(match, side)
        self._end = end
        self.seek(min(start, end))

    def next_event(self, until: int | None = None) -> Event | None:
        return super().next_event(self._end if until is None else min(until, self._end))


class SharedSpectator:
    """The `Onlooker` of a battle in stretches."""

    def __init__(self, match: Match, start: int) -> None:
        """It begins just after `start` steps."""
        self._match = match
        self._cursor = SharedCursor(match)
        self.log = Log(self.view())
        self.log.lines.clear()  # A log opens with one side's goal and advice.
        self.log.note("The battle begins.")
        while self.next_event(start):
            pass
        self.log.mark_read()

    @property
    def is_behind(self) -> bool:
        return self.view().time < self._match.time

    def view(self) -> View:
        return self._cursor.view()

    def next_event(self, until: int | None = None) -> Event | None:
        event = self._cursor.advance(until)
        if event:
            self.log.add(event, self.view())
        return event

    def last_stretch(self) -> "SharedSpectator":
        return SharedSpectator(self._match, last_stretch_step(self._match) or OPENING)


def last_stretch_step(match: Match) -> int:
    """The index of the step in which the clock last ran, or 0 if it has not."""
    ran = [
        n
        for n, step in enumerate(match.steps)
        if any(isinstance(record.event, Ticked) for record in step.records)
    ]
    return max(ran, default=0)
