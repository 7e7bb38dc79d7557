"""A mission's own keys, less what depends on flags that don't hold or on people who aren't there.

They have not been checked yet, and may be anything. What is odd is kept, for the map to report.
"""

from collections.abc import Callable, Collection
from functools import partial

from skirmish.content.campaign_conflicts import conditions_of
from skirmish.content.campaign_files import entries
from skirmish.content.campaign_tables import Conditional, MissionEntry
from skirmish.content.campaigns import VILLAIN_GROUP
from skirmish.content.validation import Entry, key_of
from skirmish.rules.model.units import SIDES

VILLAIN_NAME = "the named enemy"
"""The name by which events mean the villain only. `VILLAIN_GROUP` may hold other units too."""
RESERVED = {*SIDES, VILLAIN_GROUP, VILLAIN_NAME}
"""These words never mean a soldier."""
_SUBJECTS = "who", "loot", "objective"
_EFFECTS = "arrive", "wake", "flee", "order", "change_side", "meet", "fail"


def keys_in_force(mission: MissionEntry, flags: Collection[str]) -> Entry:
    """A mission's map, without the units, objectives, events and loot whose flags don't hold."""
    in_force = partial(_in_force, flags)
    keys = mission.map_keys
    for title in "objectives", "events", "loot":
        keys = _sifted(keys, title, in_force)
    return _people_sifted(keys, in_force)


def _people_sifted(keys: Entry, sift: Callable[[Entry], Entry | None]) -> Entry:
    sides = [side for side in SIDES if isinstance(keys.get(side), dict)]
    return _sifted(keys, "bystanders", sift) | {
        it: _sifted(keys[it], "units", sift) for it in sides
    }


def _in_force(flags: Collection[str], entry: Entry) -> Entry | None:
    if not Conditional.model_validate(conditions_of(entry)).holds(flags):
        return None
    return {key: value for key, value in entry.items() if key not in Conditional.model_fields}


def _sifted(table: Entry, title: str, sift: Callable[[Entry], Entry | None]) -> Entry:
    """The table with each entry of one of its lists changed, or left out."""
    if not isinstance(table.get(title), list):
        return table
    sifted = [sift(it) if isinstance(it, dict) else it for it in table[title]]
    return table | {title: [it for it in sifted if it is not None]}


def labels_in(values: list[object]) -> set[str]:
    """Each of the values is a name, a list of names, or nothing."""
    lists = [it if isinstance(it, list) else [it] for it in values]
    return {key_of(name) for names in lists for name in names if isinstance(name, str)}


def own_labels(keys: Entry, roles: Collection[str], going: Collection[str] = ()) -> set[str]:
    """The names and groups of a mission's own people.

    A blue unit with one of the `roles` and nothing to carry is that soldier's place. It counts only
    if the soldier is `going`.
    """
    people = [*entries(keys.get("red"), "units"), *entries(keys, "bystanders")]
    for unit in entries(keys.get("blue"), "units"):
        name = key_of(str(unit.get("name")))
        if name not in roles or name in going or unit.get("weapons") or unit.get("kind"):
            people.append(unit)
    return labels_in([each.get(key) for each in people for key in ("name", "group")])


def without(absent: set[str], keys: Entry, written: Entry) -> Entry:
    """The keys with no mention of the `absent`, or of loot and objectives only in `written`."""
    missing = dict.fromkeys(("who", "arrive", "wake", "flee"), absent)
    missing["loot"] = _names(written, "loot") - _names(keys, "loot")
    keys = _sifted(keys, "objectives", partial(_trimmed, missing))
    gone = _names(written, "objectives") - _names(keys, "objectives")
    missing |= dict.fromkeys(("after", "objective", "meet", "fail"), gone)
    for title in "objectives", "events":
        keys = _sifted(keys, title, partial(_trimmed, missing))
    return keys


def awaited(keys: Entry) -> set[str]:
    return labels_in([each.get("arrive") for each in entries(keys, "events")])


def without_the_uncalled(keys: Entry, written: Entry, roles: Collection[str]) -> Entry:
    """The keys without the people whom only an event that was left out would have brought on."""

    def if_called(unit: Entry) -> Entry | None:
        labels = labels_in([unit.get("name"), unit.get("group")]) - {*roles}
        return None if labels & awaited(written) and not labels & awaited(keys) else unit

    return _people_sifted(keys, if_called)


def with_all_there(labels: set[str], keys: Entry) -> Entry:
    """The keys with these people on the map from the start."""
    return _sifted(keys, "events", partial(_trimmed, {"arrive": labels}))


def with_counts_that_fit(going: set[str], keys: Entry) -> Entry:
    """An objective that names only soldiers can't ask for more of them than there are."""

    def fitted(objective: Entry) -> Entry:
        named = labels_in([objective.get("who")])
        if named and named <= going and isinstance(objective.get("count"), int):
            return objective | {"count": min(objective["count"], len(named))}
        return objective

    return _sifted(keys, "objectives", fitted)


def _names(keys: Entry, title: str) -> set[str]:
    return labels_in([each.get("name") for each in entries(keys, title)])


def _trimmed(missing: dict[str, set[str]], entry: Entry) -> Entry | None:
    """None if the entry has lost all that it is about, or all that it acts on."""
    kept = {}
    for key, value in entry.items():
        if key in ("order", "change_side") and isinstance(value, dict):
            value = _trimmed(missing, value)
        elif names := labels_in([value]) & missing.get(key, set()):
            listed = value if isinstance(value, list) else [value]
            value = [it for it in listed if key_of(str(it)) not in names] or None
        if value is not None:
            kept[key] = value
    lost = entry.keys() - kept.keys()
    if lost & {*_SUBJECTS} or (lost & {*_EFFECTS} and not kept.keys() & {*_EFFECTS}):
        return None
    return kept
