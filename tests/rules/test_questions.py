"""What the screen and the AI ask of a view."""

import pytest

from skirmish.rules import choices
from skirmish.rules.check.refusals import Refused
from skirmish.rules.model.actions import Fire, Move
from skirmish.rules.model.dice import parse_dice
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, Table, crowd, duel


@pytest.mark.parametrize(("rules", "marks"), [("d20", "PP12355-"), ("percentile", "MSSSILL-")])
def test_the_zones_of_a_luger(rules, marks):
    gear = duel(rules, 30, "luger")[0].main.gear
    zones = [RULESETS[rules].zone(gear, feet) for feet in (5, 10, 15, 30, 60, 105, 120, 130)]
    assert "".join(zone.mark if zone else "-" for zone in zones) == marks


@pytest.mark.parametrize("rules", BOTH)
def test_the_odds_imagined_from_a_square_are_those_found_there(rules):
    table = Table("..1....=2\n.........\n.........", crowd(1, "bren"), crowd(1, "luger"), rules)
    view, attack, to = table.view, Fire(1, "single" if rules == "d20" else "full-auto"), (7, 2)
    there = choices.arrived(view, view.me, to, choices.in_reach(view, view.me, 13)[to])
    imagined = RULESETS[rules].odds(view.with_units(there), there, attack)
    assert view.me.at == (2, 0)
    assert imagined != table.preview(attack).odds
    assert imagined == table.do(Move(to)).preview(attack).odds


@pytest.mark.parametrize("rules", BOTH)
def test_there_is_no_preview_of_what_is_refused(rules):
    with pytest.raises(Refused, match="Out of range"):
        duel(rules, 200, "luger").preview(Fire(1))


def test_dice_are_read_however_they_are_spaced():
    assert str(parse_dice(" D8 + 1d6+2 - 5 ")) == "1d6+1d8-3"


@pytest.mark.parametrize("text", ["2d", "1d6-1d4", "0d6", "11d6+10d4", "1d101", "1d6+101"])
def test_bad_dice_are_refused(text):
    with pytest.raises(ValueError, match="should"):
        parse_dice(text)
