"""Where a campaign's flags are set, and what depends on them."""

from collections.abc import Iterator

from skirmish.content.campaign_conflicts import (
    conditional_parts,
    conditions_of,
    mission_place,
    place_of,
    results,
)
from skirmish.content.campaign_tables import CampaignTable, Conditional, MissionEntry, SceneEntry
from skirmish.content.problems import quoted
from skirmish.content.validation import validate


def flags_set(table: CampaignTable) -> set[str]:
    return {flag for _, result in results(table) for flag in result.sets}


def flags_used(table: CampaignTable) -> set[str]:
    return {flag for _, each in conditionals(table) for flag in (*each.needs, *each.unless)}


def scene_place(number: int, scene: SceneEntry) -> str:
    return f"scene {number + 1} ({quoted(scene.name)})" if scene.name else f"scene {number + 1}"


def conditionals(table: CampaignTable) -> Iterator[tuple[str, Conditional]]:
    """Everything that can depend on flags, with its place in the file."""
    for n, mission in enumerate(table.missions):
        place = mission_place(n, mission.name)
        yield place, mission
        yield from ((f"{place}, {key}", it) for key, it in conditions_in(mission))
    for n, scene in enumerate(table.scenes):
        yield scene_place(n, scene), scene
        for k, option in enumerate(scene.options, 1):
            yield f"{scene_place(n, scene)}, option {k}", option
    for title in "endings", "roster", "recruits", "troops":
        yield from ((place_of((title, n)), it) for n, it in enumerate(getattr(table, title)))


def conditions_in(mission: MissionEntry) -> Iterator[tuple[str, Conditional]]:
    """The conditions of a mission's parts, each with the key that it is under."""
    for keys, entry in conditional_parts(mission):
        written = conditions_of(entry)
        if written and (condition := validate(Conditional, written, [])):
            yield str(keys[0]), condition
