"""Timed work, loot, led captives, wanted targets, and sides that must finish or won't run."""

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.content.problems import BadFile
from skirmish.match.match import Match
from skirmish.narration.objectives import goal
from skirmish.rules.abilities import Lead, Leave, Seize, TakeLoot, Use, Work
from skirmish.rules.abilities.use import usable
from skirmish.rules.check.morale import has_lost_most, may_give_up
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Move, Wait, Withdraw
from skirmish.rules.model.events import Wounded
from skirmish.rules.model.fate_events import Fell, Pinned
from skirmish.rules.model.job_events import MoppedUp, WorkBegan
from skirmish.rules.percentile.alerts import raise_alerts
from skirmish.rules.resolve.timekeeping import decided
from skirmish.rules.ruleset import RULESETS
from tests.scenes import events, scenario, unit

GRID = """
1.........#..2
1....=....+..2
1.........#..2
"""
AREAS = {"the horses": [0, 0, 0, 2], "the safe": [5, 1]}
AL, BO, XA, YO, KID, PAT = range(6)
OPEN = {"side": "blue", "goal": "use", "area": "the safe", "work": 2, "name": "open"}
CARRY = {"side": "blue", "goal": "get-out", "area": "the horses", "loot": "the gold"}
GOLD = [{"name": "the gold", "at": [5, 1]}]
RESCUE = [
    {"side": "blue", "goal": "rescue", "who": "kin", "led": True, "name": "free"},
    {"side": "blue", "goal": "get-out", "who": "kin", "area": "the horses", "after": "free"},
]
KIN = [unit("Kid", at=[4, 0], group="kin"), unit("Pat", at=[4, 2], group="kin")]
both_rules = pytest.mark.parametrize("rules", RULESETS)


def battle(rules, *objectives, blue=(), red=(), xa=(12, 0), **keys):
    blues = [unit("Al", "luger", at=[4, 1]), unit("Bo", "luger", at=[2, 2])]
    reds = [unit("Xa", "luger", at=list(xa)), unit("Yo", "luger", at=[13, 0])]
    sides = {"units": blues, **dict(blue)}, {"units": reds, **dict(red)}
    keys = {"areas": AREAS, "objectives": list(objectives), **keys}
    return Match(scenario(GRID, *sides, rules, **keys))


def until_asked(match, unit_id):
    """Everyone else waits."""
    while not match.outcome and match.view().me.id != unit_id:
        match.play(Wait())


def do(match, unit_id, *actions):
    for action in actions:
        until_asked(match, unit_id)
        match.play(action)
    until_asked(match, unit_id if seen(match).units[unit_id].fighting else BO)


def seen(match):
    return match.view("blue")


def befall(match, *happenings):
    ref = match._referee()
    side = match.side
    for event in happenings:
        ref.emit(event)
    if match.view().clocked and not decided(ref):
        raise_alerts(ref, ref.records[:], but=())
    match._play_on(ref, Wait(), side)


def shoot_down(match, unit_id, fate="dead"):
    befall(match, Fell(unit_id, unit_id, fate, dies_at=999))


@both_rules
def test_work_takes_its_time_and_the_enemy_hears_of_it_through_fog(rules):
    match = battle(rules, OPEN, fog=True)
    assert not usable(seen(match), seen(match).units[AL])
    until_asked(match, AL)
    assert refusal(match.view(), Use((5, 1)))
    began = match.time
    while not match.outcome:
        do(match, AL, Work())
    assert match.outcome.winner == "blue"
    assert match.time - began == {"d20": 2, "percentile": 90}[rules]
    (record,) = [it for step in match.steps for it in step.records if it.event == WorkBegan(0)]
    assert "red" in record.witnesses


