"""What a campaign is told of a finished battle."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from skirmish.match.grades import grade
from skirmish.match.match import Match, state_after
from skirmish.rules.abilities.carry import PickedUp
from skirmish.rules.model.events import Event, Wounded
from skirmish.rules.model.fate_events import Aided, Fell
from skirmish.rules.model.mission_events import Said, Used
from skirmish.rules.model.scene import Outcome
from skirmish.rules.model.units import Unit


class Deeds(NamedTuple):
    """One unit as the battle left it, and what it did there."""

    unit: Unit
    felled: list[Unit]
    aided: list[Unit]
    used: bool
    """Whether it used something that the mission has a use for, such as a lever."""
    carried: Sequence[Unit] = ()
    avenged: Sequence[Unit] = ()
    """The friends whose attacker it put down, after they fell."""
    wounded: Sequence[Unit] = ()
    """The enemies whom it was the last to hurt."""
    fell_to: Unit | None = None
    left_bleeding: bool = False
    """Whether it still lived as its side lost the field, and was only given up for dead."""


class BattleReport(NamedTuple):
    title: str
    outcome: Outcome
    ending: str
    """The mission's closing text."""
    options_met: int
    """How many optional objectives blue met."""
    ours: list[Deeds]
    """In the order of the setup."""
    theirs: list[Unit]
    met: Sequence[int] = ()
    """The objectives that were met, by their places in the mission's list."""
    said: Sequence[str] = ()

    @property
    def won(self) -> bool:
        return self.outcome.winner == "blue"


class _Ledger:
    """Who did what to whom. It goes by id, so that one who falls twice counts once."""

    def __init__(self, units: dict[int, Unit]) -> None:
        self._units = units
        self._done = defaultdict[tuple[int, str], dict[int, Unit]](dict)
        self._fell_to: dict[int, int] = {}
        self._last_hurt_by: dict[int, int] = {}
        self._used = set[int]()

    def add(self, event: Event) -> None:
        units = self._units
        match event:
            case Fell(unit, by) if units[unit].opposes(units[by]):
                self._note(by, "felled", unit)
                for friend, attacker in self._fell_to.items():
                    if attacker == unit and friend != by:
                        self._note(by, "avenged", friend)
                self._fell_to[unit] = by
            case Wounded(unit, by) if event.damage and units[unit].opposes(units[by]):
                self._last_hurt_by[unit] = by
            case Aided(unit, by):
                self._note(by, "aided", unit)
            case PickedUp(unit, target):
                self._note(unit, "carried", target)
            case Used(unit):
                self._used.add(unit)

    def _note(self, by: int, deed: str, whom: int) -> None:
        self._done[by, deed][whom] = self._units[whom]

    def deeds(self, unit: Unit) -> Deeds:
        felled, aided, carried, avenged = (
            list(self._done[unit.id, deed].values())
            for deed in ("felled", "aided", "carried", "avenged")
        )
        wounded = [self._units[it] for it, by in self._last_hurt_by.items() if by == unit.id]
        fell_to = self._units.get(self._fell_to.get(unit.id, -1))
        return Deeds(unit, felled, aided, unit.id in self._used, carried, avenged, wounded, fell_to)


def report_of(match: Match) -> BattleReport:
    setup = match.setup
    end = state_after(match.setup, match.steps)
    assert end.outcome
    events = [record.event for step in match.steps for record in step.records]
    ledger = _Ledger(end.units)
    for event in events:
        ledger.add(event)
    ours = []
    theirs = []
    for placement in setup.placements:
        at_start = setup.units[placement.id]
        at_end = end.units.get(placement.id, at_start)  # It may never have arrived.
        if at_start.side == "blue":
            left_bleeding = at_end.is_given_up(end.time)
            ours.append(ledger.deeds(at_end)._replace(left_bleeding=left_bleeding))
        elif at_start.side == "red":
            theirs.append(at_end)
    return BattleReport(
        title=setup.field.name,
        outcome=end.outcome,
        ending=setup.mission.story(end.outcome.winner or "red").ending,
        options_met=grade(match.view("blue")).options_met,
        ours=ours,
        theirs=theirs,
        met=[each.id for each in end.objectives if each.achieved],
        said=[each.say for each in events if isinstance(each, Said)],
    )
