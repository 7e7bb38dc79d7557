"""How dangerous a mission on offer is to the soldiers who would go."""

from bisect import bisect
from typing import Literal

from skirmish.campaign.cast import fighting_sheet, is_place, squad_for
from skirmish.campaign.mission_map import map_and_enemies
from skirmish.campaign.offers import villain_share
from skirmish.campaign.run import DIFFICULTIES, Offer, Run
from skirmish.campaign.villains import villain_of, villain_unit
from skirmish.content.campaign_conflicts import conditional_parts, conditions_of
from skirmish.content.campaigns import Campaign
from skirmish.content.maps import Map
from skirmish.content.points import squad_points, unit_points
from skirmish.content.validation import key_of
from skirmish.rules.model.units import Side

DangerLevel = Literal["light", "fair", "heavy", "deadly"]
DANGERS: tuple[DangerLevel, ...] = "light", "fair", "heavy", "deadly"
STEPS = 0.8, 1.05, 1.35
"""The odds at which each danger gives way to the next. `benchmarks.campaigns` checks them."""


def danger_of(campaign: Campaign, run: Run, offer: Offer) -> DangerLevel:
    return DANGERS[bisect(STEPS, odds_against(campaign, run, offer))]


def odds_against(campaign: Campaign, run: Run, offer: Offer) -> float:
    """The enemy's points for each of ours, allowing for the kind of mission. Raises BadFile."""
    rules = campaign.table.rules
    map_, _ = map_and_enemies(campaign, run, offer)
    squad = squad_for(campaign, run, offer)
    ours = squad_points([fighting_sheet(campaign, it, squad) for it in squad], rules)
    troops = sum(unit_points(campaign.sheet(unit), rules) for unit in offer.enemies)
    villain = 0.0
    if villain_of(campaign, run, offer.mission):
        sheet = campaign.sheet(villain_unit(campaign, run))
        villain = villain_share(campaign, offer.mission) * unit_points(sheet, rules)
    suits = (campaign.table.missions[offer.mission].threat or 100) / 100
    friends, foes = (_own_points(campaign, offer, map_, side) for side in ("blue", "red"))
    if offer.enemies:
        theirs = (troops + villain) / suits + foes
    else:
        theirs = (villain + foes) * DIFFICULTIES[run.difficulty].share / suits
    return theirs / max(1, ours + friends)


def _own_points(campaign: Campaign, offer: Offer, map_: Map, side: Side) -> int:
    """The points of a side's units in the mission itself.

    Where there are troops, the mission's `threat` allows for all but those that flags bring.
    A finale is mostly of its own units, so there they all count.
    """
    parts = conditional_parts(campaign.table.missions[offer.mission])
    brought = {
        key_of(str(it.get("name"))) for keys, it in parts if keys[0] == side and conditions_of(it)
    }
    all_count = campaign.is_finale(offer.mission) or not offer.enemies
    people = map_.sides[side].people
    if side == "blue":
        own = people[campaign.parts.get(offer.mission, 0) :]
        people = tuple(each for each in own if not is_place(campaign, each))
    return sum(
        person.copies * unit_points(person.part.sheet, campaign.table.rules)
        for person in people
        if all_count or key_of(person.name) in brought
    )
