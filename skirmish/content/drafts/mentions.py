"""Where a map's objectives and events name people, areas and objectives."""

from collections.abc import Iterator
from typing import Any, Literal

from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.draft import tables
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.problems import BadFile, Keys, Problem
from skirmish.content.validation import key_of

Named = Literal["who", "area", "objective", "loot"]

_KEYS_THAT_NAME: dict[Named, tuple[str, ...]] = {
    "who": ("who", "arrive", "wake", "flee", "change_side.who", "order.who"),
    "area": ("area", "change_terrain.area", "order.area"),
    "objective": ("after", "objective", "meet", "fail"),
    "loot": ("loot",),
}
"""The keys that take each kind of name."""


def mentions(source: str, kind: Named) -> Iterator[tuple[Keys, Any]]:
    """The keys and the value of each name of a kind. An area may be a list of numbers instead."""
    data = tables(source)
    for entry in _objectives_and_events(data):
        for key in _KEYS_THAT_NAME[kind]:
            keys = (*entry, *key.split("."))
            value = toml_edits.found_in(data, keys)
            if kind in ("who", "loot") and isinstance(value, list):
                for number, name in enumerate(value):
                    yield (*keys, number), name
            elif value is not None:
                yield keys, value


def _objectives_and_events(data: dict[str, Any]) -> Iterator[Keys]:
    for table in "objectives", "events":
        for number in range(len(data.get(table, ()))):
            yield table, number


def uses_of(source: str, kind: Named, name: str) -> list[Keys]:
    """The keys of each place where the mission uses this name."""
    return [
        keys
        for keys, value in mentions(source, kind)
        if isinstance(value, str) and key_of(value) == key_of(name)
    ]


def renamed(source: str, kind: Named, old: str, new: str) -> str:
    """The text with the new name wherever the mission used the old one."""
    for keys in uses_of(source, kind, old):
        source = toml_edits.put(source, keys, new)
    return source


def entry_name(keys: Keys) -> str:
    """What to call the objective or event that the keys lead into, such as "event 2"."""
    return f"{str(keys[0]).removesuffix('s')} {int(keys[1]) + 1}"


def refusal(draft: MapDraft, cause: str, place: str = "name") -> BadFile:
    """The error to raise when an edit is refused."""
    return BadFile(draft.place, Problem(place, cause))


def name_objective(draft: MapDraft, number: int, name: str) -> None:
    """Rename an objective, here and wherever it is named. An empty name leaves it unnamed."""
    names = [each.name or "" for each in draft.unfinished.table.objectives]
    old = names.pop(number)
    if name and key_of(name) in map(key_of, names):
        raise refusal(draft, "is already used by another objective.")
    if not name and uses_of(draft.source, "objective", old):
        raise refusal(draft, "is needed, since an event or another objective uses it.")
    source = toml_edits.put(draft.source, ("objectives", number, "name"), name or None)
    if old:
        source = renamed(source, "objective", old, name)
    draft.rewrite(source)
