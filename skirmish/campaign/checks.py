"""Checking a campaign's missions, by setting up a battle for each of them."""

from collections.abc import Iterator, Sequence

from skirmish.campaign.mission_map import map_and_enemies
from skirmish.campaign.mission_setup import fit_to_map, setup_of
from skirmish.campaign.offers import largest_offer, offer_of
from skirmish.campaign.progress import new_run_without_offers
from skirmish.campaign.run import Run
from skirmish.campaign.villains import villain_of
from skirmish.content.campaign_conflicts import mission_place
from skirmish.content.campaign_files import entries
from skirmish.content.campaign_tables import MissionEntry
from skirmish.content.campaigns import Campaign, faulty_keys
from skirmish.content.error_lines import with_lines
from skirmish.content.flaws import flaws_of
from skirmish.content.idle_keys import idle_map_keys, idle_mission_keys
from skirmish.content.problems import BadFile, Problem, quoted
from skirmish.rules.model.units import SIDES
from skirmish.wording import count, listed

_KEYS_EVERY_MISSION_NEEDS = {"threat", "meetings", "legend"}
"""If one of these has an error, the missions are not checked, since good ones might seem bad."""


def campaign_flaws(campaign: Campaign, known: Sequence[Problem] = ()) -> list[str]:
    """Warnings about what can't be played or won. Raises BadFile with every mission's errors.

    `known` holds the errors that `patched_campaign` found. They are raised too.
    """
    problems = list(known)
    found = []
    if not faulty_keys(problems) & _KEYS_EVERY_MISSION_NEEDS:
        found = _flaws(campaign, problems)
    with with_lines(campaign.text):
        if problems:
            raise BadFile(campaign.path, *problems)
    return found


def _flaws(campaign: Campaign, problems: list[Problem]) -> list[str]:
    """Errors are added to `problems`. A mission that has one there already is skipped."""
    run = new_run_without_offers(campaign, "hard", seed=0)
    found: list[str] = []
    for number, mission in enumerate(campaign.table.missions):
        place = mission_place(number, mission.name)
        keys = "missions", number
        if any(each.keys[:2] == keys for each in problems):
            continue
        try:
            found += [f"In {place}: {flaw}" for flaw in _mission_flaws(campaign, run, number)]
        except BadFile as error:
            problems += [
                Problem(listed(place, it.place), it.cause, (*keys, *it.keys))
                for it in error.problems
            ]
    villains = campaign.table.villains
    if villains and not (
        campaign.table.meetings or any(it.villain for it in campaign.table.missions)
    ):
        found.append("The named enemy is never met before the finale.")
    if villains and villains[-1].felled:
        found.append(
            f"`felled` does nothing for {quoted(villains[-1].name)}, whom nobody replaces."
        )
    return list(dict.fromkeys(found))


def _mission_flaws(campaign: Campaign, run: Run, number: int) -> Iterator[str]:
    """Raises BadFile."""
    mission = campaign.table.missions[number]
    yield from idle_mission_keys(mission)
    for battle in _battles_to_try(campaign, mission):
        run.battle = battle
        offer = offer_of(campaign, run, number, "heavy", run.rng("check"))
        setup = setup_of(campaign, run, offer)
        map_, _ = map_and_enemies(campaign, run, offer)
        yield from flaws_of(map_, setup)
        yield from (flaw for key, flaw in idle_map_keys(map_) if key in mission.map_keys)
    if mission.generate and "grid" not in mission.map_keys:
        yield from _fixed_squares(mission)
    yield from _worst_case(campaign, run, number)


def _battles(campaign: Campaign, mission: MissionEntry) -> list[int]:
    """The numbers of the battles for which a mission may be offered."""
    if mission.finale or campaign.in_order:
        return [campaign.battles]
    return list(range(mission.first, min(mission.last + 1, campaign.battles)))


def _battles_to_try(campaign: Campaign, mission: MissionEntry) -> list[int]:
    """The last battle that the mission can be, and the last that has no named enemy in it."""
    battles = _battles(campaign, mission)
    plain = [each for each in battles if each not in campaign.table.meetings]
    return list(dict.fromkeys([*plain[-1:], *battles[-1:]]))


def _fixed_squares(mission: MissionEntry) -> Iterator[str]:
    """Warn of units with a fixed square, where a generated map may have a wall or another unit."""
    units = entries(mission.map_keys, "bystanders")
    units += [unit for side in SIDES for unit in entries(mission.map_keys.get(side), "units")]
    for unit in units:
        if at := unit.get("at"):
            yield (
                f"{quoted(unit['name'])} can't stand at {at[0]},{at[1]} on every generated map. "
                "Such a map is drawn again."
            )


def _worst_case(campaign: Campaign, run: Run, number: int) -> Iterator[str]:
    """Try the most enemies that a run can draw, both with the named enemy and without."""
    table = campaign.table
    if not table.threat:
        return
    by_threat = sorted(
        _battles(campaign, table.missions[number]), key=lambda n: table.threat[n - 1]
    )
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
