"""Bleeding, first aid, and taking a weapon."""

from dataclasses import replace

import pytest

from skirmish.match.game import Game
from skirmish.narration.log import Log
from skirmish.rules.abilities.aid import Aid
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.take import Take
from skirmish.rules.check.morale import has_lost_most
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import legal_actions, refusal
from skirmish.rules.model.actions import Fire, Move, Wait, Withdraw
from skirmish.rules.model.events import Fired
from skirmish.rules.model.fate_events import Aided
from skirmish.rules.model.plans import Go, Queue
from skirmish.rules.planning import after_plans
from skirmish.rules.ruleset import RULESETS
from skirmish.saves.store import read_save, save_as
from skirmish.sim.weapon_stats import counts_in
from tests.rules.table import BOTH, Table, crowd
from tests.scenes import unit

pytestmark = pytest.mark.parametrize("rules", BOTH)
GRID = """
    1...2#.
    ....2#.
    .#####.
    ......2
"""


def felled(rules, *traits, hit_points=9, **more):
    """Blue has shot unit 1 for 10. Unit 2, beside it, is to decide."""
    red = [unit("Ike", "thompson", hit_points=hit_points), unit("Doc", "luger", traits=[*traits])]
    table = Table(
        GRID, crowd(1, "luger"), [*red, unit("Far", "luger")], rules, **more, as_written=True
    )
    table.play(Fire(1), d20=[20], d100=[1], d10=[2], d6=[5, 5, 1, 1])
    while table[1].standing or table.view.actor != 2:
        table.play(Wait())
    return table


def test_they_bleed_for_three_whole_rounds(rules):
    table, length = felled(rules), RULESETS[rules].ROUND
    assert (table[1].fate, table[1].dies_at) == ("bleeding", 4 * length)
    assert table.idle(4 * length - 10 * (length > 1))[1].fate == "bleeding"
    assert table.idle(4 * length + 1)[1].fate == "dead"
    assert table.until(2).refusal(Aid(1)) is Refusal.NO_PATIENT


def test_a_hit_of_twice_its_hit_points_kills_at_once(rules):
    assert [felled(rules, hit_points=each)[1].fate for each in (5, 6)] == ["dead", "bleeding"]


def test_first_aid_saves_a_life_and_steadies_the_side(rules):
    table = felled(rules).do(Aid(1))
    assert table.refusal(Aid(1)) is Refusal.NO_PATIENT
    assert not has_lost_most(table.view.with_units(table[3]._replace(standing=False)), "red")
    assert table.idle(6 * RULESETS[rules].ROUND)[1].fate == "wounded"


def test_a_medic_gets_a_friend_up_once(rules):
    table = felled(rules, "medic").do(Aid(1))
    assert (table[1].fighting, table[1].hp) == (True, 3)
    table.until(0).play(Fire(1), d20=[20], d100=[1], d10=[2], d6=[2, 2, 1, 1])
    while table[1].standing:
        table.play(Wait())
    assert not table.until(2).do(Aid(1))[1].standing


def test_a_medic_must_leave_room_for_the_patient_to_get_up(rules):
    assert felled(rules, "medic").do(Move((4, 0))).refusal(Aid(1)) is Refusal.ON_PATIENT


@pytest.mark.parametrize("traits", [["medic"], []])
def test_the_log_says_when_a_medics_patient_has_no_room_to_get_up(rules, traits):
    view = felled(rules, *traits).match.view("red")
    view = replace(view, units=view.units | {3: view.units[3]._replace(at=view.units[1].at)})
    log = Log(view)
    log.add(Aided(1, 2, 0), view)
    assert ("from under another" in str(log.lines)) == bool(traits)


def test_aid_is_for_a_touching_friend(rules):
    table = felled(rules)
    assert table.refusal(Aid(0)) is table.refusal(Aid(9)) is Refusal.NO_PATIENT
    assert table.until(3).refusal(Aid(1)) is Refusal.NOT_TOUCHING


@pytest.mark.parametrize(("loser", "fate"), [(2, "dead"), (0, "wounded")])
def test_those_left_bleeding_live_only_if_their_side_wins(rules, loser, fate):
    assert felled(rules).until(loser).play(Withdraw())[1].fate == fate


def test_a_weapon_is_taken_with_its_rounds_and_only_once(rules):
    table = felled(rules)
    assert Take(1, 0) in legal_actions(table.view)
    main = table.do(Take(1, 0))[2].main
    assert (main.weapon.id, main.slot, main.loaded, main.spare) == ("thompson", 1, 50, 150)
    assert table.refusal(Take(1, 0)) is table.refusal(Take(0, 0)) is Refusal.NOTHING_TO_TAKE
    table.do(Fire(0))
    assert any(use.weapon == main.weapon.name for use in counts_in(table.match).uses)
    game = Game(table.match, {"blue": "recruit", "red": "recruit"})
    assert read_save(save_as(game, "taken")).match.view() == table.view


def test_what_is_done_to_a_body_out_of_sight_is_not_known_until_it_is_seen(rules):
    table = felled(rules, "medic", fog=True).until(0).do(Move((0, 3)))
    before = table.match.view("blue").units[1]
    table.until(2).do(Aid(1)).until(1).do(Move((3, 1)))
    assert table.match.view("blue").units[1] == before
    assert table.told("blue", Aided) == []
    table.until(0).do(Move((0, 1)))
    assert table.match.view("blue").units[1] == table[1]


def test_a_beast_neither_takes_a_weapon_nor_gives_aid(rules):
    view = felled(rules).view
    wolf = view.me._replace(arms=Table(GRID, crowd(1, "bite"), crowd(1), rules)[0].arms)
    assert refusal(view.with_units(wolf), Take(1, 0)) and refusal(view.with_units(wolf), Aid(1))


def test_a_plan_goes_on_with_the_weapon_that_is_to_be_taken(rules):
    table = felled("percentile").play(Queue(2, Take(1, 0)), Queue(2, Fire(0, "burst")))
    assert table.refusal(Queue(2, Reload(1))) is Refusal.NO_WEAPON
    assert table.play(Go()).idle(80).events(Fired)[-1].mode == "burst"


def test_a_plan_counts_a_taken_weapon_as_off_its_rig(rules):
    view = felled("percentile").play(Queue(2, Take(1, 0))).view
    fallen = view.units[1]
    view = view.with_units(fallen.with_arm(fallen.arms[0]._replace(hooked=True)))
    gun = after_plans(view, 2).me.main
    assert (gun.weapon, gun.hooked) == (fallen.arms[0].weapon, False)
