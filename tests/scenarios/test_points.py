import pytest

from skirmish.content import armory
from skirmish.content.loadouts import make_loadout
from skirmish.content.points import squad_points, unit_points
from tests.scenes import unit


def sheet(*weapons, **more):
    return make_loadout({"units": [unit("Ann", *weapons, **more)]}).sheets[0]


def test_the_manuals_example():
    # Firepower 1.25 x 1.3 x (8 x 4 + 1), toughness 25 / 25 x 1.2.
    agent = sheet("thompson", "mills-bomb", level=3, dexterity=13, armor="flak-vest")
    assert unit_points(agent) == 80


def test_a_squad_costs_the_sum_of_its_units():
    assert squad_points([sheet("lee-enfield"), sheet("musket")]) == 27 + 20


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
    ],
    ids=str,
)
def test_a_better_unit_costs_more(better):
    assert unit_points(sheet("luger", "luger", **better)) > unit_points(sheet("luger", "luger"))


@pytest.mark.parametrize("better", [{"accessories": ["scope-2"]}, {"ammo": "explosive"}], ids=str)
def test_better_gear_costs_more(better):
    assert unit_points(sheet({"id": "kar-98"} | better)) > unit_points(sheet("kar-98"))


def test_only_the_best_weapon_counts():
    assert unit_points(sheet("derringer", "ak-47")) == unit_points(sheet("ak-47"))


def test_every_weapon_is_worth_at_least_bare_hands():
    assert min(unit_points(sheet(name)) for name in armory.weapons()) >= unit_points(sheet()) > 0


def test_nobody_is_free():
    assert unit_points(sheet(level=1, dexterity=3, hit_points=1, armor_class=1)) == 1
