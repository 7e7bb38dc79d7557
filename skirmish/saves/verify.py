"""Playing a battle's actions anew, to see whether today's rules and dice give the same events."""

from dataclasses import replace
from itertools import zip_longest

from skirmish.content.problems import Problem
from skirmish.match.match import Match, Step
from skirmish.rules.check.refusals import Refused
from skirmish.rules.model.actions import GiveUp
from skirmish.rules.model.events import Record, Rolled


def first_difference(saved: Match) -> Problem | None:
    anew = Match(saved.setup)
    for number, step in enumerate(saved.steps, 1):
        try:
            if step.side and isinstance(step.action, GiveUp):
                anew.give_up(step.side, step.action)
            elif step.action:
                anew.play(step.action)
        except Refused as refused:
            return Problem(f"step {number}", f"its action is refused. {refused}")
        if _comparable(step) != _comparable(anew.steps[-1]):
            return _difference(f"step {number}", _comparable(step), _comparable(anew.steps[-1]))
    return None


def _comparable(step: Step) -> Step:
    """The order in which a roll lists its modifiers is no part of what happened."""
    records = []
    for event, witnesses in step.records:
        if isinstance(event, Rolled):
            modifiers = tuple(sorted(event.chance.modifiers))
            event = replace(event, chance=event.chance._replace(modifiers=modifiers))
        records.append(Record(event, witnesses))
    return step._replace(records=tuple(records))


def _difference(place: str, saved: Step, anew: Step) -> Problem:
    for number, (was, now) in enumerate(zip_longest(saved.records, anew.records), 1):
        if was != now:
            cause = f"the save has {_shown(was)}, but playing anew gives {_shown(now)}."
            return Problem(f"{place}, event {number}", cause)
    return Problem(place, f"the save counts {saved.rolls} rolls, but playing anew, {anew.rolls}.")


def _shown(record: Record | None) -> str:
    if record is None:
        return "nothing"
    return f"{record.event} seen by {' and '.join(record.witnesses) or 'nobody'}"
