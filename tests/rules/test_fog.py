"""What each side knows, and all that it must not learn."""

import pytest

from skirmish.ai.recruit import Recruit
from skirmish.rules import choices
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.check.targeting import way_to
from skirmish.rules.model.actions import Fire, Move, Strike, Throw, Wait
from skirmish.rules.model.events import (
    Exploded,
    Fired,
    Halted,
    Landed,
    LostSight,
    Reloaded,
    Revealed,
    Stepped,
    Wounded,
)
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.model.ground_events import DoorMoved
from skirmish.rules.model.scene import UNTOLD
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, TOUGH, Table, crowd
from tests.scenes import unit

pytestmark = pytest.mark.parametrize("rules", BOTH)
CORNER = """
    1....
    ###.#
    ###.#
    ###2#
"""


def foggy(grid, rules, blue=None, red=None, **more):
    return Table(grid, blue or crowd(1, "luger"), red or crowd(1, "luger"), rules, fog=True, **more)


def markers(table, side="blue"):
    return {number: marker.unit.at for number, marker in table.match.view(side).markers.items()}


def undo_refusal(table):
    try:
        table.match.undo()
    except Refused as refused:
        return refused.refusal
    return None


def test_a_move_stops_at_a_sighting_unless_fog_is_off(rules):
    table = foggy(CORNER, rules).do(Move((4, 0)))
    assert (table[0].at, table.events(Halted)) == ((3, 0), [Halted(0, "sighting")])
    assert Table(CORNER, crowd(1), crowd(1), rules).do(Move((4, 0)))[0].at == (4, 0)


def test_a_side_sees_what_any_unit_sees_but_a_unit_attacks_only_what_it_sees_itself(rules):
    table = foggy("1#1..2", rules, crowd(2, "luger"))
    assert (len(table.view.enemies), table.refusal(Fire(2))) == (1, Refusal.NO_SIGHT)


def test_night_hides_what_is_past_the_sight_limit(rules):
    table = foggy("1.......2", rules, sight_feet=20)
    assert table.view.enemies == []
    assert (table.do(Move((6, 0)))[0].at, len(table.view.enemies)) == ((4, 0), 1)


def test_a_marker_stays_where_the_enemy_was_last_seen_until_someone_looks_there(rules):
    table = foggy("1..2..\n####.#\n##...#", rules).until(1).do(Move((2, 2))).until(0)
    assert (markers(table), table.view.enemies) == ({1: (4, 0)}, [])
    assert [step.to for step in table.told("blue", Stepped)] == [(4, 0)]
    assert markers(table.do(Move((3, 0)))) == {}


def test_a_shooter_leaves_a_marker_though_it_fells_the_only_one_who_saw_it(rules):
    table = foggy("1..2#2", rules, red=crowd(2, hit_points=1)).do(Fire(1), d20=[20], d100=[1])
    assert (markers(table, "red"), table.match.view("red").enemies) == ({0: (0, 0)}, [])


def test_a_long_quiet_gives_markers_again_and_again(rules):
    table, five = foggy("1#2..", rules), 5 * RULESETS[rules].ROUND
    assert not table.idle(five - RULESETS[rules].ROUND).events(Revealed)
    assert markers(table.idle(five + 1)) == {1: (2, 0)}
    assert markers(table.until(1).do(Move((4, 0)))) == {1: (2, 0)}
    assert markers(table.idle(2 * five + 1)) == {1: (4, 0)}


def test_the_quiet_is_counted_from_the_last_sighting_even_if_it_ends_in_a_blast(rules):
    blue, round_ = [unit("A", "l2a1", hit_points=1), unit("B")], RULESETS[rules].ROUND
    table = foggy("1..2\n####\n1##2", rules, blue, crowd(2, hit_points=1)).idle(6 * round_).until(0)
    table.play(Throw(0, (2, 0)), d20=[20], d100=[1]).idle(9 * round_)
    assert (len(table.events(Fell)), table.events(Revealed)) == (2, [])


def test_where_an_unseen_enemy_stands_changes_nothing_that_a_side_is_shown(rules):
    def shown(hiding_place):
        table = foggy(
            "1......2..\n.....##.##\n.....#....\n.....#..2.",
            rules,
            [unit("A", "uzi", "l2a1")],
            crowd(2),
        )
        table.until(2).do(Move(hiding_place)).until(0)
        view, squares = table.view, [(x, y) for x in range(10) for y in range(4)]
        asked = [kind(n) for kind in (Fire, Aim, Strike) for n in range(4)]
        asked += [action for at in squares for action in (Move(at), Throw(1, at))]
        return (
            view,
            [table.refusal(action) for action in asked],
            [way_to(view, view.me, at) for at in squares],
            choices.in_reach(view, view.me, 30),
            choices.legal_actions(view),
            Recruit().choose(view),
            RULESETS[rules].order_of_play(view),
            table.told("blue"),
        )

    assert shown((9, 2)) == shown((6, 2))


def test_previews_count_no_unseen_enemy(rules):
    table = foggy(
        "1..........2\n###########.\n###########2", rules, [unit("A", "uzi", "l2a1")], crowd(2)
    )
    for attack in Fire(1, "full-auto"), Throw(1, (11, 0)):
        assert [risk.unit.id for risk in table.preview(attack).risks] == [1]


def test_nothing_is_told_of_an_unseen_unit_or_of_the_door_that_it_opens(rules):
    table = foggy("1..2.\n####.\n#.+..", rules, crowd(1, **TOUGH)).until(1)
    table.do(Fire(0), Move((4, 2)), Wait(), Move((1, 2)), Reload(0))
    told = table.told("blue")
    since = told[told.index(LostSight(1)) + 1 :]
    assert [event for event in since if getattr(event, "unit", None) == 1] == []
    assert (table.told("blue", Reloaded), len(table.told("red", Reloaded))) == ([], 1)
    assert (table.told("blue", DoorMoved), len(table.told("red", DoorMoved))) == ([], 1)
    assert [slot.unit.id for slot in RULESETS[rules].order_of_play(table.match.view("blue"))] in (
        [],
        [0],
    )


def test_a_grenade_from_out_of_sight_names_no_thrower(rules):
    table = foggy(
        "1........\n########.\n########2", rules, [unit("A", "l2a1")], crowd(1, hit_points=1)
    )
    table.play(Throw(0, (8, 0)), d20=[20], d100=[1])
    while not table.match.outcome:
        assert all(charge.by == UNTOLD for charge in table.match.view("red").charges)
        table.play(Wait())
    assert table.told("red", Fired) == []
    assert {event.by for event in table.told("red", Wounded | Fell)} == {UNTOLD}
    assert {event.charge.by for event in table.told("red", Landed | Exploded)} == {UNTOLD}
    assert table.told("blue", Wounded | Fell) == []


@pytest.mark.parametrize("grid", [CORNER, CORNER.replace("###2#", "###.#\n    2####")])
def test_a_look_round_a_corner_is_never_undone_whoever_was_there(rules, grid):
    table = foggy(grid, rules).do(Move((3, 0)))
    assert undo_refusal(table) in (Refusal.SCOUTED, Refusal.CAST)
    assert table[0].at == (3, 0)


def test_a_move_that_showed_nothing_new_and_took_no_time_is_undone_exactly(rules):
    table = foggy("11..#2\n....#.", rules, crowd(2), first={"d10": [1, 1, 9]})
    before = table.state, list(table.match.steps), table.view
    assert undo_refusal(table) is Refusal.NOTHING_TO_UNDO
    assert undo_refusal(table.play(Move((3, 1)))) is None
    assert (table.state, table.match.steps, table.view) == before
