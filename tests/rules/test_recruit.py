"""The recruit is a yardstick, so what it does is pinned down here."""

import pytest

from skirmish.ai.recruit import Recruit
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.model.actions import Fire, Move
from skirmish.rules.model.events import Fired, Struck
from tests.rules.table import BOTH, TOUGH, Table, crowd, duel, fitted
from tests.scenes import unit

pytestmark = pytest.mark.parametrize("rules", BOTH)


def choice(table):
    return Recruit().choose(table.view)


def played_out(table):
    for _ in range(500):
        if table.match.outcome:
            return table.match.outcome
        table.play(choice(table))
    return None


def test_it_attacks_for_the_best_mean_damage(rules):
    table = Table("1....=2\n.......\n......2", [unit("A", "thompson")], crowd(2), rules)
    attack = choice(table)
    assert (attack.target, attack.mode) == (2, {"d20": "bursts", "percentile": "full-auto"}[rules])


def test_it_reloads_an_empty_gun_and_draws_another_when_the_rounds_are_gone(rules):
    assert isinstance(choice(duel(rules, 30, "musket", red=TOUGH).do(Fire(1))), Reload)
    table = duel(rules, 30, fitted("musket", spare=0), "luger", red=TOUGH).do(Fire(1))
    assert choice(table) == Draw(1, quick=rules == "d20")


def test_it_walks_toward_the_enemys_start_heedless_of_cover_and_attacks_when_it_can(rules):
    table = Table(
        "1.........2\n..=........", [unit("A", "luger")], crowd(1), rules, fog=True, sight_feet=20
    )
    assert choice(table) == Move((6, 0))
    assert isinstance(choice(table.do(choice(table))), Fire)


def test_with_no_rounds_left_it_closes_and_strikes(rules):
    table = duel(rules, 30, fitted("musket", spare=0), red={"weapons": []})
    assert played_out(table).how == "elimination"
    assert (len(table.events(Fired)), bool(table.events(Struck))) == (1, True)


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("grid", ["1|2", "1.#.2", "11#22", "1#\n#2"])
def test_boxed_in_with_an_empty_gun_it_plays_to_the_limit(rules, grid, fog):
    squad = crowd(grid.count("1"), fitted("musket", spare=0), **TOUGH)
    table = Table(grid, squad, squad, rules, fog=fog, rounds=7, ticks=280)
    assert played_out(table) == (None, "limit")
