"""Scenes with fixed dice, worked out from the two texts."""

import pytest

from skirmish.board.board import board_of
from skirmish.content.armory import weapons
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.model.actions import Fire, Wait
from skirmish.rules.model.chance import total
from skirmish.rules.model.events import Checked, Fired, Rolled, Wounded
from skirmish.rules.model.fate_events import Pinned
from skirmish.rules.odds.blast import exposure
from tests.rules.table import TOUGH, Table, duel
from tests.scenes import unit


def test_suppressive_fire():
    grid = """
        1.......2
        .......%2
        .......2.
    """
    red = [unit("A"), unit("B"), unit("C", armor="kevlar-vest")]
    table = Table(grid, [unit("Gunner", "thompson")], red, as_written=True)
    damage, morale = [1, 2, 3, 4], [3, 3, 2, 3, 6, 6]
    table.play(Fire(1, "full-auto", others=(2, 3)), d20=[14, 15, 1], d6=damage + morale, d8=[1] * 8)

    rolls = table.events(Rolled)
    assert {total(roll.chance.modifiers) for roll in rolls} == {2 - 4}
    assert [total(roll.chance.against) for roll in rolls[:3]] == [10, 13, 13]
    assert [roll.hits for roll in rolls] == [1, 0, 0, 1, 1, 1, 0, 0, 0]
    wounds = table.events(Wounded)
    assert {wound.dice for wound in wounds} == {"1d6+2d8"}
    assert [(wound.unit, wound.damage) for wound in wounds] == [(1, 3), (1, 4), (2, 5), (3, 6)]
    assert table[0].main.loaded == 50 - 30
    assert [(check.face, check.modifier) for check in table.events(Checked)] == [
        (6, 3),
        (5, 3),
        (12, 3),
    ]
    assert [pin.unit for pin in table.events(Pinned)] == [1, 3]


def test_drawing_late():
    table = duel("d20", 100, "lee-enfield", ready=0, first={"d6": [5, 3]})
    table.play(Draw(0, quick=True))
    assert (table[0].initiative, table.view.actor) == (0, 1)
    table.play(Wait(), Fire(1))
    assert table.modifiers() == [{"level": 2, "drawing": -2}]


def test_a_pocket_pistol_drawn_on_a_five_acts_on_four():
    table = duel("d20", 30, "revolver-32", ready=0, dexterity=13, first={"d6": [5, 3]})
    table.play(Draw(0, quick=True))
    assert (table[0].initiative, table.view.actor) == (4, 0)


def test_two_double_action_pistols_fire_at_minus_four_and_minus_six():
    table = duel("d20", 30, "webley-38", "webley-38", ready=2, red=TOUGH)
    table.play(Fire(1, "paired-double"))
    assert [total(roll.chance.modifiers) - 2 for roll in table.events(Rolled)] == [-4, -4, -6, -6]
    assert [arm.loaded for arm in table[0].arms] == [4, 4]


def test_pistol_against_rifle():
    """The clock's first tick is 1, so each time is one more than the time since both were free."""
    table = duel(
        "percentile",
        30,
        "luger",
        red={"weapons": ["martini-henry"]},
        first={"d10": [1, 1]},
        as_written=True,
    )
    table.play(Fire(0), Fire(1), d100=[65], d10=[2], d6=[3, 4])
    assert (table.match.time, table[1].shock, table[1].due) == (1 + 14, 7, 1 + 32)
    table.play(Fire(1, "repeat"), d100=[56])
    table.play(Fire(1, "repeat"), d100=[45], d10=[2], d6=[4, 5])
    shots = [(tick - 1, roll.chance.faces, roll.hits) for tick, roll in table.timed(Rolled)]
    assert shots == [(14, (65,), 1), (21, (55,), 0), (28, (45,), 1)]
    assert (table[1].hp, table[1].max_hp, table[1].shock, table[1].due) == (10, 26, 16, 1 + 41)


def test_one_roll_many_bullets():
    table = duel("percentile", 100, "ak-47").do(Fire(1, "burst"), d100=[41], d6=[1] * 4)
    (roll,) = table.events(Rolled)
    assert (roll.chance.faces, roll.hits, len(table.events(Wounded))) == ((65, 50, 35, 20), 2, 2)
    assert (table.ticks(Fired), table.match.time) == ([1 + 17], 1 + 21)


@pytest.mark.parametrize(
    ("weapon", "faces", "shock"),
    [("magnum-44", {"d8": [1, 1]}, 6), ("revolver-32", {"d4": [1], "d6": [2]}, 0)],
)
def test_shock_is_held_between_none_and_three_times_the_damage(weapon, faces, shock):
    table = duel("percentile", 30, weapon, as_written=True).do(Fire(1), d100=[1], d10=[2], **faces)
    assert table[1].shock == shock


def test_a_mills_bomb():
    board, bomb = board_of(("." * 6,)), weapons()["mills-bomb"]
    reached = [exposure(board, bomb, (0, 0), (feet // 5, 0)) for feet in (5, 10, 20, 25)]
    found = [each and (each.blast.sides, each.fragments) for each in reached]
    assert found == [((6,), 3), ((), 1), ((), 1), None]
