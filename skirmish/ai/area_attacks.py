"""Attacks that reach more than their target: automatic fire, shells and grenades."""

from collections.abc import Iterator
from math import exp

from skirmish.ai.objectives import must_spare
from skirmish.ai.pinning import lost_nerve_worth
from skirmish.ai.situation import Situation
from skirmish.ai.unit_value import DamageValue, life
from skirmish.board.squares import Square, feet
from skirmish.rules.abilities import HitAndRun
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.check.gear_checks import firing_arm, grenades
from skirmish.rules.check.targeting import NEARBY_FEET
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Fire, Move, Strike, Throw
from skirmish.rules.model.units import Unit
from skirmish.rules.odds.blast import SCATTER_FEET
from skirmish.rules.odds.harm import Risk

_FRIENDLY_FIRE = 3.0
_MOST_FRIENDLY_HARM = 0.05
"""The share of a friend's life that a blast may be expected to take, at most."""
_MOST_THROWS = 3
_WALKER_STAYS = 0.3
"""The chance that an enemy who is walking is still there when a grenade goes off."""
_DRIVES_OUT_FEET = 10
_DRIVEN_OUT = 0.2
"""The share of its worth that an enemy loses by dropping its task and running from a fuse."""
_REPLY_ESCAPED = 0.3
_UNTHROWN_VALUE = 0.03
"""The value of keeping a grenade for later, which a throw must beat."""


def area_value(now: Situation, me: Unit, attack: Fire | Strike) -> float | None:
    """What an attack is worth beyond its hits on the target. None if it is not to be made."""
    if isinstance(attack, Strike):
        return 0.0
    view = now.view
    arm = firing_arm(me, attack.slot)
    target = view.units[attack.target]
    if arm and arm.weapon.effect == "shell":
        risks = now.rules.risks(view, me, attack)
        return None if _endangers(now, risks) else _value_of_risks(now, risks[1:])
    full_auto = now.rules.extras(view, me, attack) is not None
    if full_auto and not now.weights.pin_worth:
        return None
    sprays = now.view.clocked and attack.mode in ("burst", "full-auto")
    if not (full_auto or (sprays and _in_a_crowd(now, target))):
        return 0.0
    risks = now.rules.risks(view, me, attack)
    return _pins(now, risks) + _value_of_risks(now, risks[1:])


def special_shot_value(now: Situation, shot: SpecialShot, risks: list[Risk]) -> float | None:
    """The same for a special shot. One that lets the unit get away spares it the reply."""
    if _endangers(now, risks):
        return None
    value = _pins(now, risks)
    if isinstance(shot, HitAndRun):
        reply = max(foe.threat_now[foe.lines.out[now.me.at]] for foe in now.in_sight)
        value += _REPLY_ESCAPED * now.damage_value(reply)
    return value


def _pins(now: Situation, risks: list[Risk]) -> float:
    """It guesses who is left standing, since the exact chance to drop is slow to work out."""
    foes = {foe.unit.id: foe for foe in now.foes}
    return sum(
        sum(risk.pinning.values())
        * exp(-risk.damage / life(risk.unit))
        * lost_nerve_worth(now, foes[risk.unit.id], risk.damage)
        for risk in risks
        if risk.pinning and risk.unit.id in foes
    )


def _in_a_crowd(now: Situation, target: Unit) -> bool:
    return any(feet(friend.at, target.at) <= NEARBY_FEET for friend in now.friends)


def _is_spared(now: Situation, unit: Unit) -> bool:
    return not unit.opposes(now.me) or must_spare(now.view, unit)


def _value_of_risks(now: Situation, risks: list[Risk]) -> float:
    return sum(
        DamageValue(now.view.rules, risk.unit)(risk.damage)
        * (-_FRIENDLY_FIRE if _is_spared(now, risk.unit) else 1)
        for risk in risks
    )


def _endangers(now: Situation, risks: list[Risk]) -> bool:
    friends = [risk for risk in risks if _is_spared(now, risk.unit)]
    return any(risk.damage > _MOST_FRIENDLY_HARM * life(risk.unit) for risk in friends)


def throws(now: Situation) -> Iterator[tuple[float, Throw]]:
    """Each throw that would spare the unit's friends, with its worth."""
    me = now.me
    view = now.view
    if not now.weights.grenade_worth:
        return
    for arm in grenades(me):
        if not arm.loaded or arm.weapon.effect == "smoke":
            continue
        for foe in [foe for foe in now.foes if foe.sure][:_MOST_THROWS]:
            throw = Throw(arm.slot, foe.unit.at)
            if refusal(view, throw):
                continue
            if any(feet(to, throw.at) <= SCATTER_FEET for to in _destinations(now)):
                continue
            remembered = [foe.unit for foe in now.foes if foe.sure and not foe.seen]
            risks = now.rules.risks(view.with_units(*remembered), me, throw)
            if not _endangers(now, risks):
                yield _throw_value(now, throw.at, risks) - _UNTHROWN_VALUE, throw


def _throw_value(now: Situation, at: Square, risks: list[Risk]) -> float:
    foes = {foe.unit.id: foe for foe in now.foes}
    value = _pins(now, risks)
    for risk in risks:
        if foe := foes.get(risk.unit.id):
            stays = _WALKER_STAYS if risk.unit.task == "walk" else 1.0
            harm = stays * foe.damage_value(risk.damage)
            if now.view.clocked and feet(risk.unit.at, at) <= _DRIVES_OUT_FEET:
                harm += _DRIVEN_OUT * foe.damage_value.worth
            value += now.weights.grenade_worth * foe.sure * harm
    return value + _value_of_risks(now, [risk for risk in risks if _is_spared(now, risk.unit)])


def _destinations(now: Situation) -> list[Square]:
    """Where friends are walking to, and may be when the fuse has run."""
    view = now.view
    return [
        at
        for unit_id, order in view.orders.items()
        if isinstance(order.action, Move) and view.units[unit_id].task == "walk"
        for at in order.path
    ]
