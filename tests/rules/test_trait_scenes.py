"""For each trait, a small fight that its move wins and that ordinary play loses.

Every die shows its middle face: a shot hits in the open or in light cover, and misses a unit
behind a low wall. Nerves hold, except against a +4. Under d20 the units act in the order listed.
"""

from dataclasses import dataclass, field

import pytest

from skirmish.match.match import Match
from skirmish.match.roller import Roller
from skirmish.rules import choices
from skirmish.rules.abilities import (
    Aid,
    Aim,
    CalledShot,
    Dare,
    Defer,
    Flush,
    HitAndRun,
    Hurl,
    Listen,
    PinDown,
    Reload,
    Rush,
    SnapShot,
    SpeedLoad,
    Spur,
    Watch,
)
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Fire, Move, Strike, Throw, Wait
from skirmish.rules.model.traits import TRAITS
from tests.rules.table import BOTH
from tests.scenes import scenario, unit


@dataclass
class Fight:
    grid: str
    blue: list
    red: list
    winning: dict
    """What each blue unit does first, by its id. After that it fights as red does."""
    ordinary: tuple = ()
    """Other openings that are worth trying here, beside firing at once and aiming first."""
    hit_points: tuple = (20, 20)
    """Of each blue unit, and of each red one."""
    enemy: dict = field(default_factory=dict)
    """What red does first."""
    keys: dict = field(default_factory=dict)


def grenade_at_the_marker(view):
    """With no marker to go by, it is thrown at the other corner."""
    return Throw(1, next((marker.unit.at for marker in view.markers.values()), (5, 4)))


FIGHTS = {
    # Round the end of the wall, with every attack still to make.
    "assault": Fight(
        """
        ......=2..
        ========..
        1.........
        """,
        [unit("Ann", "thompson", traits=["assault"])],
        [unit("Foe", "lee-enfield")],
        {0: [Rush(), Move((9, 1))]},
        ({0: [Move((6, 2)), Move((9, 1))]},),
    ),
    # Bob has no shot at a man behind a wall, until Ann throws him out from it.
    "brawler": Fight(
        """
        .............
        .............
        1.........=2.
        ..........=1.
        """,
        [unit("Bob", "lee-enfield"), unit("Ann", traits=["brawler"])],
        [unit("Foe", "luger")],
        {0: [Defer(1)], 1: [Hurl(2)]},
    ),
    # An even duel, but for one shot more.
    "fast-draw": Fight(
        "1....2",
        [unit("Ann", "luger", traits=["fast-draw"])],
        [unit("Foe", "luger")],
        {0: [SnapShot(1)]},
        hit_points=(20, 26),
    ),
    # Ann draws a wild shot, and Bob takes the man who showed himself to fire it.
    "fearless": Fight(
        """
        1........=2
        1........=.
        """,
        [unit("Bob", "lee-enfield"), unit("Ann", "luger", traits=["fearless"])],
        [unit("Foe", "thompson")],
        {0: [Defer(1)], 1: [Dare(2)]},
        ({0: [Move((6, 0))], 1: [Move((6, 1))]},),
    ),
    # Ann has no grenade left, but the enemy doesn't know it.
    "grenadier": Fight(
        """
        1........=2
        1........=.
        ...........
        """,
        [unit("Bob", "lee-enfield"), unit("Ann", "luger", traits=["grenadier"])],
        [unit("Foe", "thompson")],
        {0: [Defer(1)], 1: [Flush(2)]},
        ({0: [Move((9, 2))], 1: [Move((8, 2))]},),
    ),
    # Ann pins the enemy, which makes Bob's called shot a flank. Alone, that shot is not enough.
    "gunner": Fight(
        """
        1...........=2
        1...........=.
        """,
        [unit("Bob", "lee-enfield", traits=["marksman"]), unit("Ann", "luger", traits=["gunner"])],
        [unit("Foe", "thompson")],
        {0: [Defer(1), CalledShot(2)], 1: [PinDown(2)]},
        ({0: [CalledShot(2)], 1: [Aim(2), Aim(2)]},),
        hit_points=(20, 14),
    ),
    # Somebody is on watch in the dark, and there is one grenade to spend on him.
    "listener": Fight(
        """
        .....2
        ......
        ......
        1.....
        ......
        """,
        [unit("Ann", "luger", {"id": "l2a1"}, traits=["listener"], level=6)],
        [unit("Foe", "thompson", dexterity=9)],
        {0: [Listen(), grenade_at_the_marker]},
        ({0: [Wait(), Move((4, 1))]},),
        keys={"fog": True, "sight_feet": 15},
        hit_points=(20, 14),
    ),
    # Two muskets, and it takes two balls to settle it. The enemy fires first.
    "loader": Fight(
        "1.....2",
        [unit("Ann", "musket", traits=["loader"])],
        [unit("Foe", "musket", dexterity=12)],
        {0: [Fire(1), SpeedLoad(0)]},
    ),
    # There is no time to aim twice, and no other shot gets over the wall.
    "marksman": Fight(
        "1...............=2",
        [unit("Ann", "lee-enfield", traits=["marksman"])],
        [unit("Foe", "lee-enfield")],
        {0: [CalledShot(1)]},
        hit_points=(20, 10),
    ),
    # Ann's pistol is no match for a rifle. Bob's gun is, once he is up.
    "medic": Fight(
        """
        .1......2
        1........
        """,
        [unit("Ann", "derringer", traits=["medic"]), unit("Bob", "thompson", down=True)],
        [unit("Foe", "lee-enfield")],
        {0: [Aid(1)]},
    ),
    # The near enemy is flanked only from here, and here the far one has a clear shot.
    "scout": Fight(
        """
        2=........
        ..........
        1.........
        ..........
        .=........
        .=.......2
        """,
        [unit("Ann", "lee-enfield", traits=["scout"], dexterity=12)],
        [unit("Foe", "shotgun"), unit("Gus", "lee-enfield")],
        {0: [HitAndRun(1), Move((0, 5))]},
        ({0: [Fire(1), Move((0, 5))]}, {0: [Move((0, 5))]}),
        hit_points=(8, 14),
    ),
    # The enemy comes round the wall. One bullet won't stop him, but a pin will.
    "sentry": Fight(
        """
        1=....2
        .......
        .......
        """,
        [unit("Ann", "martini-henry", traits=["sentry"])],
        [unit("Foe", "shotgun")],
        {0: [Watch()]},
        enemy={1: [Move((1, 2))]},
        hit_points=(20, 32),
    ),
    # Bob's second go is worth more than anything Ann's pistol can do.
    "sergeant": Fight(
        """
        .1.......2
        1.........
        """,
        [unit("Bob", "lee-enfield"), unit("Ann", "derringer", traits=["sergeant"])],
        [unit("Foe", "lee-enfield")],
        {1: [Spur(0)]},
        hit_points=(20, 26),
    ),
}


