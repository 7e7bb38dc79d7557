import re
from math import exp, sqrt
from pathlib import Path

import pytest

from benchmarks.point_squads import BEASTS, from_the_field, scale_of
from skirmish.content import armory
from skirmish.content.loadouts import make_loadout
from skirmish.content.points import RATES, price, squad_points, unit_points
from skirmish.rules.model.kinds import KINDS
from skirmish.rules.model.traits import TRAITS
from skirmish.rules.ruleset import RULESETS
from tests.scenes import unit

MANUAL = (Path(__file__).parents[2] / "docs/scenarios.md").read_text(encoding="utf-8")
each_ruleset = pytest.mark.parametrize("rules", RULESETS)


def sheet(*weapons, **more):
    return make_loadout({"units": [unit("Ann", *weapons, **more)], "weapons": BEASTS}).sheets[0]


def cost(rules, *weapons, **more):
    """The price before it is rounded."""
    return price(sheet(*weapons, **more), rules, RATES[rules])


@pytest.mark.parametrize(("rules", "hit_points"), [("d20", 22), ("percentile", 26)])
def test_the_manuals_example(rules, hit_points):
    rate = RATES[rules]
    fire = (1 + rate["level"] + 3 * rate["dexterity"]) * rate["auto"]
    fire *= 5 ** rate["capacity"] * 0.5 ** rate["range"]
    grenade = armory.weapons()["mills-bomb"]
    fire += grenade.blast * rate["blast"] + grenade.fragments * rate["fragment"]
    tough = (hit_points + rate["last hit"]) / (23 + rate["last hit"]) * exp(3 * rate["worn"])
    by_hand = rate["body"] + rate["both"] * sqrt(fire * tough)
    by_hand += rate["fire alone"] * fire + rate["toughness alone"] * tough
    by_hand *= exp(3 * rate["quickness"])
    agent = sheet("thompson", "mills-bomb", level=3, dexterity=13, armor="flak-vest")
    assert unit_points(agent, rules) == round(by_hand)
    assert f" {round(by_hand)} points under {rules}" in MANUAL


def test_the_manual_gives_every_rate():
    rows = re.findall(r"^\| \*([a-z -]+)\* \| ([\d.]+) \| ([\d.]+) \|", MANUAL, re.MULTILINE)
    assert {name: float(rate) for name, rate, _ in rows} == RATES["d20"]
    assert {name: float(rate) for name, _, rate in rows} == RATES["percentile"]


@each_ruleset
def test_ordinary_squads_cost_what_budgets_and_threats_were_written_for(rules):
    assert scale_of(rules, RATES[rules]) == pytest.approx(1, abs=0.03)
    assert scale_of(rules, RATES[rules], "campaigns") == pytest.approx(1, abs=0.1)


@each_ruleset
def test_a_squad_costs_the_sum_of_its_units(rules):
    rifle, musket = sheet("lee-enfield"), sheet("musket")
    total = unit_points(rifle, rules) + unit_points(musket, rules)
    assert squad_points([rifle, musket], rules) == total


@each_ruleset
@pytest.mark.parametrize(
    "better",
    [
        {"level": 3},
        {"dexterity": 13},
        {"armor": "leather"},
        {"natural_armor": 2},
        {"armor_class": 13},
        {"hit_points": 40},
        {"ready": 2},
        {"morale": 10},
        {"speed_feet": 40},
        *({"traits": [trait]} for trait in TRAITS),
    ],
    ids=str,
)
def test_a_better_unit_costs_more(better, rules):
    assert cost(rules, "luger", "luger", **better) > cost(rules, "luger", "luger")


def test_a_figure_is_paid_for_only_under_the_rules_that_use_it():
    assert cost("d20", "luger", armor_class=25) > 2 * cost("d20", "luger", armor_class=12)
    assert cost("percentile", armor_class=25) == cost("percentile", armor_class=12)
    assert cost("percentile", "luger", strength=16) > cost("percentile", "luger")
    assert cost("d20", "luger", strength=16) == cost("d20", "luger")
    assert cost("d20", "saber", strength=16) > cost("d20", "saber")


@each_ruleset
@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_is_paid_for_if_it_has_a_rule(kind, rules):
    figures = {"level": 2, "hit_points": 20, "morale": 8, "speed_feet": 30}
    figures |= {"strength": 10, "dexterity": 10, "traits": list(KINDS[kind].traits)}
    extra = cost(rules, "luger", kind=kind, **figures) - cost(rules, "luger", **figures)
    if KINDS[kind].rule.perks:
        assert extra > 0
    else:
        assert extra == 0


@each_ruleset
def test_a_bomber_pays_for_his_bombs_even_with_no_gun(rules):
    extra = cost(rules, "bayonet", kind="bomber") - cost(rules, "bayonet", hit_points=12)
    assert extra > 3


@each_ruleset
@pytest.mark.parametrize("better", [{"accessories": ["scope-2"]}, {"ammo": "explosive"}], ids=str)
def test_better_gear_costs_more(better, rules):
    assert unit_points(sheet({"id": "kar-98"} | better), rules) > unit_points(
        sheet("kar-98"), rules
    )


@each_ruleset
def test_only_the_best_weapon_counts(rules):
    assert cost(rules, "derringer", "ak-47") == cost(rules, "ak-47")


@each_ruleset
def test_every_weapon_is_worth_at_least_bare_hands(rules):
    assert min(cost(rules, name) for name in armory.weapons()) >= cost(rules) > 0


@each_ruleset
def test_nobody_is_free(rules):
    assert cost(rules, level=1, dexterity=3, hit_points=1, armor_class=1) >= 5


@each_ruleset
@pytest.mark.parametrize("grenade", ["mills-bomb", "stun-grenade", "smoke-grenade"])
def test_every_grenade_is_paid_for(grenade, rules):
    prices = [cost(rules, "luger", {"id": grenade, "count": n}) for n in (1, 4, 5, 100)]
    assert cost(rules, "luger") < prices[0] < prices[1] < prices[2] < prices[3]


@each_ruleset
def test_cheats_are_tried_against_squads_of_their_own_price(rules):
    for seed in range(8):
        squad = from_the_field(rules, 200, seed)
        assert squad_points(squad.sheets, rules) == pytest.approx(200, rel=0.05)
