"""The referee rolls the dice, records each event with who saw it, and applies it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from skirmish.rules.model.actions import Action, Fire, Strike
from skirmish.rules.model.dice import Dice
from skirmish.rules.model.events import Checked, Event, Lost, Record, Test, UnitEvent
from skirmish.rules.model.scene import RulesId, Scene
from skirmish.rules.model.state import State
from skirmish.rules.model.units import SIDES, Side, Unit
from skirmish.rules.odds.blast import Exposure
from skirmish.rules.ruleset import Ruleset

_WITNESSES: dict[tuple[bool, bool], tuple[Side, ...]] = {
    (True, True): SIDES,
    (True, False): ("blue",),
    (False, True): ("red",),
    (False, False): (),
}


class Resolver(Ruleset, Protocol):
    """A ruleset as the match uses it: besides answering questions, it carries out actions."""

    SMOKE_LASTS: int

    def advance(self, ref: "Referee", commanders: tuple[Side, ...] = ()) -> None:
        """Play on until a unit must decide or the battle is over.

        On the clock, `commanders` are also asked, once for the whole squad, when something happens.
        """

    def resolve(self, ref: "Referee", unit: Unit, action: Action) -> None:
        """Carry out, or begin, an allowed action."""

    def go(self, ref: "Referee", unit: Unit) -> None:
        """Let play go on, with no action for the unit that it was asked about."""

    def can_resume(self, scene: Scene) -> bool:
        """Whether the actions that a saved battle has under way can be carried on."""

    def shoot(self, ref: "Referee", unit: Unit, shot: Fire) -> None:
        """Fire an allowed single shot at once, whoever's turn it is."""

    def strike(self, ref: "Referee", unit: Unit, order: Strike) -> None:
        """Make an allowed strike at once."""

    def draw_watches(self, ref: "Referee", unit_id: int) -> None:
        """Let watchers answer a step that a unit was made to take."""

    def pin(self, ref: "Referee", unit_id: int, rounds: int = 1) -> None:
        """A new pin never shortens one that the unit has."""

    def suffer_blast(
        self, ref: "Referee", unit_id: int, blast_effect: Exposure, by: int
    ) -> None: ...


RESOLVERS: dict[RulesId, Resolver] = {}
"""The same rulesets as `RULESETS`, for those who may carry out actions."""


class Referee:
    def __init__(self, state: State, roll: Callable[[int], int], ruleset: Resolver) -> None:
        self.state = state
        self.units = state.units
        self.roll = roll
        self.ruleset = ruleset
        self.records: list[Record] = []
        self._audience: tuple[Side, ...] = SIDES
        self._read = 0

    def news(self) -> list[Event]:
        """What has happened since this was last asked."""
        events = [record.event for record in self.records[self._read :]]
        self._read = len(self.records)
        return events

    def emit(self, event: Event) -> Record:
        state = self.state
        audience = self._audience
        blue = "blue" in audience and event.seen_by(state, "blue")
        red = "red" in audience and event.seen_by(state, "red")
        record = Record(event, _WITNESSES[blue, red])
        self.records.append(record)
        event.apply(state)
        if isinstance(event, UnitEvent):
            for held in self.units[event.unit].conditions:
                if isinstance(event, held.condition.ends_on):
                    self.emit(Lost(event.unit, held.name))
        return record

    @contextmanager
    def told_only_to(self, sides: tuple[Side, ...]) -> Iterator[None]:
        """Hide the events in this block from any other side."""
        before = self._audience
        self._audience = sides
        try:
            yield
        finally:
            self._audience = before

    def check(
        self,
        unit: int,
        test: Test,
        dice: Dice,
        needs: int,
        modifier: int = 0,
    ) -> bool:
        checked = Checked(unit, test, dice.thrown(self.roll), modifier, needs)
        self.emit(checked)
        return checked.passed

    def roll_off(self, tied: list[int]) -> list[int]:
        """Put tied units in a random order."""
        tied = tied.copy()
        for last in range(len(tied) - 1, 0, -1):
            pick = self.roll(last + 1) - 1
            tied[last], tied[pick] = tied[pick], tied[last]
        return tied
