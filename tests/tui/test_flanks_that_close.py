"""On the clock, an opening that will close before a shot lands is not promised in words."""

import pytest

from skirmish.narration.names import names_in
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.tui.battle.attack_options import details, options_on, range_row
from skirmish.tui.battle.enemy_attacks import attacks_on
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.outlook import flanks
from skirmish.tui.battle.reach import Reach
from tests.rules.table import Table, crowd

LASTS = pytest.mark.parametrize(("ticks", "is_open"), [(1, False), (40, True)])


def off_balance(number, ticks):
    view = Table("1=.....=2", crowd(1, "kar-98"), crowd(1, "kar-98"), "percentile").view
    unit = view.units[number].with_condition(OFF_BALANCE.name, turns=1, until=view.time + ticks)
    return view.with_units(unit)


def words(*rows):
    return " ".join(span.text for row in rows for span in row)


@LASTS
def test_your_own_shot(ticks, is_open):
    view = off_balance(1, ticks)
    option = options_on(view, view.units[1])[0]
    assert ("flanked" in words(range_row(view, option, 40))) == is_open
    assert ("5d8" in words(*details(view, names_in(view), option, 200, pins=False))) == is_open
    assert flanks(view, view.me, Fire(1)) == is_open


@LASTS
def test_an_enemys_shot(ticks, is_open):
    view = off_balance(0, ticks)
    threat = next(attacks_on(view, view.units[1], view.me, has_walked=True))
    assert (threat.opening.value == "flanked", not threat.shelter) == (is_open, is_open)


@pytest.mark.parametrize(("ticks", "is_open"), [(20, False), (60, True)])
def test_a_shot_after_a_walk(ticks, is_open):
    """The shot takes 17 ticks, and the walk 26."""
    grid = "1..........=2"
    view = Table(grid, crowd(1, "kar-98"), crowd(1, "kar-98"), "percentile").view
    enemy = view.units[1].with_condition(OFF_BALANCE.name, turns=1, until=view.time + ticks)
    view = view.with_units(enemy)
    walking = Moving(view, (6, 0))
    assert flanks(view, view.me, Fire(1))
    assert view.board.grid.has(Reach(view).flanks, (6, 0)) == is_open
    assert ("Flanks" in walking.prompt().text) == is_open
    assert ("Flanks" in words(*walking.panel(40, 30))) == is_open
