"""Objectives, events, bystanders and guards, under both rulesets."""

import pytest

from skirmish.ai.errands import is_hopeless
from skirmish.ai.levels import LEVELS
from skirmish.match.game import HUMAN, Game
from skirmish.match.grades import grade
from skirmish.match.match import Match
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.use import Use
from skirmish.rules.check.exits import escapes
from skirmish.rules.check.objectives import status_of
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.model.actions import Fire, Move, Throw, Wait
from skirmish.rules.model.clock_events import Asked
from skirmish.rules.model.events import Joined
from skirmish.rules.model.mission_events import Said
from skirmish.rules.model.round_events import TurnBegan
from skirmish.rules.model.units import SIDES
from skirmish.sim.battles import play_out
from tests.rules.table import BOTH, Table
from tests.scenes import scenario, unit

pytestmark = pytest.mark.parametrize("rules", BOTH)
HIT = {"d20": [20], "d100": [1], "d10": [2], "d6": [6, 6]}
ANN, BOB, FOE = unit("Ann", "luger"), unit("Bob", "luger"), unit("Foe", "luger")
SEALED = "1.....#2\n1..=..#."


def staged(rules, grid=SEALED, blue=(ANN,), red=(FOE,), **keys):
    return Table.__new__(Table).lay(scenario(grid, list(blue), list(red), rules, **keys))


def goal(kind, side="blue", **more):
    return {"side": side, "goal": kind, **more}


def said(table, side):
    return [event.say for event in table.told(side, Said)]


def test_people_start_where_and_as_they_are_written(rules):
    ann = ANN | {"at": [3, 0], "wounds": 4, "rounds": 2}
    table = staged(rules, "......\n......", [ann], [FOE | {"at": [5, 1], "wounds": 500}])
    assert (table[0].at, table[0].max_hp - table[0].hp, table[0].main.loaded) == ((3, 0), 4, 2)
    assert (table[1].at, table[1].hp) == ((5, 1), 1)


def test_objectives_combine(rules):
    table = staged(rules, objectives=[goal("use", area=[1, 0]), goal("destroy", area=[3, 1])])
    assert table.refusal(Use((3, 1))) is Refusal.NO_USE
    assert table.do(Use((1, 0))).match.outcome is None
    assert table.refusal(Use((1, 0))) is Refusal.NO_USE
    assert table.do(Move((2, 1)), Use((3, 1))).match.outcome == ("blue", "objectives")
    assert table.state.board.glyph((3, 1)) == ","


def test_an_objective_can_wait_for_another(rules):
    goals = [goal("use", name="box", area=[1, 0]), goal("get-out", area=[1, 0], after="box")]
    table = staged(rules, "#.######\n1.....#2\n########", objectives=goals).do(Move((1, 0)))
    assert not escapes(table.view, table.view.me)
    assert table.do(Use((1, 0)), Leave()).match.outcome == ("blue", "objectives")


def test_a_blast_destroys_too(rules):
    grid = "1.....|.#2"
    table = staged(
        rules, grid, [unit("Ann", "mills-bomb")], objectives=[goal("destroy", area=[6, 0])]
    )
    assert table.play(Throw(0, (5, 0)), d20=[20], d100=[1]).idle().match.outcome == (
        "blue",
        "objectives",
    )


def test_an_optional_objective_decides_nothing_and_counts_toward_the_grade(rules):
    def letter(*actions):
        goals = [goal("use", area=[1, 0], optional=True), goal("survive", round=3)]
        table = staged(rules, objectives=goals).do(*actions).idle()
        assert table.match.time == {"d20": 3, "percentile": 187}[rules]
        return grade(table.match.view("blue")).letter

    assert (letter(Use((1, 0))), letter()) == ("A", "B")


def test_the_side_with_something_left_to_do_loses_at_the_limit(rules):
    table = staged(rules, rounds=2, objectives=[goal("use", area=[5, 0])])
    assert table.idle().match.outcome == ("red", "limit")


def test_a_captive_is_freed_by_a_touch_and_must_get_out(rules):
    goals = [goal("rescue", who="kid"), goal("get-out", who="kid", area=[4, 1])]
    table = staged(rules, bystanders=[unit("Kid", at=[4, 0])], objectives=goals)
    assert table.do(Move((3, 0)))[2].side == "blue"
    assert table.until(2).refusal(Leave()) is Refusal.LEADER_STAYS
    assert table.do(Move((4, 1)), Leave()).match.outcome == ("blue", "objectives")


def test_those_who_get_out_are_no_loss_and_the_last_to_go_wins(rules):
    table = staged(rules, blue=[ANN, BOB], objectives=[goal("get-out", area=[0, 0, 0, 1])])
    assert table.play(Leave()).until(1).match.outcome is None
    assert table.do(Leave()).match.outcome == ("blue", "objectives")
    assert grade(table.match.view("blue")).lost == 0


