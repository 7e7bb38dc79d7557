"""What to do where it stands, when there is an enemy to do it to."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from skirmish.ai.firepower import firepower
from skirmish.ai.foes import Foe
from skirmish.ai.gunnery import guns_in, useful_damage
from skirmish.ai.kit import after, preparations
from skirmish.ai.situation import Situation
from skirmish.ai.splash import splash
from skirmish.ai.tempo import duration, fade
from skirmish.ai.worth import life
from skirmish.rules.actions import Action, Aim, Fire, Strike
from skirmish.rules.choices import legal_attacks, refusal
from skirmish.rules.handling import firing_arm
from skirmish.rules.odds import Odds
from skirmish.rules.units import Unit

MOST_TARGETS = 2
_WORTH_AIMING_BELOW = 0.55
_SUPPLY_NEEDED = 1.8
"""It saves rounds if those that it has would not fell its target this many times over."""


class Deed(NamedTuple):
    value: float
    action: Action
    hit: float = 0.0


def deeds(now: Situation) -> Iterator[Deed]:
    """Each is valued for what it does at once, and for the firepower that it leaves."""
    me = now.me
    ranked = sorted(now.in_sight, key=lambda foe: -_follow_up(now, foe, me))
    for rank, foe in enumerate(ranked):
        attack = _best_attack(now, foe, me)
        if attack:
            yield attack
            if attack.hit < _WORTH_AIMING_BELOW:
                yield from _aiming(now, foe)
        if rank == 0 and not now.view.volley:
            yield from _preparing(now, foe)
        if attack and rank + 1 >= MOST_TARGETS:
            return


def _follow_up(now: Situation, foe: Foe, me: Unit) -> float:
    line = foe.lines[me.at]
    return foe.toll(firepower(now.view.rules, me, foe.unit)[line[1]]) if line else 0.0


def _best_attack(now: Situation, foe: Foe, me: Unit) -> Deed | None:
    options = []
    for offer in legal_attacks(now.view, me, foe.unit):
        for attack in _sweeps(now, me, offer):
            extra = splash(now, me, attack)
            odds = now.rules.odds(now.view, me, attack)
            if extra is not None and (odds.damage or extra):
                at_once, later = _value(now, foe, me, attack, odds, extra)
                choice = at_once * _thrift(me, foe.unit, attack, odds) + later
                options.append((choice, Deed(at_once + later, attack, odds.hit[0])))
    return max(options, key=lambda option: option[0])[1] if options else None


def _sweeps(now: Situation, me: Unit, attack: Fire | Strike) -> Iterator[Fire | Strike]:
    """The attack as offered and, on the clock, walked on to the next enemy."""
    yield attack
    if now.rules.CLOCKED and isinstance(attack, Fire):
        for other in (now.rules.extras(now.view, me, attack) or [])[:1]:
            yield replace(attack, others=(other,))


def _value(
    now: Situation, foe: Foe, me: Unit, attack: Fire | Strike, odds: Odds, extra: float
) -> tuple[float, float]:
    """What the attack does, and what the unit can do after it."""
    left = life(foe.unit)
    share = useful_damage(odds, left) / (1.5 * left)
    share /= 1 + share / 3
    lands, free = duration(now.view, me, attack)
    spent = after(now.view.rules, me, attack, odds.rounds // guns_in(attack))
    later = fade(free) * max(0.3, 1 - share) * _follow_up(now, foe, spent)
    return fade(lands) * (share * foe.toll.worth + extra), later


def _thrift(me: Unit, target: Unit, attack: Fire | Strike, odds: Odds) -> float:
    """Less than 1 for a mode that would run the unit out of rounds too soon."""
    arm = firing_arm(me, attack.slot) if isinstance(attack, Fire) else None
    if arm is None or odds.rounds <= 3:
        return 1.0
    supply = odds.damage * (arm.loaded + arm.spare) / odds.rounds
    return min(1.0, supply / (_SUPPLY_NEEDED * target.max_hp)) ** 2


def _aiming(now: Situation, foe: Foe) -> Iterator[Deed]:
    me, aim = now.me, Aim(foe.unit.id)
    if not refusal(now.view, aim):
        steadier = me._replace(aim=me.aim_on(aim.target) + 1, aim_at=aim.target, streak=None)
        if shot := _best_attack(now, foe, steadier):
            yield Deed(fade(duration(now.view, me, aim)[1]) * shot.value, aim, shot.hit)


def _preparing(now: Situation, foe: Foe) -> Iterator[Deed]:
    as_it_is = _follow_up(now, foe, now.me)
    for action, beats in preparations(now.view):
        readier = _follow_up(now, foe, after(now.view.rules, now.me, action))
        if readier > as_it_is:
            yield Deed(fade(beats) * readier, action)
