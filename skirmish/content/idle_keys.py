"""Warnings about keys that do nothing, because another key overrules them."""

from collections.abc import Iterator, Sequence

from skirmish.content.maps import Map
from skirmish.content.problems import quoted
from skirmish.content.scenario_tables import PersonEntry
from skirmish.content.validation import key_of
from skirmish.rules.model.units import Sheet


def idle_map_keys(map_: Map) -> Iterator[tuple[str, str]]:
    """Pairs of a top-level key and a warning about something under that key."""
    table = map_.table
    objective = map_.field.objective
    if table.attacker and objective not in ("breakthrough", "leader"):
        yield "attacker", f"`attacker` does nothing, since the objective is {objective}."
    holds = [each for each in table.objectives if each.goal == "hold"]
    if table.points and objective not in ("hold", "breakthrough"):
        if not holds:
            yield "points", f"`points` does nothing, since the objective is {objective}."
        elif all(each.count and each.count != table.points for each in holds):
            yield "points", "`points` does nothing, since each hold has a `count` of its own."
    for number, event in enumerate(table.events, 1):
        if event.meet and event.fail and key_of(event.meet) == key_of(event.fail):
            yield "events", f"Event {number}'s `fail` does nothing, since it meets that objective."
    yield from _idle_job_keys(map_)
    for person in table.bystanders:
        for flaw in _idle_person_keys(person, side_is_unaware=False):
            yield "bystanders", flaw
    for side, (side_table, _) in map_.sides.items():
        for person in side_table.units:
            late = {key_of(person.name), key_of(person.group or "")} & table.awaited
            for flaw in _idle_person_keys(person, side_table.unaware and not late):
                yield side, flaw


def _idle_job_keys(map_: Map) -> Iterator[tuple[str, str]]:
    table = map_.table
    asked_for = {key_of(name) for each in table.objectives for name in each.loot or ()}
    for loot in table.loot:
        if key_of(loot.name) not in asked_for:
            yield "loot", f"Nobody can pick up {quoted(loot.name)}, since no objective asks for it."
    for side, (side_table, _) in map_.sides.items():
        has_orders = any(each.side == side and not each.optional for each in table.objectives)
        if side_table.must_finish and not has_orders and map_.field.objective == "eliminate":
            yield side, f"`must_finish` does nothing, since {side} has no required objective."
    runners = {key_of(name) for event in table.events for name in event.flee or ()}
    for number, each in enumerate(table.objectives, 1):
        if each.work and each.count:
            yield (
                "objectives",
                f"Objective {number}'s work wrecks the whole area, whatever its `count`.",
            )
        if each.goal == "defeat" and not each.wanted:
            for name in (name for name in each.who or () if key_of(name) in runners):
                advice = 'Say which is meant, with `wanted = "dead"`, "alive" or "gone".'
                yield (
                    "objectives",
                    f"Objective {number} is met if {quoted(name)} runs away. {advice}",
                )


def _idle_person_keys(person: PersonEntry, side_is_unaware: bool) -> Iterator[str]:
    name = quoted(person.name)
    if person.down and person.wounds:
        yield f"`wounds` does nothing for {name}, who starts down."
    if "unaware" in person.model_fields_set and not person.unaware:
        if person.facing or person.patrol:
            key = "facing" if person.facing else "patrol"
            yield f"`unaware = false` does nothing for {name}, since `{key}` makes it a guard."
        elif side_is_unaware:
            yield f"`unaware = false` does nothing for {name}, whose whole side is unaware."


def spare_leaders(squad: Sequence[Sheet]) -> Iterator[str]:
    leaders = [quoted(sheet.name) for sheet in squad if sheet.leader]
    for name in leaders[1:]:
        yield f"`leader` does nothing for {name}, since {leaders[0]} is the leader already."
