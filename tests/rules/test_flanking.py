"""Position decides: what a shot does to a unit that is flanked, exposed or in cover."""

import pytest

from skirmish.content.armory import weapons
from skirmish.rules.check.flanking import Opening, opening
from skirmish.rules.choices import legal_attacks, preview
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.rules.model.events import Wounded
from tests.scenes import LoadedDice, battle, events, unit

BOTH = pytest.mark.parametrize("rules", ["d20", "percentile"])
LEVELS = pytest.mark.parametrize("level", [2, 7])
REVOLVERS = "colt-navy", "sw-russian", "webley-455", "webley-38", "revolver-32", "magnum-44"
WALL = """
1......
.......
..=2...
"""


def after_walking_round(rules, level, gun, target):
    """The chance that one shot drops a man at 10', after a walk round his cover."""
    red = [unit("Ike", "luger", **target)]
    match = battle(WALL, [unit("Doc", gun, level=level)], red, rules)
    match.play(Move((3, 0)))
    while match.side == "red":
        match.play(Wait())
    return preview(match.view(), Fire(1)).risks[0].drop


@BOTH
@LEVELS
@pytest.mark.parametrize("gun", REVOLVERS)
def test_one_flanking_shot_drops_an_equal_one_time_in_three(rules, level, gun):
    assert after_walking_round(rules, level, gun, {"level": level}) >= 1 / 3


@BOTH
@LEVELS
@pytest.mark.parametrize("gun", REVOLVERS)
def test_it_drops_a_frail_trooper_more_often_than_not(rules, level, gun):
    assert after_walking_round(rules, level, gun, {"level": 1, "hit_points": 16}) > 1 / 2


@BOTH
@LEVELS
def test_fire_at_heavy_cover_from_40_feet_seldom_drops_an_equal(rules, level):
    kinds = "pistol", "carbine", "rifle", "assault-rifle", "smg", "shotgun", "machinegun"
    carried = (it for it in weapons().values() if it.kind in kinds and it.mount != "tripod")
    for gun in (weapon.id for weapon in carried):
        blue, red = [unit("Doc", gun, level=level)], [unit("Ike", level=level)]
        view = battle("1......=2", blue, red, rules).view()
        for fire in legal_attacks(view, view.me, view.units[1]):
            assert preview(view, fire).risks[0].drop < 0.15, (gun, fire.mode)


@pytest.mark.parametrize(
    ("grid", "as_written", "expected"),
    [
        ("1...2", False, Opening.FLANKED),
        ("1....2", False, Opening.EXPOSED),
        ("1..%2", False, Opening.NONE),
        ("1...2", True, Opening.NONE),
    ],
)
def test_a_flank_takes_no_cover_and_20_feet_at_most(grid, as_written, expected):
    view = battle(grid, [unit("Doc", "luger")], [unit("Ike")], as_written=as_written).view()
    assert opening(view.board, view.me, view.units[1]) is expected


@pytest.mark.parametrize(
    ("grid", "dice"), [("1...2", "2d6+2d8+6"), ("1....2", "2d6+1d8"), ("1..%2", "2d6")]
)
def test_under_d20_a_hit_with_no_cover_adds_damage(grid, dice):
    loaded = LoadedDice(d6=[6, 1], d20=[20])
    match = battle(grid, [unit("Doc", "luger", level=3)], [unit("Ike")], dice=loaded)
    match.play(Fire(1))
    assert [wound.dice for wound in events(match, Wounded)] == [dice]


def test_on_the_clock_only_the_first_bullet_to_strike_adds_damage():
    loaded = LoadedDice(d10=[1, 10], d100=[1])
    red = [unit("Ike", hit_points=200)]
    match = battle("1...2", [unit("Doc", "mp18")], red, "percentile", dice=loaded)
    match.play(Fire(1, "burst"))
    while not events(match, Wounded):
        match.play(Wait())
    assert [wound.dice for wound in events(match, Wounded)] == ["2d6+4d8", "2d6", "2d6", "2d6"]
