"""The traits that change a figure. Each of the others is tested with the rule that it bends."""

from typing import get_args

import pytest

from skirmish.content.loadouts import read_loadout
from skirmish.home import shipped
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.model.actions import Fire, Move, Strike, Throw
from skirmish.rules.model.dice import parse_dice
from skirmish.rules.model.events import Wounded
from skirmish.rules.model.traits import TRAITS, TraitId
from skirmish.rules.percentile.action_times import timing
from tests.rules.table import BOTH, Table, crowd, duel

both = pytest.mark.parametrize("rules", BOTH)
BONUS = {"d20": 4, "percentile": 20}


def test_assault_keeps_its_attacks_after_a_walk_and_fires_sooner_on_the_clock():
    table = duel("d20", 60, "thompson", traits=["assault"]).play(Move((6, 0)))
    assert table.refusal(Fire(1, "bursts")) is None
    table = duel("percentile", 60, "thompson", traits=["assault"])
    usual = table.preview(Fire(1)).timing.lands
    assert table.do(Move((3, 0))).preview(Fire(1)).timing.lands == usual - 4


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


def test_a_loader_is_twice_as_quick_and_hurries_freely():
    table = duel("d20", 90, "musket", traits=["loader"], red={"hit_points": 99})
    assert table.do(Fire(1), Reload(0))[0].main.loaded == 1
    table = duel("d20", 90, "luger", traits=["loader"], red={"hit_points": 99}).do(Fire(1))
    assert "hurried" not in table.modifiers(Fire(1, hurried=True))[0]
    tables = (duel("percentile", 90, "luger", traits=each) for each in ([], ["loader"]))
    usual, quick = (timing(it.view, it[0], Reload(0)).lands for it in tables)
    assert quick - 7 == (usual - 7) // 2


@both
def test_a_marksmans_aimed_shot_ignores_cover(rules):
    def aimed(grid, *traits):
        table = Table(grid, crowd(1, "kar-98", traits=[*traits]), crowd(1, "luger"), rules)
        return table.do(Aim(1)).preview(Fire(1)).odds

    covered, bare = "1" + "." * 20 + "=2", "1" + "." * 21 + "2"
    assert aimed(covered, "marksman").hit == aimed(bare).hit > aimed(covered).hit
    times = aimed(covered, "marksman").damage / aimed(bare).damage
    assert times == pytest.approx(2 if rules == "d20" else 1)


def test_every_trait_is_in_the_manual_and_in_a_shipped_squad():
    manual = (shipped() / "docs" / "rules.md").read_text("utf-8")
    squads = [read_loadout(path) for path in (shipped() / "loadouts").glob("*.toml")]
    assert {it for each in squads for sheet in each.sheets for it in sheet.traits} == set(TRAITS)
    assert [trait for trait in TRAITS if f"| `{trait}` |" not in manual] == []
    assert set(TRAITS) == set(get_args(TraitId))
