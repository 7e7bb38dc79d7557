from math import exp, sqrt

import pytest

from skirmish.content import armory
from skirmish.content.loadouts import make_loadout
from skirmish.content.points import RATES, price, squad_points, unit_points
from tests.scenes import unit


def sheet(*weapons, **more):
    return make_loadout({"units": [unit("Ann", *weapons, **more)]}).sheets[0]


def test_the_manuals_example():
    fire, tough = 1.19 * 1.9 * 5**0.25 * 0.5**0.07 + 0.42, 30 / 29 * exp(0.15)
    by_hand = (6 + 23 * sqrt(fire * tough) + 5 * fire + 1.5 * tough) * exp(0.075)
    agent = sheet("thompson", "mills-bomb", level=3, dexterity=13, armor="flak-vest")
    assert unit_points(agent, "d20") == round(by_hand) == 80


def test_a_squad_costs_the_sum_of_its_units():
    assert squad_points([sheet("lee-enfield"), sheet("musket")], "d20") == 36 + 23


@pytest.mark.parametrize(
    "better",
    [
        {"level": 3},
        {"strength": 16},
        {"dexterity": 13},
        {"armor": "leather"},
        {"natural_armor": 2},
        {"armor_class": 13},
        {"hit_points": 40},
        {"ready": 2},
        {"morale": 10},
        {"speed_feet": 40},
        {"traits": ["scout"]},
    ],
    ids=str,
)
def test_a_better_unit_costs_more(better):
    assert unit_points(sheet("luger", "luger", **better), "d20") > unit_points(
        sheet("luger", "luger"), "d20"
    )


@pytest.mark.parametrize("better", [{"accessories": ["scope-2"]}, {"ammo": "explosive"}], ids=str)
def test_better_gear_costs_more(better):
    assert unit_points(sheet({"id": "kar-98"} | better), "d20") > unit_points(
        sheet("kar-98"), "d20"
    )


def test_only_the_best_weapon_counts():
    assert unit_points(sheet("derringer", "ak-47"), "d20") == unit_points(sheet("ak-47"), "d20")


def test_every_weapon_is_worth_at_least_bare_hands():
    assert (
        min(unit_points(sheet(name), "d20") for name in armory.weapons())
        >= unit_points(sheet(), "d20")
        > 0
    )


def test_nobody_is_free():
    assert unit_points(sheet(level=1, dexterity=3, hit_points=1, armor_class=1), "d20") >= 5


@pytest.mark.parametrize("grenade", ["mills-bomb", "stun-grenade", "smoke-grenade"])
def test_every_grenade_is_paid_for(grenade):
    prices = [price(sheet("luger", {"id": grenade, "count": n}), RATES) for n in (1, 4, 5, 100)]
    assert price(sheet("luger"), RATES) < prices[0] < prices[1] < prices[2] < prices[3]
