"""What a campaign is told of a finished battle."""

from collections import defaultdict
from typing import NamedTuple

from skirmish.match.grades import grade
from skirmish.match.match import Match, state_after
from skirmish.rules.model.fate_events import Aided, Fell
from skirmish.rules.model.mission_events import Used
from skirmish.rules.model.scene import Outcome
from skirmish.rules.model.units import Unit


class Deeds(NamedTuple):
    """One unit as the battle left it, and what it did there."""

    unit: Unit
    felled: list[Unit]
    aided: list[Unit]
    used: bool
    """Whether it used something that the mission has a use for, such as a lever."""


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

    @property
    def won(self) -> bool:
        return self.outcome.winner == "blue"


def report_of(match: Match) -> BattleReport:
    setup = match.setup
    end = state_after(match.setup, match.steps)
    assert end.outcome
    # By id, so that one who falls twice counts once, and two of one name count as two.
    felled = defaultdict[int, dict[int, Unit]](dict)
    aided = defaultdict[int, dict[int, Unit]](dict)
    used = set[int]()
    for event in (record.event for step in match.steps for record in step.records):
        match event:
            case Fell(unit, by) if end.units[unit].opposes(end.units[by]):
                felled[by][unit] = end.units[unit]
            case Aided(unit, by):
                aided[by][unit] = end.units[unit]
            case Used(unit):
                used.add(unit)
    ours = []
    theirs = []
    for placement in setup.placements:
        at_start = setup.units[placement.id]
        at_end = end.units.get(placement.id, at_start)  # It may never have arrived.
        if at_start.side == "blue":
            victims = list(felled[at_end.id].values())
            patients = list(aided[at_end.id].values())
            ours.append(Deeds(at_end, victims, patients, at_end.id in used))
        elif at_start.side == "red":
            theirs.append(at_end)
    return BattleReport(
        title=setup.field.name,
        outcome=end.outcome,
        ending=setup.mission.story(end.outcome.winner or "red").ending,
        options_met=grade(match.view("blue")).options_met,
        ours=ours,
        theirs=theirs,
    )
