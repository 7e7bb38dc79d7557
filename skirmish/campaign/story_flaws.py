"""Warnings about a campaign's story: flags that nothing sets, dead ends, and what never comes."""

from collections.abc import Iterator, Sequence

from skirmish.campaign.flags import conditionals, flags_set, scene_place
from skirmish.campaign.ways import Stop, Ways, deciding_flags
from skirmish.content.campaign_conflicts import mission_place, results
from skirmish.content.campaign_tables import MOST_BATTLES, Conditional, MissionEntry, SceneEntry
from skirmish.content.campaigns import Campaign
from skirmish.content.problems import Keys, quoted, suggestion
from skirmish.wording import in_a_list

_MOST_STEPS = 10_000
"""For the search through the missions, and as many again for all the scenes."""


def story_flaws(campaign: Campaign, samples: Sequence[Stop]) -> Iterator[str]:
    """`samples` are the stops of some runs. What they did not find is searched for."""
    table = campaign.table
    yield from _flag_flaws(campaign)
    stops = list(samples)
    is_whole = False
    if campaign.in_order:
        ways = Ways(campaign, deciding_flags(campaign, ()))
        stops = [*ways.every_stop(_MOST_STEPS), *stops]
        is_whole = ways.steps < _MOST_STEPS
    yield from _dead_ends(campaign, stops)
    earliest = _earliest_battles(campaign)
    reached = {number for stop in stops for number in stop.missions}
    never = [
        (mission_place(n, it.name), it)
        for n, it in enumerate(table.missions)
        if n not in reached and (is_whole or not _earliest_for(campaign, it, earliest))
    ]
    scenes = [(scene_place(n, it), it) for n, it in _never_told(campaign, stops, earliest)]
    settable = flags_set(table)
    for place, each in (*never, *scenes):
        if settable.issuperset(each.needs) and not _contradictions(each):  # Or it has been said.
            yield f"In {place}: No run ever comes to it."


def _flag_flaws(campaign: Campaign) -> Iterator[str]:
    settable = flags_set(campaign.table)
    for place, each in conditionals(campaign.table):
        for flag in (*each.needs, *each.unless):
            if flag not in settable:
                likely = suggestion(flag, sorted(settable))
                yield f"In {place}: Nothing sets the flag {quoted(flag)}.{likely}"
        for flag in _contradictions(each):
            yield f"In {place}: It both needs {quoted(flag)} and is ruled out by it."


def _contradictions(each: Conditional) -> list[str]:
    return [flag for flag in each.needs if flag in each.unless]


def _dead_ends(campaign: Campaign, stops: list[Stop]) -> Iterator[str]:
    """One for each last battle and its result, with the fewest flags that lead there."""
    missions = campaign.table.missions
    deciding = {flag for it in missions for flag in (*it.needs, *it.unless)}
    ends = [stop.way for stop in stops if stop.scene is None and not stop.missions]
    found: dict[str, str] = {}
    for way in sorted(ends, key=lambda it: (len(it.flags & deciding), len(it.dead))):
        if not campaign.in_order:
            when = "no finale is open for the last battle"
        elif way.played:
            last = mission_place(way.played[-1], missions[way.played[-1]].name)
            when = f"no mission is left after {last} is {'won' if way.won else 'lost'}"
        else:
            when = "no mission is open at the start"
        flags = [quoted(flag) for flag in sorted(way.flags & deciding)]
        how = f"with only {in_a_list(flags)} set" if flags else "with no mission's flag set"
        found.setdefault(when, f"Dead end: {when}, {how}.")
    yield from sorted(found.values())


def _never_told(
    campaign: Campaign, stops: list[Stop], earliest: dict[str, int]
) -> Iterator[tuple[int, SceneEntry]]:
    steps_left = _MOST_STEPS
    told = {stop.scene for stop in stops}
    for number, scene in enumerate(campaign.table.scenes):
        if number in told:
            continue
        if not _earliest_for(campaign, scene, earliest):
            yield number, scene
        elif campaign.in_order and steps_left > 0:
            ways = Ways(campaign, deciding_flags(campaign, scene.needs + scene.unless), number)
            comes = any(stop.scene == number for stop in ways.every_stop(steps_left))
            steps_left -= ways.steps
            if not comes and steps_left > 0:
                yield number, scene


def _earliest_battles(campaign: Campaign) -> dict[str, int]:
    """For each flag that may be set, a battle before which it can't be, whatever else is."""
    earliest: dict[str, int] = {}
    setters = [(keys, result.sets) for keys, result in results(campaign.table) if result.sets]
    before = None
    while earliest != before:
        before = earliest.copy()
        for keys, flags in setters:
            if battle := _earliest_result(campaign, keys, earliest):
                earliest |= {flag: min(battle, earliest.get(flag, battle)) for flag in flags}
    return earliest


def _earliest_result(campaign: Campaign, keys: Keys, earliest: dict[str, int]) -> int | None:
    title, number = keys[:2]
    if title not in ("missions", "scenes"):
        return 1  # A death can come of a first battle that is fought again.
    battle = _earliest_for(campaign, getattr(campaign.table, str(title))[number], earliest)
    return battle + 1 if battle and title == "missions" else battle


def _earliest_for(
    campaign: Campaign, each: MissionEntry | SceneEntry, earliest: dict[str, int]
) -> int | None:
    """None if it can't come in time."""
    if _contradictions(each) or not all(flag in earliest for flag in each.needs):
        return None
    first = each.first
    last = campaign.battles if each.last == MOST_BATTLES else min(each.last, campaign.battles)
    if isinstance(each, MissionEntry):
        if campaign.in_order:
            first, last = 1, campaign.battles
        elif each.finale:
            first = last = campaign.battles
        else:
            last = min(last, campaign.battles - 1)
    battle = max([first, *(earliest[flag] for flag in each.needs)])
    return battle if battle <= last else None
