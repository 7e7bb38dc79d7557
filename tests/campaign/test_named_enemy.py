"""The named enemy, in battles that are really fought."""

import pytest

from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.offers import offer_of
from skirmish.campaign.progress import begin, settle
from skirmish.campaign.report import report_of
from skirmish.match.match import Match
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.model.mission_events import Said
from skirmish.rules.model.units import SIDES
from skirmish.sim.battles import play_out
from skirmish.sim.bots import player_named
from tests.campaign.plays import TINY, tiny
from tests.scenes import events

FRAIL = 'hit_points = 1, traits = ["fearless"]'
NAMESAKES = (
    TINY.replace('["Foe", "Gus"]', '["Boss"]')
    .replace('"T", weapons = ["luger"]', f'"T", {FRAIL}')
    .replace('name = "Boss",', f'name = "Boss", flees = "Goodbye.", {FRAIL},')
    .replace('grid = "111111..2222"', 'grid = """\n1..22\n1..22\n1..22\n1..22\n1..22"""', 1)
)
WITH_A_GUARD = NAMESAKES.replace(
    'prize = "thompson"', 'red.units = [{ name = "Guard", group = "nemesis", hit_points = 200 }]'
)


def fought(text, seed):
    """The first battle, the named enemy's id in it, and the story's lines."""
    campaign = tiny(text)
    run = begin(campaign, "normal", seed)
    offer = offer_of(campaign, run, 1, "fair", run.rng("test"))
    match = Match(setup_of(campaign, run, offer))
    play_out(match, {side: player_named("recruit", seed) for side in SIDES})
    report = report_of(match)
    settle(campaign, run, offer, report)
    return match, report.theirs[len(offer.enemies)].id, run.story[0].lines


def test_only_whoever_fells_the_named_enemy_has_the_credit_though_others_share_his_name():
    namesakes_felled = 0
    for seed in range(4):
        match, villain, lines = fought(NAMESAKES, seed)
        fallen = [each.unit for each in events(match, Fell)]
        namesakes_felled += len(set(fallen) - {villain})
        assert sum("put down Boss" in line for line in lines) == fallen.count(villain)
    assert namesakes_felled


@pytest.mark.parametrize("text", [NAMESAKES, WITH_A_GUARD], ids=["alone", "guarded"])
def test_a_fallen_named_enemy_neither_speaks_nor_gets_away(text):
    spoke = set()
    for seed in range(12):
        match, villain, lines = fought(text, seed)
        story = [record.event for step in match.steps for record in step.records]
        falls = [n for n, it in enumerate(story) if isinstance(it, Fell) and it.unit == villain]
        words = [n for n, it in enumerate(story) if isinstance(it, Said)]
        spoke.add(bool(words))
        if falls:
            assert all(n < falls[0] for n in words)
            assert "Boss got away." not in lines
            assert any(line.startswith("The boss is gone.") for line in lines)
    assert spoke == {True, False}