@pytest.mark.parametrize("harm", [Wounded(AL, XA, "shot", "1", 1, 1), Pinned(AL, turns=1)])
def test_harm_spoils_the_round_of_work_and_keeps_what_was_done(harm):
    match = battle("d20", OPEN | {"work": 3})
    do(match, AL, Work())
    match.play(Work())
    assert match.view().me.id != AL
    befall(match, harm)
    until_asked(match, AL)
    assert seen(match).objectives[0].done == 1
    do(match, AL, Wait(), Work(), Work())
    assert match.outcome.winner == "blue"


def test_a_wound_stops_work_on_the_clock():
    match = battle("percentile", OPEN)
    until_asked(match, AL)
    match.play(Work())
    while seen(match).objectives[0].done < 20:
        match.play(Wait())
    befall(match, Wounded(AL, XA, "shot", "1", 1, 1))
    done = seen(match).objectives[0].done
    until_asked(match, AL)
    assert seen(match).objectives[0].done == done < 80


@both_rules
def test_loot_is_locked_until_its_objective_begins(rules):
    match = battle(rules, OPEN, CARRY | {"after": "open"}, loot=GOLD)
    until_asked(match, AL)
    assert refusal(match.view(), TakeLoot(0))


@both_rules
def test_loot_slows_its_carrier_and_must_be_carried_out(rules):
    match = battle(rules, CARRY, loot=GOLD)
    do(match, BO, Move((0, 2)))
    assert match.view().me.at == (0, 2)
    assert Leave().label(match.view(), match.view().me) == "Leave the battle"
    do(match, AL, TakeLoot(0))
    assert (
        RULESETS[rules].pace(match.view().me).walk
        < RULESETS[rules].pace(match.setup.units[AL]).walk
    )
    do(match, AL, Move((3, 0)))
    assert seen(match).loot[0].at == (3, 0)
    assert refusal(match.view(), Leave())
    do(match, AL, Move((0, 0)), Leave())
    assert match.outcome.winner == "blue"


@both_rules
def test_loot_falls_with_its_carrier_and_only_then_may_the_enemy_take_it(rules):
    match = battle(rules, CARRY, loot=GOLD, xa=(5, 0))
    until_asked(match, XA)
    assert refusal(match.view(), TakeLoot(0))
    do(match, AL, TakeLoot(0))
    do(match, BO)
    shoot_down(match, AL)
    assert seen(match).loot[0][1:] == ((4, 1), "blue", "ground")
    do(match, XA, TakeLoot(0))
    assert seen(match).loot[0][1:] == ((5, 0), "red", "carried")
    assert refusal(match.view(), Leave())


@both_rules
def test_captives_follow_in_file_take_no_turns_and_leave_with_their_leader(rules):
    match = battle(rules, *RESCUE, bystanders=KIN)
    do(match, AL, Lead(KID), Lead(PAT), Move((0, 1)))
    units = seen(match).units
    assert [(units[it].side, units[it].at[0]) for it in (KID, PAT)] == [
        ("neutral", 1),
        ("neutral", 2),
    ]
    do(match, AL, Leave())
    assert match.outcome.winner == "blue"
    assert seen(match).units[PAT].fate == "escaped"


@both_rules
def test_a_captive_stops_is_retaken_and_is_freed_again(rules):
    match = battle(rules, *RESCUE, bystanders=KIN, xa=(5, 0))
    do(match, AL, Lead(KID))
    until_asked(match, XA)
    assert refusal(match.view(), Lead(KID))
    shoot_down(match, AL)
    do(match, XA, Lead(KID))
    do(match, BO, Move((3, 1)))
    assert refusal(match.view(), Lead(KID))
    shoot_down(match, XA)
    do(match, BO, Lead(KID))
    assert seen(match).units[BO].leading == (KID,)
    do(match, YO)
    shoot_down(match, BO)
    assert match.outcome.winner == "red"


@both_rules
@pytest.mark.parametrize(
    ("wanted", "winner"), [("dead", "red"), ("alive", "red"), ("gone", "blue")]
)
def test_a_target_who_bolts_is_beaten_only_if_gone_is_enough(rules, wanted, winner):
    hunt = {"side": "blue", "goal": "defeat", "who": "Xa", "wanted": wanted}
    match = battle(rules, hunt, events=[{"when": "time", "round": 1, "flee": "Xa"}])
    until_asked(match, None)
    assert (match.outcome.winner, seen(match).units[XA].fate) == (winner, "fled")


