"""The triggers `hurt` and `dead`, which soldiers' voices are made of."""

import pytest

from skirmish.content.problems import BadFile
from skirmish.match.match import Match
from skirmish.rules.model.events import Wounded
from skirmish.rules.model.fate_events import Fell, MetFate
from skirmish.rules.model.mission_events import Said
from skirmish.rules.model.units import SIDES
from skirmish.sim.battles import play_out
from skirmish.sim.bots import player_named
from tests.scenes import events, scenario, unit

each_ruleset = pytest.mark.parametrize("rules", ["d20", "percentile"])


def match_with(event, blue, rules="d20", seed=0):
    red = [unit("Foe", "luger", hit_points=500, level=9, traits=["fearless"])]
    keys = {"events": [event | {"say": "Now."}]}
    return Match(scenario("111...2", blue, red, rules, seed=seed, **keys))


@each_ruleset
@pytest.mark.parametrize(
    ("ann", "count", "fires"),
    [
        ({"wounds": 9}, 1, False),
        ({"wounds": 10}, 1, True),
        ({"wounds": 10}, 2, False),
        ({"down": True}, 1, False),
    ],
)
def test_hurt_is_to_be_standing_with_half_or_fewer(ann, count, fires, rules):
    blue = [unit("Ann", hit_points=20, **ann), unit("Bob")]
    match = match_with({"when": "hurt", "who": "blue", "count": count}, blue, rules)
    assert bool(events(match, Said)) == fires


@each_ruleset
@pytest.mark.parametrize("when", ["hurt", "dead"])
def test_each_fires_once_in_a_fight_and_only_after_its_cause(when, rules):
    fired = 0
    for seed in range(6):
        blue = [
            unit("Ann", "luger", hit_points=100 if when == "hurt" else 2, traits=["fearless"]),
            unit("Bob", "luger", hit_points=120, traits=["fearless"]),
        ]
        match = match_with({"when": when, "who": "Ann"}, blue, rules, seed)
        play_out(match, {side: player_named("recruit", seed) for side in SIDES})
        story = events(match)
        said = [n for n, event in enumerate(story) if isinstance(event, Said)]
        assert len(said) <= 1
        for moment in said:
            hers = [it for it in story[:moment] if getattr(it, "unit", None) == 0]
            if when == "hurt":
                assert 50 <= sum(it.damage for it in hers if isinstance(it, Wounded)) < 100
            else:
                assert any(isinstance(it, Fell | MetFate) and it.fate == "dead" for it in hers)
            fired += 1
    assert fired


@pytest.mark.parametrize("when", ["hurt", "dead"])
def test_each_needs_somebody(when):
    with pytest.raises(BadFile, match="who: is missing"):
        match_with({"when": when}, [unit("Ann")])
