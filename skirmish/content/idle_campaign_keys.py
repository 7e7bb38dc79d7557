"""Warnings about a campaign's keys that do nothing."""

from collections.abc import Iterator

from skirmish.content.campaigns import Campaign
from skirmish.content.problems import quoted, suggestion

_REWARDS = "prize", "recruit", "heartens"


def idle_mission_keys(campaign: Campaign, number: int) -> Iterator[str]:
    """`idle_map_keys` covers the keys of its map."""
    mission = campaign.table.missions[number]
    if mission.generate and "grid" in mission.map_keys:
        yield "`grid` is used in place of the map that `generate` makes, with plainer goals."
    written = mission.model_dump(exclude_defaults=True)
    for key, reason in _reasons(campaign, number).items():
        if key in written:
            yield f"`{key}` does nothing, since {reason}."
    if mission.fork:
        yield from _fork_flaws(campaign, number, mission.fork)


def _reasons(campaign: Campaign, number: int) -> dict[str, str]:
    """Each key that this mission has no use for, with the reason."""
    table = campaign.table
    mission = table.missions[number]
    reasons = {}
    if not table.recruits:
        reasons["recruit"] = "the campaign has no `recruits`"
    if table.hope == 1:
        reasons["heartens"] = "hope is never more than 1"
    if mission.must_win:
        reasons["lost"] = "the mission is fought again if it is lost"
    if campaign.in_order:
        reasons |= dict.fromkeys(("first", "last"), "the missions are fought in order")
        if not mission.fork and (mission.lost or campaign.must_be_won(number)):
            reasons["left"] = "without a `fork` no other mission is offered beside it"
    elif mission.finale:
        reasons |= dict.fromkeys(("first", "last"), "a finale is always the last battle")
    if campaign.is_finale(number):
        reasons |= dict.fromkeys(_REWARDS, "a finale brings no reward")
        reasons["lost"] = "a finale is fought again if it is lost"
    return reasons


def _fork_flaws(campaign: Campaign, number: int, fork: str) -> Iterator[str]:
    missions = campaign.table.missions
    mates = [n for n, each in enumerate(missions) if each.fork == fork]
    if len(mates) == 1 and not missions[number].generate:
        likely = suggestion(fork, [it.fork for it in missions if it.fork and it.fork != fork])
        yield f"`fork` does nothing, since no other mission has {quoted(fork)}.{likely}"
    elif campaign.in_order and number == mates[-1] and number - mates[0] >= len(mates):
        yield (
            f"Other missions lie between those of the fork {quoted(fork)}. "
            "A run that takes this one passes over them."
        )


def idle_campaign_keys(campaign: Campaign) -> Iterator[str]:
    table = campaign.table
    if table.meetings and not table.villains:
        yield "`meetings` does nothing, since there are no `villains`."
    if table.names and not table.recruits:
        yield "`names` does nothing, since there are no `recruits`."
    if table.enemy_names and not table.troops:
        yield "`enemy_names` does nothing, since there are no `troops`."
    if not table.villains:
        return
    if not (table.meetings or any(it.villain for it in table.missions)):
        yield "The named enemy is never met before the finale."
    last = table.villains[-1]
    for key in "felled", "finished":
        if getattr(last, key):
            yield f"`{key}` does nothing for {quoted(last.name)}, whom nobody replaces."
