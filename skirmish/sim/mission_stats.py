"""How a mission went, in one battle and over many."""

from collections import Counter, defaultdict
from typing import NamedTuple

from skirmish.rules.model.mission import Mission, Objective, Status
from skirmish.rules.model.state import State


class MissionResult(NamedTuple):
    objectives: tuple[Status, ...] = ()
    """How each objective ended, in order."""
    fired: tuple[int, ...] = ()
    """The cues that fired, by their places from 0."""


def mission_result(mission: Mission, end: State) -> MissionResult:
    statuses = tuple(_last_status(end, each) for each in end.objectives)
    fired = tuple(number for number in range(len(mission.cues)) if number not in end.cues)
    return MissionResult(statuses, fired)


def _last_status(end: State, objective: Objective) -> Status:
    """The rules never settle a `protect` that is kept, but a report should call it met."""
    if objective.achieved and end.has_begun(objective):
        return "met"
    return objective.status


class MissionTally:
    def __init__(self) -> None:
        self.objectives: dict[int, Counter[Status]] = defaultdict(Counter)
        """By id, the battles that ended with each status."""
        self.fired: Counter[int] = Counter()

    def add(self, result: MissionResult) -> None:
        for number, status in enumerate(result.objectives):
            self.objectives[number][status] += 1
        self.fired.update(result.fired)
