"""Scoring what the deciding unit can do to an enemy without moving: attack, aim, reload or draw."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from skirmish.ai.area_attacks import area_value, special_shot_value
from skirmish.ai.firepower import firepower
from skirmish.ai.foes import USUALLY_STAYS, Foe, stays_in_sight
from skirmish.ai.objectives import must_spare
from skirmish.ai.situation import Situation
from skirmish.ai.specials import KEPT_READY
from skirmish.ai.time_in_beats import duration, fade
from skirmish.ai.unit_value import STAYING_POWER, life
from skirmish.ai.weapon_odds import stand_in, useful_damage, weapon_times
from skirmish.ai.weapon_upkeep import after, preparations
from skirmish.board.squares import feet
from skirmish.rules.abilities import specials_of
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.check.gear_checks import firing_arm
from skirmish.rules.choices import legal_attacks, preview, refusal
from skirmish.rules.model.actions import Action, Fire, Strike
from skirmish.rules.model.chance import Odds
from skirmish.rules.model.units import Unit

MOST_TARGETS = 2
_WORTH_AIMING_BELOW = 0.85
_THREATENED_FEET = 40
_ATTACKS_PER_ENEMY = 2.8
_TOO_QUICK_TO_DUCK = 0.2
"""A shot that lands within this many beats is hardly ever lost."""
_HIT_LEVELS_OFF = 3
"""The larger this is, the more slowly the worth of one attack levels off as its damage grows."""
_LEAST_LEFT_TO_DO = 0.3
"""The share of later fire that still counts after an attack that is likely to finish the target."""


class ScoredAction(NamedTuple):
    value: float
    action: Action
    hit: float = 0.0


def scored_actions(now: Situation) -> Iterator[ScoredAction]:
    """Each action scores for what it does at once, plus the firepower that the unit has left."""
    me = now.me
    targets = (foe for foe in now.in_sight if not must_spare(now.view, foe.unit))
    ranked = sorted(targets, key=lambda foe: -foe.priority * _follow_up(now, foe, me))
    for rank, foe in enumerate(ranked):
        attack = _best_attack(now, foe, me)
        found = [attack] if attack else []
        if attack and now.weights.watch_worth and attack.hit < _WORTH_AIMING_BELOW:
            found += _aiming(now, foe)
        if attack:
            found += _special_shots(now, foe)
        if rank == 0 and not now.view.volley:
            found += _preparing(now, foe)
        yield from (scored._replace(value=scored.value * foe.priority) for scored in found)
        if attack and rank + 1 >= MOST_TARGETS:
            return


def _follow_up(now: Situation, foe: Foe, me: Unit) -> float:
    return foe.damage_value(firepower(now.view.rules, me, foe.unit)[foe.lines.back[me.at]])


def _best_attack(now: Situation, foe: Foe, me: Unit) -> ScoredAction | None:
    options = []
    for offer in legal_attacks(now.view, me, foe.unit):
        for attack in _sweeps(now, me, offer):
            extra = area_value(now, me, attack)
            odds = now.rules.odds(now.view, me, attack)
            if extra is not None and (odds.damage or extra):
                at_once, later = _value(now, foe, me, attack, odds, extra)
                choice = at_once * _ammo_factor(now, attack, odds) + later
                options.append((choice, ScoredAction(at_once + later, attack, odds.hit[0])))
    return max(options, key=lambda option: option[0])[1] if options else None


def _special_shots(now: Situation, foe: Foe) -> Iterator[ScoredAction]:
    me = now.me
    for kind in specials_of(me):
        if issubclass(kind, SpecialShot) and not refusal(now.view, shot := kind(foe.unit.id)):
            odds, risks, _ = preview(now.view, shot)
            extra = special_shot_value(now, shot, risks)
            if extra is not None:
                value = sum(_value(now, foe, me, shot, odds, extra)) - KEPT_READY
                yield ScoredAction(value, shot, odds.hit[0])


def _sweeps(now: Situation, me: Unit, attack: Fire | Strike) -> Iterator[Fire | Strike]:
    """The attack itself and, for full auto on the clock, a version that adds the next enemy."""
    yield attack
    if now.view.clocked and isinstance(attack, Fire):
        for other in (now.rules.extras(now.view, me, attack) or [])[:1]:
            yield replace(attack, others=(other,))


def _value(
    now: Situation, foe: Foe, me: Unit, attack: Action, odds: Odds, extra: float
) -> tuple[float, float]:
    """The value of the attack itself, and the value of what the unit can do after it."""
    left = life(foe.unit)
    share = useful_damage(odds, left) / (STAYING_POWER * left)
    share /= 1 + share / _HIT_LEVELS_OFF
    lands, free = duration(now.view, me, attack)
    spent = after(now.view, me, attack)
    still_up = max(_LEAST_LEFT_TO_DO, 1 - share)
    next_target = now.best_shot(but=foe)
    later = fade(free) * (still_up * _follow_up(now, foe, spent) + (1 - still_up) * next_target)
    at_once = fade(lands) * (share * foe.damage_value.worth + extra)
    if now.view.clocked and lands > _TOO_QUICK_TO_DUCK and not isinstance(attack, Strike):
        at_once *= stays_in_sight(now.view, foe.unit)
    return at_once, later


def _ammo_factor(now: Situation, attack: Fire | Strike, odds: Odds) -> float:
    """Less than 1 for a mode that would run the unit out of rounds before the fight is over."""
    view = now.view
    arm = firing_arm(now.me, attack.slot) if isinstance(attack, Fire) else None
    if arm is None or odds.rounds <= 2:
        return 1.0
    fallen = sum(unit.opposes(now.me) and not unit.standing for unit in view.units.values())
    to_come = _ATTACKS_PER_ENEMY * (len(view.roster) - fallen) / len(view.friends)
    return min(1.0, (arm.loaded + arm.spare) / (odds.rounds * max(1.0, to_come)))


def _aiming(now: Situation, foe: Foe) -> Iterator[ScoredAction]:
    me = now.me
    aim = Aim(foe.unit.id)
    if now.view.clocked and stays_in_sight(now.view, foe.unit) < USUALLY_STAYS:
        return
    if refusal(now.view, aim):
        return
    steadier = me._replace(aim=me.aim_on(aim.target) + 1, aim_at=aim.target, streak=None)
    if shot := _best_attack(now, foe, steadier):
        beats = duration(now.view, me, aim)[1]
        yield ScoredAction(
            max(fade(beats), _rate_kept(now, shot.action, beats)) * shot.value, aim, shot.hit
        )


def _rate_kept(now: Situation, shot: Action, pause: float) -> float:
    """The share of its rate of fire that a unit keeps if it aims each shot; 0 if threatened."""
    me = now.me
    arm = now.me.main
    if arm is None or any(
        foe.unit.task_at == me.id or feet(foe.unit.at, me.at) <= _THREATENED_FEET
        for foe in now.foes
    ):
        return 0.0
    cycle = duration(now.view, me, shot)[1]
    if arm.loaded == 1:
        cycle += weapon_times(now.view.rules, stand_in(me), arm.slot).reload_beats
    return cycle / (cycle + pause)


def _preparing(now: Situation, foe: Foe) -> Iterator[ScoredAction]:
    as_it_is = _follow_up(now, foe, now.me)
    line = foe.lines.back[now.me.at]
    main = now.me.main
    for action, beats in preparations(now.view):
        if isinstance(action, Draw) and main and foe.answer.outguns(main, action.slot, line):
            continue
        readier = _follow_up(now, foe, after(now.view, now.me, action))
        if readier > as_it_is:
            yield ScoredAction(fade(beats) * readier, action)
