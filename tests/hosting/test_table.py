"""The seats of two screens, and the dice that a guest must not know."""

from pathlib import Path
from unittest.mock import Mock

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.ai.planner import decisions
from skirmish.match.game import HUMAN, hide_the_dice, new_game
from skirmish.match.match import Match
from skirmish.rules.check.refusals import Refused
from skirmish.rules.model.actions import Concede, Move, Wait, Withdraw
from skirmish.rules.model.plans import FireAtWill, Go, Queue
from skirmish.rules.model.units import OTHER, SIDES
from skirmish.saves.autosave import Autosaver
from skirmish.saves.store import read_save
from skirmish.saves.verify import first_difference
from skirmish.seats.seat import Turn
from skirmish.seats.table import GameTable
from skirmish.seats.two_screens import MOST_CHANGES, TwoScreenTable
from tests.hosting.guests import duel, new_chat
from tests.scenes import scenario, unit


def table_for(rules, **more):
    return TwoScreenTable(new_game(*duel(rules, **more)), Mock(), new_chat())


def caught_up(seat):
    return [*iter(seat.next_event, None)]


def play_on(match):
    while not match.outcome:
        for decision in decisions(LEVELS["recruit"](), match.view()):
            match.play(decision)
    return match


@pytest.mark.parametrize("rules", ["d20", "percentile"])
def test_a_guessable_seed_gives_way_to_a_secret_that_saves_keep(rules):
    games = [new_game(*duel(rules, seed=4)) for _ in range(2)]
    for game in games:
        hide_the_dice(game)
    assert games[0].match.steps == games[1].match.steps
    saved = read_save(Autosaver(games[0], pytest.fail).close())
    one, other, again = (play_on(each.match).steps for each in (*games, saved))
    assert one == again and one != other and first_difference(saved.match) is None


def test_a_move_is_shown_to_the_other_side_only_once_it_cannot_be_undone():
    table = table_for("d20", fog=False)
    mover, watcher = sorted(table.seats.values(), key=lambda seat: seat.turn is not Turn.MINE)
    mover.play(Move((3, 0)))
    assert caught_up(watcher) == []
    mover.undo()
    mover.play(Move((2, 1)))
    mover.play(Wait())
    caught_up(watcher)
    assert watcher.view().unit_at((2, 1))


def test_planning_together_is_the_same_battle_as_planning_in_turn():
    table = table_for("percentile")
    while not (match := table.game.match).outcome:
        says = {}
        for side in match.unasked[0], match.side:
            seat = table.seats[side]
            caught_up(seat)
            says[side] = decisions(LEVELS["veteran"](), seat.view())
        alone = Match(match.setup, match.steps)
        for side, say in says.items():
            for decision in say:
                table.seats[side].play(decision)
        for _ in says:
            for decision in decisions(LEVELS["veteran"](), alone.view()):
                alone.play(decision)
        assert alone.steps == match.steps


@pytest.mark.parametrize(
    ("rules", "action", "how"),
    [
        ("d20", Concede(), "concession"),
        ("percentile", Concede(), "concession"),
        ("percentile", Withdraw(), "withdrawal"),
    ],
)
@pytest.mark.parametrize("side", ["blue", "red"])
def test_giving_up_waits_for_nobody_and_its_save_opens(rules, action, how, side):
    table = table_for(rules)
    table.seats[side].play(action)
    saved = read_save(Autosaver(table.game, pytest.fail).close()).match
    assert saved.outcome == (OTHER[side], how) and first_difference(saved) is None
    with pytest.raises(Refused):
        table.seats[OTHER[side]].play(action)


def test_under_d20_a_side_withdraws_only_in_its_own_turn():
    table = table_for("d20")
    with pytest.raises(Refused):
        table.seats[OTHER[table.game.match.side]].play(Withdraw())


@pytest.mark.parametrize("side", ["blue", "red"])
def test_a_draft_is_checked_limited_and_undone_like_any_plan(side):
    table = table_for("percentile")
    seat = table.seats[side]
    ours, theirs = seat.view().me.id, table.seats[OTHER[side]].view().me.id
    for wrong in seat.undo, lambda: seat.play(Queue(theirs, Wait())):
        with pytest.raises(Refused):
            wrong()
    seat.play(Queue(ours, Wait()))
    seat.undo()
    assert not seat.view().plan(seat.view().units[ours]).actions
    with pytest.raises(Refused):
        for _ in range(MOST_CHANGES + 1):
            seat.play(FireAtWill(ours))
    seat.play(Go())
    assert seat.turn is Turn.ELSEWHERE