class MiddlingDice(Roller):
    def roll(self, sides):
        return (sides + 1) // 2


def fight_on(view):
    """The most damaging attack. With none, it reloads or watches."""
    legal = choices.legal_actions(view)
    attacks = [each for each in legal if isinstance(each, Fire | Strike)]
    if Reload(0) in legal and not any(isinstance(each, Fire) for each in attacks):
        return Reload(0)
    if attacks:
        return max(attacks, key=lambda each: choices.preview(view, each).odds.damage)
    return Watch() if Watch() in legal else Wait()


def next_action(view, opening):
    """A step is left out if the unit lacks its trait, or if the ruleset has no such thing."""
    while opening:
        step = opening.pop(0)
        action = step(view) if callable(step) else step
        if choices.refusal(view, action) not in (Refusal.NOT_TRAINED, Refusal.NOT_IN_THESE_RULES):
            return action
    return fight_on(view)


def winner(fight, rules, openings, without=None):
    ours, theirs = fight.hit_points
    blue = [each | {"hit_points": ours} for each in fight.blue]
    for each in blue:
        each["traits"] = [trait for trait in each.get("traits", []) if trait != without]
    red = [each | {"hit_points": theirs} for each in fight.red]
    goal = {"side": "blue", "goal": "defeat", "who": "red"}
    setup = scenario(fight.grid, blue, red, rules, objectives=[goal], rounds=5, **fight.keys)
    match = Match(setup, roller=MiddlingDice(0))
    left = {number: list(steps) for number, steps in (openings | fight.enemy).items()}
    while not match.outcome:
        view = match.view()
        match.play(next_action(view, left.get(view.actor)))
    return match.outcome.winner


def ordinary_openings(fight):
    enemy = len(fight.blue)
    openings = [{}, *fight.ordinary]
    if not fight.keys.get("fog"):
        openings += [{0: [Aim(enemy)] * times} for times in (1, 2)]
    return openings


def test_every_trait_has_a_fight():
    assert FIGHTS.keys() == TRAITS.keys()


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("trait", FIGHTS)
def test_the_trait_wins_what_would_be_lost_without_it(trait, rules):
    fight = FIGHTS[trait]
    assert winner(fight, rules, fight.winning) == "blue"
    assert winner(fight, rules, fight.winning, without=trait) == "red"
    for openings in ordinary_openings(fight):
        assert winner(fight, rules, openings) == "red", openings
