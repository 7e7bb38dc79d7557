"""The turn controller: undo, resuming, and whatever a bot may send."""

from dataclasses import replace

import pytest

from skirmish.ai.recruit import Recruit
from skirmish.match.event_cursor import EventCursor
from skirmish.match.match import Match
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.model.actions import Fire, Move, Strike, Throw, Wait
from tests.rules.table import BOTH, Table, crowd, duel
from tests.scenes import setup


def refused(call, *arguments):
    with pytest.raises(Refused) as caught:
        call(*arguments)
    return caught.value.refusal


def test_legs_of_a_walk_are_undone_one_by_one():
    table = duel("d20", 60)
    before = table.view
    table.play(Move((1, 0)), Move((2, 1))).match.undo()
    assert table.view.me.at == (1, 0)
    table.match.undo()
    assert table.view == before


def test_no_undo_once_a_die_is_rolled_or_a_tick_has_run():
    table = duel("d20", 30, "luger").play(Watch(), Move((5, 0)), d20=[1])
    assert refused(table.match.undo) is Refusal.CAST
    assert refused(duel("percentile", 30).play(Move((1, 0))).match.undo) is Refusal.CAST


def test_opening_a_door_under_fog_is_undone_only_if_both_its_sides_were_in_sight():
    table = Table("1+.1#2", crowd(2), crowd(1), fog=True).play(Move((1, 0)))
    table.match.undo()
    assert table.view.board.glyph((1, 0)) == "+"
    table = Table("1+.#1#2", crowd(2), crowd(1), fog=True).play(Move((1, 0)))
    assert refused(table.match.undo) is Refusal.SCOUTED


@pytest.mark.parametrize("rules", BOTH)
def test_a_battle_resumed_after_every_action_is_the_battle_played_straight_through(rules):
    scene = setup(
        "1..%...2\n1.#..=.2", crowd(2, "uzi"), crowd(2, "kar-98"), rules, fog=True, seed=5
    )
    straight, resumed = Match(scene), Match(scene)
    while not straight.outcome:
        resumed = Match(scene, resumed.steps)
        for match in straight, resumed:
            match.play(Recruit().choose(match.view()))
    assert resumed.steps == straight.steps
    assert Match(replace(scene, seed=6)).steps[0] != straight.steps[0]


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize(
    "action",
    [
        None, "wait", Wait, Move([1, 0]), Move((1.0, 0)), Move((1, 0, 0)), Fire(True), Fire("B"),
        Fire(1, mode=None), Fire(1, others=[]), Fire(1, kind="move"), Reload(0.0), Draw(None),
        Strike(1, profile=[]), Throw(0, None), Wait(keep=1),
    ],
    ids=repr,
)  # fmt: skip
def test_a_malformed_action_is_refused(rules, action):
    assert refused(duel(rules, 5, "luger").match.play, action) is Refusal.MALFORMED


@pytest.mark.parametrize("rules", BOTH)
def test_changing_a_view_makes_nothing_legal(rules):
    table = Table("1#.2", crowd(1, "luger"), crowd(1), rules)
    table.view.units[0] = table.view.me._replace(at=(2, 0))
    assert refused(table.match.play, Fire(1)) is Refusal.NO_SIGHT


def test_only_a_finished_battle_is_shown_from_above():
    with pytest.raises(ValueError, match="finished"):
        EventCursor(duel("d20", 30).match, "blue", from_above=True)
