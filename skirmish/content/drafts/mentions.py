"""Where a map's objectives and events name people, areas and objectives."""

from collections.abc import Iterator
from typing import Any, Literal

from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.draft import tables
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.problems import BadFile, Keys, Problem
from skirmish.content.validation import key_of

Named = Literal["who", "area", "objective"]

NAMING: dict[Named, tuple[str, ...]] = {
    "who": ("who", "arrive", "wake", "flee", "change_side.who", "order.who"),
    "area": ("area", "change_terrain.area", "order.area"),
    "objective": ("after", "objective", "meet", "fail"),
}
"""The keys that take each kind of name."""


def mentions(source: str, kind: Named) -> Iterator[tuple[Keys, Any]]:
    """Each name of a kind, with its keys. An area may be numbers instead."""
    data = tables(source)
    entries: list[Keys] = [
        (key, n) for key in ("objectives", "events") for n in range(len(data.get(key, ())))
    ]
    for keys in ((*entry, *key.split(".")) for entry in entries for key in NAMING[kind]):
        value = toml_edits.found_in(data, keys)
        if kind == "who" and isinstance(value, list):
            yield from (((*keys, n), name) for n, name in enumerate(value))
        elif value is not None:
            yield keys, value


def naming(source: str, kind: Named, name: str) -> list[Keys]:
    found = mentions(source, kind)
    return [keys for keys, it in found if isinstance(it, str) and key_of(it) == key_of(name)]


def renamed(source: str, kind: Named, old: str, new: str) -> str:
    for keys in naming(source, kind, old):
        source = toml_edits.put(source, keys, new)
    return source


def refusal(draft: MapDraft, cause: str, place: str = "name") -> BadFile:
    return BadFile(draft.place, Problem(place, cause))


def name_objective(draft: MapDraft, number: int, name: str) -> None:
    """Rename an objective, here and wherever it is named. An empty name removes it."""
    names = [each.name or "" for each in draft.unfinished.table.objectives]
    old = names.pop(number)
    if name and key_of(name) in map(key_of, names):
        raise refusal(draft, "is that of another objective.")
    if not name and naming(draft.source, "objective", old):
        raise refusal(draft, "is needed, since an event or another objective uses it.")
    source = toml_edits.put(draft.source, ("objectives", number, "name"), name or None)
    draft.rewrite(renamed(source, "objective", old, name) if old else source)
