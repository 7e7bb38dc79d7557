"""Each objective is played for. The other side only waits, out of sight."""

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.board.squares import feet
from skirmish.match.match import Match
from skirmish.rules.model.actions import Wait
from skirmish.sim.battles import play_out
from tests.ai.stage import choice
from tests.scenes import battle, scenario, setup, unit

pytestmark = [
    pytest.mark.parametrize("level", ["veteran", "elite"]),
    pytest.mark.parametrize("rules", ["d20", "percentile"]),
]

SQUAD = [unit("Ann", "lee-enfield"), unit("Bob", "mp18")]
SEALED = """
    1..=.....T.....**#2
    1.....%.....=....#2
    .................#.
"""


class Idler:
    def choose(self, view):
        return Wait(keep=True)


def played(level, rules, grid, blue=SQUAD, red=SQUAD, **keys):
    match = Match(setup(grid, blue, red, rules, fog=True, **keys))
    play_out(match, {"blue": LEVELS[level](), "red": Idler()})
    return match


@pytest.mark.parametrize(
    ("keys", "ending"),
    [
        ({"objective": "hold"}, "points"),
        ({"objective": "breakthrough"}, "breakthrough"),
        ({"objective": "leader", "attacker": "red"}, "escape"),
    ],
)
def test_goes_for_the_marked_squares(level, rules, keys, ending):
    assert played(level, rules, SEALED, **keys).outcome == ("blue", ending)


def test_finds_and_fells_a_leader_in_the_dark(level, rules):
    grid = "1.......#....2\n1.......#.....\n..............\n........#....2"
    match = played(level, rules, grid, objective="leader", attacker="blue", sight_feet=20)
    assert match.outcome == ("blue", "leader")


def test_shoots_at_the_leader_first(level, rules):
    view = battle(
        "#|....2\n1|.....\n#|....2",
        SQUAD[:1],
        [SQUAD[0], SQUAD[0] | {"leader": True}],
        rules,
        objective="leader",
        attacker="blue",
    ).view()
    assert choice(level, view).target == 2


def test_a_guard_keeps_to_its_post(level, rules):
    grid = "*1.=" + "." * 20 + "#2\n*1.." + "." * 20 + "#2"
    match = played(level, rules, grid, objective="breakthrough", attacker="red", rounds=12)
    assert match.outcome == ("blue", "limit")
    assert all(feet(guard.at, (0, 0)) <= 35 for guard in match.view("blue").friends)


def test_a_leader_does_not_outrun_its_escort(level, rules):
    grid = "..1" + "." * 25 + "*#2\n11." + "." * 25 + ".#2"
    view = battle(
        grid, [*SQUAD, SQUAD[0]], SQUAD, rules, fog=True, objective="leader", attacker="red"
    ).view()
    assert getattr(choice(level, view), "to", view.me.at)[0] <= 3


def test_boxed_in_with_an_empty_gun_the_battle_still_ends(level, rules):
    empty = unit("Dry", {"id": "musket", "spare": 0})
    match = played(level, rules, "1===2", [empty], [unit("Ox", hit_points=500)], rounds=8)
    assert match.outcome.how == "limit"


@pytest.mark.parametrize(
    "goals",
    [
        [{"goal": "use", "area": [16, 2]}],
        [{"goal": "destroy", "area": [12, 1]}],
        [{"goal": "rescue", "who": "Kid"}, {"goal": "get-out", "who": "Kid", "area": [2, 1]}],
        [
            {"goal": "use", "area": [9, 2], "name": "it"},
            {"goal": "get-out", "area": [2, 1], "after": "it"},
        ],
    ],
)
def test_plays_a_mission_from_its_objectives(level, rules, goals):
    mission = {
        "objectives": [each | {"side": "blue"} for each in goals],
        "bystanders": [unit("Kid", at=[9, 1])],
    }
    assert played(level, rules, SEALED, **mission).outcome == ("blue", "objectives")
    assert played("recruit", rules, SEALED, **mission).outcome == ("blue", "objectives")


def test_goes_where_the_mission_posts_it(level, rules):
    order = {"when": "time", "round": 0, "order": {"who": "Ann", "to": "guard", "area": [16, 2]}}
    goals = [{"side": "red", "goal": "use", "area": [0, 0]}]
    match = Match(
        scenario(
            SEALED, SQUAD, [unit("Foe")], rules, True, events=[order], objectives=goals, rounds=8
        )
    )
    play_out(match, {"blue": LEVELS[level](), "red": Idler()})
    ann, bob = match.view("blue").friends
    assert feet(ann.at, (16, 2)) <= 20 and feet(bob.at, (0, 0)) <= 35
