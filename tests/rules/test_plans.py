"""Command on the clock: queuing, calling off, firing at will, and orders that end by themselves."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from skirmish.content.library import prepare
from skirmish.match.game import HUMAN, Game, new_game
from skirmish.match.match import Match
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.model.actions import Concede, Fire, Move, Throw, Wait
from skirmish.rules.model.clock_events import Asked, Began, Dropped, Skipped, Stopped
from skirmish.rules.model.events import Broke, Fired, Landed, Planned, Reloaded, Stepped
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.model.plans import MOST_QUEUED, CallOff, FireAtWill, Go, Queue
from skirmish.rules.model.units import SIDES
from skirmish.rules.percentile.command import LONGEST_UNASKED
from skirmish.rules.planning import after_plans
from skirmish.saves.store import read_save, save_as
from skirmish.saves.verify import first_difference
from skirmish.seats.spectator import Spectator
from tests.rules.commanded import any_decision
from tests.rules.table import TOUGH, Table, crowd, duel
from tests.scenes import setup, unit

MISSES = {"d100": [100] * 40}
BOTH_HUMAN = dict.fromkeys(SIDES, HUMAN)


def pair(*weapons, red=(), first=(1, 2, 10), **more):
    """Two blue units, asked at ticks 1 and 2, and a red one 30' off."""
    blue, red = crowd(2, *weapons, **TOUGH), [unit("R", *red, **TOUGH | more)]
    return Table("1.....2\n1......", blue, red, "percentile", first={"d10": first})


def asked(table, number):
    return [tick for tick, event in table.timed(Asked) if event.unit == number]


def test_a_unit_follows_its_plan_and_is_asked_only_at_the_end():
    table = duel("percentile", 30, "luger", "colt-1911", red=TOUGH)
    plan = Move((1, 1)), Draw(1), Fire(1, keep=True), Move((0, 1))
    table.play(*(Queue(0, action) for action in plan), Go(), **MISSES).until(0)
    assert (table[0].at, [shot.slot for shot in table.events(Fired)]) == ((0, 1), [1])
    assert len(asked(table, 0)) == 2


def test_planning_takes_no_time_tells_the_enemy_nothing_and_can_be_undone():
    table = pair("luger")
    before, red = table.view, table.match.view("red")
    table.play(Queue(1, Move((3, 1))), FireAtWill(0), CallOff(1))
    assert (table.match.view("red"), table.told("red", Planned)) == (red, [])
    for _ in range(3):
        table.match.undo()
    assert table.view == before


def test_an_order_is_judged_from_where_the_plan_leaves_the_unit():
    table = Table("1#2\n...", [unit("A", "luger")], crowd(1), "percentile")
    assert table.refusal(Queue(0, Fire(1))) is Refusal.NO_SIGHT
    assert table.play(Queue(0, Move((2, 1)))).refusal(Queue(0, Fire(1))) is None


@pytest.mark.parametrize(
    ("decision", "why"),
    [
        (Queue(2, Wait()), Refusal.NOT_YOURS),
        (CallOff(99), Refusal.NOT_YOURS),
        (CallOff(1), Refusal.NOTHING_TO_CALL_OFF),
        (Queue(0, Concede()), Refusal.NOT_IN_THESE_RULES),
        (Queue(0, Go()), Refusal.MALFORMED),
        (Queue(0, Move((1, 0), planned_steps=10**30)), Refusal.MALFORMED),
        (FireAtWill(0, "yes"), Refusal.MALFORMED),
    ],
)
def test_what_is_refused(decision, why):
    assert pair("luger").refusal(decision) is why


def test_a_plan_has_a_limit_and_rounds_have_no_plans():
    table = pair().play(*[Queue(1, Wait())] * MOST_QUEUED)
    assert table.refusal(Queue(1, Wait())) is Refusal.PLAN_FULL
    assert str(MOST_QUEUED) in Refusal.PLAN_FULL.value
    with pytest.raises(Refused):
        duel("d20", 30).play(Go())


def test_calling_off_drops_the_shot_and_refunds_no_time():
    table = pair("luger").play(Fire(2), CallOff(0), Wait())
    assert (table.view.actor, table.match.time) == (0, 2)
    table.play(Fire(2), **MISSES).until(0)
    uncalled = pair("luger").play(Fire(2), **MISSES).until(0)
    assert table.ticks(Fired) == [uncalled.ticks(Fired)[0] + 1]


