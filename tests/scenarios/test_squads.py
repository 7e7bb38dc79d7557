import pytest

from skirmish.content.generate import ERAS, make_squad, quick_battle
from skirmish.content.generate.missions import MISSION_KINDS
from skirmish.content.generate.squads import SUPPLIES
from skirmish.content.generate.troops import FORCES
from skirmish.content.library import make_setup
from skirmish.content.points import squad_points
from skirmish.rules.model.units import MOST_UNITS, SIDES


@pytest.mark.parametrize("kind", MISSION_KINDS)
def test_a_quick_battle_sets_a_squad_against_troopers_and_a_few_kinds_of_its_era(kind):
    mixes = set()
    for seed in range(8):
        era = ERAS[seed % len(ERAS)]
        setup = make_setup(*quick_battle(era, seed, kind=kind))
        blue, red = ([it for it in setup.placements if it.side == side] for side in SIDES)
        assert len(blue) in (4, 5)
        assert sum(not it.late for it in red) <= 10
        kinds = [it.sheet.kind for it in red if it.sheet.kind != "trooper"]
        assert len(set(kinds)) == len(kinds) in (2, 3)
        assert len(red) - len(kinds) >= 4
        weapons = [gear.weapon for it in blue + red for gear in it.sheet.gear]
        assert {it.era for it in weapons if it.kind != "melee"} == {era}
        ours, theirs = (squad_points([it.sheet for it in side], "d20") for side in (blue, red))
        assert 0.75 < theirs / (FORCES[kind].share * ours) < 1.1  # A cap on numbers may bind.
        mixes.add(frozenset(kinds))
    assert len(mixes) > 1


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
