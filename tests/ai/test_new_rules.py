"""The AI's estimates follow the rules, with no word of them in its own code."""

import pytest

from skirmish.ai import firepower, weapon_odds
from skirmish.ai.lines_of_fire import line_of
from skirmish.board.squares import feet
from skirmish.rules.d20 import chances as d20
from skirmish.rules.model.chance import Modifier
from skirmish.rules.percentile import chances as percentile
from tests.scenes import setup, unit


def forget():
    for cached in weapon_odds.attack_rates, firepower._firepower:
        cached.cache_clear()


@pytest.fixture
def penalty(monkeypatch):
    """Gives both rulesets a new modifier, for whenever a test of shooter and target holds."""

    def add(holds):
        def in_rounds(scene, shooter, arm, volley, target, main, usual=d20.shot):
            blow = usual(scene, shooter, arm, volley, target, main)
            worse = (*blow.chance.modifiers, Modifier("new", -4 * holds(shooter, target)))
            return blow._replace(chance=d20._chance(target.id, worse, blow.chance.against))

        def on_the_clock(shooter, attack, target, usual=percentile._circumstances):
            return *usual(shooter, attack, target), Modifier("new", -20 * holds(shooter, target))

        monkeypatch.setattr(d20, "shot", in_rounds)
        monkeypatch.setattr(percentile, "_circumstances", on_the_clock)
        forget()

    yield add
    forget()


def estimate(rules, shooter, target, distance=40):
    return firepower.firepower(rules, shooter, target)[line_of(distance)]


@pytest.mark.parametrize("rules", ["d20", "percentile"])
@pytest.mark.parametrize("beyond", [10, 20, 45])
def test_a_modifier_that_begins_within_a_zone_of_range_counts_from_there(rules, beyond, penalty):
    pair = setup("1.2", [unit("A", "kar-98")], [unit("B")], rules).units.values()
    before = {it: estimate(rules, *pair, it) for it in range(10, 100, 5)}
    penalty(lambda shooter, target: feet(shooter.at, target.at) > beyond)
    lower = [it for it in before if estimate(rules, *pair, it) < before[it]]
    assert lower == list(range(beyond + 5, 100, 5))


@pytest.mark.parametrize("rules", ["d20", "percentile"])
@pytest.mark.parametrize("whose", [0, 1], ids=["shooter", "target"])
def test_a_new_modifier_on_a_units_condition_moves_the_estimate(whose, rules, penalty):
    pair = list(setup("1.2", [unit("A", "kar-98")], [unit("B")], rules).units.values())
    changed = pair.copy()
    changed[whose] = pair[whose].with_condition("leg hurt")
    before = estimate(rules, *pair), estimate(rules, *changed)
    penalty(lambda *both: bool(both[whose].conditions))
    assert estimate(rules, *pair) == before[0]
    assert estimate(rules, *changed) < 0.8 * before[1]