def test_calling_off_shortens_no_lag_or_cycling():
    table = pair("thompson").play(Fire(2, "full-auto", bullets=(15,), keep=True), **MISSES)
    while not table.events(Fired):
        table.play(Wait())
    table.until(1).play(CallOff(0), Wait()).until(0)
    assert table.match.time == table.ticks(Fired)[0] + 15 + 5


def test_calling_off_shortens_no_shock():
    table = pair("luger", red=["luger"], first=(9, 10, 1))
    table.play(Fire(0), Aim(2), Wait(), d100=[1], d10=[4], d6=[6, 6, 6]).until(1)
    reeling = table[0].reeling
    assert reeling > table.match.time
    table.play(CallOff(0), Wait(keep=True)).until(0)
    assert table.match.time == reeling


def test_a_wait_or_a_watch_gives_way_to_a_queued_order_at_once():
    table = pair("luger").play(Watch(), Queue(0, Move((1, 0))), Wait()).until(0)
    assert table.ticks(Stepped) == [2 + 4]


def test_at_will_a_unit_fires_and_reloads_unasked_and_on_hold_it_does_not():
    table = duel("percentile", 30, "luger", red=TOUGH).play(FireAtWill(0), Go(), **MISSES)
    while table.match.time < 200:
        table.play(Go() if table.view.actor == 0 else Wait())
    assert len(table.events(Fired)) > 8
    assert table.events(Reloaded)
    assert min(b - a for a, b in pairwise(asked(table, 0))) >= LONGEST_UNASKED
    held = duel("percentile", 30, "luger").play(FireAtWill(0), FireAtWill(0, False), Go())
    assert not held.idle(100).events(Fired)


def test_at_will_a_unit_takes_no_shot_that_risks_a_friend():
    def modes(grid):
        table = Table(grid, crowd(2, "thompson"), crowd(1, **TOUGH), "percentile")
        return {shot.mode for shot in table.play(FireAtWill(0), Go()).idle(60).events(Fired)}

    assert "burst" in modes("11....2")
    assert modes("1....12") <= {"single", "repeat"}


def test_an_order_ends_the_moment_that_its_target_falls():
    blue = crowd(2, "luger")
    table = Table("1.....2\n1.....2", blue, crowd(2, hit_points=1), "percentile")
    table.play(Fire(2), Aim(2), d100=[1]).until(1)
    assert table.ticks(Dropped) == table.ticks(Fell) == [table.match.time]


def test_an_order_ends_the_moment_that_its_gun_breaks():
    table = duel("percentile", 30, "luger", red={"weapons": ["lee-enfield"]}, **TOUGH)
    table.play(Watch(), Fire(0), d100=[1], d10=[7], d6=[6] * 6, d8=[8] * 3).until(0)
    assert table.ticks(Dropped) == table.ticks(Broke) != []


def test_a_grenade_at_its_feet_ends_a_units_order_and_holds_its_plan():
    table = duel("percentile", 30, "luger", red={"weapons": ["mills-bomb"]}, **TOUGH)
    table.play(*[Queue(0, Watch((3, 0)))] * 2, Go(), Throw(0, (1, 0)), d100=[1]).until(0)
    assert table.ticks(Dropped) == table.ticks(Landed) == [table.match.time]
    assert table.view.plan(table[0]).actions == (Watch((3, 0)),)


def test_a_queued_order_that_can_no_longer_be_done_is_skipped_in_secret():
    table = Table("1...2.\n.####.\n......", [unit("A", "luger")], crowd(1), "percentile")
    table.play(*[Queue(0, Wait())] * 3, Queue(0, Fire(1)), Go(), Move((4, 2))).until(0)
    assert [each.why for each in table.told("blue", Skipped)] == [Refusal.NO_SIGHT.value]
    assert not table.told("red", Skipped)


def hot_seat(fog=True):
    laid = setup(
        "1.....2\n1.....2", crowd(2, "luger", **TOUGH), crowd(2, **TOUGH), "percentile", fog
    )
    return new_game(laid, BOTH_HUMAN)


