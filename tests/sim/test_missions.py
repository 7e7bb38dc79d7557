"""What `sim` says of objectives, events and bystanders."""

import pytest

from skirmish.cli.sim_mission_report import event_figures, objective_figures
from skirmish.cli.sim_report import battle_figures, print_battles
from skirmish.sim.battles import simulate
from skirmish.sim.tally import Tally
from tests.scenes import scenario, unit

WALLED = "1..#..2\n...#..."
SIDES = {"blue": [unit("Doc")], "red": [unit("Ike")]}
PLAYERS = {"blue": "veteran", "red": "veteran"}


def story(goal, **more):
    return {"side": "blue", "goal": "story", "name": goal, "text": goal, "optional": True, **more}


def mission(rules="d20"):
    return scenario(
        WALLED,
        **SIDES,
        rules=rules,
        rounds=3,
        bystanders=[unit("[/]Cook", at=[6, 1])],
        objectives=[story("[red]Sing {who}"), story("Dance"), story("Juggle", secret=True)],
        events=[
            {"when": "time", "round": 1, "meet": "[red]Sing {who}", "say": "[/] {area}\nHi"},
            {"when": "down", "who": "Ike", "meet": "Juggle"},
            {"when": "met", "objective": "[red]Sing {who}", "fail": "Dance"},
        ],
    )


@pytest.mark.parametrize(("rules", "jobs"), [("d20", 1), ("percentile", 2)])
def test_each_objective_and_event_is_counted(rules, jobs):
    battle = mission(rules)
    figures = battle_figures(battle, Tally(simulate(battle, 2, jobs=jobs)), 0)
    counts = [(it["number"], it["met"], it["failed"], it["open"]) for it in figures["objectives"]]
    assert counts == [(1, 2, 0, 0), (2, 0, 2, 0), (3, 0, 0, 2)]
    assert [(it["number"], it["fired"]) for it in figures["events"]] == [(1, 2), (2, 0), (3, 2)]
    assert [it["name"] for it in figures["units"]] == ["Doc", "Ike"]
    [cook] = figures["bystanders"]
    assert (cook["side"], cook["number"], cook["survival"]) == ("neutral", 1, 1)


def test_the_rows_give_the_authors_words_as_they_are(capsys):
    battle = mission()
    print_battles(battle, PLAYERS, Tally(simulate(battle, 1)), 0)
    assert {
        "1 blue 100% 0% 0% [red]Sing {who}. (optional)",
        '1 100% After round 1: meet objective 1; say "[/] {area} Hi"',
        "2 0% On the loss of Ike: meet objective 3",
        "3 100% When objective 1 is met: fail objective 2",
        "bystander 1 [/]Cook 100% 100% 0% 0% 0% 0% 0.00",
    } <= {" ".join(line.split()) for line in capsys.readouterr().out.splitlines()}


def test_protecting_is_met_if_it_began_and_never_failed():
    protect = {"side": "blue", "goal": "protect", "who": "Doc"}
    objectives = [story("Dance"), protect, protect | {"after": "Dance"}]
    battle = scenario(WALLED, **SIDES, rounds=1, objectives=objectives)
    assert [it["met"] for it in objective_figures(battle, Tally(simulate(battle, 1)))] == [0, 1, 0]


def test_the_maps_one_word_objective_has_no_place_in_the_list(capsys):
    battle = scenario("1.*#..2", **SIDES, objective="hold", points=1, objectives=[story("Dance")])
    tally = Tally(simulate(battle, 1))
    counts = [(it["number"], it["side"], it["met"]) for it in objective_figures(battle, tally)]
    assert counts == [(1, "blue", 0), (None, "blue", 1), (None, "red", 0)]
    print_battles(battle, PLAYERS, tally, 0)
    assert '(from objective = "hold")' in capsys.readouterr().out


def test_a_long_line_is_cut_at_a_word():
    events = [{"when": "seen", "who": "blue", "count": 2, "wake": "red", "say": "Halt there! " * 9}]
    [event] = event_figures(scenario(WALLED, **SIDES, events=events), Tally())
    opening = "Halt there! Halt there! Halt there!..."
    assert event["text"] == f'On first sight of 2 of blue: wake red; say "{opening}"'