ALIVE = {"side": "blue", "goal": "defeat", "who": "Xa", "wanted": "alive"}


@both_rules
def test_a_target_is_seized_once_he_cannot_resist(rules):
    match = battle(rules, ALIVE, xa=(5, 0))
    until_asked(match, AL)
    assert refusal(match.view(), Seize(XA))
    shoot_down(match, XA, "bleeding")
    assert not match.outcome
    do(match, AL, Seize(XA))
    assert (match.outcome.winner, seen(match).units[XA].fate) == ("blue", "captured")


@pytest.mark.parametrize(
    ("fate", "end", "winner"), [("bleeding", "captured", "blue"), ("dead", "dead", None)]
)
def test_the_last_enemy_to_fall_is_taken_alive_if_he_lives(fate, end, winner):
    match = battle("d20", ALIVE)
    shoot_down(match, YO)
    shoot_down(match, XA, fate)
    assert (match.outcome.winner, seen(match).units[XA].fate) == (winner, end)


def test_a_side_that_fights_to_the_last_neither_wavers_gives_up_nor_withdraws():
    match = battle("d20", red={"to_the_last": True})
    until_asked(match, XA)
    view = match.view()
    assert refusal(view, Withdraw()) is Refusal.TO_THE_LAST
    view = view.with_units(*(it._replace(fleeing=True) for it in view.units.values()))
    assert [has_lost_most(view, side) for side in ("blue", "red")] == [True, False]
    assert [may_give_up(view, view.units[it]) for it in (AL, XA)] == [True, False]


def with_red_beaten(rules, **keys):
    match = battle(
        rules, OPEN, CARRY | {"after": "open"}, loot=GOLD, blue={"must_finish": True}, **keys
    )
    until_asked(match, AL)
    befall(match, Fell(XA, AL, "dead"), Fell(YO, AL, "dead"))
    return match


@both_rules
def test_a_job_that_nothing_can_stop_is_finished_at_once(rules):
    match = with_red_beaten(rules)
    assert match.outcome == ("blue", "objectives")
    assert events(match, MoppedUp)


@both_rules
@pytest.mark.parametrize("level", LEVELS)
def test_a_job_that_may_yet_fail_is_played_out_and_the_ai_finishes_it(rules, level):
    match = with_red_beaten(rules, events=[{"when": "time", "round": 30, "fail": "open"}])
    assert not match.outcome
    while not match.outcome:
        match.play(LEVELS[level]().choose(match.view()))
    assert match.outcome == ("blue", "objectives")
    assert seen(match).loot[0].place == "out"


@both_rules
def test_beating_the_enemy_too_late_does_not_finish_the_job(rules):
    match = with_red_beaten(rules, rounds=1)
    until_asked(match, None)
    assert match.outcome == ("red", "limit")


def test_each_side_reads_an_order():
    view = seen(battle("d20", OPEN, CARRY | {"after": "open"}, loot=GOLD))
    assert goal(view, "blue") == (
        "Get to the safe, and work on it for 2 rounds. Then carry the gold out by the horses."
    )
    assert goal(view, "red") == (
        "Stop the enemy working on the safe. They need 2 rounds. "
        "Don't let the enemy carry the gold out by the horses."
    )


@pytest.mark.parametrize(
    ("objective", "cause"),
    [
        (CARRY | {"loot": "the golf"}, "is not the name of any"),
        (CARRY | {"who": "Al"}, "does not go with `loot`"),
        (CARRY | {"work": 2}, "does not go with"),
        (OPEN | {"work": 0}, "work"),
    ],
)
def test_a_misused_key_is_refused(objective, cause):
    with pytest.raises(BadFile, match=cause):
        battle("d20", objective, loot=GOLD)
