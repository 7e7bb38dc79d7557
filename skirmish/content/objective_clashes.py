"""Warnings about objectives that rule each other out, or wait for each other in the wrong order."""

from collections.abc import Iterator

from skirmish.rules.model.mission import Objective
from skirmish.rules.model.setup import Setup


def awaited_by(setup: Setup, objective: Objective) -> Iterator[Objective]:
    """The objectives that must be met before this one can be."""
    while objective.after is not None:
        objective = setup.objectives[objective.after]
        yield objective


def clash(setup: Setup, objective: Objective) -> str:
    """Why another objective makes this one impossible, or an empty string."""
    number = objective.id + 1
    words = objective.terms.who.words
    for other in awaited_by(setup, objective):
        if _empties_the_side(setup, other) and objective.side == other.side:
            if objective.goal in ("hold", "reach", "rescue", "use", "destroy"):
                return f"Objective {number} waits until all of {other.side} has left."
        elif objective.goal in ("reach", "use") and _takes_its_people(setup, other, objective):
            return f"Objective {number} waits for one that takes {words} out of the battle."
    for other in setup.objectives:
        rival = other.side == objective.side and other != objective and not other.optional
        if not rival or not _fates_conflict(setup, other, objective):
            continue
        if _takes_its_people(setup, other, objective):
            return f"Objectives {other.id + 1} and {number} ask for different fates for {words}."
    return ""


def _empties_the_side(setup: Setup, objective: Objective) -> bool:
    who = objective.terms.who
    number = objective.terms.number
    more_to_come = any(each.late and each.side == who.side for each in setup.placements)
    only_some = who.units or number or objective.terms.loot
    return objective.goal == "get-out" and not (only_some or more_to_come)


def _fates_conflict(setup: Setup, other: Objective, objective: Objective) -> bool:
    """Whether a unit could not meet both objectives, such as by leaving by two ways out."""
    if other.goal == "defeat":
        return objective.goal in ("protect", "get-out")
    if other.goal != "get-out" or objective.goal != "get-out" or other.id > objective.id:
        return False
    squares_of = setup.field.squares_of
    return not squares_of(other.terms.area) & squares_of(objective.terms.area)


def _takes_its_people(setup: Setup, other: Objective, objective: Objective) -> bool:
    """Whether meeting `other` takes more of an objective's people than it can spare."""
    taken = set(other.terms.who.units)
    named = set(objective.terms.who.units)
    if other.goal not in ("defeat", "get-out") or 0 < other.terms.number < len(taken):
        return False
    if other.goal == "defeat":  # A unit that changes side counts as defeated, but stays.
        taken -= _units_that_change_side(setup)
    number = min(objective.terms.number, len(named))
    if objective.goal == "protect":
        return len(named & taken) >= max(1, number)
    needed = 1 if objective.goal == "use" else number or len(named)
    return bool(named) and len(named - taken) < needed


def _units_that_change_side(setup: Setup) -> set[int]:
    turned = [cue.change_side.who for cue in setup.mission.cues if cue.change_side]
    turned += [
        each.terms.who for each in setup.objectives if each.goal == "rescue" and not each.terms.led
    ]
    return {unit.id for unit in setup.units.values() for who in turned if who.includes(unit)}
