"""Playing a saved battle's actions again, to see whether today's rules give the same events."""

from dataclasses import replace
from itertools import zip_longest

from skirmish.content.problems import Problem
from skirmish.match.match import Match, Step
from skirmish.rules.check.refusals import Refused
from skirmish.rules.model.actions import GiveUp
from skirmish.rules.model.clock_events import Dropped, Skipped
from skirmish.rules.model.events import Record, Rolled


def first_difference(saved: Match) -> Problem | None:
    """The first place where playing the battle again differs from the save, if there is one."""
    replayed = Match(saved.setup)
    for number, step in enumerate(saved.steps, 1):
        try:
            if step.side and isinstance(step.action, GiveUp):
                replayed.give_up(step.side, step.action)
            elif step.action:
                replayed.play(step.action, step.commanders)
        except Refused as refused:
            return Problem(f"step {number}", f"its action is refused. {refused}")
        saved_step = _comparable(step)
        replayed_step = _comparable(replayed.steps[-1])
        if saved_step != replayed_step:
            return _difference(f"step {number}", saved_step, replayed_step)
    return None


def _comparable(step: Step) -> Step:
    """The step without what makes no difference: the order of modifiers, and a reason's words."""
    records = []
    for event, witnesses in step.records:
        if isinstance(event, Rolled):
            modifiers = tuple(sorted(event.chance.modifiers))
            event = replace(event, chance=event.chance._replace(modifiers=modifiers))
        elif isinstance(event, Dropped | Skipped):
            event = replace(event, why="")
        records.append(Record(event, witnesses))
    return step._replace(records=tuple(records))


def _difference(place: str, saved: Step, replayed: Step) -> Problem:
    for number, (was, now) in enumerate(zip_longest(saved.records, replayed.records), 1):
        if was != now:
            cause = f"the save has {_shown(was)}, but playing anew gives {_shown(now)}."
            return Problem(f"{place}, event {number}", cause)
    cause = f"the save counts {saved.rolls} rolls, but playing anew, {replayed.rolls}."
    return Problem(place, cause)


def _shown(record: Record | None) -> str:
    if record is None:
        return "nothing"
    return f"{record.event} seen by {' and '.join(record.witnesses) or 'nobody'}"
