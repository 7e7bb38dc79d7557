"""What must hold of the campaigns that ship, whatever their stories are."""

from dataclasses import replace

import pytest

from skirmish.campaign.checks import campaign_flaws
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.offers import offer_of
from skirmish.campaign.progress import begin, new_run_without_offers
from skirmish.campaign.roll import add_those_who_join
from skirmish.content.campaign_conflicts import results
from skirmish.match.match import Match
from skirmish.rules.model.mission_events import Woke
from skirmish.rules.model.units import SIDES
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.bots import player_named
from tests.campaign.plays import ALL_SHIPPED, DEAD, answer_scenes, pretend, shipped_campaign
from tests.scenes import events

pytestmark = pytest.mark.parametrize("name", ALL_SHIPPED)


def setups(campaign, number):
    """A mission with only the flags that it needs, and with every flag that it allows."""
    mission = campaign.table.missions[number]
    every = {flag for _, result in results(campaign.table) for flag in result.sets}
    for flags in mission.needs, sorted(every - set(mission.unless)):
        run = new_run_without_offers(campaign, "hard", 1)
        run.flags = flags
        add_those_who_join(campaign, run)
        run.battle = campaign.battles if mission.finale else min(mission.last, campaign.battles - 1)
        yield setup_of(campaign, run, offer_of(campaign, run, number, "heavy", run.rng("x")))


def is_won_in_a_round(setup):
    def rigged(unit):
        return replace(unit, hit_points=1 if unit.side == "red" else 500, damage=0)

    match = Match(replace(setup, placements=tuple(map(rigged, setup.placements))))
    player = player_named("veteran", 0)
    while not match.outcome and match.view("blue").time <= RULESETS[setup.rules].ROUND:
        match.play(player.choose(match.view()))
    return match.outcome is not None and match.outcome.winner == "blue"


def test_it_has_its_story_and_no_flaw(name):
    campaign = shipped_campaign(name)
    assert campaign_flaws(campaign) == []
    assert sum(not each.generate for each in campaign.table.missions) >= 5
    for number, mission in enumerate(campaign.table.missions):
        assert all(mission.map_keys[side]["ending"] for side in SIDES), (number, mission.name)


def test_every_mission_can_be_set_up_and_no_sleeping_guard_sees_the_squad_arrive(name):
    campaign = shipped_campaign(name)
    for number, mission in enumerate(campaign.table.missions):
        for setup in setups(campaign, number):
            match = Match(setup)
            assert not (match.outcome or events(match, Woke)), mission.name


def test_no_finale_can_be_won_in_its_first_round(name):
    """Not even by a squad that can't be stopped, against an enemy that falls to any hit."""
    campaign = shipped_campaign(name)
    for number in filter(campaign.is_finale, range(len(campaign.table.missions))):
        for setup in setups(campaign, number):
            assert not is_won_in_a_round(setup), campaign.table.missions[number].name


def test_every_soldier_has_a_past_a_voice_and_a_move_of_their_own(name):
    campaign = shipped_campaign(name)
    traits = [set(each.sheet(campaign.stock).traits) for each in campaign.table.roster]
    for number, soldier in enumerate(campaign.table.roster):
        assert soldier.past and soldier.epilogue, soldier.name
        assert all(soldier.voice.model_dump().values()), soldier.name
        assert traits[number].difference(*traits[:number], *traits[number + 1 :]), soldier.name


@pytest.mark.parametrize("seed", range(3))
def test_a_run_comes_to_an_end_whoever_dies(name, seed):
    campaign = shipped_campaign(name)
    run = begin(campaign, "normal", seed)
    answer_scenes(campaign, run)
    while not run.ending:
        rng = run.rng("test")
        ours = [DEAD if rng.between(1, 4) == 1 else {} for _ in range(3)]
        offer = rng.between(0, len(run.offers) - 1)
        pretend(campaign, run, rng.between(1, 5) > 1, offer, ours, rng.pick(["dead", "fled"]))
        answer_scenes(campaign, run)
