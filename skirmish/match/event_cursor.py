"""A battle's record played back through one side's eyes: for the log, animation and replays."""

from dataclasses import replace

from skirmish.match.match import Match
from skirmish.rules.model.events import Event
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.model.view import View


class EventCursor:
    """A place in the record. It may lag behind the match, and moves on one event at a time."""

    def __init__(self, match: Match, side: Side, from_above: bool = False) -> None:
        if from_above and not match.outcome:
            raise ValueError("only a finished battle may be seen from above")
        self.side = side
        self.from_above = from_above
        self._match = match
        self.rewind()

    def rewind(self) -> None:
        self._state = self._match.setup.first_state()
        self.step = 0
        """How many of the match's steps have been played back in full."""
        self._record = 0
        self._held: list[Event] = []
        """In fog, unseen events wait for the next seen one, or the time would give them away."""

    def view(self) -> View:
        return self._state.view(self.side, self.from_above)

    def advance(self, until: int | None = None) -> Event | None:
        """Apply records up to the next that is witnessed, and return it.

        None once there are no more, in the whole match or in its first `until` steps.
        """
        steps = self._match.steps
        while self.step < (len(steps) if until is None else until):
            records = steps[self.step].records
            while self._record < len(records):
                event, witnesses = records[self._record]
                self._record += 1
                self._held.append(event)
                seen = self._sees(witnesses)
                if seen or not self._state.fog:
                    self._catch_up()
                if seen:
                    return event if self.from_above else event.as_told(self._state, self.side)
            self.step = self.step + 1
            self._record = 0
        return None

    def _sees(self, witnesses: tuple[Side, ...]) -> bool:
        return self.from_above or self.side in witnesses

    def _catch_up(self) -> None:
        for event in self._held:
            event.apply(self._state)
        self._held.clear()


class SharedCursor(EventCursor):
    """Only what both sides know of a battle without fog. Its view is blue's in name alone."""

    def __init__(self, match: Match) -> None:
        if match.setup.fog:
            raise ValueError("in fog, the sides share no view")
        super().__init__(match, "blue")

    def view(self) -> View:
        blue = self._state.view("blue")
        red = self._state.view("red")
        return replace(
            blue,
            stretch=0,  # Or a unit with no plan would be said to hold its fire.
            actor=None,
            orders={},
            plans={},
            postings={},
            wavering=frozenset(),
            briefing="",
            objectives=tuple(each for each in blue.objectives if not each.secret),
            switches=tuple(each for each in blue.switches if each in red.switches),
        )

    def _sees(self, witnesses: tuple[Side, ...]) -> bool:
        return set(witnesses) == set(SIDES)
