"""Objectives, events and their values, each in a line."""

from typing import Any

from skirmish.content.drafts.toml_edits import found_in
from skirmish.content.missions import TERMS
from skirmish.content.problems import printable
from skirmish.content.scenario_tables import EventEntry, ObjectiveEntry
from skirmish.tui.editor.key_words import KEYS
from skirmish.tui.editor.place_form import squares_text

_TOLD = (
    "change_terrain.area",
    "arrive",
    "change_side.who",
    "wake",
    "flee",
    "order.who",
    "meet",
    "fail",
)


def shown(value: Any) -> str:
    if not isinstance(value, list):
        return "" if value is None else printable(str(value))
    return squares_text(value) if isinstance(value[0], int) else ", ".join(value)


def trigger(event: EventEntry) -> str:
    return _terms(event, event.when).removeprefix("time ")


def summary(entry: ObjectiveEntry | EventEntry) -> str:
    """An objective or an event in one line."""
    if isinstance(entry, ObjectiveEntry):
        words = f"{entry.side}: {entry.text or _terms(entry, entry.goal)}"
        return words + " (optional)" * entry.optional + " (secret)" * entry.secret
    named = {
        key: found_in(entry.model_dump(exclude_none=True), tuple(key.split("."))) for key in _TOLD
    }
    effects = [f"{KEYS[key].label.lower()} {shown(it)}" for key, it in named.items() if it]
    effects += [f'"{entry.say}"'.replace("\n", " ")] * bool(entry.say)
    return f"{trigger(entry)}: {'; '.join(effects) or 'nothing yet'}"


def _terms(entry: ObjectiveEntry | EventEntry, kind: str) -> str:
    leads = {"area": "at ", "count": "×", "round": "round ", "ticks": "tick "}
    given = {key: shown(getattr(entry, key)) for key in TERMS[kind]}
    return " ".join([kind, *(leads.get(key, "") + it for key, it in given.items() if it)])
