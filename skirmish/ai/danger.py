"""What the enemy may do to the deciding unit on each square."""

from operator import add

from skirmish.ai.firepower import firepower
from skirmish.ai.foes import Foe
from skirmish.ai.ground import Ground
from skirmish.ai.lines import line_of
from skirmish.ai.situation import Situation
from skirmish.ai.tempo import TICKS_A_BEAT, fade
from skirmish.ai.worth import Toll
from skirmish.board.squares import Square, feet
from skirmish.rules.actions import Throw
from skirmish.rules.armory import Weapon
from skirmish.rules.blast import exposure
from skirmish.rules.percentile.impacts import blast_harms

_FIRST_SHOT_BEATS = 0.7
"""About how long a shot takes on the clock: a shorter walk is over before one can land."""


def danger(now: Situation, ground: Ground) -> list[float]:
    """The worth that it stands to lose on each square, and on the way there."""
    total = [0.0] * len(ground.squares)
    tolls = {friend.id: Toll(now.view.rules, friend) for friend in now.friends} if now.foes else {}
    for foe in now.foes:
        harms = _standing_fire(now, foe, ground)
        # An enemy that has a friend to shoot at will shoot anyway: only the excess is a loss.
        spared = (1 - now.judgment.selfishness) * _other_target(now, foe, tolls)
        losses = [foe.sure * (harm - min(spared, 0.8 * harm)) if harm else 0.0 for harm in harms]
        total = list(map(add, total, losses))
    return total


def _standing_fire(now: Situation, foe: Foe, ground: Ground) -> list[float]:
    """What a foe can do from where it is."""
    toll, threat, lines = now.toll, foe.threat, foe.lines
    harms = [toll(threat[line[0]]) if (line := lines[at]) else 0.0 for at in ground.squares]
    if not now.rules.CLOCKED:
        return harms
    in_the_open = toll(threat[line_of(max(5, feet(foe.unit.at, now.me.at)))])
    from_here = lines[now.me.at] is not None
    for n, delay in enumerate(ground.delays):
        if delay > _FIRST_SHOT_BEATS:
            on_the_way = in_the_open * (from_here + bool(harms[n])) / 2
            harms[n] += (on_the_way - harms[n]) * (1 - fade(delay - _FIRST_SHOT_BEATS))
        if not from_here:
            harms[n] *= fade(delay)
    return harms


def _other_target(now: Situation, foe: Foe, tolls: dict[int, Toll]) -> float:
    """The most that a foe could do to one of the deciding unit's friends instead."""
    return max(
        [
            tolls[friend.id](firepower(now.view.rules, foe.unit, friend)[line[0]])
            for friend in now.friends
            if (line := foe.lines[friend.at])
        ],
        default=0.0,
    )


def blasts(now: Situation, ground: Ground) -> list[float]:
    """What it stands to lose to live grenades, and to those that friends are about to throw."""
    view, total = now.view, [0.0] * len(ground.squares)
    fuses = [(each.weapon, each.at, (each.due - view.time) / TICKS_A_BEAT) for each in view.charges]
    for number, order in view.orders.items():
        if isinstance(order.action, Throw) and (thrower := view.units[number]).task == "throw":
            fuses.append((thrower.arms[order.action.slot].weapon, order.action.at, 2.0))
    for weapon, burst, beats in fuses:
        harms = [_blast(now, weapon, burst, at) for at in ground.squares]
        for n, delay in enumerate(ground.delays):
            total[n] += harms[n] if delay < beats else max(harms[n], harms[0] * 0.7)
    return total


def _blast(now: Situation, weapon: Weapon, burst: Square, at: Square) -> float:
    reaches = exposure(now.board, weapon, burst, at)
    harms = blast_harms(now.me.sheet, reaches) if reaches else ()
    return now.toll(2 * sum(max(harm.damage, harm.shock) for harm in harms))
