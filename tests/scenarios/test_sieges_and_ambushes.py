"""The advice and the stories of The Last Magazine, The Envoy, Wolf Winter and The Iron Men."""

import pytest

from skirmish.content.library import prepare
from skirmish.content.maps import make_map
from skirmish.match.match import Match
from skirmish.rules.deployment import deploy
from skirmish.rules.model.actions import Fire, Strike, Throw
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.bots import player_named

SHOT = Fire(1, "single")
both_rulesets = pytest.mark.parametrize("rules", RULESETS)


def odds(scenario, rules, shooter, target, feet, attack=SHOT):
    """The odds of one of a scenario's units against another, on open ground."""
    sheets = {unit.name: unit.sheet for unit in prepare(scenario, rules=rules).units.values()}
    field = make_map({"grid": "1" + "." * (feet // 5 - 1) + "2"}).field
    scene = deploy(field, [sheets[shooter]], [sheets[target]], rules, False).first_state()
    return RULESETS[rules].odds(scene, scene.units[0]._replace(hands=(0,)), attack)


@both_rulesets
@pytest.mark.parametrize("name", ["last-magazine", "envoy", "wolf-winter", "iron-men"])
def test_nobody_is_attacked_before_blues_first_order(name, rules):
    for seed in range(15, 25):
        match = Match(prepare(name, rules=rules, seed=seed))
        red = player_named("veteran", seed)
        while match.side == "red":
            action = red.choose(match.view())
            assert not isinstance(action, Fire | Strike | Throw)
            match.play(action)


@pytest.mark.parametrize(("rules", "mode"), [("d20", "bursts"), ("percentile", "burst")])
def test_at_the_bridge_a_burst_does_less_for_each_round_than_a_single_shot(rules, mode):
    single, burst = (
        odds("last-magazine", rules, "Hale", "Rebel 1", 50, attack)
        for attack in (SHOT, Fire(1, mode))
    )
    assert burst.damage / burst.rounds < single.damage / single.rounds


@both_rulesets
def test_arrows_hurt_the_envoy_more_than_the_man_in_plate(rules):
    envoy, knight = (odds("envoy", rules, "Archer 1", name, 40) for name in ("Envoy", "Roland"))
    assert envoy.damage > 1.5 * knight.damage


@both_rulesets
def test_an_iron_man_is_hurt_far_more_from_within_twenty_feet(rules):
    near, far = (odds("iron-men", rules, "Major", "Hammer 1", feet) for feet in (20, 25))
    assert near.damage > 2 * far.damage


@both_rulesets
def test_a_flare_flanks_an_iron_man_better_than_a_pistol(rules):
    flare, pistol = (
        odds("iron-men", rules, name, "Hammer 1", 10) for name in ("Elsie", "Professor")
    )
    assert flare.damage > pistol.damage


@both_rulesets
def test_the_smallest_pistol_will_do_for_a_crawler(rules):
    units = {unit.name: unit for unit in prepare("iron-men", rules=rules).units.values()}
    assert odds("iron-men", rules, "Professor", "Crawler 1", 15).damage > units["Crawler 1"].hp