@pytest.mark.parametrize(
    "objective", [goal("protect", "red", who="foe"), goal("get-out", "red", count=2, area=[5, 0])]
)
def test_a_failed_objective_loses(rules, objective):
    table = staged(rules, "1...22", red=[FOE | {"hit_points": 1}, BOB], objectives=[objective])
    assert table.do(Fire(1), **HIT).match.outcome == ("blue", "failure")


def test_a_bystander_cannot_be_attacked_sees_for_nobody_and_can_be_hit_by_a_blast(rules):
    kid = unit("Kid", at=[6, 0], hit_points=1)
    table = staged(
        rules,
        "1.......\n......#2",
        [unit("Ann", "luger", "mills-bomb")],
        fog=True,
        bystanders=[kid],
        objectives=[goal("protect", who="Kid")],
    )
    assert table.refusal(Fire(2)) is Refusal.NO_TARGET
    assert (table.view.enemies, list(table.view.roster)) == ([], [1])
    table.play(Throw(1, (5, 0)), d20=[20, 20], d100=[1]).idle()
    assert table.match.outcome == ("red", "failure")


def test_a_bystander_runs_for_the_edge_and_is_safe(rules):
    events = [{"when": "time", "round": 1, "flee": "Kid"}]
    table = staged(
        rules,
        "#####.##\n1.....#2\n########",
        bystanders=[unit("Kid", at=[3, 1])],
        events=events,
        fog=True,
        rounds=4,
        objectives=[goal("protect", who="Kid")],
    )
    assert (table.idle()[2].fate, table.match.outcome) == ("escaped", (None, "limit"))


@pytest.mark.parametrize(
    ("trigger", "actions"),
    [
        ({"when": "in", "who": "blue", "area": [2, 0]}, [Move((4, 0))]),
        ({"when": "used", "who": "Ann", "area": [1, 0]}, [Use((1, 0))]),
        ({"when": "out", "area": [0, 0]}, [Leave()]),
        ({"when": "seen", "who": "blue"}, [Move((5, 3))]),
        ({"when": "met", "objective": "lever"}, [Use((1, 1))]),
    ],
)
def test_an_event_fires_once_when_its_trigger_holds(rules, trigger, actions):
    lever = goal("use", name="lever", area=[1, 1], optional=True)
    table = staged(
        rules,
        "1.....#.\n1..=..#.\n#####.##\n#####..2",
        [ANN, BOB],
        objectives=[lever],
        events=[trigger | {"say": "Now."}],
        rounds=5,
    )
    assert said(table, "red") == []
    assert said(table.play(*actions).idle(), "red") == ["Now."]


def test_a_second_wave_comes_before_the_side_is_beaten(rules):
    events = [{"when": "down", "who": "red", "arrive": "wave"}]
    table = staged(
        rules, "1...22", red=[FOE | {"hit_points": 1}, BOB | {"group": "wave"}], events=events
    )
    assert list(table.view.roster) == [1]
    assert table.do(Fire(1), **HIT).match.outcome is None
    assert [event.placement.sheet.name for event in table.events(Joined)] == ["Bob"]


def test_an_event_changes_sides_and_terrain_and_settles_objectives(rules):
    effects = {
        "change_side": {"who": "Bob", "to": "red"},
        "change_terrain": {"area": [6, 0, 6, 1], "to": "."},
    }
    events = [
        {"when": "time", "round": 1, **effects},
        {"when": "time", "round": 2, "fail": "trust"},
    ]
    table = staged(
        rules,
        blue=[ANN, BOB],
        events=events,
        objectives=[goal("story", name="trust", text="Trust him")],
        fog=True,
    ).idle()
    assert table.match.outcome == ("red", "failure")
    assert [each.name for each in table.match.view("blue").enemies] == ["Bob", "Foe"]
    assert list(table.match.view("red").roster) == [0]


def test_a_move_that_turns_the_story_cannot_be_undone(rules):
    table = staged("d20", events=[{"when": "in", "area": [2, 0], "say": "Click."}])
    with pytest.raises(Refused) as refused:
        table.play(Move((2, 0))).match.undo()
    assert refused.value.refusal is Refusal.TOLD


@pytest.mark.parametrize(
    ("actions", "wakes"), [([Wait()], False), ([Move((5, 0))], True), ([Fire(2)], True)]
)
def test_a_guard_waits_until_it_sees_or_hears_something(rules, actions, wakes):
    red = [FOE | {"unaware": True, "at": [5, 3]}, BOB | {"at": [0, 1], "hit_points": 500}]
    table = staged(
        rules, "1......\n.####.#\n#####.#\n#####.#", red=red, rounds=9, quiet_markers=False
    )
    table.play(*actions).idle()
    asked = [event for event in table.events(TurnBegan | Asked) if event.unit == 1]
    assert (bool(asked), table[1].unaware) == (wakes, not wakes)


@pytest.mark.parametrize("markers", [True, False])
def test_a_mission_can_turn_off_the_markers(rules, markers):
    table = staged(rules, fog=True, rounds=7, quiet_markers=markers).idle()
    assert bool(table.match.view("blue").markers) == markers


