"""Attacks that reach more than their target: automatic fire, shells and grenades."""

from collections.abc import Iterator

from skirmish.ai.situation import Situation
from skirmish.ai.time_in_beats import TICK, duration, fade
from skirmish.ai.unit_value import DamageValue
from skirmish.board.sight import sees
from skirmish.board.squares import DIRECTIONS, Square, feet
from skirmish.rules.check.gear_checks import firing_arm, grenades
from skirmish.rules.check.targeting import NEARBY_FEET
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Fire, Move, Strike, Throw
from skirmish.rules.model.units import Unit
from skirmish.rules.odds.blast import STUN_FEET, radius
from skirmish.rules.odds.harm import Risk

PIN = 0.06
"""The value of a chance to pin an enemy, as a share of that enemy's worth."""
_FRIENDLY_FIRE = 3.0
SCATTER_FEET = 15
_UNTHROWN_VALUE = 0.05
"""The value of keeping a grenade for later, which a throw must beat."""


def area_value(now: Situation, me: Unit, attack: Fire | Strike) -> float | None:
    """What an attack is worth beyond its hits on the target. None if its blast may hit a friend."""
    if isinstance(attack, Strike):
        return 0.0
    view, arm = now.view, firing_arm(me, attack.slot)
    target = view.units[attack.target]
    if arm and arm.weapon.effect == "shell":
        risks = now.rules.risks(view, me, attack)
        return None if _endangers(now, risks) else _value_of_risks(now, risks[1:])
    pins = 0.0
    if now.rules.extras(view, me, attack) is not None:
        under_fire = [view.units[each] for each in (attack.target, *attack.others)]
        pins = sum(
            PIN * DamageValue(view.rules, each).worth for each in under_fire if not each.pinned
        )
    sprays = now.rules.CLOCKED and attack.mode in ("burst", "full-auto")
    if attack.others or (sprays and _in_a_crowd(now, target)):
        return pins + _value_of_risks(now, now.rules.risks(view, me, attack)[1:])
    return pins


def _in_a_crowd(now: Situation, target: Unit) -> bool:
    return any(feet(friend.at, target.at) <= NEARBY_FEET for friend in now.friends)


def _value_of_risks(now: Situation, risks: list[Risk]) -> float:
    return sum(
        DamageValue(now.view.rules, risk.unit)(risk.damage)
        * (-_FRIENDLY_FIRE if risk.unit.side == now.me.side else 1)
        for risk in risks
    )


def _endangers(now: Situation, risks: list[Risk]) -> bool:
    return any(risk.unit.side == now.me.side for risk in risks)


def throws(now: Situation) -> Iterator[tuple[float, Throw]]:
    """Each throw that can't hurt a friend, with its score."""
    me, view = now.me, now.view
    for arm in grenades(me):
        if not arm.loaded or arm.weapon.effect == "smoke":
            continue
        for at in _aim_points(now):
            throw, reach = Throw(arm.slot, at), radius(arm.weapon) + SCATTER_FEET
            if refusal(view, throw) or any(feet(to, at) <= reach for to in _destinations(now)):
                continue
            remembered = [foe.unit for foe in now.foes if foe.sure and not foe.seen]
            risks = now.rules.risks(view.imagine(*remembered), me, throw)
            if not _endangers(now, risks):
                yield _throw_value(now, throw, risks), throw


def _throw_value(now: Situation, throw: Throw, risks: list[Risk]) -> float:
    stuns = now.me.arms[throw.slot].weapon.effect == "stun"
    foes, value = {foe.unit.id: foe for foe in now.foes}, 0.0
    for risk in risks:
        if foe := foes.get(risk.unit.id):
            pinned = stuns and feet(risk.unit.at, throw.at) <= STUN_FEET
            stays = 0.3 if risk.unit.task == "walk" else 1.0
            value += foe.sure * stays * (foe.damage_value(risk.damage) + 2 * PIN * pinned)
    lands, free = duration(now.view, now.me, throw)
    fuse = now.rules.FUSE * TICK
    later = max([foe.priority * foe.shot_from(now.me.at) for foe in now.in_sight], default=0.0)
    return fade(lands + fuse / 2) * value + fade(free) * 0.8 * later - _UNTHROWN_VALUE


def _aim_points(now: Situation) -> list[Square]:
    """The nearest enemies' squares. For an enemy behind a corner, a visible square beside it."""
    board, me, points = now.board, now.me, []
    for foe in [foe for foe in now.foes if foe.sure][:3]:
        x, y = foe.unit.at
        for at in [(x, y), *((x + dx, y + dy) for dx, dy in DIRECTIONS)]:
            if board.grid.holds(at) and not board.terrain(at).opaque and sees(board, me.at, at):
                points.append(at)
                break
    return points


def _destinations(now: Situation) -> list[Square]:
    """Where friends are walking to, and may be when the fuse has run."""
    view = now.view
    return [
        at
        for unit_id, order in view.orders.items()
        if isinstance(order.action, Move) and view.units[unit_id].task == "walk"
        for at in order.path
    ]
