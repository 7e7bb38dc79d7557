"""One side's account of a battle so far: its reel, and the log made from it."""

from skirmish.match.match import Match
from skirmish.match.reel import Reel
from skirmish.narration.lines import Line
from skirmish.narration.log import Narrator
from skirmish.narration.roster import Roster
from skirmish.rules.events import Event, Sighted
from skirmish.rules.objectives import OBJECTIVES
from skirmish.rules.units import Side


class Feed:
    def __init__(self, match: Match, side: Side, from_above: bool = False) -> None:
        self.reel = Reel(match, side, from_above)
        self.roster = Roster(match.setup.units)
        field = match.setup.field
        self._briefing = field.description
        self._goal = OBJECTIVES[field.objective].goal(field, side)
        self.rewind()

    @property
    def lines(self) -> list[Line]:
        return self.narrator.lines

    def rewind(self) -> None:
        self.reel.rewind()
        self.narrator = Narrator(self.roster, self.reel)
        self.news = 0
        """The first of the lines that came since the player last decided."""
        if self._briefing:
            self.narrator.note(self._briefing, "plain")
        self.narrator.note(self._goal, "strong")

    def advance(self, until: int | None = None) -> Event | None:
        """Tell the next witnessed event, if there is one."""
        event = self.reel.advance(until)
        if event and not (self.reel.from_above and isinstance(event, Sighted)):
            self.narrator.tell(event)
        return event

    def seek(self, step: int) -> None:
        """Go, either way, to where so many of the match's steps have been told."""
        if step < self.reel.step:
            self.rewind()
        while self.advance(step):
            pass
