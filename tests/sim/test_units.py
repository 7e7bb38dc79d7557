"""Each unit's survival and kills."""

import pytest

from skirmish.cli.sim_report import print_units, unit_figures
from skirmish.cli.unit_choice import numbered
from skirmish.match.battle_stats import battle_stats
from skirmish.saves.store import read_save
from skirmish.sim.battles import save_path, simulate
from skirmish.sim.tally import Tally
from skirmish.sim.unit_stats import UnitResult
from tests.scenes import scenario, setup, unit

SQUAD = [unit("Doc", "mp18", "mills-bomb"), unit("[/]", "luger")]
GRID = "1..=....T..2\n1....#...=.2"


@pytest.mark.parametrize("rules", ["d20", "percentile"])
def test_fates_and_kills_are_those_of_the_result_screen(rules, tmp_path):
    results = list(simulate(setup(GRID, SQUAD, SQUAD, rules, fog=True), 4, save_dir=tmp_path))
    for result in results:
        end, stats, _ = battle_stats(read_save(save_path(tmp_path, result.seed)).match)
        assert result.units == {n: (it.fate, stats[n].felled) for n, it in end.units.items()}
    assert any(each.kills for result in results for each in result.units.values())


def test_all_but_the_dead_survive(capsys):
    battle, tally = setup(GRID, SQUAD[:1], SQUAD[1:]), Tally()
    for fate in "", "", "", "wounded", "captured", "fled", "withdrew", "dead", "dead", "dead":
        tally.units[0].add(UnitResult(fate, kills=2 * (not fate)))
    assert unit_figures(numbered(battle), tally)[0] == {
        "side": "blue",
        "number": 1,
        "name": "Doc",
        "survival": 0.7,
        "mean_kills": 0.6,
        "battles": 10,
        "kills": 6,
        "ends": {"standing": 3, "wounded": 1, "captured": 1, "fled": 2, "escaped": 0, "dead": 3},
    }
    print_units(battle, tally)
    assert "blue 1 Doc 70% 30% 10% 10% 20% 0% 0.60" in " ".join(capsys.readouterr().out.split())


def test_a_latecomer_counts_only_in_the_battles_that_it_came_to(capsys):
    events = [{"when": "time", "round": n, "arrive": who} for n, who in ((1, "Soon"), (9, "[/]"))]
    sides = {"blue": [unit("Doc"), unit("Soon")], "red": [unit("Ike"), unit("[/]")]}
    battle = scenario(GRID, **sides, rounds=2, events=events)
    tally = Tally(simulate(battle, 3))
    figures = [
        (it["battles"], it["survival"], it["mean_kills"])
        for it in unit_figures(numbered(battle), tally)
    ]
    assert figures == [(3, 1, 0)] * 3 + [(0, None, None)]
    print_units(battle, tally)
    assert "red 2 [/] 0 - - - - - -" in " ".join(capsys.readouterr().out.split())