@pytest.mark.parametrize("fog", [True, False])
def test_in_stretches_the_second_side_sees_nothing_of_the_firsts_orders(fog):
    def second_view(*decisions):
        game = hot_seat(fog)
        for decision in (*decisions, Go()):
            game.match.play(decision)
        assert game.secret
        watcher = Spectator(game.match, "red")
        watcher.seek(len(game.match.steps))
        return game.match.view(), watcher.view(), watcher.log.lines

    assert second_view() == second_view(Queue(0, Move((3, 0))), Queue(1, Fire(2)))


def test_in_stretches_the_keyboard_changes_hands_once_a_stop():
    match, says = hot_seat().match, []
    for _ in range(6):
        says.append((match.time, match.side))
        match.play(Go())
    assert says == [(0, "blue"), (0, "red"), (30, "red"), (30, "blue"), (60, "blue"), (60, "red")]


def test_in_stretches_going_second_changes_nothing():
    def fight(first):
        match = hot_seat().match
        if first == "red":
            opening = match.steps[0]
            swapped = {Stopped: Stopped(("red", "blue")), Asked: Asked(2)}
            records = [
                it._replace(event=swapped.get(type(it.event), it.event)) for it in opening.records
            ]
            match = Match(match.setup, [opening._replace(records=tuple(records))])
        for _ in SIDES:
            match.play(Queue(0, Fire(2)) if match.side == "blue" else Queue(2, Move((3, 1))))
            match.play(Go())
        return [it for it in match.steps[-1].records if isinstance(it.event, Began | Fired)]

    assert fight("blue") == fight("red") != []


@pytest.mark.parametrize("stretch", [0, 30])
@pytest.mark.parametrize("seed", range(3))
def test_any_plans_play_on_and_are_saved_with_the_battle(stretch, seed):
    match, rng = (
        Match(replace(prepare("trench-raid", seed=seed), stretch=stretch)),
        random.Random(seed),
    )
    for number in range(3):
        for _ in range(40):
            if not match.outcome and (decision := any_decision(match.view(), rng)):
                match.play(decision)
        loaded = read_save(save_as(Game(match, BOTH_HUMAN), f"save {number}")).match
        assert [loaded.view(side) for side in SIDES] == [match.view(side) for side in SIDES]
        for side in SIDES:
            friends = match.view(side).friends
            assert len({each.at for each in friends}) == len(friends)
    assert first_difference(match) is None


@pytest.mark.parametrize("plan", [[Move((4, 0))], [Move((2, 1)), Aim(2), Fire(2)]])
def test_the_planning_view_says_when_the_unit_will_be_free(plan):
    table = pair("luger").play(*(Queue(0, action) for action in plan))
    before = after_plans(table.view, 0).me.due
    under_way = after_plans(table.play(Go(), **MISSES).view, 0).me.due
    assert table.until(0).match.time == before == pytest.approx(under_way, abs=2)


def test_a_new_order_replaces_an_interrupted_plan():
    table = Table("1....\n##.##\n##2##", crowd(1), crowd(1), "percentile", fog=True).do(
        Move((4, 0))
    )
    assert after_plans(table.view, 0).me.at == (2, 0)
    assert table.play(Queue(0, Move((0, 0)))).view.plan(table[0]).actions == (Move((0, 0)),)


@pytest.mark.parametrize("first", range(1, 11))
def test_in_stretches_a_unit_told_to_hold_and_stop_fires_no_more(first):
    laid = setup("1.....2", crowd(1, "luger"), crowd(1, **TOUGH), "percentile")
    table = Table.__new__(Table).lay(replace(laid, stretch=30), {"d10": [first, 1]})
    table.play(Queue(0, Fire(1, keep=True)), Go(), Go(), **MISSES)
    table.play(Go(), CallOff(0), FireAtWill(0, False), Go())
    assert table.match.time == 60
    assert 0 < max(table.ticks(Fired)) <= 30


def test_a_friends_throw_stays_in_the_planning_view():
    table = pair("mills-bomb").play(Throw(0, (5, 0)))
    assert after_plans(table.view, 1).units[0].task_square == (5, 0)


def test_at_will_a_unit_with_a_gun_does_not_use_its_fists():
    table = duel("percentile", 5, "colt-1911", red=TOUGH).play(FireAtWill(0), Go(), **MISSES)
    assert table.events(Began)[0].task == "fire"
