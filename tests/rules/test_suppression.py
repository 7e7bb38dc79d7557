"""Fire laid on a square, and what a pin does."""

import pytest

from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.doors import CloseDoor
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import legal_actions, refusal
from skirmish.rules.model.actions import Attack, Fire, Move, Throw, Wait
from skirmish.rules.model.events import Checked, Wounded
from skirmish.rules.model.fate_events import Pinned
from skirmish.rules.model.view import Marker
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, Table, crowd, duel

pytestmark = pytest.mark.parametrize("rules", BOTH)
CORNER = """
    1.........
    ######.2..
    #####...2.
    #####....2
"""


def round_the_corner(rules, gun="thompson", **blue):
    return Table(CORNER, crowd(1, gun, **blue), crowd(3, "luger", "l2a1"), rules, fog=True)


def pinned(rules):
    """Red has just been pinned, and is to decide."""
    table = duel(rules, 40, "thompson", red={"weapons": ["luger", "l2a1"]}, first={"d10": [1, 10]})
    table.play(Suppress((8, 0)), d6=[6, 6])
    while not table[1].pinned:
        table.play(Wait())
    return table.until(1)


def test_it_pins_the_unseen_near_the_square_and_hits_nobody(rules):
    table = round_the_corner(rules).do(Suppress((7, 0)), d6=[3, 2, 3, 2])
    assert [(it.unit, it.modifier) for it in table.events(Checked)] == [(1, 4), (2, 4)]
    assert [it.unit for it in table.events(Pinned)] == [1, 2]
    assert (table[0].main.loaded, table.events(Wounded)) == (40, [])
    assert table.told("blue", Checked | Pinned) == []


def test_its_preview_is_the_chance_that_the_check_fails(rules):
    (risk,) = duel(rules, 40, "thompson").preview(Suppress((7, 0))).risks
    assert (risk.hit, risk.drop, risk.pin) == (0, 0, pytest.approx(30 / 36))


def test_it_needs_an_automatic_with_ten_rounds_and_a_line_of_fire(rules):
    assert round_the_corner(rules, "luger").refusal(Suppress((7, 0))) is Refusal.NOT_AUTOMATIC
    table = round_the_corner(rules)
    assert table.refusal(Suppress((9, 3))) is Refusal.NO_SIGHT
    assert table.refusal(Suppress((99, 0))) is Refusal.OFF_MAP
    low = table.view.with_units(table[0].with_arm(table[0].main._replace(loaded=9)))
    assert refusal(low, Suppress((7, 0))) is Refusal.TOO_FEW_ROUNDS


def test_it_is_listed_for_a_marker_and_is_no_fire(rules):
    view = Table("1....2", crowd(1, "thompson"), crowd(1, "luger"), rules, fog=True).view
    view.markers[1] = Marker(view.units.pop(1), view.time)
    assert Suppress((5, 0)) in legal_actions(view)
    assert not [action for action in legal_actions(view) if isinstance(action, Attack)]


def test_the_pinned_shoot_badly_and_can_only_fall_back(rules):
    table = pinned(rules)
    for action in Watch(), Aim(0), Throw(1, (2, 0)), Move((7, 0)):
        assert table.refusal(action) is Refusal.PINNED
    assert table.refusal(Move((8, 1))) is None
    assert table.modifiers(Fire(0))[0]["pinned"] == {"d20": -4, "percentile": -20}[rules]
    assert rules != "d20" or table.refusal(Fire(0, "double")) is Refusal.PINNED_FIRE


def test_its_pin_lasts_two_rounds(rules):
    table, length = pinned(rules), RULESETS[rules].ROUND
    start = table.match.time
    assert table.idle(start + length)[1].pinned
    assert not table.idle(start + 2 * length)[1].pinned


def test_it_stops_at_a_door_that_was_shut_unseen(rules):
    grid = "1......./2......"
    table = Table(grid, crowd(1, "thompson"), crowd(1, "luger"), rules, fog=True, sight_feet=15)
    table.until(1).do(CloseDoor((8, 0))).play(Move((12, 0))).until(0).idle(60 * (rules != "d20"))
    assert not table.until(0).do(Suppress((12, 0))).events(Checked)
