"""The states of a run in which `check` sets a mission up, so that it tries every part of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skirmish.campaign.alone import battles_for, run_at
from skirmish.campaign.camp import muster
from skirmish.campaign.flags import conditions_in, flags_set
from skirmish.campaign.run import Run
from skirmish.campaign.ways import Stop
from skirmish.content.campaign_conflicts import conditional_parts
from skirmish.content.campaign_tables import Conditional, MissionEntry
from skirmish.content.campaigns import Campaign
from skirmish.content.problems import quoted
from skirmish.content.validation import key_of
from skirmish.wording import in_a_list

_Flags = frozenset[str]


class Staging(NamedTuple):
    run: Run
    when: str = ""
    """How it differs from the first, such as: with "Ada" absent."""


def stagings(campaign: Campaign, number: int, samples: Sequence[Stop]) -> Iterator[Staging]:
    mission = campaign.table.missions[number]
    battles = battles_for(campaign, number, samples)
    if not battles:  # Its `first` is too late, which is an error already.
        battles = [campaign.battles]
    # The last battle that the mission can be, and the last that has no named enemy in it.
    plain = [each for each in battles if each not in campaign.table.meetings]
    named = _soldiers_named(campaign, mission)
    seen = [stop.way.flags for stop in samples if number in stop.missions]
    conditions = [each for _, each in conditions_in(mission)]
    conditions += [each for each in campaign.table.roster if each.name in named]
    usual, *others = _flags_to_try(mission, conditions, seen, flags_set(campaign.table))

    def staged(battle: int, flags: _Flags, absent: Sequence[str] = ()) -> Run:
        run = run_at(campaign, "hard", 0, battle, flags)
        run.roster = [each for each in run.roster if each.role not in absent]
        for soldier in run.roster:
            soldier.going = soldier.role in named
        muster(campaign, run)
        return run

    for battle in dict.fromkeys([*plain[-1:], *battles[-1:]]):
        yield Staging(staged(battle, usual))
    deciding = {flag for each in conditions for flag in (*each.needs, *each.unless)}
    for flags in others:
        yield Staging(staged(battles[-1], flags), _difference(flags & deciding, usual & deciding))
    for absent in _absences(campaign, mission, named):
        dead = [it.death for it in campaign.table.roster if it.name in absent and it.death]
        # One whom the mission requires can only be dead. Any other may have been left in camp.
        flags = usual.union(*(each.sets for each in dead))
        run = staged(battles[-1], flags, absent)
        if run.roster and mission.holds(flags):
            yield Staging(run, f"with {in_a_list([quoted(it) for it in absent])} absent")


def _flags_to_try(
    mission: MissionEntry, conditions: list[Conditional], seen: list[_Flags], settable: set[str]
) -> list[_Flags]:
    """A few sets of flags, with each condition holding in one and failing in another.

    Those that runs were `seen` to have are preferred, since others may be impossible.
    """
    seen = sorted(set(seen), key=lambda it: (len(it), sorted(it))) or [frozenset(mission.needs)]
    tried = seen[:1]
    wanted = [(each, holds) for each in conditions for holds in (True, False)]
    while wanted := [(it, holds) for it, holds in wanted if it.holds(tried[-1]) != holds]:
        scores = [sum(it.holds(flags) == holds for it, holds in wanted) for flags in seen]
        if not max(scores):
            break
        tried.append(seen[scores.index(max(scores))])
    for each, holds in wanted:
        flags = seen[0].union(
            each.needs if holds else [it for it in each.unless if it in settable][:1]
        )
        if each.holds(flags) == holds and mission.holds(flags) and flags not in tried:
            tried.append(flags)
    return tried


def _difference(flags: _Flags, usual: _Flags) -> str:
    more = [f"{quoted(flag)} set" for flag in sorted(flags - usual)]
    fewer = [f"{quoted(flag)} not set" for flag in sorted(usual - flags)]
    return f"with {in_a_list(more + fewer)}"


def _soldiers_named(campaign: Campaign, mission: MissionEntry, under: str = "") -> list[str]:
    words = words_of(mission, under)
    return [each.name for each in campaign.table.roster if key_of(each.name) in words]


def words_of(mission: MissionEntry, under: str = "") -> set[str]:
    """Every name and other text in a mission's parts, or only in those `under` one key."""
    parts = [entry for keys, entry in conditional_parts(mission) if under in ("", keys[0])]
    return set(map(key_of, _words_in(parts)))


def _words_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _words_in(each)


def _absences(campaign: Campaign, mission: MissionEntry, named: list[str]) -> Iterator[list[str]]:
    """Each soldier whom an objective names, and then the others, as far as the roster allows."""
    singly = _soldiers_named(campaign, mission, "objectives")
    yield from ([name] for name in singly)
    starters = sum(not each.needs for each in campaign.table.roster)
    if rest := [name for name in named if name not in singly][: starters - 1]:
        yield rest
