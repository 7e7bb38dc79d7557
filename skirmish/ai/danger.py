"""What the enemy may do to the deciding unit on each square."""

from operator import add

from skirmish.ai.firepower import firepower
from skirmish.ai.foes import Foe
from skirmish.ai.ground import Ground
from skirmish.ai.races import add_the_way_there, incoming, readiness, spare_corners
from skirmish.ai.situation import Situation
from skirmish.ai.worth import Toll


def dangers(now: Situation, ground: Ground) -> list[list[float]]:
    """For each foe, the worth that the unit stands to lose on each square and on the way there."""
    tolls = {friend.id: Toll(now.view.rules, friend) for friend in now.friends} if now.foes else {}
    return [_danger(now, foe, ground, tolls) for foe in now.foes]


def _danger(now: Situation, foe: Foe, ground: Ground, tolls: dict[int, Toll]) -> list[float]:
    harms = _harms(now, foe, ground)
    # An enemy that has a friend to shoot at will shoot anyway: only the excess is a loss. But
    # against one that does not move, cover holds, and the whole squad can take it in turn.
    shared = (1 - now.judgment.selfishness) * foe.roves
    if spared := shared * _other_target(now, foe, tolls):
        harms = [harm - spared if harm > 1.25 * spared else 0.2 * harm for harm in harms]
    if now.judgment.dodging and foe.unit.task_at == now.me.id:
        return list(map(add, harms, incoming(now, foe, ground)))
    return harms


def _harms(now: Situation, foe: Foe, ground: Ground) -> list[float]:
    """What a foe can do from where it is or, if that is more, after a move."""
    damage = list(map(foe.threat.__getitem__, ground.lines(foe.lines.out)))
    harms = now.toll.each(damage, foe.sure)
    if now.rules.CLOCKED and foe.sure:
        add_the_way_there(now, foe, ground, harms)
    if foe.posts:
        replies = [map(foe.threat.__getitem__, ground.lines(post.out)) for post in foe.posts]
        worst = now.toll.each(map(max, damage, *replies), foe.near)
        foresight = now.judgment.foresight * foe.roves
        harms = [
            harm + foresight * (most - harm) if most > harm else harm
            for harm, most in zip(harms, worst, strict=True)
        ]
    if now.judgment.ducking and foe.sure:
        spare_corners(now, foe, ground, harms)
    ready = readiness(now, foe)
    return harms if ready == 1 else [ready * harm for harm in harms]


def _other_target(now: Situation, foe: Foe, tolls: dict[int, Toll]) -> float:
    """The most that a foe could do to one of the deciding unit's friends instead."""
    standing = moving = 0.0
    for friend in now.friends:
        line = foe.lines.out[friend.at]
        if line or foe.posts:
            toll, threat = tolls[friend.id], firepower(now.view.rules, foe.unit, friend)
            replies = [threat[post.out[friend.at]] for post in foe.posts]
            standing = max(standing, foe.sure * toll(threat[line]))
            moving = max(moving, foe.near * toll(max(replies, default=0.0)))
    return readiness(now, foe) * (standing + now.judgment.foresight * max(0.0, moving - standing))