@pytest.mark.parametrize("fog", [True, False])
def test_nothing_secret_reaches_the_other_side(rules, fog):
    def blue_knows(secrets):
        red = {"units": [FOE, *[BOB] * secrets], "briefing": "Hush." * secrets}
        events = [
            {
                "when": "time",
                "round": 1,
                "say": "Psst.",
                "tell": "red",
                "order": {"who": "red", "to": "attack"},
            },
            {"when": "used", "who": "red", "area": [7, 1], "arrive": "Bob"},
        ]
        goals = [goal("survive", "red", round=1, secret=True, optional=True)]
        battle = scenario(
            SEALED,
            [ANN],
            red,
            rules,
            fog,
            rounds=3,
            events=events * secrets,
            objectives=goals * secrets,
        )
        table = (
            Table.__new__(Table)
            .lay(battle, {"d6": [6, 1], "d10": [1, 10], "d1000000": [2, 1]})
            .idle()
        )
        assert said(table, "red") == ["Psst."] * secrets
        assert Game(Match(battle), {"blue": HUMAN, "red": HUMAN}).secret == bool(fog or secrets)
        return table.match.view("blue"), table.told("blue")

    assert blue_knows(0) == blue_knows(1)


@pytest.mark.parametrize(
    "aim", [goal("protect"), goal("protect", who="Bob"), goal("get-out", who="Bob", area=[0, 0])]
)
def test_one_who_begins_down_is_no_loss(rules, aim):
    events = [{"when": "down", "who": "blue", "count": 1, "say": "Man down."}]
    events += [{"when": "down", "who": "Bob", "say": "Bob is lost."}]
    hurt = BOB | {"down": True, "at": [1, 0]}
    table = staged(rules, blue=[ANN, hurt], objectives=[aim], events=events).do(Wait())
    assert table.match.outcome is None and said(table, "blue") == []


def test_an_optional_objective_decides_nothing(rules):
    limit = {"rounds": 2, "ticks": 100}
    hold = goal("hold", area=[0, 0], count=9, optional=True)
    assert staged(rules, objectives=[hold], **limit).idle().match.outcome == (None, "limit")
    race = [
        goal("reach", area=[0, 0, 7, 1]),
        goal("reach", "red", area=[0, 0, 7, 1], optional=True),
    ]
    assert staged(rules, objectives=race, **limit).idle().match.outcome.winner == "blue"


def test_a_trigger_asks_for_no_more_units_than_there_are(rules):
    events = [{"when": "in", "who": "blue", "area": [1, 0], "count": 3, "say": "All here."}]
    assert said(staged(rules, events=events).do(Move((1, 0))), "blue") == ["All here."]


def test_a_rescue_fails_when_the_captive_has_run_off(rules):
    keys = {
        "bystanders": [unit("Kid", at=[4, 0])],
        "events": [{"when": "time", "round": 0, "flee": "Kid"}],
    }
    table = staged(rules, objectives=[goal("rescue", who="Kid")], **keys).idle()
    assert table.match.outcome == ("red", "failure")


def test_neither_a_start_nor_an_objective_tells_of_a_late_arrival(rules):
    red = [unit("Late", at=[2, 1]), FOE | {"at": [7, 0]}]
    aims = [
        goal("reach", "red", who="Late", area=[0, 0], name="in"),
        goal("use", "red", area=[1, 0], after="in"),
    ]
    events = [{"when": "time", "round": 5, "arrive": "Late"}]
    view = staged(rules, "1.....#.\n1..=..#.", red=red, objectives=aims, events=events).match.view(
        "blue"
    )
    assert view.objectives == () and [*view.board.grid.squares(view.field.starts["red"])] == [
        (7, 0)
    ]


def test_the_ai_pulls_a_lever_and_keeps_a_secret_ward_on_the_map(rules):
    aims = [goal("reach", area=[5, 1], count=1), goal("protect", who="Ward", secret=True)]
    events = [{"when": "used", "area": [0, 2], "change_terrain": {"area": [3, 1], "to": "."}}]
    grid = "1..#..#2\n1..#..#.\n...#..#."
    match = staged(rules, grid, [ANN, unit("Ward")], objectives=aims, events=events).match
    play_out(match, dict.fromkeys(SIDES, LEVELS["veteran"]()))
    assert match.outcome.winner == "blue"


def test_a_count_of_losses_waits_for_late_arrivals(rules):
    events = [{"when": "time", "round": 9, "arrive": "Bob"}]
    state = staged(
        rules, blue=[ANN, BOB], objectives=[goal("protect", count=2)], events=events
    ).state
    state.stand_down(0, fate="dead")
    assert status_of(state, state.objectives[0], False) == "open"


def test_the_ai_does_not_withdraw_when_getting_out_would_win(rules):
    def hopeless(*aims):
        blue = [ANN | {"hit_points": 1}, *(unit(name, down=True) for name in "BCD")]
        red = [unit(name, "thompson") for name in "EFGH"]
        return is_hopeless(
            staged(rules, "1111....#2222", blue, red, objectives=list(aims)).match.view("blue")
        )

    assert hopeless() and not hopeless(goal("get-out", area=[0, 0]))
