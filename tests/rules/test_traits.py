"""The traits that change a figure. Each of the others is tested with the rule that it bends."""

from typing import get_args

import pytest

from skirmish.content.loadouts import read_loadout
from skirmish.home import shipped
from skirmish.rules.model.actions import Strike, Throw
from skirmish.rules.model.dice import parse_dice
from skirmish.rules.model.events import Wounded
from skirmish.rules.model.traits import TRAITS, TraitId
from tests.rules.table import BOTH, duel

both = pytest.mark.parametrize("rules", BOTH)
BONUS = {"d20": 4, "percentile": 20}


@both
def test_a_brawler_hits_more_often_for_twice_the_dice(rules):
    table = duel(rules, 5, "saber", traits=["brawler"])
    assert table.modifiers(Strike(1, "saber"))[0]["brawler"] == BONUS[rules]
    table.do(Strike(1, "saber"), d20=[20], d100=[1, 100])
    usual = parse_dice(table[0].main.gear.strikes[0].damage)
    assert table.events(Wounded)[0].dice == str(usual.plus(usual))


@both
def test_a_grenadier_throws_better(rules):
    table = duel(rules, 30, "vk40", traits=["grenadier"])
    assert table.modifiers(Throw(0, (6, 0)))[0]["grenadier"] == BONUS[rules]


def test_every_trait_is_in_the_manual_and_in_a_shipped_squad():
    manual = (shipped() / "docs" / "rules.md").read_text("utf-8")
    squads = [read_loadout(path) for path in (shipped() / "loadouts").glob("*.toml")]
    assert {it for each in squads for sheet in each.sheets for it in sheet.traits} == set(TRAITS)
    assert [trait for trait in TRAITS if f"| `{trait}` |" not in manual] == []
    assert set(TRAITS) == set(get_args(TraitId))
