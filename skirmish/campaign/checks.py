"""Checking a campaign's missions, by setting up a battle for each of them."""

from collections.abc import Iterator, Sequence
from tomllib import loads
from typing import NamedTuple

from skirmish.campaign.alone import battles_for, sample_stops
from skirmish.campaign.cast import keys_for
from skirmish.campaign.error_places import where_written
from skirmish.campaign.mission_map import map_and_enemies
from skirmish.campaign.mission_setup import fit_to_map, setup_of
from skirmish.campaign.offers import largest_offer, offer_of
from skirmish.campaign.run import Offer, Run
from skirmish.campaign.stagings import stagings, words_of
from skirmish.campaign.story_flaws import story_flaws
from skirmish.campaign.villains import villain_of
from skirmish.campaign.ways import Stop
from skirmish.content.campaign_conflicts import mission_place
from skirmish.content.campaign_files import entries
from skirmish.content.campaign_tables import MissionEntry
from skirmish.content.campaigns import Campaign, faulty_keys
from skirmish.content.error_lines import with_lines
from skirmish.content.flaws import flaws_of
from skirmish.content.idle_campaign_keys import idle_campaign_keys, idle_mission_keys
from skirmish.content.idle_keys import idle_map_keys
from skirmish.content.problems import BadFile, Problem, quoted, suggestion
from skirmish.content.validation import Entry, key_of, keys_meant
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES
from skirmish.wording import count

_KEYS_EVERY_MISSION_NEEDS = {"threat", "meetings", "legend"}
"""If one of these has an error, the missions are not checked, since good ones might seem bad."""


class _Trial(NamedTuple):
    run: Run
    offer: Offer
    setup: Setup
    when: str


def campaign_flaws(campaign: Campaign, known: Sequence[Problem] = ()) -> list[str]:
    """Warnings about what can't be played or won. Raises BadFile with every mission's errors.

    `known` holds the errors that `patched_campaign` found. They are raised too.
    """
    problems = list(known)
    found = []
    if not faulty_keys(problems) & _KEYS_EVERY_MISSION_NEEDS:
        found = _flaws(campaign, problems)
    _raise_any(campaign, problems)
    return found


def require_no_errors(campaign: Campaign, only: int | None = None) -> None:
    """Raises BadFile as `campaign_flaws` does, but sooner. It may try `only` one mission."""
    samples = sample_stops(campaign)
    problems: list[Problem] = []
    for number in range(len(campaign.table.missions)) if only is None else [only]:
        _trials(campaign, number, samples, problems)
    _raise_any(campaign, problems)


def _raise_any(campaign: Campaign, problems: list[Problem]) -> None:
    with with_lines(campaign.text):
        if problems:
            raise BadFile(campaign.path, *problems)


def _flaws(campaign: Campaign, problems: list[Problem]) -> list[str]:
    """Errors are added to `problems`. A mission that has one there already is skipped."""
    data = loads(campaign.text)
    if len(entries(data, "missions")) != len(campaign.table.missions):
        return []  # They are all stand-ins.
    unread = _soldiers_written(data) if "roster" in faulty_keys(problems) else set()
    samples = sample_stops(campaign)
    found: list[str] = []
    for number, mission in enumerate(campaign.table.missions):
        is_faulty = any(each.keys[:2] == ("missions", number) for each in problems)
        if is_faulty or words_of(mission) & unread:
            continue
        if trials := _trials(campaign, number, samples, problems):
            flaws = _mission_flaws(campaign, number, trials)
            found += [f"In {mission_place(number, mission.name)}: {flaw}" for flaw in flaws]
    if not problems:
        found += [*story_flaws(campaign, samples), *idle_campaign_keys(campaign)]
    return list(dict.fromkeys(found))


def _soldiers_written(data: Entry) -> set[str]:
    """While the roster has an error, a good mission that names one of these would seem bad."""
    titles = [key for key in data if keys_meant(key, ["roster"])]
    return {key_of(str(each.get("name"))) for key in titles for each in entries(data, key)}


def _trials(
    campaign: Campaign, number: int, samples: list[Stop], problems: list[Problem]
) -> list[_Trial]:
    """If a staging has errors, they are added to `problems`, and nothing is returned."""
    trials = []
    for run, when in stagings(campaign, number, samples):
        offer = offer_of(campaign, run, number, "heavy", run.rng("check"))
        try:
            trials.append(_Trial(run, offer, setup_of(campaign, run, offer), when))
        except BadFile as error:
            staged = keys_for(campaign, run, offer)
            errors = [it._replace(cause=_only(it.cause, when)) for it in error.problems]
            problems += [where_written(campaign, number, staged, it) for it in errors]
            return []
    return trials


def _mission_flaws(campaign: Campaign, number: int, trials: list[_Trial]) -> list[str]:
    mission = campaign.table.missions[number]
    found = dict.fromkeys(idle_mission_keys(campaign, number), "")
    idle = []
    objectives = [str(it.get("name", "")) for it in entries(mission.map_keys, "objectives")]
    for run, offer, setup, when in trials:
        map_, _ = map_and_enemies(campaign, run, offer)
        for flaw in flaws_of(map_, setup):
            found.setdefault(flaw, when)
        idle.append([flaw for key, flaw in idle_map_keys(map_) if key in mission.map_keys])
        objectives += [each.name or "" for each in map_.table.objectives]
    flaws = [_only(flaw, when) for flaw, when in found.items()]
    flaws += [flaw for flaw in idle[0] if all(flaw in others for others in idle)]
    flaws += _unknown_objectives(mission, objectives)
    if mission.generate and "grid" not in mission.map_keys:
        flaws += _fixed_squares(mission)
    return [*flaws, *_worst_case(campaign, trials[0].run, number)]


def _only(sentence: str, when: str) -> str:
    return f"{sentence} That is {when}." if when else sentence


def _unknown_objectives(mission: MissionEntry, objectives: list[str]) -> Iterator[str]:
    for name in mission.met:
        if key_of(name) not in map(key_of, objectives):
            likely = suggestion(name, filter(None, objectives))
            yield f"`met` has {quoted(name)}, which is not an objective's `name`.{likely}"


def _fixed_squares(mission: MissionEntry) -> Iterator[str]:
    """Warn of units with a fixed square, where a generated map may have a wall or another unit."""
    units = entries(mission.map_keys, "bystanders")
    units += [unit for side in SIDES for unit in entries(mission.map_keys.get(side), "units")]
    for unit in units:
        match unit:
            case {"name": str(name), "at": [x, y]}:
                yield (
                    f"{quoted(name)} can't stand at {x},{y} on every generated map. "
                    "Such a map is drawn again."
                )


def _worst_case(campaign: Campaign, run: Run, number: int) -> Iterator[str]:
    """Try the most enemies that a run can draw, both with the named enemy and without."""
    table = campaign.table
    if not table.threat:
        return
    by_threat = sorted(battles_for(campaign, number, []), key=lambda n: table.threat[n - 1])
    # A later battle replaces an earlier, which leaves the hardest of each of the two kinds.
    hardest = {battle in table.meetings: battle for battle in by_threat}
    for battle in hardest.values():
        run.battle = battle
        offer = largest_offer(campaign, run, number)
        drawn = len(offer.enemies)
        if not fit_to_map(campaign, run, offer):
            beside = " with the named enemy in it" if villain_of(campaign, run, number) else ""
            yield f"It can't be set up{beside}, so it is not offered for battle {battle}."
        elif len(offer.enemies) < drawn:
            yield (
                f"Battle {battle} may bring {count(drawn, 'troop')}, but there is room for only "
                f"{len(offer.enemies)}. The rest stay away."
            )
