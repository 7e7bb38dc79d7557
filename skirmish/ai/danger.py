"""What the enemy may do to the deciding unit on each square."""

from operator import add

from skirmish.ai.candidates import Candidates
from skirmish.ai.firepower import firepower
from skirmish.ai.foes import Foe
from skirmish.ai.situation import Situation
from skirmish.ai.unit_value import DamageValue
from skirmish.ai.who_fires_first import add_danger_on_the_way, discount_corners, incoming, readiness

_LEAST_SHARE = 0.2
"""The share of any harm that counts, however much the enemy could do to a friend instead."""
_WHILE_BOUND = 0.3
"""An enemy that has given a warning can do nothing else for a turn."""


def dangers(now: Situation, candidates: Candidates) -> list[list[float]]:
    """For each foe, the worth that the unit stands to lose on each square and on the way there."""
    if not now.foes:
        return []
    damage_values = {friend.id: DamageValue(now.view.rules, friend) for friend in now.friends}
    return [_danger(now, foe, candidates, damage_values) for foe in now.foes]


def _danger(
    now: Situation, foe: Foe, candidates: Candidates, damage_values: dict[int, DamageValue]
) -> list[float]:
    harms = _harms(now, foe, candidates)
    # An enemy that can shoot one of our friends fires anyway, so only extra harm counts. But
    # if the enemy stays put, the whole squad can hide from it, so more of the harm counts.
    shared = (1 - now.weights.self_preservation) * foe.roves
    if spared := shared * _other_target(now, foe, damage_values):
        floor = spared / (1 - _LEAST_SHARE)
        harms = [harm - spared if harm > floor else _LEAST_SHARE * harm for harm in harms]
    if now.weights.incoming_shot_fear and foe.unit.task_at == now.me.id:
        return list(map(add, harms, incoming(now, foe, candidates)))
    return harms


def _harms(now: Situation, foe: Foe, candidates: Candidates) -> list[float]:
    """What a foe can do from where it is or, if that is more, after a move."""
    damage = list(map(foe.threat_now.__getitem__, candidates.lines(foe.lines.out)))
    harms = now.damage_value.each(damage, foe.sure)
    if now.view.clocked and foe.sure:
        add_danger_on_the_way(now, foe, candidates, harms)
    if foe.positions:
        moved = foe.threat_now if foe.unit.pinned else foe.threat.after_walk
        replies = [
            map(moved.__getitem__, candidates.lines(position.out)) for position in foe.positions
        ]
        worst = now.damage_value.each(map(max, damage, *replies), foe.near)
        foresight = now.weights.enemy_move_chance * foe.roves
        harms = [
            harm + foresight * (most - harm) if most > harm else harm
            for harm, most in zip(harms, worst, strict=True)
        ]
    if now.weights.corner_safety and foe.sure and foe.unit.task not in ("watch", "watching"):
        discount_corners(now, foe, candidates, harms)
    ready = _WHILE_BOUND if foe.unit.warning else readiness(now, foe)
    return harms if ready == 1 else [ready * harm for harm in harms]


def _other_target(now: Situation, foe: Foe, damage_values: dict[int, DamageValue]) -> float:
    """The most that a foe could do to one of the deciding unit's friends instead."""
    staying = moving = 0.0
    for friend in now.friends:
        line = foe.lines.out[friend.at]
        if line or foe.positions:
            damage_value = damage_values[friend.id]
            threat = firepower(now.view.rules, foe.unit, friend)
            replies = [threat.after_walk[position.out[friend.at]] for position in foe.positions]
            staying = max(staying, foe.sure * damage_value(threat[line]))
            moving = max(moving, foe.near * damage_value(max(replies, default=0.0)))
    return readiness(now, foe) * (
        staying + now.weights.enemy_move_chance * max(0.0, moving - staying)
    )
