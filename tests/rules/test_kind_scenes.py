"""For each kind of enemy, a small fight that is lost by ignoring it and won by its counter.

Every die shows its middle face, and red is played by the recruit, who has the kinds' habits.
Ignoring it means standing still and making the most damaging attack, or else what `ignoring` says.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

import pytest

from skirmish.ai.recruit import Recruit
from skirmish.board.squares import feet
from skirmish.match.match import Match
from skirmish.rules import choices
from skirmish.rules.abilities.warned import coming_attacks
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.rules.model.kinds import KINDS
from tests.rules.table import BOTH
from tests.rules.test_trait_scenes import MiddlingDice, fight_on
from tests.scenes import scenario, unit


@dataclass
class Fight:
    grid: str
    blue: list
    red: list
    counter: Callable
    ignoring: Callable = fight_on
    keys: dict = field(default_factory=dict)


def enemy(kind, **more):
    return {"name": kind.title(), "kind": kind, **more}


def is_threatened(view, at):
    return any(attack.risk(view, view.me._replace(at=at)) for attack in coming_attacks(view))


def first_allowed(view, *actions):
    return next((it for it in actions if not choices.refusal(view, it)), None) or fight_on(view)


def go_by(*squares):
    """Walk from each square to the next, and fight from the last."""

    def play(view):
        at = view.me.at
        ahead = squares[squares.index(at) + 1 :] if at in squares else squares
        return first_allowed(view, *(Move(to) for to in ahead[:1]))

    return play


def dodge(view):
    """Fight, but first take the shortest walk to where no warning threatens the unit."""
    if not is_threatened(view, view.me.at):
        return fight_on(view)
    walks = choices.in_reach(view, view.me, 12)
    safe = (at for at in sorted(walks, key=walks.get) if not is_threatened(view, at))
    return first_allowed(view, *map(Move, safe))


def shoot_first(name):
    def play(view):
        return first_allowed(view, *(Fire(it.id) for it in view.enemies if it.name == name))

    return play


def shoot_last(name):
    def play(view):
        return first_allowed(view, *(Fire(it.id) for it in view.enemies if it.name != name))

    return play


def wait_until_close(view):
    is_close = any(feet(view.me.at, it.at) <= 20 for it in view.enemies)
    return fight_on(view) if is_close else Wait()


def reach(area):
    return {"side": "blue", "goal": "reach", "area": area}


HELP = unit("Help", "thompson", group="help", level=10, hit_points=200)

FIGHTS = {
    # Each shot at the sturdy one is wasted while three frail ones shoot back.
    "trooper": Fight(
        """
        1.......2
        1.......2
        ........2
        ........2
        """,
        [unit(name, "lee-enfield", level=5, hit_points=26) for name in ("Ann", "Bob")],
        [unit("Brute", hit_points=70, speed_feet=10), *(enemy("trooper") for _ in range(3))],
        counter=shoot_first("Trooper"),
        ignoring=shoot_last("Trooper"),
    ),
    # A low wall is no help, but the hut is. He must come round it, into a watch.
    "sniper": Fight(
        """
        1=.....=2
        .#######.
        .........
        """,
        [unit("Ann", "webley-455", hit_points=20)],
        [enemy("sniper")],
        counter=go_by((0, 2), (4, 2)),
    ),
    # Out of the lane, his wall is no use to him.
    "machine-gunner": Fight(
        """
        1.......=2
        ........=.
        ........=.
        ..........
        ..........
        """,
        [unit("Ann", "lee-enfield", hit_points=20)],
        [enemy("machine-gunner")],
        counter=dodge,
    ),
    # He is too sturdy to drop before he throws, and he throws only every other turn.
    "bomber": Fight(
        """
        1=......2
        .=.......
        .=.......
        .=.......
        .=.......
        """,
        [unit("Ann", "winchester-carbine", level=4, dexterity=9, hit_points=20)],
        [enemy("bomber", hit_points=70, weapons=[])],
        counter=dodge,
    ),
    "charger": Fight(
        """
        ..........
        1.......2.
        ..........
        """,
        [unit("Ann", "webley-38", hit_points=18)],
        [enemy("charger", hit_points=45)],
        counter=dodge,
    ),
    # Two shots, and no more: they must be kept for when he is close.
    "armored": Fight(
        """
        1.............2
        """,
        [unit("Ann", {"id": "coach-gun", "spare": 0}, level=4, hit_points=20)],
        [enemy("armored", weapons=["saber"])],
        counter=wait_until_close,
    ),
    "officer": Fight(
        """
        1.......2..
        ........2..
        ........2..
        ........2..
        """,
        [unit("Ann", "lee-enfield", level=5, hit_points=45)],
        [*(enemy("trooper", hit_points=25) for _ in range(3)), enemy("officer", hit_points=10)],
        counter=shoot_first("Officer"),
        ignoring=shoot_last("Officer"),
    ),
    "runner": Fight(
        """
        1.....2...............
        ......2...............
        """,
        [unit("Ann", "lee-enfield", level=5, dexterity=18, hit_points=45)],
        [
            enemy("runner", morale=12),
            enemy("trooper", hit_points=45, morale=12),
            HELP | {"at": [3, 1]},
        ],
        counter=shoot_first("Runner"),
        ignoring=shoot_last("Runner"),
        keys={
            "alarm": {"full": 10, "bell": [14, 0]},
            "events": [{"when": "alarm", "arrive": "Help"}],
        },
    ),
    # The wall hides the short way from its eyes, but not from its nose.
    "dog": Fight(
        """
        ..............
        ##############
        1.............
        .###########..
        .###########..
        ..............
        """,
        [unit("Ann", hit_points=10)],
        [enemy("dog", at=[4, 0], facing="north"), HELP | {"at": [13, 2]}],
        counter=go_by((0, 5), (6, 5), (12, 5), (13, 3)),
        ignoring=go_by((4, 2), (8, 2), (11, 2), (13, 3)),
        keys={
            "alarm": {"full": 1},
            "objectives": [reach([13, 3])],
            "events": [{"when": "alarm", "arrive": "Help"}],
        },
    ),
}


def fought(fight, rules, blue):
    keys = {"objectives": [{"side": "blue", "goal": "defeat", "who": "red"}]} | fight.keys
    setup = scenario(fight.grid, fight.blue, fight.red, rules, rounds=12, **keys)
    match = Match(setup, roller=MiddlingDice(0))
    while not match.outcome:
        view = match.view()
        match.play(blue(view) if view.side == "blue" else Recruit().choose(view))
    return match


def test_every_kind_has_a_fight():
    assert FIGHTS.keys() == KINDS.keys()


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("kind", FIGHTS)
def test_ignoring_it_loses_and_its_counter_wins(kind, rules):
    fight = FIGHTS[kind]
    assert fought(fight, rules, fight.ignoring).outcome.winner == "red"
    assert fought(fight, rules, fight.counter).outcome.winner == "blue"