def test_whoever_sits_down_again_is_shown_all_since_their_last_decision():
    table = table_for("d20")
    first = table.seats[table.game.match.side]
    while first.turn is Turn.MINE:
        caught_up(first)
        first.play(Wait())
    other = table.seats[table.game.match.side]
    caught_up(other)
    other.play(Move((2, 0)))
    other.play(Wait())
    missed = caught_up(first)
    assert missed and caught_up(table.sit_down(first.side))[-len(missed) + 2 :] == missed[2:]


def test_a_finished_battle_keeps_its_players_and_no_drafts():
    table = table_for("percentile")
    match = table.game.match
    first, second = table.seats[match.side], table.seats[match.unasked[0]]
    second.play(Queue(second.view().me.id, Wait()))
    second.play(Go())
    first.play(Concede())
    with pytest.raises(Refused):
        table.hand_to_ai(second.side, "veteran")
    assert set(table.game.players.values()) == {HUMAN}
    assert not any(table.game.drafts.values()) and not table.chat.ready
    caught_up(second)
    assert second.view() == match.view(second.side)


def in_mid_stretch(ready):
    """A table at which each side has given an order, and the first or the second is ready."""
    game = new_game(*duel("percentile", fog=False))
    table = TwoScreenTable(game, Autosaver(game, pytest.fail), new_chat())
    sides = game.match.side, game.match.unasked[0]
    for row, side in enumerate(sides):
        seat = table.seats[side]
        seat.play(Queue(seat.view().me.id, Move((3, row))))
    table.seats[sides[ready]].play(Go())
    return table, sides


def on_disk(table):
    """What a power cut would leave: nothing is flushed."""
    table.saver._latest.result()
    return read_save(Path(table.game.autosave.path))


def orders(match):
    return [step.action.action for step in match.steps if isinstance(step.action, Queue)]


BOTH_ORDERS = [Move((3, 0)), Move((3, 1))]


@pytest.mark.parametrize("ready", [0, 1])
def test_orders_and_being_ready_outlast_a_restart(ready):
    table, sides = in_mid_stretch(ready)
    again = TwoScreenTable(on_disk(table), Mock(), new_chat())
    assert again.chat.ready == {sides[ready]}
    for each in table, again:
        each.seats[sides[1 - ready]].play(Go())
    assert again.game.match.steps == table.game.match.steps
    assert orders(again.game.match) == BOTH_ORDERS


def test_an_order_that_is_taken_back_leaves_the_save():
    table, (_, second) = in_mid_stretch(1)
    for _ in range(2):
        table.seats[second].undo()
    assert not on_disk(table).drafts[second]


@pytest.mark.parametrize("ready", [0, 1])
def test_in_hot_seat_each_side_keeps_its_orders_and_is_asked_again(ready):
    hosted, sides = in_mid_stretch(ready)
    game = on_disk(hosted)
    table = GameTable(game, Autosaver(game, pytest.fail))
    for side in sides:
        assert (game.match.time, game.match.side) == (0, side)
        table.seats[side].play(Go())
        assert on_disk(table).match.steps == game.match.steps
    assert game.match.time and orders(game.match) == BOTH_ORDERS
    assert not any(game.drafts.values())


@pytest.mark.parametrize("restart", [False, True])
def test_the_ai_takes_over_the_orders_that_were_given(restart):
    table, (first, second) = in_mid_stretch(1)
    table.hand_to_ai(second, "recruit")
    if restart:
        table = GameTable(on_disk(table), Mock())
    table.seats[first].play(Go())
    assert orders(table.game.match) == BOTH_ORDERS and not any(table.game.drafts.values())


@pytest.mark.parametrize("first", [True, False], ids=["asked first", "asked second"])
def test_a_withdrawal_that_brings_help_leaves_the_other_player_planning(first):
    late = [{"when": "down", "who": "Scout", "arrive": "Help"}]
    quitting = [unit("Scout", "luger"), unit("Help", "luger")]
    squads = (quitting, [unit("Foe")]) if first else ([unit("Foe")], quitting)
    laid = scenario("1#2\n1#2\n...", *squads, "percentile", events=late)
    table = TwoScreenTable(new_game(laid, dict.fromkeys(SIDES, HUMAN)), Mock(), new_chat())
    quitter, other = (table.seats[side] for side in (SIDES if first else SIDES[::-1]))
    quitter.play(Withdraw())
    assert (other.turn, table.game.match.time) == (Turn.MINE, 0)
    for seat in other, quitter:
        if seat.turn is Turn.MINE and table.game.match.time == 0:
            seat.play(Go())
    assert table.game.match.time > 0
    assert [each.name for each in table.game.match.view(quitter.side).friends] == ["Help"]
    saved = read_save(Autosaver(table.game, pytest.fail).close())
    assert first_difference(saved.match) is None
