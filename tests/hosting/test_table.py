"""The seats of two screens, and the dice that a guest must not know."""

from unittest.mock import Mock

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.ai.planner import decisions
from skirmish.match.game import hide_the_dice, new_game
from skirmish.match.match import Match
from skirmish.rules.check.refusals import Refused
from skirmish.rules.model.actions import Concede, Move, Wait
from skirmish.rules.model.plans import FireAtWill, Go, Queue
from skirmish.rules.model.units import OTHER
from skirmish.saves.autosave import Autosaver
from skirmish.saves.store import read_save
from skirmish.saves.verify import first_difference
from skirmish.seats.chat import Chat
from skirmish.seats.news import News
from skirmish.seats.seat import Turn
from skirmish.seats.two_screens import MOST_CHANGES, TwoScreenTable
from tests.hosting.guests import duel


def table_for(rules, **more):
    return TwoScreenTable(new_game(*duel(rules, **more)), Mock(), Chat(News()))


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


@pytest.mark.parametrize("side", ["blue", "red"])
def test_giving_up_waits_for_nobody(side):
    table = table_for("percentile")
    table.seats[side].play(Concede())
    assert table.game.match.outcome == (OTHER[side], "concession")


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
