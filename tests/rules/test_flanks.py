"""Exposed and flanked targets, and what heavy cover does to automatic fire."""

import pytest

from skirmish.rules.abilities import Flush
from skirmish.rules.model.actions import Fire, Strike, Throw
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.events import Checked, Rolled, Wounded
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, FAILS, HIT, TOUGH, Table, crowd, duel

both = pytest.mark.parametrize("rules", BOTH)
FLANK = {"d20": 2, "percentile": 20}


def shot_along(row, rules, attack, weapon="luger", **blue):
    table = Table(row, crowd(1, weapon, **blue), crowd(1, **TOUGH), rules)
    return table.through(attack, Rolled, **HIT)


def dice_of(table):
    return [wound.dice for wound in table.events(Wounded)]


@both
@pytest.mark.parametrize(
    ("row", "d20", "percentile", "flanked"),
    [
        ("1...2", "2d6+2d8+4", "2d6+4d8", True),
        ("1....2", "2d6+1d8", "2d6+1d8", False),
        ("1..%2", "2d6", "2d6", False),
        ("1..=2", "2d6", "2d6", False),
    ],
)
def test_no_cover_is_worse_and_within_20_feet_it_is_deadly(rules, row, d20, percentile, flanked):
    table = shot_along(row, rules, Fire(1))
    assert dice_of(table) == [d20 if rules == "d20" else percentile]
    assert table.modifiers()[0].get("flank") == (FLANK[rules] if flanked else None)


def test_a_d20_flank_grows_with_the_shooters_level():
    assert dice_of(shot_along("1...2", "d20", Fire(1), level=7)) == ["2d6+2d8+14"]


def test_on_the_clock_only_the_first_bullet_to_strike_gains():
    table = shot_along("1...2", "percentile", Fire(1, "burst"), "uzi")
    assert dice_of(table) == ["2d6+4d8", "2d6", "2d6", "2d6"]


@both
def test_blows_and_grenades_gain_nothing(rules):
    def odds(as_written):
        blow = duel(rules, 5, "saber", as_written=as_written).preview(Strike(1, "saber"))
        throw = duel(rules, 20, "l2a1", as_written=as_written).preview(Throw(0, (4, 0)))
        return blow.odds, throw.odds, [risk.damage for risk in throw.risks]

    assert odds(False) == odds(True)


@both
def test_a_unit_off_balance_is_flanked_through_cover_at_any_range_until_it_recovers(rules):
    blue = crowd(2, "luger", traits=["grenadier"])
    table = Table("1........=2\n1........==", blue, crowd(1, **TOUGH | {"morale": 8}), rules)
    table.through(Flush(2), Checked, d6=FAILS).until(1)
    assert table.modifiers(Fire(2))[0]["flank"] == FLANK[rules]
    table.idle(table.match.time + RULESETS[rules].ROUND).until(1)
    assert not table[2].held_condition(OFF_BALANCE)
    assert "flank" not in table.modifiers(Fire(2))[0]


def test_heavy_cover_takes_the_extra_die_from_d20_automatic_fire():
    walled, in_brush = (shot_along(f"1....{it}2", "d20", Fire(1, "bursts"), "uzi") for it in "=%")
    assert (dice_of(walled)[0], dice_of(in_brush)[0]) == ("2d6", "3d6")


def test_heavy_cover_stops_all_but_the_first_bullet_on_the_clock():
    tables = (shot_along(f"1....{it}2", "percentile", Fire(1, "burst"), "uzi") for it in "=%")
    assert [len(dice_of(table)) for table in tables] == [1, 4]
