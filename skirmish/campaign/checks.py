"""Checking a campaign's missions, by staging each of them."""

from skirmish.campaign.offers import offer_of
from skirmish.campaign.progress import begin
from skirmish.campaign.staging import map_of, setup_of
from skirmish.content.campaigns import Campaign, MissionEntry
from skirmish.content.error_lines import with_lines
from skirmish.content.flaws import flaws_of
from skirmish.content.problems import BadFile, Problem, quoted


def campaign_flaws(campaign: Campaign) -> list[str]:
    """What can't be played or won. Raises BadFile with every mission's errors."""
    run, problems, found = begin(campaign, "hard", seed=0), list[Problem](), list[str]()
    for number, mission in enumerate(campaign.table.missions):
        place = f"mission {number + 1} ({quoted(mission.name)})"
        try:
            for battle in _battles_to_try(campaign, mission):
                run.battle = battle
                offer = offer_of(campaign, run, number, "heavy", run.rng("check"))
                flaws = flaws_of(map_of(campaign, run, offer), setup_of(campaign, run, offer))
                found += [f"In {place}: {flaw}" for flaw in flaws]
        except BadFile as error:
            problems += [
                Problem(
                    ", ".join(filter(None, (place, it.place))),
                    it.cause,
                    ("missions", number, *it.keys),
                )
                for it in error.problems
            ]
    with with_lines(campaign.text):
        if problems:
            raise BadFile(campaign.path, *problems)
    if not campaign.table.meetings:
        found.append("The named enemy is never met before the finale.")
    return list(dict.fromkeys(found))


def _battles_to_try(campaign: Campaign, mission: MissionEntry) -> list[int]:
    """The last that it can be, where the enemy is most, and one with no named enemy in it."""
    if mission.finale:
        return [campaign.battles]
    battles = range(mission.first, min(mission.last + 1, campaign.battles))
    plain = [each for each in battles if each not in campaign.table.meetings]
    return list(dict.fromkeys([*plain[-1:], *battles[-1:]]))
