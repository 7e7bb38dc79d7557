import pytest

from skirmish.content.generate import ERAS, make_squad, quick_battle
from skirmish.content.generate.missions import KINDS, RED_SHARE
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.squads import SUPPLIES
from skirmish.content.library import make_setup
from skirmish.content.points import squad_points
from skirmish.rules.model.units import MOST_UNITS


@pytest.mark.parametrize("era", ERAS)
def test_a_quick_battle_has_even_squads_of_its_era_that_fit_its_starts(era):
    for seed in range(12):
        map_, blue, red = quick_battle(era, seed)
        share = RED_SHARE.get(Rng(seed, "mission").pick(KINDS), 1)
        assert squad_points(red.sheets, map_.table.rules) == pytest.approx(
            share * squad_points(blue.sheets, map_.table.rules), rel=0.03
        )
        guns = [gear.weapon for sheet in blue.sheets + red.sheets for gear in sheet.gear]
        assert {gun.era for gun in guns} == {era}
        for unit in make_setup(map_, blue, red).units.values():
            if unit.side != "neutral":
                assert map_.field.board.grid.has(map_.field.starts[unit.side], unit.at)


@pytest.mark.parametrize("budget", [120, 400, 700])
@pytest.mark.parametrize("era", ERAS)
def test_a_squad_costs_its_budget_and_no_two_share_a_name(era, budget):
    sheets = make_squad(era, budget, seed=3).sheets
    assert squad_points(sheets, "d20") == pytest.approx(budget, rel=0.05)
    assert len({sheet.name for sheet in sheets}) == len(sheets)


def test_any_budget_gives_a_squad_that_the_game_allows():
    assert len(make_squad("modern", 0, seed=1).sheets) == 1
    assert len(make_squad("colonial", 10**6, seed=1).sheets) == MOST_UNITS


@pytest.mark.parametrize("era", ERAS)
def test_the_map_can_tell_an_eras_names_apart(era):
    names = " ".join(SUPPLIES[era].names.values()).split()
    assert len({name[:2] for name in names}) == len(names)
