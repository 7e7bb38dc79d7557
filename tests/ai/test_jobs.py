"""Every level's part in missions of loot, captives, wanted enemies and timed work."""

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.rules.abilities import Lead, TakeLoot, Work
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.model.job_events import Seized
from tests.rules import test_jobs as jobs
from tests.rules.test_jobs import AL, ALIVE, BO, CARRY, GOLD, KID, KIN, OPEN, RESCUE, XA
from tests.scenes import events, unit

pytestmark = [jobs.both_rules, pytest.mark.parametrize("level", LEVELS)]
UNARMED_AND_FAR = {"units": [unit("Xa", at=[12, 0]), unit("Yo", at=[13, 0])], "to_the_last": True}
TOUGH = {
    "units": [unit("Al", at=[4, 1], hit_points=500), unit("Bo", at=[0, 2], hit_points=500)],
    "to_the_last": True,
}


def play(match, level, side, until=lambda view: False):
    """One side plays, and the other only does any work that is at hand."""
    while not (match.outcome or until(jobs.seen(match))):
        if match.side == side:
            match.play(LEVELS[level]().choose(match.view()))
        else:
            match.play(Wait() if refusal(match.view(), Work()) else Work())
    return jobs.seen(match)


def test_it_opens_the_safe_and_carries_the_loot_out(rules, level):
    objectives = OPEN, CARRY | {"after": "open"}
    match = jobs.battle(rules, *objectives, loot=GOLD, red=UNARMED_AND_FAR)
    assert play(match, level, "blue").loot[0].place == "out"


def test_it_leads_every_captive_out(rules, level):
    match = jobs.battle(rules, *RESCUE, bystanders=KIN, red=UNARMED_AND_FAR)
    assert [it.status for it in play(match, level, "blue").objectives] == ["met", "met"]


@pytest.mark.parametrize(("side", "place"), [("blue", "out"), ("red", "carried")])
def test_either_side_picks_up_dropped_loot(rules, level, side, place):
    match = jobs.battle(rules, CARRY, loot=GOLD, blue=TOUGH)
    jobs.do(match, AL, TakeLoot(0))
    jobs.do(match, BO)
    jobs.shoot_down(match, AL)
    view = play(match, level, side, until=lambda view: view.loot[0].place == place)
    assert (view.loot[0].keeper, view.loot[0].place) == (side, place)


def test_it_retakes_a_captive(rules, level):
    match = jobs.battle(rules, *RESCUE, bystanders=KIN, blue=TOUGH)
    jobs.do(match, AL, Lead(KID))
    jobs.do(match, BO)
    jobs.shoot_down(match, AL)
    view = play(match, level, "red", until=lambda view: view.units[KID].led)
    assert view.units[KID].keeper == "red"


def test_it_comes_through_the_fog_to_break_off_the_work(rules, level):
    match = jobs.battle(rules, OPEN | {"work": 20}, blue=TOUGH, fog=True)
    view = play(match, level, "red", until=lambda view: view.units[AL].hp < 500)
    assert view.units[AL].hp < 500
    assert view.objectives[0].status == "open"


def test_it_seizes_the_man_who_is_wanted_alive(rules, level):
    match = jobs.battle(rules, ALIVE, xa=(9, 0))
    jobs.until_asked(match, AL)
    jobs.befall(match, Fell(XA, AL, "wounded"))
    assert play(match, level, "blue").units[XA].fate == "captured"
    assert events(match, Seized)
