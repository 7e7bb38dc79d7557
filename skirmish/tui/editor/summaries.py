"""One-line descriptions of objectives and events, for the editor's lists."""

from typing import Any

from skirmish.content.problems import printable
from skirmish.content.scenario_tables import EventEntry, ObjectiveEntry, TermsEntry
from skirmish.narration.event_words import TRIGGERS, effects_in_words
from skirmish.tui.editor.mission_keys import NOT_SET, when_unset
from skirmish.tui.editor.place_form import squares_text
from skirmish.wording import count

_KINDS = {
    "defeat": "defeat {who}",
    "protect": "protect {who}",
    "survive": "survive past {time}",
    "hold": "hold {area}",
    "reach": "reach {area} with {who}",
    "get-out": "get {who} out through {area}",
    "rescue": "rescue {who}",
    "use": "use {area} with {who}",
    "destroy": "destroy {area}",
    "story": "a story objective with no wording yet",
    **TRIGGERS,
}


def shown(value: Any) -> str:
    """A key's value as text. A list holds either coordinates or names."""
    if value is None:
        return ""
    if not isinstance(value, list):
        return printable(str(value))
    return squares_text(value) if isinstance(value[0], int) else ", ".join(value)


def trigger(event: EventEntry) -> str:
    return _described(event, event.when)


def summary(entry: ObjectiveEntry | EventEntry) -> str:
    if isinstance(entry, ObjectiveEntry):
        return _objective_summary(entry)
    return _event_summary(entry)


def _objective_summary(objective: ObjectiveEntry) -> str:
    words = f"{objective.side}: {objective.text or _described(objective, objective.goal)}"
    if objective.work:
        words += f" ({count(objective.work, 'round')} of work)"
    if objective.wanted:
        words += f" (wanted {objective.wanted})"
    if objective.led:
        words += " (led)"
    if objective.optional:
        words += " (optional)"
    if objective.secret:
        words += " (secret)"
    return words


def _event_summary(event: EventEntry) -> str:
    turned = event.change_side
    effects = effects_in_words(
        change_terrain=event.change_terrain and shown(event.change_terrain.area),
        arrive=shown(event.arrive),
        change_side=turned and f"{shown(turned.who)} {turned.to}",
        wake=shown(event.wake),
        flee=shown(event.flee),
        order=event.order and shown(event.order.who),
        meet=event.meet and f'"{event.meet}"',
        fail=event.fail and f'"{event.fail}"',
        say=event.say.replace("\n", " "),
    )
    return f"{trigger(event)}: {effects or 'nothing happens yet'}"


def _described(entry: TermsEntry, kind: str) -> str:
    """A goal or a trigger in words. A question mark stands for what has still to be chosen."""
    blanks = {"time": _time(entry)}
    for key in "who", "area", "objective":
        words = shown(getattr(entry, key, None)) or when_unset(key, kind)
        blanks[key] = "?" if words == NOT_SET else words
    blanks["objective"] = f'"{blanks["objective"]}"'
    if isinstance(entry, ObjectiveEntry) and entry.loot:
        blanks["who"] = shown(entry.loot)
    if kind == "protect" and entry.count:
        return f"lose fewer than {entry.count} of {blanks['who']}"
    if entry.count and getattr(entry, "who", None) and "{who}" in _KINDS[kind]:
        blanks["who"] = f"{entry.count} of {blanks['who']}"
        return _KINDS[kind].format(**blanks)
    text = _KINDS[kind].format(**blanks)
    return f"{text} (it takes {entry.count})" if entry.count else text


def _time(entry: TermsEntry) -> str:
    times = []
    if entry.round is not None:
        times.append(f"round {entry.round}")
    if entry.ticks is not None:
        times.append(f"tick {entry.ticks}")
    return " or ".join(times) or "?"
