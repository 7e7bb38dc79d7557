"""Guards stand where they are told, cover what they defend, and join a fight that they hear."""

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.match.match import Match
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.events import Fired
from tests.scenes import events, scenario, unit

pytestmark = [
    pytest.mark.parametrize("level", ["veteran", "elite"]),
    pytest.mark.parametrize("rules", ["d20", "percentile"]),
]

YARD = """
    1.......=.......2
    1...............2
    ..........=.....2
    ............T....
"""
BANK = """
    1..#....#######...
    ...#....#.....#..2
    ...#....+.....+..2
    ...#....#.....#..2
    ...#....#######...
"""
SAFE = (11, 1)
ROBBERY = [{"side": "blue", "goal": "use", "area": list(SAFE)}]


def tough(name, **more):
    return unit(name, "colt-1911", hit_points=500, morale=12, **more)


def played(level, rules, grid, blue, red, **keys):
    """Six rounds in which blue stands still. Returns the match, and red's units at the end."""
    match = Match(scenario(grid, blue, red, rules, True, rounds=6, **keys))
    while not match.outcome:
        view = match.view()
        match.play(LEVELS[level]().choose(view) if view.side == "red" else Wait())
    return match, match.view("red").friends


def posted(who, area):
    return [{"when": "time", "round": 0, "order": {"who": who, "to": "guard", "area": area}}]


def test_a_posted_guard_stands_on_its_square_and_fights_from_there(level, rules):
    order = posted("Gus", [9, 3])
    match, (gus,) = played(level, rules, YARD, [tough("Ann")], [tough("Gus")], events=order)
    assert gus.at == (9, 3)
    assert events(match, Fired)


@pytest.mark.parametrize(("post", "inside"), [((14, 3), 1), ((12, 3), 0)])
def test_guards_with_no_room_at_the_post_stand_beside_it(level, rules, post, inside):
    red = [tough("Gus"), tough("Hal"), tough("Ike")]
    _, guards = played(level, rules, YARD, [tough("Ann")], red, events=posted("red", list(post)))
    assert sorted(feet(guard.at, post) for guard in guards) == [0] * inside + [5] * (3 - inside)


@pytest.mark.parametrize(
    "mission",
    [
        {"objectives": ROBBERY},
        {
            "loot": [{"name": "the gold", "at": list(SAFE)}],
            "objectives": [{"side": "blue", "goal": "get-out", "loot": "the gold", "area": [0, 4]}],
        },
    ],
)
def test_defenders_go_in_and_cover_the_safe(level, rules, mission):
    red = [tough("Gus"), tough("Hal")]
    match, guards = played(level, rules, BANK, [tough("Ann")], red, **mission)
    assert all(sees(match.view("red").board, guard.at, SAFE) for guard in guards)


def test_a_defender_turns_on_whoever_is_at_the_safe(level, rules):
    blue = [tough("Near", at=[13, 2]), tough("Thief", at=[10, 1])]
    match, _ = played(level, rules, YARD, blue, [tough("Gus")], objectives=ROBBERY)
    assert feet(events(match, Fired)[0].at, SAFE) == 5


def test_a_guard_joins_a_fight_out_of_its_sight_unless_it_is_posted(level, rules):
    grid = """
        1...........2.......
        ....................
        .......#############
        .......#............
        .......#........2...
        ..................2.
    """
    goals = [{"side": "blue", "goal": "use", "area": [19, 3]}]
    red = [tough("Sentry", at=[6, 0]), tough("Gus", at=[8, 3]), tough("Keeper", at=[18, 3])]

    def shooters(**keys):
        match, _ = played(level, rules, grid, [tough("Ann")], red, objectives=goals, **keys)
        return {match.view("red").units[it.unit].sheet.name for it in events(match, Fired)}

    assert shooters() == {"Sentry", "Gus"}
    assert shooters(events=posted("Gus", [8, 3])) == {"Sentry"}
