import pytest

from skirmish.rules.model.actions import Fire, Throw, Wait
from skirmish.sim.tally import interval, percentile
from skirmish.sim.weapon_stats import WeaponMode, WeaponStats, counts_in
from tests.scenes import LoadedDice, battle, unit


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 10, 0.0, 0.2775), (10, 10, 0.7225, 1.0)],
)
def test_intervals_are_wilsons(wins, games, low, high):
    assert interval(wins, games) == pytest.approx((low, high), abs=1e-4)


def test_a_percentile_is_one_of_the_values():
    assert [percentile(range(100, 0, -1), share) for share in (0.05, 0.5, 0.95)] == [5, 50, 95]


def test_each_attack_counts_for_its_weapon_and_mode():
    dice = LoadedDice(d6=[6, 1, 3, 4], d20=[1, 20], d8=[1, 1])
    match = battle("1...2", [unit("A", "luger")], [unit("B", hit_points=5)], dice=dice)
    match.play(Fire(1, "double"))
    assert counts_in(match).uses == {
        WeaponMode("blue", "Luger 9mm", "double"): WeaponStats(
            attacks=2, rounds=2, hits=1, damage=7 + 2 + 4, drops=1
        )
    }


def test_a_grenade_is_credited_when_it_goes_off_after_another_shot():
    dice = LoadedDice(d10=[1, 10], d100=[1, 100])
    blue = [unit("A", "walther-ppk", "mills-bomb")]
    match = battle("1......2", blue, [unit("B", hit_points=200)], "percentile", dice)
    orders = [Throw(1, (7, 0)), Fire(1)]
    while match.time < 60:
        match.play(orders.pop(0) if orders and match.side == "blue" else Wait())
    uses = counts_in(match).uses
    assert uses["blue", "Walther PPK", "single"] == WeaponStats(attacks=1, rounds=1)
    assert uses["blue", "Mills bomb", "throw"].damage == 200 - match.view().units[1].hp > 0
