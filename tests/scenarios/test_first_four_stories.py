"""The warehouse, high noon, the crossroads and the village green play as their briefings say."""

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.board.paths import reach
from skirmish.board.sight import sees
from skirmish.content.library import prepare
from skirmish.match.match import Match
from skirmish.rules.abilities import Work
from skirmish.rules.abilities.draw import late_draw
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Move, Wait
from skirmish.rules.model.events import Fired
from skirmish.rules.model.mission_events import Woke
from skirmish.rules.model.warning_events import AlarmRose
from skirmish.rules.ruleset import RULESETS
from tests.scenes import events

WALK, RUSH = 13, 19
"""In half-steps."""


def named(scene, name):
    return next(unit for unit in scene.units.values() if unit.name == name)


def walk_alone(match, name, legs):
    """One unit walks each (round, square), no sooner than that round. Everyone else waits."""
    for due, square in legs:
        while named(match.view(named(match.setup, name).side), name).at != square:
            view = match.view()
            round_ = view.time // RULESETS[view.rules].ROUND + 1 if view.clocked else view.time
            assert round_ < 20
            goes = view.me.name == name and round_ >= due and not refusal(view, Move(square))
            match.play(Move(square) if goes else Wait())


@pytest.mark.parametrize("name", ["warehouse", "crossroads"])
def test_nobody_can_walk_to_a_first_shot_at_an_enemys_start(name):
    state = prepare(name).first_state()
    board = state.board
    for side, other in ("blue", "red"), ("red", "blue"):
        starts = list(board.grid.squares(state.field.starts[other]))
        for unit in state.standing(side):
            spots = reach(board, unit.at, RUSH if "assault" in unit.sheet.traits else WALK)
            assert not any(sees(board, spot, start) for spot in spots for start in starts)


@pytest.mark.parametrize("rules", RULESETS)
def test_at_noon_the_lawmen_have_an_order_before_anyone_fires(rules):
    veteran = LEVELS["veteran"]()
    for seed in range(30):
        match = Match(prepare("high-noon", rules=rules, seed=seed))
        while match.side == "red":
            match.play(veteran.choose(match.view()))
        assert not events(match, Fired)


def test_at_noon_no_hand_can_outdraw_the_sheriff_and_nobody_draws_quicker_than_ringo():
    setup = prepare("high-noon")
    draws = {unit.name: late_draw(unit, 0) for unit in setup.units.values()}
    assert draws["Ringo"] == max(draws.values())
    assert draws["Sheriff"] > draws["Cole"] > draws["Virgil"]
    slowest_sheriff, quickest_hand = 1 + 3, 6 + draws["Hand 1"]
    assert named(setup, "Sheriff").sheet.dexterity == 18 and quickest_hand <= slowest_sheriff


@pytest.mark.parametrize(
    ("name", "enemy", "kind", "answer", "trait"),
    [
        ("high-noon", "Baron", "sniper", "Virgil", "marksman"),
        ("crossroads", "Blaster Belle", "bomber", "Wade", "gunner"),
        ("crossroads", "Flatiron Frank", "armored", "Hattie", "marksman"),
    ],
)
def test_blue_has_someone_who_answers_the_kind(name, enemy, kind, answer, trait):
    setup = prepare(name)
    assert named(setup, enemy).sheet.kind == kind
    assert trait in named(setup, answer).sheet.traits


def is_met(match, side, goal):
    ours = (it for it in match.view(side).objectives if it.side == side and it.goal == goal)
    return next(ours).status == "met"


def work_alone(match, name, side, goal):
    while not is_met(match, side, goal):
        assert not match.outcome
        view = match.view()
        match.play(Work() if view.me.name == name and not refusal(view, Work()) else Wait())


@pytest.mark.parametrize("rules", RULESETS)
def test_on_the_green_one_man_can_slip_through_the_house_and_burn_the_cart(rules):
    match = Match(prepare("village-green", rules=rules, seed=1))
    walk_alone(match, "Ashby", [(1, (7, 3)), (1, (8, 1)), (4, (14, 3)), (4, (15, 6))])
    assert not events(match, Woke)
    work_alone(match, "Ashby", "blue", "destroy")
    assert match.view("blue").alarm == 0 and not events(match, Fired)


@pytest.mark.parametrize("rules", RULESETS)
def test_a_lamplighter_who_is_let_go_rings_in_the_minutemen(rules):
    match = Match(prepare("village-green", rules=rules, seed=1))
    walk_alone(match, "Gale", [(1, (8, 11))])
    veteran = LEVELS["veteran"]()
    while match.view("red").alarm < match.setup.field.alarm.full:
        view = match.view()
        match.play(veteran.choose(view) if view.me.name == "Lamplighter" else Wait())
    assert events(match, AlarmRose)[-1].cause == "bell"
    assert "Minuteman 1" in [unit.name for unit in match.view("red").friends]


@pytest.mark.parametrize(
    ("name", "side", "beside"), [("Doc", "blue", (10, 8)), ("Ike", "red", (12, 8))]
)
def test_whoever_opens_the_strongbox_opens_it_for_both_sides(name, side, beside):
    match = Match(prepare("crossroads", seed=1))
    walk_alone(match, name, [(1, {"blue": (5, 8), "red": (17, 8)}[side]), (1, beside)])
    work_alone(match, name, side, "use")
    assert is_met(match, "blue", "use") and is_met(match, "red", "use")
