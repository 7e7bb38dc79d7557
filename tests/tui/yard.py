"""A small battle of the tests' own, so that no change to the shipped content moves a snapshot."""

from skirmish.ai.recruit import Recruit
from skirmish.match.game import HUMAN, Game
from skirmish.match.match import Match
from tests.scenes import battle, setup, unit

GRID = """
..%%......#####|##....
.....T....#......#.~~.
.1....=...|......+.~~.
......=...#..=...#....
.1........####/###.=2.
....=......**......=22
.1..=..,,..**..%%.....
...T....,.......%..T..
"""
BLUE = [
    unit("Doc", "thompson", "colt-1911", "mills-bomb", level=3, dexterity=16),
    unit("Wyatt", "lee-enfield", "mills-bomb"),
    unit("Kate", "military-shotgun", "saber"),
]
RED = [
    unit("Ike", "mp18", "stick-grenade"),
    unit("Billy", "luger"),
    unit("Frank", "kar-98", armor="leather"),
]

SOLO = {"blue": HUMAN, "red": "recruit"}
HOT_SEAT = {"blue": HUMAN, "red": HUMAN}
RULES = ["d20", "percentile"]


def scene(grid, blue, red, rules="d20", players=SOLO, **more):
    """A game in which the first blue unit decides first."""
    return Game(battle(grid, blue, red, rules, **more), dict(players))


def yard(rules="d20", players=SOLO, fog=True):
    return scene(GRID, BLUE, RED, rules, players, fog=fog, name="The Yard")


def fought(rules="d20", seed=1, steps=10_000):
    """The yard, played by recruits for so many decisions or to its end."""
    match = Match(setup(GRID, BLUE, RED, rules, fog=True, seed=seed, name="The Yard"))
    while not match.outcome and len(match.steps) < steps:
        match.play(Recruit().choose(match.view()))
    return Game(match, dict(SOLO))
